"""Training that goes on from a strategy, or over several rules and stacks."""

import json
import shutil

import numpy as np
import pytest

import razz
from column_players import mix_columns
from razz import Action, Rules, train
from strategies import EXPERT

LATE_LEVEL = Rules(small_bet=400, ante=100, bring_in=100)


def won_from(player, *others, hands=300_000, **options):
    result = razz.simulate([player, *others], hands, seed=1, duplicate=True, **options)
    return result.big_bets_per_100[0], result.ci95[0]


@pytest.mark.parametrize(
    "start", [EXPERT, EXPERT.with_style(looseness=[1, 0, 0.5, 0, 0], aggression=-1, noise=0.2)]
)
def test_it_begins_as_its_start(start):
    """One deal moves few charts, and those by little."""
    begun = train([2, 6], 1, start=start, seed=1)
    assert begun.style == razz.Style()
    for seats, stack in ((2, 500), (6, 500), (8, 30)):
        entered = [
            razz.simulate([one] * seats, 20_000, stacks=[stack] * seats, seed=1).reached_showdown
            for one in (begun, start)
        ]
        assert sum(entered[0]) == pytest.approx(sum(entered[1]), rel=0.03)


@pytest.mark.parametrize(("players", "deals"), [(2, 30_000), (6, 300_000)])
def test_a_short_counter_strategy_gains_from_a_start_and_loses_without(players, deals):
    def margin(start, rival):
        counter = train(players, deals, start=start, against=rival, seed=1)
        return won_from(counter, *[rival] * (players - 1))

    rival = EXPERT.with_style(looseness=-0.5)
    gain, doubt = margin(rival, rival)
    assert gain > doubt
    assert sum(margin(EXPERT, EXPERT)) > 0 > sum(margin(None, EXPERT))


def test_self_play_from_a_start_learns_only_the_tables_that_it_is_given():
    ring = train(6, 100_000, start="expert", seed=1)
    assert repr(ring).startswith("<Strategy for tables of 6: 100,000 deals from a start")
    assert won_from(ring, "expert", hands=20_000)[0] == 0
    assert won_from(ring, *["expert"] * 5, hands=60_000)[0] != 0


@pytest.mark.parametrize(
    "more", [{"stacks": 30}, {"rules": Rules(ante=0)}, {"rules": Rules(max_bets=5)}]
)
def test_self_play_learns_heads_up_again_for_a_game_that_its_start_has_not_met(more):
    narrow = train(deals=1, seed=1)
    assert "tables of 3:" in repr(train(3, 1, start=narrow))
    assert "tables of 2, 3:" in repr(train(3, 1, start=narrow, **more))


def test_a_start_that_knows_no_ring_does_not_hold_a_ring_back():
    options = {"players": 4, "deals": 50_000, "against": "tight", "seed": 1}
    with_start, without = (
        won_from(train(start=start, **options), *["tight"] * 3, hands=200_000)
        for start in (train(deals=5000, seed=1), None)
    )
    assert sum(with_start) > without[0]


def test_it_tells_the_rules_of_a_list_apart():
    """Any hand is worth a call for the larger ante, and few are with none."""
    games = [Rules(max_bets=1, small_bet=20, ante=ante, bring_in=2) for ante in (0, 200)]
    strategy = train(deals=20_000, rules=games, seed=1)
    views = [razz.spot(["(xx)K", "(xx)4"], "c r", rules) for rules in games]
    folds = [np.nanmean(strategy.grid(view)[:, Action.FOLD]) for view in views]
    assert folds[0] > 0.7 > 0.2 > folds[1]


@pytest.mark.parametrize("against", [None, "loose", razz.ColumnPolicy(mix_columns)])
def test_it_learns_to_play_a_short_stack(against):
    options = {"rules": LATE_LEVEL, "deals": 20_000, "against": against, "seed": 1}
    short, deep = (
        won_from(
            train(stacks=stacks, **options),
            against or "expert",
            rules=LATE_LEVEL,
            stacks=[220, 9000],
        )
        for stacks in ([[220, 9000], 9000], None)
    )
    assert short[0] - short[1] > sum(deep)


