import copy
import gc
import json
import pickle

import numpy as np
import pytest

import razz
from razz import Action, Hand, IllegalAction, Pot, RazzError, Rules
from tables import play_out

FOLD, CALL, RAISE = Action
# Seat 0 gets A-2-3-4-5-J-J, seat 1 gets 6-7-K-8-9-T-Q, and seat 2 gets Q-Q-J and folds.
DECK = "Ac 6c Qc  2c 7c Qd  3c Kc Jc  4c 8c  5c 9c  Jd Tc  Jh Qh"


def dealt(stacks=(100, 100, 100), **rules):
    return Hand(Rules(**rules), stacks, deck=DECK)


def after(hand, *actions):
    for action in actions:
        hand.act(action)
    return hand


def log(events):
    return [(e.kind, e.street, e.seat, e.amount, razz.format_cards(e.cards)) for e in events]


def test_the_log_of_a_whole_hand():
    hand = after(dealt((100, 47, 100)), CALL, FOLD, RAISE, RAISE, CALL, CALL, CALL, RAISE, CALL)
    after(hand, RAISE, CALL)
    assert log(hand.events) == [
        ("ante", 3, 0, 2, ""),
        ("ante", 3, 1, 2, ""),
        ("ante", 3, 2, 2, ""),
        ("deal", 3, 0, 0, "Ac 2c 3c"),
        ("deal", 3, 1, 0, "6c 7c Kc"),
        ("deal", 3, 2, 0, "Qc Qd Jc"),
        ("bring-in", 3, 1, 5, ""),
        ("fold", 3, 2, 0, ""),
        ("complete", 3, 0, 10, ""),
        ("raise", 3, 1, 15, ""),
        ("call", 3, 0, 10, ""),
        ("deal", 4, 0, 0, "4c"),
        ("deal", 4, 1, 0, "8c"),
        ("check", 4, 0, 0, ""),
        ("check", 4, 1, 0, ""),
        ("deal", 5, 0, 0, "5c"),
        ("deal", 5, 1, 0, "9c"),
        ("bet", 5, 0, 20, ""),
        ("call", 5, 1, 20, ""),
        ("deal", 6, 0, 0, "Jd"),
        ("deal", 6, 1, 0, "Tc"),
        ("bet", 6, 0, 20, ""),
        ("call", 6, 1, 5, ""),
        ("return", 6, 0, 15, ""),
        ("deal", 7, 0, 0, "Jh"),
        ("deal", 7, 1, 0, "Qh"),
        ("show", 7, 0, 0, "Ac 2c 3c 4c 5c Jd Jh"),
        ("show", 7, 1, 0, "6c 7c Kc 8c 9c Tc Qh"),
        ("award", 7, 0, 96, ""),
    ]
    assert (hand.actor, hand.raise_to, hand.legal_actions, hand.to_call) == (None, None, (), 0)
    assert (hand.pot, hand.stacks, hand.payoffs) == (96, (149, 0, 98), (49, -47, -2))
    assert hand.pots == (Pot(amount=96, seats=(0, 1), winners=(0,), rake=0),)


def test_results_wait_for_the_end():
    hand = dealt()
    assert (hand.is_over, hand.payoffs, hand.pots) == (False, None, ())
    assert (hand.rake, hand.showdown_order) == (0, ())
    assert all(isinstance(action, Action) for action in hand.legal_actions)
    assert repr(hand) == "<Hand of 3 players: street 3, pot 6, seat 1 to act>"


