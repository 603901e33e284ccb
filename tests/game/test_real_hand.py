"""A Hand at a real table: an outside dealer, asked showdowns, forfeits, turns and antes by seat."""

import io
import json
import pickle
import random
from collections import Counter

import pytest

import razz
from column_players import short_on_views, short_policy
from paths import DATA
from razz import EventKind, Hand, IllegalAction, RazzError, Rules, parse_cards
from real_tables import Crowd, cards_in, hidden_from, new_hand, played, random_options
from scripted_hands import (
    CALL,
    NINE,
    RAISE,
    RULES,
    WHEEL,
    called_down,
    deck_for,
    three_handed,
)
from tables import DECISIONS, cards_by_seat, random_hand, random_style


def dealt(cards, players=2, **options):
    hand = Hand(RULES, [100] * players, dealer="manual", seed=1, **options)
    for card in cards.split():
        hand.deal(None if card == "??" else card)
    return hand


def kinds(hand, since=0):
    return [(event.kind.value, event.seat) for event in hand.events[since:]]


def refused(hand, message, call, *arguments, error=IllegalAction, **options):
    before = hand.to_json(), hand.events, hand.turn
    with pytest.raises(error, match=message):
        getattr(hand, call)(*arguments, **options)
    assert (hand.to_json(), hand.events, hand.turn) == before


def test_an_outside_dealer_with_the_same_cards_gives_the_same_hand():
    rng = random.Random(1)
    for _ in range(500):
        (auto, stacks, deck), choose = random_hand(rng), random_style(rng)
        manual = Hand(auto.rules, stacks, dealer="manual")
        while not manual.is_over:
            if manual.waiting_for[0] == "card":
                assert (manual.actor, manual.legal_actions) == (None, ())
                manual.deal(deck.pop(0))
            else:
                assert (manual.waiting_for, manual.turn) == (auto.waiting_for, auto.turn)
                action = choose(auto.legal_actions)
                auto.act(action), manual.act(action)
        assert (manual.events, manual.payoffs) == (auto.events, auto.payoffs)
        assert manual.waiting_for is auto.waiting_for is None


def test_the_community_card_is_dealt_to_nobody_and_face_up():
    hand, deck = Hand(RULES, [100] * 8, dealer="manual"), list(range(52))
    while hand.waiting_for != ("card", None):
        hand.deal(deck.pop()) if hand.actor is None else hand.act(CALL)
    assert len(deck) == 4
    refused(hand, "the community card is due", "act", CALL)
    refused(hand, "dealt face up, so name it", "deal", None)
    hand.deal(deck[0])
    assert hand.view(None).community == deck[0]


def test_a_card_cannot_be_dealt_twice_and_the_error_names_no_hidden_one():
    hand = dealt("Ac Ad 2c 2d Kh")
    refused(hand, "^cannot deal: that card has been dealt already", "deal", "Ac")
    refused(hand, "Kh has been dealt already", "deal", "Kh")
    refused(hand, "a card is due to seat 1", "act", CALL)
    hand.deal("3d")
    refused(hand, "no card is due, and seat 0 is to act", "deal", "4d")
    refused(three_handed(), "no card is due", "deal", "4d")


def test_an_unseen_up_card_lets_any_seat_open_that_could():
    hand = dealt("?? ?? ?? ?? ?? ?? 9c ?? 4d", players=3)
    assert (hand.waiting_for, hand.actor) == (("action", None), None)
    refused(hand, "give the seat: seat 0 or seat 1 is to open", "act", CALL)
    refused(hand, "seat 2 is out of turn", "act", CALL, 2)
    for opener in (0, 1):
        twin = hand.copy()
        twin.act(CALL, opener)
        assert (kinds(twin)[-1], twin.actor) == (("bring-in", opener), opener + 1)
    # Nothing is above the king of spades.
    assert dealt("?? ?? ?? ?? Ks ??").waiting_for == ("action", 0)


