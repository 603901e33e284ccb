"""Advice, beside values and ranges that are worked out in other ways."""

import contextlib
import ctypes
import json
import math
import pickle
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import c_library as c
import column_players
import own_players
import razz
from paths import DATA
from razz import HOLES, Action, Hand, Rules, advise, spot
from tables import DECISIONS, random_hand, random_style

FOLD, CALL, RAISE = Action
RANKS = "A23456789TJQK"
STEAL = (["(A4)Q", "(xx)9", "(xx)6"], "c f r")
SIXTH = ["(A4)7 2 K 9", "(xx)6 8 Q 3"]
TO_SIXTH = "r c / r c / c c"
# Advice about a player of one's own is always sampled.
AS_THE_EXPERT = razz.ColumnPolicy(lambda t: t.decide("expert"))


def ranks(cards):
    return "".join(name[0] for name in razz.format_cards(cards).split())


def hole_of(cards):
    return "".join(sorted(ranks(cards[:2]), key=RANKS.index))


def is_near(advice, action, expected):
    """Within four standard errors."""
    return abs(advice.values[action] - expected) <= 2.05 * advice.ci95[action] + 1e-6


@pytest.mark.parametrize(
    ("hands", "line", "dead"),
    [
        (["(A4)Q", "(xx)9"], "c r", ""),
        (["(xx)Q", "(23)9", "(xx)6"], "c", ""),
        (["(A4)Q 5", "(xx)9", "(xx)6 K"], "c f c", "9"),
        (["(A4)7 2 K", "(xx)6 8 Q", "(xx)2 2 3"], "c c c / c c c / r c", ""),
        (SIXTH, TO_SIXTH + "r", ""),
        (["(T4)7 2 K 9 (J)", "(xx)6 8 Q 3 x"], TO_SIXTH + "c c r", ""),
    ],
)
def test_against_callers_a_value_is_equity_times_the_pot_less_the_price(hands, line, dead):
    view = spot(hands, line)
    live = [seat for seat, is_live in enumerate(view.live) if is_live]
    share = razz.equity([hands[seat] for seat in live], dead=dead, method="exact").equity
    share = share[live.index(view.seat)]
    advice = advise(view, "caller", samples=40_000, seed=1)
    for action, total in ((CALL, view.bets[view.seat] + view.to_call), (RAISE, view.raise_to)):
        pot = view.pot + sum(total - view.bets[seat] for seat in live)
        assert is_near(advice, action, share * pot - (total - view.bets[view.seat]))
        assert 0 < advice.ci95[action] < 0.006 * pot
    assert advice.values[FOLD] == (0 if FOLD in view.legal_actions else None)
    assert advice.equity == pytest.approx(share, abs=1e-9 if len(live) == 2 else 0.005)
    assert (advice.method, advice.policy) == ("sampled", (0, 1, 0))


def test_reads_take_the_place_of_inferred_ranges():
    """Both want the same low cards, so that the order of dealing them would tell."""
    hands, reads = ["(A4)7 2 K", "(xx)6 8 Q", "(xx)2 3 9"], {1: "4-4-!, KK@0.1", 2: "5-5-, QJ@0.2"}
    view = spot(hands, "c c c / c c c / r")
    written = [hand.replace("xx", reads.get(seat, "")) for seat, hand in enumerate(hands)]
    share = razz.equity(written, method="exact").equity[0]
    advice = advise(view, "caller", ranges=reads, samples=100_000, seed=1)
    assert is_near(advice, CALL, share * (view.pot + 40) - 20)
    assert advice.equity == pytest.approx(share, abs=0.005)
    assert [hole for hole, chance in zip(HOLES, advice.ranges[1], strict=True) if chance] == [
        *("A2", "A3", "A4", "23", "24", "34", "KK")
    ]


