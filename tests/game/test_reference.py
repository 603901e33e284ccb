import random
from collections import Counter

import pytest

from real_tables import new_hand, random_options
from reference import MUCK, SHOW, Forfeit, Reference
from tables import (
    DECISIONS,
    random_hand,
    random_rules,
    random_rules_with_a_chip,
    random_style,
    turn_of,
)


@pytest.mark.parametrize("make_rules", [random_rules, random_rules_with_a_chip])
def test_random_hands_over_all_options_match_the_reference(make_rules):
    rng = random.Random(1)
    met = Counter()
    for _ in range(6000):
        hand, stacks, deck = random_hand(rng, make_rules)
        reference, choose = Reference(hand.rules, stacks, deck), random_style(rng)
        turns, action = reference.play(), None
        while not hand.is_over:
            assert turn_of(hand) == turns.send(action)
            action = choose(hand.legal_actions)
            hand.act(action)
        with pytest.raises(StopIteration):
            turns.send(action)
        assert hand.stacks == tuple(reference.stacks)
        assert hand.pots == tuple(reference.pots)
        assert hand.showdown_order == tuple(reference.showdown_order)

        met["community card"] += bool(reference.community)
        met["side pot"] += len(hand.pots) > 1
        met[hand.rules.odd_chip] += any((p.amount - p.rake) % len(p.winners) for p in hand.pots)
    # Enough of each that a wrong choice among two or more winners could not pass by luck.
    assert (len(met), min(met.values()) >= 30) == (5, True), met


def answer_to(hand, rng, choose, forfeits):
    kind, _ = hand.waiting_for
    if rng.random() < forfeits:
        return Forfeit(rng.choice([s for s, live in enumerate(hand.view(None).live) if live]))
    if kind == "action":
        return choose(hand.legal_actions)
    return rng.choice([SHOW, MUCK]) if kind == "show" else None


def test_forfeits_mucks_and_outside_dealers_match_the_reference():
    rng, met = random.Random(2), Counter()
    for _ in range(12_000):
        rules, stacks, deck, options = random_options(rng)
        hand, reference = (
            new_hand(rules, stacks, deck, options),
            Reference(rules, stacks, deck, **options),
        )
        forfeits = rng.choice([0, 0.02, 0.1, 0.3])
        turns, answer, choose = reference.play(), None, random_style(rng)
        while not hand.is_over:
            kind, seat = hand.waiting_for
            assert turns.send(answer) == (turn_of(hand) if kind == "action" else (kind, seat))
            answer = answer_to(hand, rng, choose, forfeits)
            if isinstance(answer, Forfeit):
                met[f"forfeit for {kind}", answer.seat == seat] += 1
                met["forfeit all-in"] += hand.stacks[answer.seat] == 0
                hand.forfeit(answer.seat)
            elif kind == "card":
                hand.deal(reference.deck[0])
            elif kind == "show":
                getattr(hand, answer)(seat)
            else:
                hand.act(answer)
        with pytest.raises(StopIteration):
            turns.send(answer)
        assert (hand.stacks, hand.street) == (tuple(reference.stacks), reference.street)
        assert hand.pots == tuple(reference.pots)
        assert hand.showdown_order == tuple(reference.showdown_order)
        assert {event.seat for event in hand.events if event.kind == "show"} == reference.shown

        winners = {seat for pot in hand.pots for seat in pot.winners}
        met["a mucked hand wins"] += bool(winners & set(reference.mucked))
        met["a forfeited hand wins"] += bool(winners & set(reference.gone) - set(reference.mucked))
        met["turned up"] += options["showdown"] == "ask" and 0 in hand.stacks
        met["antes"] += "antes" in options
        kinds = [event.kind for event in hand.events if event.kind in DECISIONS]
        met["a bring-in is declined"] += kinds[:1] == ["fold"]
        met["a side pot is asked first"] += options["showdown"] == "cash" and len(hand.pots) > 1
    assert (len(met), min(met.values()) >= 30) == (13, True), met
