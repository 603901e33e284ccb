import contextlib
import copy
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from own_players import mix, mix_all, observation_of
from razz import Action, Hand, IllegalAction, RazzError, Rules, VectorEnv, _core, play_hand
from tables import cards_by_seat, random_rules, random_stacks


@pytest.mark.parametrize("seed", range(25))
def test_each_table_plays_the_hands_of_the_run(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    stacks = [stack + rules.ante for stack in random_stacks(rng, rules)]
    seats, set_up = len(stacks), {"rules": rules, "stacks": stacks, "seed": seed}
    env, steps = VectorEnv(3, seats, **set_up), []
    steps.append(env.reset())
    for _ in range(250):
        steps.append(env.step(mix_all(steps[-1].observation, steps[-1].legal)))
    assert [array.dtype for array in steps[0]] == ["float32", bool, "int64", "int64", bool]

    for table in range(3):
        expected, payoffs, number = [], None, table
        while len(expected) < len(steps):
            views = []
            watcher = [lambda view, to=views: to.append(view) or mix(view)] * seats
            hand = play_hand(watcher, number=number, **set_up)
            for view in views:
                legal = [action in view.legal_actions for action in Action]
                paid = list(payoffs or [0] * seats)
                expected.append([observation_of(view), legal, view.seat, paid, bool(payoffs)])
                payoffs = None
            payoffs, number = hand.payoffs, number + 3
        found = [[array[table].tolist() for array in step] for step in steps]
        assert found == expected[: len(steps)]


def test_hidden_cards_change_nothing_and_a_folded_up_card_does():
    def observed(deck):
        hand = Hand(Rules(), [200] * 3, deck=deck, seed=1)
        for action in (1, 0, 1):
            hand.act(action)
        assert hand.view(None).live == (False, True, True)
        return _core.observe(hand, 1)[0].tolist(), cards_by_seat(hand)

    deck = [0, 1, 2, 4, 5, 6, 8, 12, 44, 16, 20, 24, 28]
    seen, dealt = observed(deck)
    visible = {*dealt[1], dealt[0][2], *dealt[2][2:]}
    for card in deck:
        other = [card ^ 3 if c == card and c ^ 3 not in deck else c for c in deck]
        other = other if other != deck else [33 if c == card else c for c in deck]
        assert (observed(other)[0] != seen) == (card in visible)


def test_a_long_raising_war_is_counted():
    env = VectorEnv(1, rules=Rules(uncapped_heads_up=True), seed=1)
    step = env.reset()
    for _ in range(100):
        step = env.step([2])
    assert step.observation[0, [15, 20, 25]].tolist() == [990, 50, 2**24 - 1]


def test_reset_deals_new_hands_and_a_drawn_seed_repeats():
    env = VectorEnv(50)
    first, second = env.reset(), env.reset()
    assert not np.array_equal(first.observation, second.observation)
    assert np.array_equal(VectorEnv(50, seed=env.seed).reset().observation, first.observation)


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([1, 1, 0], IllegalAction, "table 2: cannot fold"),
        ([1, 257, 1], IllegalAction, "table 1: there is no action 257"),
        (np.array([1, 1, -1], np.int8), IllegalAction, "no action -1"),
        ([1, 1], RazzError, r"shape \(3,\)"),
        ([[1, 1, 1]], RazzError, "shape"),
        ([1.0, 1.0, 1.0], TypeError, "integers"),
        (1, TypeError, "array of integers"),
    ],
)
def test_a_refused_step_changes_nothing(actions, error, message):
    env, twin = VectorEnv(3, seed=1), VectorEnv(3, seed=1)
    env.reset(), twin.reset()
    with pytest.raises(error, match=message):
        env.step(actions)
    strided = np.ones(6, ">u2")[::2]
    assert np.array_equal(env.step(strided).observation, twin.step([1, 1, 1]).observation)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tables": 0}, "tables must be 1 to 1000000"),
        ({"tables": 10**7}, "tables must be"),
        ({"players": 9}, "players must be 2 to 8"),
        ({"stacks": [2, 100]}, "leave no decision"),
        ({"stacks": [9, 9, 9]}, "2 players but 3 stacks"),
        ({"observation_version": 2}, "observation_version"),
    ],
)
def test_bad_set_ups(arguments, message):
    with pytest.raises(RazzError, match=message):
        VectorEnv(**{"tables": 4, **arguments})