def test_values_match_hands_played_out_with_side_pots_and_rake():
    """The judge deals anew until `loose` would have bet as it did, and plays on."""
    rules, stacks = Rules(rake_bps=800, rake_cap=9), [90, 300, 34]
    view = spot(["(A4)7 2", "(xx)6 8", "(xx)2 3"], "r c c / r", rules, stacks)
    advice = advise(view, "loose", samples=40_000, seed=1)
    gains = {CALL: [], RAISE: []}
    for seed in range(20_000):
        sampled = view.sample(seed)
        deals = [event.cards for event in sampled.events if event.kind == "deal"]
        first = [cards[place] for place in range(3) for cards in deals[:3]]
        hand = Hand(rules, stacks, deck=first + [cards[0] for cards in deals[3:]], seed=seed)
        for action in (RAISE, CALL, CALL, RAISE):
            if hand.actor != view.seat and razz.decide("loose", hand.view(hand.actor)) != action:
                break
            hand.act(action)
        else:
            for action, results in gains.items():
                (trial := hand.copy()).act(action)
                while not trial.is_over:
                    trial.act(razz.decide("loose", trial.view(trial.actor)))
                results.append(trial.stacks[view.seat] - view.stacks[view.seat])
    for action, results in gains.items():
        error = np.std(results) / math.sqrt(len(results))
        assert error < 0.06 * view.pot
        assert abs(np.mean(results) - advice.values[action]) < 4 * error


def bayes(view, street):
    """Each seat's weights as `street` began, from the expert's grids along the way."""
    hand, weights = Hand(view.rules, [1000] * len(view.live), dealer="manual"), [1, 1]
    cards = [iter([None, None, *board, None]) for board in view.boards]
    actions = iter([DECISIONS[e.kind] for e in view.events if e.kind in DECISIONS])
    while hand.street < street or hand.actor is None:
        if hand.actor is None:
            hand.deal(next(cards[hand.waiting_for[1]]))
            continue
        grid, action = razz.expert().grid(hand.view(None).sample(0).view(None)), next(actions)
        weights[hand.actor] *= np.maximum(np.nan_to_num(grid[:, action].astype(float)), 1e-4)
        hand.act(action)
    return [np.maximum(own / own.max(), 1e-6) for own in weights]


@pytest.mark.parametrize(
    ("hole", "last", "line"),
    [("A4", "", "r"), ("TJ", "", "r"), ("A4", "5", "r"), ("A4", "J", "c")],
)
def test_heads_up_late_values_are_those_of_solve(hole, last, line):
    hands = [f"({hole})7 2 K 9 {last}", "(xx)6 8 Q 3" + " x" * bool(last)]
    view = spot(hands, TO_SIXTH + " r c" * bool(last) + line)
    boards = [ranks(board) + "x" * bool(last) for board in view.boards]
    ranges = map(razz.format_range, bayes(view, view.street))
    written = [f"({text}){board}" for text, board in zip(ranges, boards, strict=True)]
    pot = view.pot - sum(view.bets)
    node = razz.solve(written, pot=pot).at(line)
    expected = node.action_values[(HOLES.index(hole), *map(RANKS.index, last))]

    advice = advise(view)
    assert (advice.method, advice.samples, node.actor) == ("solved", 0, 0)
    for action in view.legal_actions:
        assert advice.values[action] == pytest.approx(expected[action], abs=0.005 * pot)
    assert advice.policy == razz.expert().policy(view)


def test_a_line_that_the_solution_never_takes_is_solved_from_its_end():
    """Here the opener always bets, so a check says nothing of its cards."""
    view = spot(SIXTH, TO_SIXTH + "c")
    ranges = map(razz.format_range, bayes(view, 6))
    written = [f"({text}){ranks(board)}" for text, board in zip(ranges, view.boards, strict=True)]
    assert np.nanmax(razz.solve(written, pot=view.pot).at("c").ranges[1]) < 0.01
    advice = advise(view)
    node = razz.solve(written, pot=view.pot, lock={"": np.tile([0, 1, 0], (91, 1))}).at("c")
    expected = node.action_values[HOLES.index("A4")]
    assert advice.values[1:] == pytest.approx(expected[1:], abs=0.005 * view.pot)


def test_a_solution_takes_both_reads():
    reads = {0: "9-9-", 1: "8-8-!, KJ@0.5"}
    view = spot(["(xx)7 2 K 9", "(A4)6 8 Q 3"], TO_SIXTH)
    own = razz.format_range(np.maximum(razz.parse_range(reads[1], door="6"), 1e-6 / 91))
    node = razz.solve(["(9-9-)7 2 K 9", f"({own})6 8 Q 3"], pot=view.pot).at("")
    expected = node.action_values[HOLES.index("A4")]
    assert advise(view, ranges=reads).values[1:] == pytest.approx(
        expected[1:], abs=0.005 * view.pot
    )


