"""Tables in lanes give what State gives, which is what the scalar back end plays."""

import random
import sys
from dataclasses import replace

import numpy as np
import pytest

from backends_in_turn import VECTORS, on_each_backend
from embedding import compile_cpp, output_of
from own_players import mix_all
from paths import ROOT
from razz import BatchPolicy, IllegalAction, VectorEnv, _core, simulate
from tables import random_rules, random_rules_with_a_chip

pytestmark = pytest.mark.skipif(not VECTORS, reason="this CPU has no vector back end")


def random_table(seed):
    rng = random.Random(seed)
    rules = rng.choice([random_rules, random_rules_with_a_chip])(rng)
    count = rng.choice([2, 2, 3, 4, 5, 6, 7, 8, 8])
    depth = rng.choice([None, None, 8, 30])
    stacks = depth and [rules.ante + rng.randint(2, depth) * rules.big_bet for _ in range(count)]
    kinds = rng.choice([["caller"], ["caller", "random"], ["caller", "random", "tight", "loose"]])
    return rng, rng.choices(kinds, k=count), {"rules": rules, "stacks": stacks, "seed": seed}


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
def test_built_in_players_hand_by_hand(tmp_path):
    program = compile_cpp(ROOT / "tests" / "cpp" / "lanes.cpp", tmp_path)
    report = output_of(program, 2_500_000, 2500)
    assert f"set-ups agree on {' '.join(_core.backends())};" in report


@pytest.mark.parametrize("seed", range(30))
def test_a_batch_policy_sees_the_same_observations(seed):
    rng, players, set_up = random_table(seed)
    duplicate, mine = rng.random() < 0.3, rng.sample(range(len(players)), rng.randint(1, 2))

    def play():
        seen = []

        def watch(observations, legal):
            assert len(legal) <= 4096
            seen.append(np.column_stack([observations, legal]))
            return mix_all(observations, legal)

        table = [BatchPolicy(watch) if i in mine else other for i, other in enumerate(players)]
        result = simulate(table, 200 * len(players), duplicate=duplicate, **set_up)
        return replace(result, players=()), sorted(map(bytes, np.concatenate(seen)))

    right, *others = on_each_backend(play)
    assert all(found == right for found in others)


@pytest.mark.parametrize("seed", range(40))
def test_a_vector_env_takes_the_same_steps(seed):
    rng, players, set_up = random_table(seed)
    lineup = rng.choice([None, [None, *(rng.choice([None, one]) for one in players[1:])]])
    tables, folds = rng.choice([64, 130, 1100]), rng.choice([0, 0.2])

    def play():
        env, steps = VectorEnv(tables, len(players), lineup=lineup, **set_up), []
        for turn in range(120):
            if turn in (0, 70):
                steps.append(env.reset())
            roll, legal = steps[-1].observation[:, -1], steps[-1].legal
            calls = np.where((roll < folds) & legal[:, 0], 0, 1)
            steps.append(env.step(np.where((roll > 0.8) & legal[:, 2], 2, calls)))
        return [hash(array.tobytes()) for step in steps for array in step]

    right, *others = on_each_backend(play)
    assert all(found == right for found in others)


def test_an_illegal_step_in_lanes_is_explained_and_changes_nothing(backend):
    env, twin = VectorEnv(2000, seed=1), VectorEnv(2000, seed=1)
    for one in (env, twin):
        one.reset()
        for _ in range(4):
            one.step(np.full(2000, 2))
    actions = np.ones(2000, int)
    actions[1500] = 2
    with pytest.raises(
        IllegalAction, match="^table 1500: cannot raise: the betting is capped at 4"
    ):
        env.step(actions)
    actions[1500] = 1
    assert all(map(np.array_equal, env.step(actions), twin.step(actions)))
