import pickle
import random
import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import own_players
from own_players import batch_caller, call, hates_kings, mix, observation_of
from razz import (
    Action,
    BatchPolicy,
    Hand,
    IllegalAction,
    PlayerError,
    RazzError,
    Rules,
    play_hand,
    simulate,
)
from tables import random_rules, random_stacks

STAND_INS = {
    "caller": ["caller", call, batch_caller],
    "random": ["random", mix, BatchPolicy(own_players.mix_all)],
    "tight": ["tight"],
}


def assert_same_totals(result, other):
    assert replace(result, players=other.players) == other


@pytest.mark.parametrize("player", [call, batch_caller])
def test_always_calling_reproduces_caller(player):
    expected = simulate(["caller", "tight", "caller"], 10_000, seed=1)
    assert_same_totals(simulate([player, "tight", player], 10_000, seed=1), expected)


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_kinds_plays_as_the_built_in_players_do(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    stacks = random_stacks(rng, rules)
    names = rng.choices(list(STAND_INS), k=len(stacks))
    players = [rng.choice(STAND_INS[name]) for name in names]
    set_up = {"rules": rules, "stacks": stacks, "seed": seed, "duplicate": seed % 2 == 0}
    run = {"hands": 840 if seed else 8400, "first_hand": 840 * seed, **set_up}
    assert_same_totals(simulate(players, **run), simulate(names, **run))
    hands = (play_hand(table, number=77, **set_up) for table in (players, names))
    assert len({hand.events for hand in hands}) == 1


def test_a_player_gets_its_own_view_and_may_keep_it():
    views = []
    simulate([lambda view: views.append(view) or mix(view)] * 3, 1, seed=4)
    hand = Hand(Rules(), [323] * 3, seed=4)
    for view in views:
        expected = hand.view(hand.actor)
        assert (view, view.random) == (expected, expected.random)
        assert pickle.loads(pickle.dumps(view)).random == view.random
        hand.act(mix(view))
    assert hand.is_over
    assert len({view.random for view in views}) == len(views)


def test_a_batch_holds_the_same_knowledge_as_the_views():
    rows, batches, views = [], [], []

    def batch(observations, legal):
        rows.extend(observations.tolist())
        batches.append((len(legal), observations.dtype, legal.dtype))
        return own_players.mix_all(observations, legal).tolist()

    simulate([BatchPolicy(batch), "loose"], 4200, seed=1, duplicate=True)
    simulate([lambda v: views.append(v) or mix(v), "loose"], 4200, seed=1, duplicate=True)
    assert sorted(rows) == sorted(map(observation_of, views))
    assert max(batches)[0] > 2000
    assert {batch[1:] for batch in batches} == {(np.dtype("float32"), np.dtype(bool))}


def test_players_are_called_on_the_calling_thread():
    threads = set()
    simulate([lambda view: threads.add(threading.get_ident()) or 1] * 2, 5000, threads=4)
    assert threads == {threading.get_ident()}


def test_players_are_known_by_qualified_name():
    class Bot:
        def __call__(self, view):
            return np.int64(1)

    names = simulate(["tight", call, batch_caller, partial(call), Bot()], 1).players
    assert names[:4] == ("tight", "own_players:call", "own_players:call_all", "own_players:call")
    assert names[4].endswith("<locals>.Bot")


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize("player", [hates_kings, BatchPolicy(own_players.hates_kings_all)])
def test_a_failure_names_the_hand_that_shows_it_again(player, duplicate):
    set_up = {"players": ["caller", player], "seed": 3, "duplicate": duplicate}
    with pytest.raises(PlayerError, match="player 1, own_players:hates_kings") as raised:
        simulate(hands=100_000, **set_up)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.player, error.seed) == (1, 3)
    assert f"hand {error.number} of seed 3: LookupError: two kings" in str(error)
    assert raised.value.__cause__.__traceback__ is not None
    with pytest.raises(PlayerError) as again:
        play_hand(number=error.number, **set_up)
    assert str(again.value) == str(error)
    play_hand(number=error.number + 2, **set_up)


def test_an_illegal_action_in_a_batch_names_its_own_hand():
    def policy(observations, legal):
        return np.where((observations[:, 5:7] == (44, 45)).all(axis=1), 0, 1)

    players = [BatchPolicy(policy), "caller"]
    with pytest.raises(PlayerError, match="cannot fold") as raised:
        simulate(players, 100_000, seed=1)
    hand = play_hand(["caller"] * 2, seed=1, number=raised.value.number)
    assert hand.view(0).hole[:2] == (44, 45)


@pytest.mark.parametrize(
    ("player", "cause", "message"),
    [
        (lambda view: Action.FOLD, IllegalAction, "cannot fold"),
        (lambda view: 257, IllegalAction, "no action 257"),
        (lambda view: None, TypeError, "must be a razz.Action, not NoneType"),
        (lambda view: True, TypeError, "not bool"),
        (lambda: 1, TypeError, "takes 0 positional"),
        (BatchPolicy(lambda o, legal: np.full(len(o), 257)), IllegalAction, "no action 257"),
        (BatchPolicy(lambda o, legal: np.ones(len(o))), TypeError, "integers, not float64"),
        (BatchPolicy(lambda o, legal: legal[:, 1]), TypeError, "integers, not bool"),
        (BatchPolicy(lambda o, legal: legal.astype(int)), RazzError, "shape"),
        (BatchPolicy(lambda o, legal: None), TypeError, "array of integers"),
        (BatchPolicy(lambda o, legal: o[500]), IndexError, "out of bounds"),
    ],
)
def test_bad_answers(player, cause, message):
    with pytest.raises(PlayerError, match=message) as raised:
        simulate([player, "caller"], 100, seed=1)
    assert type(raised.value.__cause__) is cause


@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_a_stop_is_not_a_players_fault(stop):
    def player(*_):
        raise stop

    for kind in (player, BatchPolicy(player)):
        with pytest.raises(stop):
            simulate([kind, "caller"], 10)


def test_bad_batch_policies():
    with pytest.raises(TypeError, match="takes a function"):
        BatchPolicy("tight")
    with pytest.raises(RazzError, match="observation_version must be 1"):
        BatchPolicy(call, observation_version=2)


def test_masked_actions_are_not_played():
    def hide_the_third(observations, legal):
        return np.ma.array(np.ones(len(legal), int), mask=np.arange(len(legal)) == 2)

    with pytest.raises(PlayerError, match="masked out"):
        simulate([BatchPolicy(hide_the_third)] * 2, 9, seed=1)
    with pytest.raises(PlayerError, match="masked out"):
        simulate([lambda view: np.ma.array(1, mask=True), "caller"], 9)