def test_what_is_not_heads_up_between_strategies_is_sampled():
    view = spot(SIXTH, TO_SIXTH + "r")
    assert advise(view, ["expert", "tight"], samples=9).method == "sampled"
    three, line = [*SIXTH, "(xx)5 J J T"], "r c c / c c c / c c c / r "
    assert advise(spot(three, line + "c"), samples=9).method == "sampled"
    assert advise(spot(three, line + "f"), samples=9).method == "solved"
    assert advise(spot(*STEAL), ranges={1: "KK"}, samples=9).method == "sampled"
    assert advise(spot(*STEAL, Rules(max_bets=2)), samples=9).method == "sampled"


@pytest.mark.parametrize(
    ("hands", "line"),
    [STEAL, (["(A4)8 3", "(xx)9 6"], "c r c"), (["(A4)8 3 J", "(xx)9 6 2"], "crc rc")],
)
def test_an_early_street_between_strategies_has_the_values_of_its_solution(hands, line):
    view = spot(hands, line + "r" * (len(hands[0]) > 7))
    advice, solution = advise(view), razz.solve(view, method="network")
    expected = solution.at(solution.line).action_values[HOLES.index("A4")]
    assert (advice.method, advice.samples) == ("solved", 0)
    least = 0.005 * solution.at().pot + 0.06 * 20
    for action in (CALL, RAISE):
        assert advice.values[action] == pytest.approx(expected[action], abs=least)


def test_an_action_that_the_solution_never_takes_has_a_wider_margin():
    """No queen raises a six. tests/slow holds the margins against exact values."""
    advice = advise(spot(*STEAL))
    assert 1.2 < advice.ci95[CALL] < 1.5
    assert advice.ci95[RAISE] == pytest.approx(advice.ci95[CALL] + 10 / 2, abs=0.3)


def test_a_line_that_the_solution_never_takes_is_read_as_its_player_would_take_it():
    """Kings showing have no raise against a wheel draw, so the solution says nothing of one."""
    view = spot(["(45)A 2 3", "(xx)K K Q"], "r c / r c / r r")
    found, modelled = (advise(view, players, samples=2) for players in ("expert", AS_THE_EXPERT))
    assert found.method == "solved"
    assert np.abs(np.subtract(found.ranges[1], modelled.ranges[1])).sum() < 0.3


@pytest.mark.parametrize("players", ["expert", "tight", own_players.mix])
def test_hidden_cards_change_nothing(players):
    """Nor do the viewer's dice, or the cards to come."""
    rng, streets = random.Random(2), Counter()
    while sum(streets.values()) < (40 if isinstance(players, str) else 6):
        hand, choose = random_hand(rng)[0], random_style(rng)
        street = 3 + streets.total() % 5
        while hand.actor is not None and (hand.street < street or rng.random() < 0.5):
            hand.act(choose(hand.legal_actions) if rng.random() < 0.4 else CALL)
        if (seat := hand.actor) is None:
            continue
        other = hand.view(seat).sample(rng.getrandbits(60))
        assert other.events != hand.events
        first, second = (advise(h.view(seat), players, samples=60, seed=1) for h in (hand, other))
        assert first == second
        assert [value is not None for value in first.values] == [
            a in hand.legal_actions for a in Action
        ]
        assert [sum(chances) for chances in first.ranges] == pytest.approx([1] * len(hand.stacks))
        streets[hand.street] += 1
    assert len(streets) >= (5 if isinstance(players, str) else 2)


@pytest.mark.parametrize("player", ["expert", "loose"])
@pytest.mark.parametrize(
    ("hands", "line"),
    [(["(xx)8", "(A4)9"], "c r"), (["(xx)8 3 J", "(A4)9 6 2"], "c r c / r c")],
)
def test_inferred_ranges_are_the_frequencies_of_a_simulation(player, hands, line):
    view = spot(hands, line)
    advice = advise(view, [player, "tight"], samples=2)
    boards, actions = view.boards, [DECISIONS[e.kind] for e in view.events if e.kind in DECISIONS]
    deck = sorted(set(range(52)) - {*view.hole, *boards[0], *boards[1]})
    later = [card for cards in zip(*boards, strict=True) for card in cards]
    rng, counts = random.Random(3), Counter()
    for seed in range(12_000):
        hole = rng.sample(deck, 2)
        first = [hole[0], view.hole[0], hole[1], view.hole[1]]
        hand = Hand(Rules(), [999, 999], deck=first + later, seed=seed)
        for action in actions:
            if hand.actor == 0 and razz.decide(player, hand.view(0)) != action:
                break
            hand.act(action)
        else:
            counts[hole_of(hole)] += 1
    assert 1000 < counts.total() < 11_000  # the betting does say something
    for hole, chance in zip(HOLES, advice.ranges[0], strict=True):
        expected = chance * counts.total()
        assert abs(counts[hole] - expected) < 4 * math.sqrt(expected) + 1, hole


