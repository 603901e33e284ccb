"""Which all-in hands are counted at their equity. That must not depend on who won them."""

from collections import Counter
from typing import TypeAlias

from razz._review.played import Played

# The room and kind of chips whose showdown gave a hand's cards; None if they were known before it.
Witness: TypeAlias = tuple[str | None, str] | None

_MOST_HIDDEN = 0.01  # as a room garbles a card now and then


def witness_of(hand: Played) -> Witness:
    return (hand.venue, hand.kind) if hand.all_in == "at showdown" else None


class AllIns:
    """Where losers may muck unseen, the hands whose cards are known are mostly those that the
    player lost. So cards from a showdown count only where showdowns give them all."""

    def __init__(self) -> None:
        self._hands: Counter[tuple[str | None, str, str]] = Counter()

    def add(self, hand: Played) -> None:
        self._hands[hand.venue, hand.kind, hand.all_in] += 1

    def is_fair(self, witness: Witness) -> bool:
        if witness is None:
            return True
        return self._hands[*witness, "never"] <= _MOST_HIDDEN * self._hands[*witness, "at showdown"]