def test_one_who_forfeits_while_the_bring_in_is_in_doubt_did_not_owe_it():
    for leaver, opener in ((0, 2), (2, 0)):
        hand = dealt("?? ?? ?? ?? ?? ?? ?? 4c Kd", players=3)
        hand.forfeit(leaver)
        assert (hand.waiting_for, hand.pot) == (("action", opener), 3)


def test_unseen_cards_are_named_or_mucked_even_where_all_must_show():
    hand = dealt("?? Ad ?? 2d 3c 9d")
    for cards in ("4c 8d", "5c 7d", "6c Td", "?? Jd"):
        for card in called_down(hand) and cards.split():
            hand.deal(None if card == "??" else card)
    assert called_down(hand).waiting_for == ("show", 0)
    refused(hand, "dealt unseen: name them all, or muck", "show", 0)
    refused(hand, "dealt unseen: name them all", "show", 0, "Ac 2c")
    # Ad is the other player's, and this must not tell.
    for too_few in ("Ad", "As"):
        refused(hand, "dealt unseen: name them all", "show", 0, too_few)
    for wrong in ("Ac 2c Ad", "Ac 2c 9d", "Ac 2c 7c 8c"):
        refused(hand, "not the cards that seat 0 was dealt", "show", 0, wrong)
    refused(hand, "repeated", "show", 0, "Ac Ac 2c", error=RazzError)
    for cards in ("Ac 2c 7c", WHEEL):
        twin = hand.copy()
        twin.show(0, cards)
        assert twin.payoffs == (4, -4)
    hand.muck(0)
    assert hand.payoffs == (-4, 4)


@pytest.mark.parametrize("showdown", ["ask", "cash"])
def test_a_muck_gives_up_the_best_hand_unseen(showdown):
    hand = called_down(three_handed(showdown=showdown))
    assert (hand.waiting_for, hand.is_over, hand.payoffs) == (("show", 0), False, None)
    refused(hand, "seat 1 is out of turn: seat 0 is to show or muck", "muck", 1)
    refused(hand, "seat 0 is to show or muck", "act", CALL)
    refused(hand, "not the cards that seat 0 was dealt", "show", 0, "Ac 2c 8c")
    start = len(hand.events)
    hand.muck(0), hand.show(1), hand.muck(2)
    assert kinds(hand, start) == [("muck", 0), ("show", 1), ("muck", 2), ("award", 1)]
    assert hand.payoffs == (-4, 8, -4)
    assert hidden_from(hand, 1) == set(parse_cards("Ac 2c 7c Ah 2h 9h"))
    assert not hidden_from(hand, 1) & {c for event in hand.view(1).events for c in event.cards}


def test_the_last_player_left_is_not_asked():
    hand = called_down(three_handed(showdown="ask"))
    hand.muck(0), hand.muck(1)
    assert hand.payoffs == (-4, -4, 8)
    assert EventKind.SHOW not in {event.kind for event in hand.events}


def test_all_in_hands_are_turned_up_before_the_next_card_unless_it_is_a_cash_game():
    def all_in(showdown):
        hand = Hand(RULES, [4, 100], deck=deck_for(WHEEL, NINE), showdown=showdown)
        start = len(hand.events) + 2
        return called_down(hand), start

    hand, start = all_in("ask")
    assert kinds(hand, start)[:3] == [("show", 0), ("show", 1), ("deal", 0)]
    assert (hand.payoffs, hidden_from(hand, None)) == ((4, -4), set())
    hand, _ = all_in("cash")
    assert (hand.waiting_for, len(hidden_from(hand, None))) == (("show", 0), 6)


def test_a_forfeit_out_of_turn_leaves_the_turn_and_the_bet():
    hand = three_handed()
    hand.act(CALL), hand.act(RAISE)
    turn = hand.turn
    hand.forfeit(0)
    assert (hand.actor, hand.turn, hand.to_call, hand.pot) == (1, turn, 10, 16)
    assert kinds(hand)[-1] == ("forfeit", 0)
    refused(hand, "seat 0 is out of the hand", "forfeit", 0)
    hand.forfeit(1)
    # Seat 2 matched 3 of the 10.
    assert hand.payoffs == (-4, -1, 5)
    refused(hand, "the hand is over", "forfeit", 2)