def stacks_met(players, stacks):
    met = set()

    def watch(t):
        if t.street == 3:
            met.update(t.stack.tolist())
        return t.choose(folds=True)

    train(
        players, 200, rules=Rules(ante=0), stacks=stacks, against=razz.ColumnPolicy(watch), seed=1
    )
    return {-(-stack // 100) * 100 for stack in met}


def test_how_stacks_are_read():
    assert stacks_met(3, 100) == {100}
    assert stacks_met(3, [100, 200, 300]) == {200, 300}  # by player, and the learner is the first
    assert stacks_met(3, [100, 200]) == {100, 200}
    assert stacks_met(3, [[100, 200, 300], 400]) == {200, 300, 400}
    assert stacks_met([2, 3], [[100, 200, 300, 400]]) == {200, 300}


def test_a_spread_gives_one_strategy_on_any_threads_back_end_and_kind_of_opponent(backend):
    rules = [Rules(max_bets=1), Rules(max_bets=2, ante=0, rake_bps=500), LATE_LEVEL]
    options = {"rules": rules, "stacks": [3, 30, [900, 7, 50]], "start": "expert", "seed": 1}
    ours = train([2, 3], 300, against="random", threads=3, **options)
    razz._core.use_backend("scalar")
    assert ours == train([2, 3], 300, against=razz.ColumnPolicy(mix_columns), threads=1, **options)


def test_a_checkpoint_resumes_and_knows_its_start_and_games(tmp_path):
    options = {"players": 3, "deals": 9000, "rules": [Rules(), Rules(ante=0)], "stacks": 60}
    options |= {"start": "expert", "against": razz.ColumnPolicy(mix_columns), "seed": 1}

    def stop(done, _):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(**options, checkpoint=tmp_path / "run", progress=stop)
    for change, message in [
        ({"start": None}, "start a strategy, not nothing"),
        ({"start": EXPERT.with_style(noise=0.1)}, "its opponent or start was another"),
        ({"stacks": 61}, r"stacks \[\(60,\)\], not \[\(61,\)\]"),
        ({"rules": [Rules(), Rules(ante=1)]}, "further rules"),
    ]:
        with pytest.raises(razz.RazzError, match=message):
            train(**options | change, checkpoint=tmp_path / "run")
    other = {"start": train(3, 1, seed=1), "allow_changed_players": True}
    shutil.copy(tmp_path / "run", tmp_path / "copy")
    assert train(**options | other, checkpoint=tmp_path / "copy") == train(**options)
    assert train(**options, checkpoint=tmp_path / "run") == train(**options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"start": "tight"}, razz.RazzError, "start must be a trained strategy"),
        ({"start": 1}, TypeError, "start"),
        ({"rules": []}, razz.RazzError, "empty list"),
        ({"rules": [Rules(), None]}, TypeError, "razz.Rules"),
        ({"rules": [Rules()] * 1001}, razz.RazzError, "at most 1000"),
        ({"stacks": []}, razz.RazzError, "empty list"),
        ({"stacks": 0}, razz.RazzError, "a stack must be 1"),
        ({"stacks": [[]]}, razz.RazzError, "a set of stacks has 0"),
        ({"stacks": [[50, 60]], "players": 3}, razz.RazzError, "3 players, but a set of stacks"),
        ({"stacks": "100"}, TypeError, "stacks"),
    ],
)
def test_bad_input(options, error, message):
    with pytest.raises(error, match=message):
        train(**options)


def test_the_command_measures_what_it_made(run, tmp_path):
    out = tmp_path / "mine.strategy"
    options = ("train", "--out", out, "--deals", 900, "--seed", 1, "--force", "--players", 3)
    for more, rival, stacks in [
        (("--start", "expert:noise=0.5"), EXPERT.with_style(noise=0.5), None),
        (
            ("--start", "expert", "--against", "tight", "--stacks", "30/40/50"),
            "tight",
            [30, 40, 50],
        ),
        (("--start", "solver"), "expert", None),
        (("--real-games",), "expert", None),
    ]:
        margin = json.loads(run(*options, *more, "--json")[1])["margins"][-1]
        rate, ci95 = won_from(razz.Strategy.load(out), rival, rival, hands=900, stacks=stacks)
        assert margin == {"players": 3, "hands": 900, "big_bets_per_100": rate, "ci95": ci95}
    assert f"{rate:+.2f}   ±{ci95:.2f}" in run(*options, "--real-games")[1]
    assert ", stacks 40:" in run(*options, "--stacks", 40)[1]
    assert "3 players but 4 stacks" in run(*options, "--stacks", "1/2/3/4")[2]
    assert "rules and stacks of its own" in run(*options, "--real-games", "--ante", 1)[2]
