"""`decide`, and the views that it takes from JSON."""

import json
import pickle
import random

import pytest

import razz
from column_players import mix_columns, short_on_views, short_policy
from own_players import mix, mix_all
from razz import (
    Action,
    BatchPolicy,
    ColumnPolicy,
    Hand,
    IllegalAction,
    RazzError,
    Rules,
    View,
    decide,
)
from tables import DECISIONS, random_hand, random_rules_with_a_chip, random_style

MIXERS = ["random", mix, BatchPolicy(mix_all), ColumnPolicy(mix_columns)]


def facing_a_bet():
    hand = Hand(Rules(), [200] * 3, seed=1)
    hand.act(Action.RAISE)
    return hand.view(hand.actor)


@pytest.mark.parametrize("seed", range(12))
def test_it_takes_each_action_that_a_run_takes(seed):
    players = ["caller", "random", "tight", "loose", "equity", short_policy, mix, MIXERS[2]]
    random.Random(seed).shuffle(players)
    stacks = [40 + 30 * seat for seat in range(8)]
    played = razz.play_hand(players, seed=seed, number=0, stacks=stacks)
    hand = Hand(Rules(), stacks, seed=seed)
    for event in played.events:
        if event.kind in DECISIONS:
            view = hand.view(hand.actor)
            sent = View.from_json(view.to_json())
            action = decide(players[hand.actor], view)
            assert action is DECISIONS[event.kind]
            assert decide(players[hand.actor], sent, random=view.random) is action
            hand.act(action)
    assert hand.payoffs == played.payoffs


@pytest.mark.parametrize("player", MIXERS)
def test_how_it_mixes(player):
    view = facing_a_bet()
    chosen = [decide(player, view, random=roll) for roll in (0, 0.19, 0.2, 0.74, 0.75, 1 - 1e-12)]
    assert chosen == [0, 0, 1, 1, 2, 2]
    for own in (view, pickle.loads(pickle.dumps(view))):
        assert {decide(player, own) for _ in range(30)} == {mix(view)}
    sent = View.from_json(view.to_json())
    for without in (sent, pickle.loads(pickle.dumps(sent))):
        # All three are missed once in 10^19 times.
        assert {decide(player, without) for _ in range(200)} == set(Action)


def unfinished(tmp_path, *deals):
    actions = [f"d dh p{seat} {cards}" for seat, cards in enumerate(deals, 1)] + ["p1 cbr 10"]
    path = tmp_path / "hand.phh"
    path.write_text(
        "variant = 'FR'\nantes = [2, 2]\nbring_in = 5\nsmall_bet = 10\nbig_bet = 20\n"
        f"starting_stacks = [200, 200]\nactions = {actions}\n"
    )
    return next(razz.read_hands(path)).replay().view(1)


def test_a_view_from_a_history(tmp_path):
    view = unfinished(tmp_path, "????Ks", "Ac2d3h")
    assert decide("tight", view) == decide(short_policy, view) == short_on_views(view) == 2
    assert {decide("random", view) for _ in range(200)} == set(Action)
    blind = unfinished(tmp_path, "????Ks", "????3h")
    assert decide(lambda view: Action.FOLD, blind) is Action.FOLD
    for player in ("tight", short_policy):
        with pytest.raises(RazzError, match="does not give all the cards"):
            decide(player, blind)


@pytest.mark.parametrize(
    "player", [lambda view: 0, ColumnPolicy(lambda t: [0]), BatchPolicy(lambda *_: [0])]
)
def test_an_illegal_choice_is_refused(player):
    hand = Hand(Rules(), [200] * 2, seed=1)
    with pytest.raises(IllegalAction, match="cannot fold instead of the bring-in"):
        decide(player, hand.view(hand.actor))


def test_bad_arguments():
    hand, view = Hand(Rules(), [200] * 2, seed=1), facing_a_bet()
    for arguments, options, error, message in [
        (("tight", hand.view(1 - hand.actor)), {}, RazzError, "the seat that is to act"),
        (("tight", hand.view(None)), {}, RazzError, "the seat that is to act"),
        (("tight", hand), {}, TypeError, "view must be a razz.View"),
        (("tihgt", view), {}, RazzError, "a player must be"),
        ((3, view), {}, TypeError, "a player must be"),
        (("tight", view), {"random": 1}, RazzError, "at least 0 and below 1, not 1"),
        (("tight", view), {"random": float("nan")}, RazzError, "below 1, not nan"),
        (("tight", view), {"random": "0.5"}, TypeError, "random must be a number"),
        ((lambda view: {}["own"], view), {}, KeyError, "own"),
        ((ColumnPolicy(lambda t: {}["own"]), view), {}, KeyError, "own"),
    ]:
        with pytest.raises(error, match=message):
            decide(*arguments, **options)


@pytest.mark.parametrize("seed", range(20))
def test_every_view_comes_back_from_json(seed):
    rng = random.Random(seed)
    hand, stacks, _ = random_hand(rng, random_rules_with_a_chip) if seed % 2 else random_hand(rng)
    choose = random_style(rng)
    while True:
        view = hand.view(rng.choice([None, *range(len(stacks))]))
        again = View.from_json(view.to_json())
        assert (again, again.random, again.to_json()) == (view, 0, view.to_json())
        if hand.is_over:
            break
        hand.act(choose(hand.legal_actions))


def test_json_as_other_programs_write_it():
    view = facing_a_bet()
    text = json.dumps(json.loads(view.to_json()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert View.from_json(text) == View.from_json(text.encode("utf-8-sig")) == view


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "a later release"),
        ({"seat": 3}, "seat"),
        ({"hole": [1, 2, 3, 4]}, "hole"),
        ({"hole": [52, 1]}, "hole"),
        ({"live": [True, True]}, "live"),
        ({"pot": -1}, "pot"),
        ({"street": 8}, "street"),
        ({"legal_actions": [0, 2]}, "must have the call"),
        ({"events": [{}]}, "kind"),
        ({"random": 0}, "field"),
    ],
)
def test_damaged_json_is_refused(change, message):
    fields = json.loads(facing_a_bet().to_json())
    with pytest.raises(RazzError, match=f"^cannot read the view: .*{message}"):
        View.from_json(json.dumps(fields | change))


def test_a_saved_hand_is_no_view():
    with pytest.raises(RazzError, match="Hand.from_json reads"):
        View.from_json(Hand(Rules(), [9, 9]).to_json())


@pytest.mark.parametrize(
    "change",
    [
        {"to_call": 10**9},
        {"wagers": 90},
        {"raise_to": None},
        {"pot": 1},
        {"events": []},
        {"boards": [[0], [1], [2]]},
        {"community": 5},
        {"hole": []},
    ],
)
def test_a_view_that_contradicts_itself_gets_no_decision(change):
    view = View.from_json(json.dumps(json.loads(facing_a_bet().to_json()) | change))
    with pytest.raises(RazzError, match="damaged"):
        decide("tight", view)


def test_a_view_with_more_cards_than_a_deck_gets_no_decision():
    hand = Hand(Rules(), [1000] * 8, seed=1)
    while hand.street < 7:
        hand.act(1)
    fields = json.loads(hand.view(hand.actor).to_json())
    fields |= {"hole": [*fields["hole"], fields["community"]], "community": None}
    fields["events"] = [event for event in fields["events"] if event["seat"] is not None]
    with pytest.raises(RazzError, match="one deck cannot deal"):
        decide("equity", View.from_json(json.dumps(fields)))