def test_every_kind_of_player_is_read_and_played_alike():
    view = spot(["(A4)7 2 K 9 (3)", "(xx)6 8 Q 3 x"], TO_SIXTH + "c c r")
    kinds = (
        own_players.mix,
        razz.BatchPolicy(own_players.mix_all),
        razz.ColumnPolicy(column_players.mix_columns),
    )
    first, *others = (advise(view, kind, samples=3000, seed=1) for kind in kinds)
    assert [replace(other, players=first.players) for other in others] == [first, first]
    exact = advise(view, "random", samples=30_000, seed=2)
    assert first.policy == pytest.approx(exact.policy, abs=0.002) == (0.2, 0.55, 0.25)
    assert np.abs(np.subtract(first.ranges, exact.ranges)).max() < 0.004
    assert is_near(first, RAISE, exact.values[RAISE])


def test_a_function_sees_the_cards_that_it_is_asked_about():
    def raises_with_a_deuce(view):
        dealt = [c for e in view.events if (e.kind, e.seat) == ("deal", view.seat) for c in e.cards]
        assert (*dealt[:2], *dealt[6:]) == view.hole
        return RAISE if "2" in ranks(view.hole) and RAISE in view.legal_actions else CALL

    chances = advise(spot(*STEAL), raises_with_a_deuce, samples=50).ranges[2]
    assert sum(p for hole, p in zip(HOLES, chances, strict=True) if "2" in hole) > 0.999
    assert min(chances) > 0


def test_intervals_hold_the_value_about_nineteen_times_in_twenty():
    view = spot(["(A4)Q", "(xx)9", "(xx)6", "(xx)2", "(xx)3"], "c c r c c")
    truth = advise(view, "tight", samples=300_000, seed=0).values[CALL]
    tries = [advise(view, "tight", samples=300, seed=seed) for seed in range(1, 201)]
    assert 180 <= sum(abs(one.values[CALL] - truth) < one.ci95[CALL] for one in tries) <= 198


def test_actions_within_the_noise_are_said_to_be():
    view = spot(["(xx)K", "(A2)3"], "c")
    sure = advise(view, "caller", seed=1)
    assert (sure.best, sure.close) == (RAISE, ())
    view = spot(["(xx)9", "(T9)8"], "c")
    unsure = advise(view, "caller", samples=10, seed=1)
    assert {unsure.best, *unsure.close} >= {CALL, RAISE}


def test_a_free_fold_is_never_advised():
    """A caller with this hand loses by staying in, but need not lose by checking."""
    view = spot(["(KK)2 Q", "(xx)3 K"], "c c", Rules(free_fold=True))
    advice = advise(view, ["caller", lambda seen: seen.legal_actions[-1]], samples=200, seed=1)
    assert advice.values[FOLD] == 0 > advice.values[CALL]
    assert (advice.best, advice.close) == (CALL, ())


def test_a_seed_gives_one_answer_on_any_threads(backend):
    view, calls = spot(*STEAL), []
    one = advise(view, samples=3000, seed=5, threads=1, progress=lambda *done: calls.append(done))
    assert (
        one == advise(view, samples=3000, seed=5, threads=3) != advise(view, samples=3000, seed=6)
    )
    assert calls[-1] == (3000, 3000)
    stored = (DATA / "advice-version-1.pickle").read_bytes()
    assert pickle.loads(stored) == advise(view, "tight", samples=500, seed=1)


def test_a_table_gives_advice_in_its_own_seat_numbers():
    table = razz.Table(Rules(), 6, seed=1)
    for seat in (1, 4):
        table.sit(seat, 500)
    table.start_hand()
    seat = table.waiting_for[1]
    view, other = table.view(seat), 5 - seat
    advice = advise(view, ["caller"] * 6, ranges={other: "KQ"}, samples=99, seed=1)
    assert [chances is not None for chances in advice.ranges] == [0, 1, 0, 0, 1, 0]
    assert advice.ranges[other][HOLES.index("QK")] == 1
    with pytest.raises(razz.RazzError, match="seat 0 has no cards"):
        advise(view, ranges={0: "KQ"})


