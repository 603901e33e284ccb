"""The shipped strategies, and hands that they have played."""

import razz
from razz import Action, Hand, Rules

EXPERT = razz.expert()
SOLVER = EXPERT.with_search()


def played_to(street, deck, players=2, rules=None, stacks=None):
    hand = Hand(rules or Rules(), stacks or [10_000] * players, deck=deck, seed=1)
    while hand.street < street:
        hand.act(Action.CALL)
    return hand