def test_a_masked_action_is_refused_and_changes_nothing():
    env, twin = VectorEnv(3, seed=1), VectorEnv(3, seed=1)
    env.reset(), twin.reset()
    with pytest.raises(RazzError, match="table 2: its action is masked out"):
        env.step(np.ma.array([1, 1, 2], mask=[False, False, True]))
    unmasked = np.ma.array([1, 2, 1], mask=False)
    assert np.array_equal(env.step(unmasked).observation, twin.step([1, 2, 1]).observation)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself(duplicate):
    env, calls = VectorEnv(50, seed=1), np.ones(50, int)
    env.reset()
    twin = duplicate(env)
    ours = [env.step(calls).observation for _ in range(30)]
    del env
    assert np.array_equal(ours, [twin.step(calls).observation for _ in range(30)])


def test_reset_comes_first():
    with pytest.raises(RazzError, match="call reset"):
        VectorEnv(1).step([1])


def test_threads_that_share_one_are_refused_or_take_turns():
    env, twin, calls = VectorEnv(5000, seed=1), VectorEnv(5000, seed=1), np.ones(5000, int)
    env.reset(), twin.reset()

    def step(_):
        with contextlib.suppress(RazzError):
            return env.step(calls) is not None

    with ThreadPoolExecutor(4) as pool:
        taken = sum(filter(None, pool.map(step, range(200))))
    assert taken  # one is refused only while another steps
    for _ in range(taken):
        twin.step(calls)
    assert np.array_equal(env.step(calls).observation, twin.step(calls).observation)


@pytest.mark.parametrize("tables", [3, 70])
@pytest.mark.parametrize(
    ("lineup", "stacks"),
    [
        ([None, "tight"], None),
        (["loose", None, "random", None], [60, 300, 2, 45]),
        (["equity", "caller", None], None),
    ],
)
def test_a_lineup_asks_only_for_the_callers_seats(backend, tables, lineup, stacks):
    env = VectorEnv(tables, lineup=lineup, stacks=stacks, seed=2)
    steps = [env.reset()]
    for _ in range(30):
        steps.append(env.step(mix_all(steps[-1].observation, steps[-1].legal)))

    for table in (0, tables - 1):
        expected, payoffs, number = [], None, table
        while len(expected) < len(steps):
            views = []
            seats = [one or (lambda view, to=views: to.append(view) or mix(view)) for one in lineup]
            hand = play_hand(seats, seed=2, number=number, stacks=stacks)
            for view in views:
                paid = list(payoffs or [0] * len(lineup))
                expected.append([observation_of(view), view.seat, paid, bool(payoffs)])
                payoffs = None
            payoffs, number = hand.payoffs, number + tables
        found = [[step[field][table].tolist() for field in (0, 2, 3, 4)] for step in steps]
        assert found == expected[: len(steps)]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"lineup": ["tight", "loose"]}, RazzError, "must be None"),
        ({"lineup": [None, "tight", "loose"], "stacks": [2, 9, 9]}, RazzError, "must be None"),
        ({"lineup": [None]}, RazzError, "2 to 8 seats, not 1"),
        ({"lineup": [None] * 9}, RazzError, "lineup"),
        ({"lineup": [None] * 3, "players": 2}, RazzError, "2 players but the lineup has 3"),
        ({"lineup": [None, "tihgt"]}, RazzError, "tihgt"),
        ({"lineup": [None, mix]}, TypeError, "or a NativePlayer, not function"),
        ({"lineup": "tight"}, TypeError, "lineup must be"),
    ],
)
def test_a_bad_lineup(options, error, message):
    with pytest.raises(error, match=message):
        VectorEnv(4, **options)