@pytest.mark.parametrize(
    ("hand", "action", "reason"),
    [
        (dealt(), FOLD, "instead of the bring-in"),
        (after(dealt(), CALL, CALL, CALL), FOLD, "nothing to call"),
        (after(dealt(max_bets=1), RAISE), RAISE, "capped at 1"),
        (after(dealt((100, 100, 9)), RAISE), RAISE, "whole stack"),
        (after(dealt((100, 12, 100)), RAISE, FOLD), RAISE, "no opponent"),
        (after(dealt((100, 100, 14)), RAISE, RAISE, CALL), RAISE, "does not reopen"),
        (play_out(dealt()), CALL, "over"),
        (dealt(), 7, "no action 7"),
    ],
)
def test_a_refusal_says_why(hand, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        hand.act(action)


@pytest.mark.parametrize("action", ["call", None, 1.0, True])
def test_an_action_is_an_integer(action):
    with pytest.raises(TypeError, match="action must be"):
        dealt().act(action)


def test_numpy_integers_serve():
    hand = Hand(Rules(), np.array([50, 50]), seed=np.uint64(2**63))
    hand.act(np.int8(2), seat=np.int64(hand.actor))
    assert hand.pot == 14


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"stacks": [10]}, RazzError, "players must be 2 to 8, not 1"),
        ({"stacks": [10] * 9}, RazzError, "at most 8"),
        ({"stacks": [10, 0]}, RazzError, "stack must be 1 to 1000000000000, not 0"),
        ({"stacks": [10, 10**12 + 1]}, RazzError, "stack must be"),
        ({"stacks": [10, 2.5]}, TypeError, "stacks must be an integer"),
        ({"stacks": 100}, TypeError, "stacks must be a list"),
        ({"rules": {}}, TypeError, "razz.Rules"),
        ({"seed": -1}, RazzError, "seed must be"),
        ({"seed": 2**64}, RazzError, "seed must be"),
        ({"seed": "1"}, TypeError, "seed must be"),
        ({"deck": "As As"}, RazzError, "As is repeated"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        Hand(**{"rules": Rules(), "stacks": [10, 10], **arguments})


@pytest.mark.parametrize("duplicate", [Hand.copy, copy.copy, copy.deepcopy])
def test_a_copy_keeps_the_deck_and_goes_its_own_way(duplicate):
    hand = Hand(Rules(), [100, 100])
    before, twin = hand.events, duplicate(hand)
    play_out(twin)
    assert hand.events == before
    assert play_out(hand).events == twin.events


def test_the_longest_hand():
    rules = Rules(small_bet=10**9, big_bet=10**9, ante=10**9, max_bets=100)
    hand = play_out(Hand(rules, [10**12] * 8, seed=1), max)
    assert hand.pot == 8 * 501 * 10**9
    assert pickle.loads(pickle.dumps(hand.view(0))) == hand.view(0)


def test_a_view():
    hand = after(dealt(), CALL, FOLD, RAISE)
    view = hand.view(1)
    play_out(hand)
    del hand
    gc.collect()
    assert (view.seat, view.rules, view.street, view.actor) == (1, Rules(), 3, 1)
    assert razz.format_cards(view.hole) == "6c 7c"
    assert [razz.format_cards(board) for board in view.boards] == ["3c", "Kc", "Jc"]
    assert (view.community, view.live) == (None, (True, True, False))
    assert (view.stacks, view.bets, view.pot) == ((88, 93, 98), (10, 5, 0), 21)
    assert (view.legal_actions, view.to_call, view.raise_to) == ((FOLD, CALL, RAISE), 5, 20)
    assert [cards for *_, cards in log(view.events[3:6])] == ["?? ?? 3c", "6c 7c Kc", "?? ?? Jc"]


@pytest.mark.parametrize("seat", [None, 0])
@pytest.mark.parametrize("hand", [dealt(rake_cap=3), play_out(Hand(Rules(), [99] * 8, seed=1))])
def test_a_views_json_holds_its_fields(hand, seat):
    view = hand.view(seat)
    fields = json.loads(view.to_json())
    assert fields.pop("version") == 5
    assert fields.pop("dealt_in") == list(range(len(view.stacks)))
    assert Rules(**fields.pop("rules")) == view.rules
    assert fields.pop("events") == [{**e._asdict(), "cards": list(e.cards)} for e in view.events]
    assert fields.pop("options") == [option._asdict() for option in view.options]
    names = {name for name in dir(view) if name[0] != "_"} - {
        "options",
        "rules",
        "events",
        "to_json",
        "from_json",
        "random",
        "sample",
    }
    assert razz.View.from_json(view.to_json()).turn == view.turn == hand.turn
    assert fields == json.loads(json.dumps({name: getattr(view, name) for name in names}))


@pytest.mark.parametrize("seat", [-1, 3])
def test_no_view_from_an_empty_seat(seat):
    with pytest.raises(RazzError, match=f"seat must be 0 to 2, not {seat}"):
        dealt().view(seat)


@pytest.mark.parametrize("cls", [Hand, Rules, razz.View])
def test_an_object_that_was_never_initialised_does_no_harm(cls):
    with pytest.raises(TypeError, match="never initialised"):
        repr(cls.__new__(cls))


@pytest.mark.parametrize("name", ["is_over", "actor", "legal_actions", "pot"])
def test_a_property_reads_only_a_real_hand(name):
    with pytest.raises(TypeError, match="never initialised"):
        getattr(Hand.__new__(Hand), name)
    for other in (None, 3, Rules()):
        with pytest.raises(TypeError):
            getattr(Hand, name).fget(other)
    with pytest.raises(AttributeError):
        setattr(dealt(), name, 0)


def test_a_view_counts_the_full_wagers_of_its_street():
    hand, counts = Hand(Rules(), [100, 100], seed=1), []
    for action in (1, 2, 2, 1, 2):
        hand.act(action)
        counts.append(hand.view(0).wagers)
    assert counts == [0, 1, 2, 0, 1]
