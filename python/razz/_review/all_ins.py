"""Which all-in hands are counted at their equity. That must not depend on who won them."""

from collections import Counter, defaultdict
from typing import TypeAlias

from razz._review.played import Played
from razz.history._record import TOURNAMENT_CHIPS

_Source: TypeAlias = tuple[str | None, str]  # a room, and a kind of chips

_MOST_HIDDEN = 0.01  # as a room garbles a card now and then
_KNOWLEDGE = ("no", "never", "at showdown", "early")  # from least to most


class AllIns:
    """Where losers muck unseen, the cards that a showdown gives are mostly winners'. So those count
    only from a source that hides no all-in's cards, and whose other hands give a loser's."""

    def __init__(self) -> None:
        self._hands: dict[int, Played] = {}  # by place, with the most that any copy tells
        self._showing_losers: defaultdict[_Source, set[int]] = defaultdict(set)  # two places each

    def add(self, place: int, hand: Played, *, is_new: bool) -> None:
        """Every copy of a hand is added."""
        if (
            hand.shows_a_loser
            and len(places := self._showing_losers[hand.stakes.venue, hand.stakes.kind]) < 2
        ):
            places.add(place)
        if is_new and hand.all_in != "no":
            self._hands[place] = hand
        first = self._hands.get(place)
        if first and _KNOWLEDGE.index(hand.all_in) > _KNOWLEDGE.index(first.all_in):
            luck = hand.luck * 10 ** (first.stakes.places - hand.stakes.places)
            self._hands[place] = first._replace(all_in=hand.all_in, luck=luck)

    def adjusted(self) -> dict[int, Played]:
        """By place."""
        counts = Counter(
            (hand.stakes.venue, hand.stakes.kind, hand.all_in) for hand in self._hands.values()
        )

        def is_fair(place: int, hand: Played) -> bool:
            source = hand.stakes.venue, hand.stakes.kind
            if counts[*source, "never"] > _MOST_HIDDEN * counts[*source, "at showdown"]:
                return False
            # A tournament turns its all-ins up. Three seldom all show unless they must.
            must_show = hand.stakes.kind == TOURNAMENT_CHIPS or hand.shown > 2
            return must_show or bool(self._showing_losers[source] - {place})

        return {
            place: hand
            for place, hand in self._hands.items()
            if hand.all_in == "early" or is_fair(place, hand)
        }
