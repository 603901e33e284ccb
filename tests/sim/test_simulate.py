import math
import random
import statistics
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest

import razz
from razz import Action, EventKind, Hand, RazzError, Rules, play_hand, simulate
from stopping import stopped_by_ctrl_c
from tables import DECISIONS, random_rules, random_rules_with_a_chip, random_stacks

PLAYERS = ["caller", "random", "tight", "loose"]


def allowance(rules, stacks):
    """Three pots, won from every opponent who calls to the end."""
    each = rules.ante + 2 * rules.small_bet + 3 * rules.big_bet
    return 3 * sum(min(stack, each) for stack in sorted(stacks)[:-1])


def assert_totals_are_those_of_its_hands(result):
    set_up = {"seed": result.seed, "rules": result.rules, "stacks": result.stacks}
    numbers = range(result.first_hand, result.first_hand + result.hands)
    hands = [play_hand(result.players, number=number, **set_up) for number in numbers]
    assert result.actions == sum(e.kind in DECISIONS for hand in hands for e in hand.events)
    assert result.showdowns == sum(bool(hand.showdown_order) for hand in hands)
    assert result.rake == sum(hand.rake for hand in hands)
    voluntary = {(3, kind) for kind in ("call", "complete", "raise")}
    entries = [{e.seat for e in hand.events if (e.street, e.kind) in voluntary} for hand in hands]
    for seat in range(len(result.players)):
        payoffs = [hand.payoffs[seat] for hand in hands]
        per_100 = 100 / result.rules.big_bet
        error = statistics.stdev(payoffs) / math.sqrt(len(hands))
        assert result.net[seat] == sum(payoffs)
        assert result.big_bets_per_100[seat] == pytest.approx(statistics.mean(payoffs) * per_100)
        least = allowance(result.rules, result.stacks) / len(hands) * (len(hands) < 1000)
        assert result.ci95[seat] == pytest.approx(max(1.959964 * error, least) * per_100)
        assert result.entered[seat] == sum(seat in seats for seats in entries)
        assert result.reached_showdown[seat] == sum(seat in hand.showdown_order for hand in hands)
        assert result.won[seat] == sum(any(seat in p.winners for p in hand.pots) for hand in hands)


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_loop_plays_the_same_hands_as_the_checked_one(seed):
    rng = random.Random(seed)
    rules = (random_rules if seed < 30 else random_rules_with_a_chip)(rng)
    stacks = random_stacks(rng, rules)
    players = rng.choices([*PLAYERS, "equity"][: rng.randint(1, 5)], k=len(stacks))
    first = rng.randrange(10**15)
    result = simulate(players, 150, rules=rules, stacks=stacks, seed=seed, first_hand=first)
    assert_totals_are_those_of_its_hands(result)


def test_the_highest_stakes_overflow_nothing():
    rules = Rules(small_bet=10**9, big_bet=10**9, ante=10**9, max_bets=100)
    result = simulate(["random", "loose", "caller"] * 2, 4200, rules=rules, seed=1)
    assert max(result._net_squared) > 2**64
    assert_totals_are_those_of_its_hands(result)


def test_one_seed_gives_one_result_on_any_threads():
    results = [simulate(PLAYERS, 200_001, seed=5, threads=n) for n in (1, 2, 7, None)]
    assert len(set(results)) == 1
    assert len({simulate(["equity", "tight"], 999, seed=5, threads=n) for n in (1, 2, 7)}) == 1
    assert simulate(PLAYERS, 200_001, seed=6).net != results[0].net


def test_the_signature():
    """Not a check of the rules: it shows that no tuning has changed a seed's results."""
    result = simulate(PLAYERS * 2, 100_000, rules=Rules(rake_bps=500), stacks=[90, 400] * 4, seed=1)
    assert (result.actions, result.rake, result.net[2]) == (3172232, 1231114, 761081)
    result = simulate(["random"] * 2, 100_000, seed=1)
    assert (result.actions, result.showdowns, result.net) == (807248, 44719, (1062, -1062))
    assert result._net_squared == (155332992,) * 2
    assert simulate(["equity", "loose", "equity"], 2000, seed=1).net == (1190, -427, -763)
    hands = ["A23", "([A-8]x@0.3,KK)5", "(xx)9"]
    assert razz.equity(hands, method="sample", samples=2**16, seed=1).win[0] * 2**16 == 37947


