"""A strategy in another style, and what it knows of the game that it is in."""

import json
import pickle
import random
from itertools import pairwise

import numpy as np
import pytest

import razz
from razz import Action, Hand, Rules, Style
from strategies import EXPERT, SOLVER
from strategy_files import CHARTS, FIRST_CHARTS_A_STREET, file_of, loaded

FISH = EXPERT.with_style(looseness=0.6, aggression=-0.4, noise=0.2)
LATE_LEVEL = Rules(small_bet=400, ante=100, bring_in=100)


def views(hands=60, players=3):
    for seed in range(hands):
        hand, rng = Hand(Rules(), [500] * players, seed=seed), random.Random(seed)
        while not hand.is_over:
            yield hand.view(hand.actor)
            hand.act(rng.choice([Action.CALL, hand.legal_actions[-1]]))


def mean_mix(strategy):
    return np.mean([strategy.policy(view) for view in views()], axis=0)


def test_no_style_changes_nothing():
    plain = EXPERT.with_style(looseness=-0.0, noise=[0] * 5)
    assert plain == EXPERT == FISH.with_style()
    assert EXPERT.style == Style() == {"looseness": 0, "aggression": 0, "noise": 0}


def test_the_logits_are_as_the_manual_says(tmp_path):
    logits = np.zeros((CHARTS, 32, 2), np.int8)
    logits[: 5 * FIRST_CHARTS_A_STREET] = (32, -16)  # 2 and -1
    styled = loaded(tmp_path, file_of(logits)).with_style(looseness=0.25, aggression=0.2, noise=0.5)
    odds = np.exp([2 * 0.5**2 - 6 * 0.25, 0, -1 * 0.5**2 + 4 * 0.2])
    assert styled.policy(razz.spot(["(A2)3", "(xx)K"], "c")) == pytest.approx(
        odds / sum(odds), 1e-3
    )


@pytest.mark.parametrize(
    ("setting", "action", "sign"), [("looseness", Action.FOLD, -1), ("aggression", Action.RAISE, 1)]
)
def test_a_setting_moves_its_action(setting, action, sign):
    rates = [mean_mix(EXPERT.with_style(**{setting: n}))[action] for n in (-1, -0.3, 0, 0.3, 1)]
    assert all(sign * (more - less) > 0.005 for less, more in pairwise(rates))


@pytest.mark.parametrize("seats", [2, 6])
def test_more_noise_loses_more(seats):
    players = [EXPERT.with_style(noise=noise) for noise in (0, 0.2, 0.4, 0.6, 0.8, 1)]
    found = razz.compare(
        dict(zip("abcdef", players, strict=True)), 600_000, against=["expert"] * (seats - 1), seed=1
    )
    for less, more in pairwise(range(len(players))):
        assert found.difference[less][more] > found.difference_ci95[less][more]


def test_each_street_has_its_own_setting():
    on_fifth, always = (EXPERT.with_style(looseness=n) for n in ([0, 0, 1, 0, 0], 1))
    assert on_fifth.style.looseness == (0, 0, 1, 0, 0)
    for view in views():
        assert on_fifth.policy(view) == (always if view.street == 5 else EXPERT).policy(view)


def test_the_kernel_plays_a_style_as_one_decision_does(backend):
    styled = EXPERT.with_style(
        looseness=[1, 0, -1, 0.3, 0], aggression=0.2, noise=[0, 1, 0, 0.5, 0]
    )
    quick, slow = (
        razz.simulate([player, "expert", FISH], 600, seed=1)
        for player in (styled, lambda view: razz.decide(styled, view))
    )
    assert (quick.net, quick.actions) == (slow.net, slow.actions)


def test_it_is_saved_and_pickled(tmp_path):
    for strategy in (FISH, SOLVER.with_style(noise=[0, 0, 0.5, 0, 0])):
        strategy.save(tmp_path / "styled")
        again = razz.Strategy.load(tmp_path / "styled")
        assert again == strategy == pickle.loads(pickle.dumps(strategy)) != EXPERT
        assert again.style == strategy.style == pickle.loads(pickle.dumps(strategy.style))
    assert EXPERT.with_style(**FISH.style) == FISH
    assert FISH.with_search() == SOLVER.with_style(**FISH.style)
    assert repr(FISH).endswith("looseness=0.6,aggression=-0.4,noise=0.2>")


def test_advice_does_not_solve_against_a_style():
    view = razz.spot(["(A3)5 7 K 7", "(xx)6 8 Q 9"], "rc/rc/rc/r")
    assert razz.advise(view, ["expert", FISH], samples=50).method == "sampled"
    assert razz.advise(view, ["expert", EXPERT.with_style(noise=0.02)]).method == "solved"


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"looseness": 1.01}, razz.RazzError, "looseness must be from -1 to 1"),
        ({"aggression": [0, 0, -2, 0, 0]}, razz.RazzError, "aggression must be from -1 to 1"),
        ({"noise": -0.1}, razz.RazzError, "noise must be from 0 to 1"),
        ({"noise": float("nan")}, razz.RazzError, "noise must be from 0 to 1"),
        ({"noise": [0.1] * 4}, razz.RazzError, "or five from third street to seventh; not 4"),
        ({"noise": "0.1"}, TypeError, "noise"),
        ({"looseness": [None] * 5}, TypeError, "each of looseness"),
    ],
)
def test_bad_input(settings, error, message):
    with pytest.raises(error, match=message):
        EXPERT.with_style(**settings)


