"""What must survive a hand's being written and read again."""

from tables import turn_of


def outcome(hand):
    return hand.rules, hand.events, hand.stacks, hand.pots, hand.showdown_order, turn_of(hand)