def test_an_open_ended_cap_is_taken_as_four_bets():
    def raises(view):
        return view.legal_actions[-1]

    view = spot(["(A2)3 4 5 K (Q)", "(xx)K K Q Q x"], "c c / c c / c c / c c", Rules(max_bets=100))
    assert advise(view, raises, samples=9).values[RAISE] == pytest.approx(view.pot + 4 * 20)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"players": ["tight"] * 2}, razz.RazzError, "3 seats but 2 players"),
        ({"players": "nobody"}, razz.RazzError, "nobody"),
        ({"players": 3}, TypeError, "a player must be"),
        ({"ranges": {3: "AA"}}, razz.RazzError, "seat must be 0 to 2, not 3"),
        ({"ranges": {2: "A?"}}, razz.RazzError, "A"),
        ({"ranges": {2: "AA", 1: "AA"}}, razz.RazzError, "cannot all be held"),
        ({"ranges": {2: "AA@0"}}, razz.RazzError, "no deal fits"),
        ({"ranges": ["AA"]}, TypeError, "ranges must be a dict"),
        ({"ranges": {2: 5}}, TypeError, "a range must be text"),
        ({"samples": 0}, razz.RazzError, "samples must be 2 to 10000000, not 0"),
        ({"seed": -1}, razz.RazzError, "seed"),
        ({"threads": 0}, razz.RazzError, "threads"),
        ({"progress": 1}, TypeError, "progress"),
        ({"players": lambda view: 1 / 0}, ZeroDivisionError, "division"),
        ({"players": lambda view: FOLD}, razz.IllegalAction, "fold"),
    ],
)
def test_bad_arguments(options, error, cause):
    with pytest.raises(error, match=cause):
        advise(spot(*STEAL), **options)


def test_only_the_seat_to_act_is_advised():
    hand = Hand(Rules(), [99, 99], seed=1)
    for seat in (None, 1 - hand.actor):
        with pytest.raises(razz.RazzError, match="the seat that is to act"):
            advise(hand.view(seat))


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_can_stop_it(threads):
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        advise(spot(*STEAL), samples=10_000_000, threads=threads, progress=stop)


def test_c_gives_the_same(library):
    hands = (ctypes.c_char_p * 3)(*(hand.encode() for hand in STEAL[0]))
    rules = library.call("default_rules", 10, c.Rules())
    text = library.text("spot", hands, 3, STEAL[1].encode(), rules, None)
    assert text == spot(*STEAL).to_json()
    options = c.AdviceOptions(samples=500, seeded=1, seed=1, players=1)
    options.built_in[0], options.ranges[2] = 2, b"8-8-"
    found = library.call("advise", text.encode(), len(text), options, c.Advice())
    expected = advise(spot(*STEAL), "tight", ranges={2: "8-8-"}, samples=500, seed=1)
    for name in ("values", "ci95", "policy"):
        assert tuple(getattr(found, name)) == getattr(expected, name)
    assert tuple(map(tuple, found.ranges[:3])) == expected.ranges
    assert (found.best, found.equity, found.samples) == (expected.best, expected.equity, 500)


def test_the_command_takes_a_range_in_a_hand(run):
    arguments = ("advise", "(A4)Q", "(xx)9", "(A2@1)6", "--line", "c f r", "--seed", 1)
    status, output, errors = run(*arguments, "--samples", "1k", "--json")
    expected = advise(spot(*STEAL), ranges={2: "A2"}, samples=1000, seed=1)
    fields = json.loads(output)
    assert (status, errors, fields["seat"], fields["best"]) == (0, "", 0, expected.best)
    assert (tuple(fields["values"]), tuple(fields["ranges"][2])) == (
        expected.values,
        expected.ranges[2],
    )
    output = run(*arguments, "--players", "tight", "loose", "caller", "--samples", 4, "--charts")[1]
    assert "It assumes that the players are tight, loose, caller" in output.replace("\n", " ")
    assert "within the noise of" in output
    assert "Hand 3: the chance of each two hole cards" in output


@pytest.mark.parametrize(
    ("hand", "read"), [("(A2)6", "A2"), ("6 (Ad x)", "Ax"), ("6(8-8-!)", "8-8-!")]
)
def test_the_command_takes_named_down_cards_as_a_read(run, hand, read):
    options = ("--line", "r", "--samples", 500, "--seed", 1, "--json")
    status, output, errors = run("advise", hand, "(A4)5", *options)
    expected = advise(spot(["(xx)6", "(A4)5"], "r"), ranges={0: read}, samples=500, seed=1)
    assert (status, errors, tuple(json.loads(output)["values"])) == (0, "", expected.values)


