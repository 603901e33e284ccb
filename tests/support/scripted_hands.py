"""Hands with chosen cards."""

from razz import Action, Hand, Rules, parse_cards

RULES = Rules(small_bet=10, big_bet=20, ante=1, bring_in=3)
FOLD, CALL, RAISE = Action
# The king brings in, and after that the wheel's board is always the lowest.
WHEEL, NINE, KING = "Ac 2c 3c 4c 5c 6c 7c", "Ad 2d 9d 8d 7d Td Jd", "Ah 2h Kh Qh Jh Th 9h"


def deck_for(*holdings):
    return [card for cards in zip(*map(parse_cards, holdings), strict=True) for card in cards]


def three_handed(stacks=(100, 100, 100), **options):
    return Hand(RULES, stacks, deck=deck_for(WHEEL, NINE, KING), seed=1, **options)


def called_down(hand):
    while hand.actor is not None:
        hand.act(CALL)
    return hand