def test_the_bring_in_is_posted_before_a_forfeit():
    hand = three_handed()
    turn = hand.turn
    hand.forfeit(2)
    assert kinds(hand)[-2:] == [("bring-in", 2), ("forfeit", 2)]
    assert (hand.actor, hand.to_call, hand.turn > turn) == (0, 3, True)


def test_a_side_pot_that_all_give_up_goes_to_the_last_of_them():
    hand = three_handed([4, 100, 100], showdown="cash")
    for action in (RAISE, CALL, CALL):
        hand.act(action)
    called_down(hand)
    hand.forfeit(1), hand.forfeit(2)
    assert hand.payoffs == (8, -11, 3)


def test_a_late_or_repeated_click_is_refused():
    hand = three_handed()
    turn = hand.view(2).turn
    hand.act(CALL, turn=turn)
    refused(hand, f"turn {turn} is stale: it is turn {hand.turn}", "act", CALL, turn=turn)
    refused(hand, "has not come", "act", CALL, turn=hand.turn + 1)
    for call in ("show", "muck", "deal"):
        refused(hand, "is stale", call, 0, turn=turn)


def test_the_turn_rises_with_each_step_and_a_restored_hand_goes_on_alike():
    rng = random.Random(2)
    for _ in range(600):
        rules, stacks, deck, options = random_options(rng)
        hand, crowd = new_hand(rules, stacks, deck, options), Crowd(rng, deck)
        while not hand.is_over:
            turn, waited, events = hand.turn, hand.waiting_for, len(hand.events)
            crowd.step(hand)
            if (
                EventKind.FORFEIT not in {event.kind for event in hand.events[events:]}
                or hand.waiting_for != waited
            ):
                assert hand.turn > turn
            else:  # the same seat may be first on the next street
                assert hand.turn >= turn
            twin = (
                pickle.loads(pickle.dumps(hand)) if events % 2 else hand.from_json(hand.to_json())
            )
            viewer = rng.choice([None, *range(len(stacks))])
            text = hand.view(viewer).to_json()
            assert (twin.to_json(), twin.view(viewer).to_json()) == (hand.to_json(), text)
            seen = razz.View.from_json(text)
            assert (seen.to_json(), seen.turn) == (text, hand.turn)
            assert not {c for e in seen.events for c in e.cards} & hidden_from(hand, viewer)
            hand = twin
        assert sum(hand.payoffs) + hand.rake == 0


def test_antes_by_seat_are_dead_money():
    hand = three_handed(antes=[0, 5, 2])
    assert (hand.stacks, hand.pot) == ((100, 95, 98), 7)
    # The wheel wins both antes, and a bring-in of 3 from each.
    assert called_down(hand).payoffs == (13, -8, -5)


@pytest.mark.parametrize(
    ("stack", "pots"),
    [
        (4, [(4 + 4 + 2, (0, 1, 2), (0,), 0), (26 + 6, (1, 2), (1,), 0)]),
        (6, [(6 + 30 + 2, (0, 1, 2), (0,), 0), (6, (1, 2), (1,), 0)]),
    ],
)
def test_only_part_of_an_ante_wins_only_that_much_of_the_others(stack, pots):
    assert list(called_down(three_handed([stack, 100, 100], antes=[6, 30, 2])).pots) == pots


def test_those_in_a_side_pot_are_asked_first_in_a_cash_game():
    hand = called_down(three_handed([3, 100, 100], showdown="cash"))
    order = []
    while hand.waiting_for:
        order.append(seat := hand.waiting_for[1])
        hand.show(seat)
    assert order == list(hand.showdown_order) == [1, 2, 0]
    assert called_down(three_handed([3, 100, 100])).showdown_order == (0, 1, 2)