def test_a_style_is_in_a_results_name_but_not_taken_from_one():
    noisy = EXPERT.with_style(noise=0.2)
    assert razz.simulate([noisy, EXPERT], 2).players == ("expert:noise=0.2", "expert")
    with pytest.raises(razz.RazzError, match="with_style"):
        razz.simulate(["expert:noise=0.2", EXPERT], 2)


def test_the_commands_take_a_style(run, tmp_path):
    EXPERT.save(tmp_path / "mine.strategy")
    options = ("tight", "--hands", 500, "--seed", 1, "--json")
    expected = razz.simulate([FISH, "tight"], 500, seed=1)
    for player in ("expert", tmp_path / "mine.strategy"):
        fields = json.loads(run("simulate", f"{player}:{FISH.style}", *options)[1])
        assert fields["net"] == list(expected.net)
    assert fields["players"][0] == "mine.strategy:looseness=0.6,aggression=-0.4,noise=0.2"
    by_street = json.loads(run("simulate", "Expert:Noise = 1/0/0/0/.5", *options)[1])
    styled = EXPERT.with_style(noise=[1, 0, 0, 0, 0.5])
    assert by_street["net"] == list(razz.simulate([styled, "tight"], 500, seed=1).net)
    for player, message in [
        ("tight:noise=0.2", "tight can have no style"),
        ("expert:nose=0.2", "is not a style such as"),
        ("expert:noise=0,2", "is not a style such as"),
        ("expert:noise=0.1,noise=0.2", "is not a style such as"),
        ("expert:noise=0.2:looseness=0.1", "has two styles"),
        *((f"expert:{slip}", "is not a style such as") for slip in ("", "0.2", "noise")),
        ("expert:noise=2", "noise must be from 0 to 1"),
    ]:
        status, _, errors = run("simulate", player, "tight")
        assert (status, message in errors) == (2, True)


def test_the_expert_calls_for_its_last_few_chips():
    hands = ["(KQ)J", "(xx)2"]
    assert EXPERT.policy(razz.spot(hands, "c r", LATE_LEVEL))[Action.FOLD] == 1
    for stacks in ([220, 9000], [9000, 220]):
        assert EXPERT.policy(razz.spot(hands, "c r", LATE_LEVEL, stacks))[Action.FOLD] < 0.05


def test_the_expert_plays_more_hands_for_a_larger_ante_and_fewer_for_a_rake():
    def entered(**fields):
        rules = Rules(small_bet=100, bring_in=30, **fields)
        return sum(razz.simulate(["expert"] * 8, 100_000, rules=rules, seed=1).entered)

    counts = [entered(ante=ante) for ante in (0, 10, 20, 35)]
    assert all(more > 1.03 * fewer for fewer, more in pairwise(counts))
    assert entered(ante=20, rake_bps=500) < counts[2]


def test_stacks_that_are_deep_enough_are_all_alike():
    first, second = (
        razz.simulate(["expert"] * 3, 20_000, stacks=stacks, seed=1).net
        for stacks in (None, [10**9, 10**6, 323])
    )
    assert first == second


@pytest.mark.parametrize(
    ("hands", "options", "gap"),
    [
        (2, {"rules": Rules(ante=3, bring_in=4)}, None),
        (2, {"rules": Rules(ante=0)}, "an ante of 0% of the small bet, not 20%"),
        (2, {"rules": Rules(bring_in=3)}, "a bring-in of 30% of the small bet, not 50%"),
        (2, {"rules": Rules(big_bet=50)}, "a big bet of 500% of the small one, not 200%"),
        (2, {"rules": Rules(rake_bps=500)}, "a rake of 5% of a common pot, not 0%"),
        (2, {"rules": Rules(rake_bps=500, rake_cap=1)}, None),
        (
            2,
            {"rules": Rules(rake_bps=500, rake_cap=2**63 - 1)},
            "a rake of 5% of a common pot, not 0%",
        ),
        (2, {"stacks": [30, 500]}, "short stacks, not deep ones"),
        (3, {}, "a table of 3, not 2"),
    ],
)
def test_advice_says_when_a_strategy_is_far_from_its_training(hands, options, gap):
    narrow = razz.train(deals=1, seed=1)
    view = razz.spot(["(A2)K", "(xx)4", "(xx)5"][:hands], **options)
    for advise in (razz.advise, razz.advise_range):
        caveats = advise(view, narrow, samples=2).caveats
        assert [one.partition("This game has ")[2] for one in caveats] == [f"{gap}."] * bool(gap)


def test_one_that_met_only_short_stacks_is_far_from_deep_ones(tmp_path):
    def is_far(strategy, stacks):
        strategy.save(tmp_path / "a")
        view = razz.spot(["(A2)K", "(xx)4"], stacks=stacks)
        caveats = razz.advise(view, razz.Strategy.load(tmp_path / "a"), samples=2).caveats
        return any("deep stacks, not short ones" in one for one in caveats)

    short = razz.train(deals=1, stacks=[[40, 9000]], seed=1)
    for strategy in (short, razz.train(deals=1, stacks=30, start=short)):
        assert (is_far(strategy, None), is_far(strategy, [500, 40])) == (True, False)
    assert not is_far(razz.train(deals=1, stacks=[[40], [500]]), None)
    assert not is_far(razz.train(deals=1, stacks=40, start=razz.train(deals=1)), None)


def test_the_expert_is_far_only_from_odd_games(run):
    spot = ("advise", "(A2)K", "(xx)4", "--samples", 10)
    real = ("--ante", 0, "--bring-in", 2, "--stacks", 30, "--rake-bps", 500)
    assert "far from" not in run(*spot, *real)[1]
    output = " ".join(run(*spot, "--ante", 10)[1].split())
    assert "an ante of 100% of the small bet, not 0 to 35%" in output