def test_adjoining_ranges_merge_exactly():
    def run(first, hands, seed=3):
        return simulate(PLAYERS, hands, seed=seed, first_hand=first, rules=Rules(rake_bps=500))

    assert run(0, 3001) + run(3001, 6999) == run(0, 10_000) == run(77, 9923) + run(0, 77)
    with pytest.raises(RazzError, match="first_hand=10, not 11"):
        run(0, 10) + run(11, 10)
    with pytest.raises(RazzError, match="differ in seed"):
        run(0, 10) + run(10, 10, seed=4)


def test_an_unseeded_run_can_be_repeated():
    result = simulate(PLAYERS, 1000)
    assert 0 <= result.seed < 2**53
    assert result.seed != simulate(PLAYERS, 1).seed
    assert simulate(PLAYERS, 1000, seed=result.seed) == result


def test_default_stacks_are_one_chip_more_than_a_hand_can_cost():
    for rules in (Rules(), Rules(uncapped_heads_up=True)):
        hand = Hand(rules, simulate(["caller"] * 2, 1, rules=rules).stacks, seed=1)
        while not hand.is_over:
            hand.act(hand.legal_actions[-1])
        assert min(hand.stacks) == 1


@pytest.mark.parametrize("winner", ["tight", "loose"])
@pytest.mark.parametrize("loser", ["random", "caller"])
def test_sound_play_beats_blind_play(winner, loser):
    for players in ([winner, loser], [loser, loser, winner, loser, loser, loser]):
        result, seat = simulate(players, 100_000, seed=1), players.index(winner)
        assert result.big_bets_per_100[seat] > 5 * result.ci95[seat]


def test_tight_plays_fewer_hands_than_loose():
    result = simulate(["tight", "loose"] * 3, 50_000, seed=1)
    # Their standards, three cards to an eight and to a jack, let in 16% and 48% of starts. Both
    # also play when they seem best, which at six seats is no more than about one hand in six.
    eights, jacks = (math.comb(top, 3) * 4**3 / math.comb(52, 3) for top in (8, 11))
    most = (eights + 1 / 6) / (jacks + 1 / 6)
    assert max(result.entered[0::2]) < most * min(result.entered[1::2])


def test_random_plays_its_stated_mix():
    """Facing a bring-in, all three actions are legal; instead of it, a fold becomes a call."""
    first, second = Counter(), Counter()
    for number in range(20_000):
        events = play_hand(["random"] * 2, seed=1, number=number).events
        first[DECISIONS[events[4].kind]] += 1
        second[DECISIONS[events[5].kind]] += 1
    assert [first[a] / 20_000 for a in Action] == pytest.approx([0, 0.75, 0.25], abs=0.012)
    assert [second[a] / 20_000 for a in Action] == pytest.approx([0.2, 0.55, 0.25], abs=0.012)


def test_caller_only_calls():
    kinds = {e.kind for n in range(50) for e in play_hand(["caller"] * 3, seed=1, number=n).events}
    assert {DECISIONS[kind] for kind in kinds if kind in DECISIONS} == {Action.CALL}
    assert EventKind.SHOW in kinds


def test_the_interval_covers_the_truth_95_times_in_100():
    # The seats are alike, so the truth is 0.
    results = [simulate(["random"] * 2, 2000, seed=seed) for seed in range(1000)]
    assert 930 <= sum(abs(r.big_bets_per_100[0]) <= r.ci95[0] for r in results) <= 970