@pytest.mark.parametrize("folds", [0, 1, 2])
def test_a_passed_bring_in_may_be_declined_in_turn(folds):
    def begun(choice):
        deck = "Ac Ad Ah As 2c 2d 2h 2s Ks Qs 3c 9s"
        return Hand(razz.Rules(passed_bring_in=choice), [2, 99, 99, 99], deck=deck, seed=1)

    assert begun("must").legal_actions == (1, 2)
    hand = begun("optional")
    for _ in range(folds):
        hand.act(0)
    if folds == 2:  # the last with chips has nothing to call
        assert (hand.is_over, hand.pot) == (True, 8)
        return
    assert (hand.actor, hand.legal_actions, hand.to_call) == (1 + folds, (0, 1, 2), 5)
    hand.act(1)
    assert hand.events[-1][:4] == ("bring-in", 3, 1 + folds, 5)
    assert Hand.from_json(hand.to_json()).view(3) == hand.view(3)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"antes": [1]}, RazzError, "2 stacks but 1 antes"),
        ({"antes": []}, RazzError, "antes"),
        ({"antes": [1, -1]}, RazzError, "an ante must be 0 to"),
        ({"antes": 1}, TypeError, "antes"),
        ({"dealer": "live"}, RazzError, "dealer must be .*manual"),
        ({"showdown": "none"}, RazzError, "showdown must be .*cash"),
        ({"showdown": None}, TypeError, "showdown"),
        ({"dealer": "manual", "deck": "Ac"}, RazzError, "a manual dealer has no deck"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        Hand(RULES, [9, 9], **options)


def test_every_saved_hand_has_one_shape_and_so_has_every_view():
    forfeited = three_handed()
    forfeited.forfeit(0)
    hands = [forfeited, called_down(three_handed(dealer="auto", antes=[1, 1, 1]))]
    hands += [three_handed(showdown="ask"), three_handed(showdown="cash", antes=[1, 1, 2])]
    for things in (hands, [razz.Table(RULES).view(0), *(hand.view(0) for hand in hands)]):
        saved = [json.loads(thing.to_json()) for thing in things]
        assert len({(*each, *each["rules"], each["version"]) for each in saved}) == 1


def test_version_3_still_opens():
    saved_hand, saved_view, saved_table = (DATA / "version-3.jsonl").read_text().splitlines()
    readers = Hand.from_json(saved_hand), razz.View.from_json(saved_view)
    for hand, view, table in (
        (*readers, razz.Table.from_json(saved_table)),
        pickle.loads((DATA / "version-3.pickle").read_bytes()),
    ):
        for each, text in ((hand, saved_hand), (view, saved_view), (table, saved_table)):
            now, then = json.loads(each.to_json()), json.loads(text)
            assert {name for name in then if now[name] != then[name]} <= {
                "version",
                "rules",
                "hand",
            }
        hand.show(1, "Ac 2c 7c"), hand.muck(0)
        assert hand.payoffs == (-4, 9, -5)
        assert (view.seat, view.stacks, view.turn) == (3, (None, 99, None, 96, 50), table.turn)
        table.time_out()
        assert (table.stacks, table.sitting_out) == ((None, 99, None, 121, 50), (4,))
    (record,) = razz.read_hands(DATA / "hand-version-3.phh")
    assert record.replay().payoffs == (-4, -1, 5)
    assert [kind for kind, _ in kinds(record.replay())].count("forfeit") == 2


def test_every_player_can_decide_after_a_forfeit():
    rng, asked = random.Random(3), 0
    for seed in range(150):
        hand = Hand(Rules(), [rng.randint(20, 200) for _ in range(5)], seed=seed)
        while not hand.is_over:
            view = hand.view(hand.actor)
            if rng.random() < 0.15:
                hand.forfeit(rng.choice([seat for seat, live in enumerate(view.live) if live]))
                continue
            for player in razz._core.PLAYERS if seed < 12 else ("tight", "expert"):
                assert razz.decide(player, view) in view.legal_actions
            assert razz.decide(short_policy, view) == short_on_views(view)
            assert view.sample(1).view(view.seat).events == view.events
            asked += EventKind.FORFEIT in {event.kind for event in view.events}
            hand.act(rng.choice(view.legal_actions[-2:]))
    assert asked > 1000


def test_a_sample_can_be_played_out_or_is_refused():
    hand = Hand(Rules(), [3, 200], seed=1, antes=[4, 4], showdown="cash")
    assert hand.view(0).sample(1).view(0) == hand.view(0)
    hand = Hand(Rules(), [70, 3], seed=277, antes=[12, 5], showdown="cash")
    hand.show(0)
    assert hand.view(1).sample(1).view(1) == hand.view(1)
    hand = dealt("Ac 2c 3c 4c", players=3)
    hand.forfeit(2)
    with pytest.raises(RazzError, match="half-way through the first deal"):
        hand.view(None).sample(1)


def test_a_sample_has_the_events_of_its_view():
    rng, met = random.Random(5), Counter()
    for _ in range(1500):
        view = played(rng).view(None)
        try:
            sample = view.sample(1)
        except RazzError:
            met["refused"] += 1
            continue
        assert (kinds(sample), sample.stacks) == (kinds(view), view.stacks)
        met["mucks"] += any(kind == "muck" for kind, _ in kinds(view))
    assert met["mucks"] > met["refused"]


def test_a_view_as_text_shows_no_hidden_card():
    rng = random.Random(4)
    for _ in range(300):
        hand = played(rng)
        for viewer in (None, *range(len(hand.stacks))):
            assert not cards_in(repr(hand.view(viewer))) & hidden_from(hand, viewer)


def played_again(real, tie_break):
    """Through the public Hand, or None if a bet is not one that it would take."""
    starts = [stack - payoff for stack, payoff in zip(real.stacks, real.payoffs, strict=True)]
    rules = Rules(**razz._core.rules_fields(real.rules) | {"tie_break": tie_break})
    hand = Hand(rules, starts, dealer="manual", showdown="cash")
    cards = cards_by_seat(real)
    shown = {event.seat: event.cards for event in real.events if event.kind is EventKind.SHOW}
    bets = [event for event in real.events if event.kind in DECISIONS]
    while not hand.is_over:
        kind, seat = hand.waiting_for
        if kind == "card":
            hand.deal(cards[seat].pop(0))
        elif kind == "show":
            hand.show(seat, shown[seat]) if seat in shown else hand.muck(seat)
        else:
            bet, before = bets.pop(0), len(hand.events)
            hand.act(DECISIONS[bet.kind])
            if hand.events[before] != bet:
                return None
    return hand


def test_the_real_hands_can_be_played_wherever_they_keep_to_the_rules(real_hands):
    outside, met = [], Counter()
    for name, hands in json.loads((real_hands / "expected.json").read_text()).items():
        for record, stated in zip(razz.read_hands(real_hands / name), hands, strict=True):
            tries = (played_again(record.replay(), tie_break) for tie_break in razz.TieBreak)
            if (hand := next(filter(None, tries), None)) is None:
                outside.append(name)
                continue
            # A room's rake is stated for each hand, and comes out of the winners' share.
            extra = [
                ours - real for ours, real in zip(hand.payoffs, stated["payoffs"], strict=True)
            ]
            winners = {seat for pot in hand.pots for seat in pot.winners}
            assert (sum(extra), min(extra) >= 0) == (stated["rake"], True)
            assert {seat for seat, chips in enumerate(extra) if chips} <= winners
            met.update({event.kind.value for event in hand.events} & {"muck", "show"} | {"hands"})
    assert (met["hands"], outside) == (41, ["wsop-2023/85.phh"])
    assert min(met.values()) >= 5


def test_a_history_in_which_the_opener_left_during_the_last_deal_can_be_sampled():
    hand = dealt("Ac Ad Ah As 2c 2d Qc 3c Kc", players=3)
    for cards in ("Jc 4c Kd", "Tc 5c Kh", "9c 6c Ks", "7c"):
        while hand.waiting_for[0] == "action":
            hand.act(1)
        for card in cards.split():
            hand.deal(card)
    hand.forfeit(1)
    hand.deal("8c")
    while hand.waiting_for:
        hand.act(1)
    (record,) = razz.read_hands(io.BytesIO(razz.format_hand(hand, viewer="dealer").encode()))
    for seat in (0, 2):
        assert {view.sample(0).actor for view, _ in record.views(seat)} == {seat}
