"""Strategies in vectors give what one decision at a time gives, as on the scalar back end."""

import sys

import pytest

import razz
from backends_in_turn import VECTORS, on_each_backend
from column_players import short_policy
from embedding import compile_cpp, output_of
from paths import ROOT
from razz import Rules, _core

pytestmark = pytest.mark.skipif(not VECTORS, reason="this CPU has no vector back end")


def assert_alike(work):
    right, *others = on_each_backend(work)
    assert all(found == right for found in others)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
def test_random_strategies_decision_by_decision(tmp_path):
    program = compile_cpp(ROOT / "tests" / "cpp" / "charts.cpp", tmp_path)
    report = output_of(program, 5_000_000, 2000)
    assert int(report.split()[0]) >= 5_000_000
    assert report.endswith(f"set-ups agree on {' '.join(_core.backends())}\n")


@pytest.mark.parametrize("stacks", [None, [45, 300, 90, 20]])
def test_beside_a_column_policy(stacks):
    players = ["expert", short_policy, "expert", "tight"]
    assert_alike(lambda: razz.simulate(players, 20_000, stacks=stacks, seed=1))


def test_tournaments_of_mixed_sizes_and_levels():
    levels = [Rules(small_bet=10), Rules(small_bet=30, ante=9), Rules(small_bet=90, bring_in=20)]
    players = ["expert"] * 6 + ["loose"]
    options = {"stack": 300, "levels": levels, "hands_per_level": 3, "seed": 1}
    assert_alike(lambda: razz.tournament(players, 700, **options))


@pytest.mark.parametrize("seed", range(12))
def test_advice_from_the_middle_of_a_hand(seed):
    seats = 3 + seed % 6
    stacks = [40 + 37 * seat for seat in range(seats)] if seed % 2 else [500] * seats
    hand = razz.Hand(Rules(), stacks, seed=seed)
    views = []
    while not hand.is_over:
        views.append(hand.view(hand.actor))
        hand.act(razz.decide("loose" if hand.street > 3 else "random", views[-1]))
    for view in views[seed % 3 :: 3]:
        assert_alike(lambda view=view: razz.advise(view, samples=300, seed=1))


@pytest.mark.parametrize("against", [None, "expert"])
def test_training_at_a_ring(against):
    options = {"against": against, "rules": Rules(max_bets=2), "seed": 1}
    assert_alike(lambda: razz.train([3, 7], 200, **options)._bytes())


def test_a_vector_env_whose_tables_are_on_different_streets():
    def play():
        env = razz.VectorEnv(300, 5, lineup=["expert", None, "expert", "tight", "expert"], seed=1)
        steps = [env.reset(), *(env.step([1] * 300) for _ in range(40))]
        return [array.tobytes() for step in steps for array in step]

    assert_alike(play)