def test_rates_are_exact_at_any_size():
    """Python divides whole numbers exactly, so it is the judge."""
    rng, real = random.Random(1), simulate(["caller"] * 2, 2, seed=1)
    for _ in range(2000):
        n, size = rng.randint(1000, 10 ** rng.randint(3, 18)), 2 ** rng.randint(1, 45)
        net = rng.randint(-size * n, size * n) >> rng.randrange(40)
        squares = -(-net * net // n) + (rng.randint(0, size * size * n) >> rng.randrange(150))
        result = replace(real, hands=n, net=(net, -net), _net_squared=(squares, squares))
        spread = math.sqrt((n * squares - net**2) / (n * n * (n - 1)))
        assert result.big_bets_per_100 == (100 * net / (n * 20), -100 * net / (n * 20))
        assert result.ci95 == (1.959963984540054 * 100 / 20 * spread,) * 2


def test_one_hand_has_no_interval():
    assert simulate(["caller"] * 2, 1).ci95 == (math.inf, math.inf)


def test_progress_rises_to_the_total_on_the_calling_thread():
    calls = []
    simulate(PLAYERS, 1_000_000, progress=lambda *c: calls.append((*c, threading.get_ident())))
    assert calls == sorted(set(calls))
    assert calls[-1] == (1_000_000, 1_000_000, threading.get_ident())
    assert {call[1:] for call in calls} == {calls[-1][1:]}


def test_an_error_in_progress_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        simulate(PLAYERS, 10**18, progress=lambda done, total: 1 / 0)


def test_ctrl_c_stops_a_run():
    with stopped_by_ctrl_c(after=0.2):
        simulate(PLAYERS, 10**18)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_with_the_hands():
    code = """
import re, razz
for hands in (100_000, 10_000_000):
    razz.simulate(["random"] * 2, hands)
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    few, many = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert many - few < 500  # kilobytes


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"players": ["tight"]}, RazzError, "players must be 2 to 8, not 1"),
        ({"players": ["tight"] * 9}, RazzError, "at most 8"),
        (
            {"players": ["tight", "tite"]},
            RazzError,
            "caller, random, tight, loose, equity, expert, solver, master; not 'tite'",
        ),
        ({"players": "tight"}, TypeError, "players must be a list"),
        ({"players": ["tight", 5]}, TypeError, "a player must be a built-in"),
        ({"hands": 0}, RazzError, "hands must be 1 to"),
        ({"hands": 10**18 + 1}, RazzError, "hands must be 1 to"),
        ({"hands": 1e6}, TypeError, "hands must be an integer"),
        ({"first_hand": -1}, RazzError, "first_hand"),
        ({"stacks": [100]}, RazzError, "2 players but 1 stacks"),
        ({"stacks": [100, 0]}, RazzError, "a stack must be"),
        ({"threads": 0}, RazzError, "threads"),
        ({"rules": "razz"}, TypeError, "rules"),
        ({"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        razz.simulate(**{"players": ["tight", "loose"], "hands": 10, **arguments})


def test_a_dict_names_the_players():
    result = razz.simulate({"rock": "tight", "fish": "loose"}, 500, seed=1)
    assert result.players == ("rock", "fish")
    assert result.net == razz.simulate(["tight", "loose"], 500, seed=1).net
    assert razz.play_hand({"a": "tight", "b": "loose"}, seed=1, number=3).payoffs == (
        razz.play_hand(["tight", "loose"], seed=1, number=3).payoffs
    )


@pytest.mark.parametrize(
    ("name", "error"),
    [
        (3, TypeError),
        ("", RazzError),
        (" ", RazzError),
        ("x" * 201, RazzError),
        ("\ud800", RazzError),
    ],
)
def test_a_bad_name(name, error):
    with pytest.raises(error, match="name"):
        razz.simulate({name: "tight", "b": "loose"}, 10)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"mine": "tight"}, {"mine": "loose"}),
        ({"mine": "tight"}, {"mine": lambda view: 1}),
        ({"tight": "tight"}, {"tight": "loose"}),
        ({"tight": "loose"}, {"tight": "tight"}),
    ],
)
def test_a_checkpoint_is_not_fooled_by_a_name(tmp_path, before, after):
    path, other = tmp_path / "run.json", {"other": "caller"}
    razz.simulate(before | other, 100, seed=1, checkpoint=path)
    assert razz.simulate(before | other, 200, checkpoint=path).hands == 200
    with pytest.raises(RazzError, match="player 0, .*, has changed"):
        razz.simulate(after | other, 300, checkpoint=path)


def test_the_standard_deviation_is_that_of_100_hands():
    players = ["tight", "random", "loose"]
    payoffs = [razz.play_hand(players, seed=1, number=number).payoffs for number in range(300)]
    expected = [statistics.stdev(own) / 20 * 100**0.5 for own in zip(*payoffs, strict=True)]
    assert razz.simulate(players, 300, seed=1).std_dev == pytest.approx(expected)
    assert razz.simulate(players, 300, seed=1, duplicate=True).std_dev is None
    assert razz.simulate(players, 1, seed=1).std_dev == (float("inf"),) * 3
