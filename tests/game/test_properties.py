"""What holds for every hand, whatever the options, stacks and actions."""

import json
import random

import pytest
from hypothesis import given, settings, strategies as st

from razz import Action, EventKind, Hand, IllegalAction, OddChip, Rules, TieBreak
from tables import DECISIONS, cards_by_seat, random_style, turn_of


@st.composite
def any_rules(draw):
    small = draw(st.integers(2, 30) | st.integers(2, 10**9))
    return Rules(
        small_bet=small,
        big_bet=draw(st.integers(small, min(3 * small, 10**9))),
        ante=draw(st.integers(0, small)),
        bring_in=draw(st.integers(1, small - 1)),
        max_bets=draw(st.integers(1, 5) | st.just(100)),
        uncapped_heads_up=draw(st.booleans()),
        tie_break=draw(st.sampled_from(TieBreak)),
        odd_chip=draw(st.sampled_from(OddChip)),
        deck_reserve=draw(st.integers(0, 2)),
        free_fold=draw(st.booleans()),
        rake_bps=draw(st.integers(0, 10_000)),
        rake_cap=draw(st.none() | st.integers(0, 3 * small)),
    )


@st.composite
def any_table(draw):
    rules, players = draw(any_rules()), draw(st.integers(2, 8))
    stack = st.integers(1, 2 * rules.big_bet) | st.integers(1, 20 * rules.big_bet) | st.just(10**12)
    stacks = draw(st.lists(stack, min_size=players, max_size=players))
    rng = random.Random(draw(st.integers()))
    return rules, stacks, rng.sample(range(52), 52), rng


def moments(table):
    """Yield the hand at each decision, and when it is over."""
    rules, stacks, deck, rng = table
    hand, choose = Hand(rules, stacks, deck=deck), random_style(rng)
    # A raise for each full wager and each all-in, and a turn for all after each raise.
    for _ in range(5 * (100 + 8 + 1) * 8):
        yield hand
        if hand.is_over:
            return
        hand.act(choose(hand.legal_actions))
    pytest.fail("the hand does not end")


def everything(hand):
    return turn_of(hand), hand.stacks, hand.payoffs, hand.pots, hand.events, hand.view(0)


@settings(max_examples=500)
@given(any_table())
def test_chips_are_conserved_and_every_hand_ends(table):
    stacks = table[1]
    for hand in moments(table):
        assert min(hand.stacks) >= 0
        assert sum(hand.stacks) + (hand.rake if hand.is_over else hand.pot) == sum(stacks)
    assert sum(pot.amount for pot in hand.pots) == hand.pot
    assert sum(pot.rake for pot in hand.pots) == hand.rake == -sum(hand.payoffs)

    from_log = list(stacks)
    for event in hand.events:
        if event.amount:
            comes_back = event.kind in (EventKind.RETURN, EventKind.AWARD)
            from_log[event.seat] += event.amount if comes_back else -event.amount
    assert tuple(from_log) == hand.stacks


@settings(max_examples=300)
@given(any_table())
def test_no_card_is_dealt_twice(table):
    *_, hand = moments(table)
    dealt = [card for cards in cards_by_seat(hand).values() for card in cards]
    assert sorted(dealt) == sorted(table[2][: len(dealt)])


@settings(max_examples=150)
@given(any_table())
def test_a_refused_action_changes_nothing(table):
    for hand in moments(table):
        before = everything(hand)
        refused = [
            (action, None) for action in (*Action, 3, -1) if action not in hand.legal_actions
        ]
        refused += [(Action.CALL, seat) for seat in range(-1, 9) if seat != hand.actor]
        for action, seat in refused:
            with pytest.raises(IllegalAction):
                hand.act(action, seat=seat)
        assert everything(hand) == before


@settings(max_examples=150)
@given(any_table(), st.integers(0, 8))
def test_no_view_reveals_a_hidden_card(table, seat):
    """A view is the same when every card that its seat cannot have seen is changed."""
    rules, stacks, deck, rng = table
    seat = seat if seat < len(stacks) else None
    history = [
        (hand.view(seat), cards_by_seat(hand), hand.showdown_order) for hand in moments(table)
    ]
    decisions = [event for event in history[-1][0].events if event.kind in DECISIONS]

    for moment in {0, rng.randrange(len(history)), len(history) - 1}:
        view, cards, shown = history[moment]
        seen = {
            card
            for owner, own in cards.items()
            for card in (own if owner in (seat, None, *shown) else own[2:6])
        }
        hidden = [card for card in deck if card not in seen]
        swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
        twin = Hand(rules, stacks, deck=[swap.get(card, card) for card in deck])
        for event in decisions[:moment]:
            twin.act(DECISIONS[event.kind])
        assert twin.view(seat) == view
        assert (twin.view(seat).to_json(), repr(twin.view(seat))) == (view.to_json(), repr(view))

        # And it leaves out nothing that the seat did see.
        events = json.loads(view.to_json())["events"]
        assert {card for event in events for card in event["cards"]} - {None} == seen
        assert view.boards == tuple(tuple(cards[owner][2:6]) for owner in range(len(stacks)))
        assert view.hole == (() if seat is None else tuple(cards[seat][:2] + cards[seat][6:]))