def test_the_command_tells_the_spot_and_the_pot_that_can_be_won(run):
    hands, line = ("(A4)5", "(xx)K", "(xx)6"), ("--line", "r r", "--samples", 50)
    output = run("advise", *hands, *line, "--stakes", "$2/$4", "--stacks", "1.40/40/40")[1]
    # Three antes of 0.40, and 1 from each opponent.
    assert output.splitlines()[:9] == [
        "Razz $2/$4, ante $0.40, bring-in $1.",
        "Hand 1 (yours): A 4 down, 5 up.",
        "Hand 2: x x down, K up.",
        "Hand 3: x x down, 6 up.",
        "On third street, hand 2 completes to $2; hand 3 raises to $4.",
        "",
        "Third street: hand 1 to act, pot $3.20, $1 to call.",
        "Its stack is too short to win the other $4.",
        "",
    ]


@pytest.mark.parametrize(
    ("hands", "line"),
    [
        (["(32)5 4 4 6 7", "(xx)5 A 6 T x"], "r r r c / c r c / r c / c r c / r r r"),
        (["(32)5 4 K 8 7", "(xx)6 A 9 T x"], "r c / r c / c c / c c / r r r"),
        (["(32)7 4 K 8 J", "(xx)6 A 9 T x", "(xx)8 2 Q 9 x"], "rcc / ccc / ccc / ccc / r c"),
    ],
)
def test_equity_on_seventh_street_is_what_a_last_call_wins(hands, line):
    view = spot(hands, line)
    advice = advise(view, ["caller", "tight", "caller"][: len(hands)], seed=1, samples=40_000)
    wins = (advice.values[1] + view.to_call) / (view.pot + view.to_call)
    assert advice.equity == pytest.approx(wins, abs=0.015)


@pytest.mark.parametrize("boards", [4, 3])
def test_equity_at_a_full_table_is_that_of_the_ranges(boards):
    ups = ["K 9 8 J", "Q 2 7 7", "J 3 6 T", "T 4 5 Q", "9 A 8 K", "8 5 6 3"]
    hands = [f"({'xx' if seat else 'A2'}){up[: 2 * boards - 1]}" for seat, up in enumerate(ups)]
    line = "c" * 6 * (boards - 1)
    view = next(filter(None, (spot_or_none(hands, line + "c" * more) for more in range(6))))
    exact = razz.equity(hands, method="sample", samples=10**6, seed=1).equity[0]
    assert advise(view, "caller", samples=2, seed=1).equity == pytest.approx(exact, abs=0.012)


def spot_or_none(hands, line):
    with contextlib.suppress(razz.RazzError):
        return spot(hands, line)
    return None


def test_eight_ranges_that_hardly_fit_together():
    hands = ["(xx)8c 9c 6h 5d x", "(7c8h)Qs 7s 7d Ah 9h", "(xx)4c Ad 5c Kh x", "(xx)Jd Js 9d Jc x"]
    hands += ["(xx)6c Qd 7h 6d x", "(xx)Qh 3c Kd 5s x", "(xx)As 4d 2h Td x", "(xx)3h Ts 3s 4s x"]
    view = spot(hands, "ccrcccrrcrccccccccrcccccccrccccrrccrcccccccccccrrcrcrcccccccr")
    assert 0 <= advise(view, seed=1, samples=100).equity < 0.5


def test_a_solved_value_is_within_its_interval_of_a_finer_solve():
    hands, read = ["({})5 7 J 8", "({})6 8 Q 9"], "T-T-"
    fine = razz.solve([hand.format(read) for hand in hands], pot=74, accuracy=0.00002).at()
    for own in ("A2", "36", "46", "9T", "TT"):
        view = spot([hands[0].format(own), hands[1].format("xx")], "c c / r c / r c")
        advice = advise(view, ranges={0: read, 1: read}, seed=1)
        true = fine.action_values[razz.HOLES.index(own)]
        assert all(abs(advice.values[k] - true[k]) < advice.ci95[k] < 3 for k in (1, 2))


def test_equity_players_are_asked_about_the_boards_that_are_there():
    """With no policy at the table, their ranges and mix come from asking them."""
    view = razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r")
    advice = razz.advise(view, "equity", samples=2, seed=1)
    asked = [razz.decide("equity", view, random=(n + 0.5) / 300) for n in range(300)]
    assert advice.policy == pytest.approx([asked.count(one) / 300 for one in range(3)], abs=0.06)
