"""Winnings in order of time, whatever the order of the files."""

from array import array

import numpy as np

from razz._review.played import Played

_MOST_POINTS = 2000


class OverTime:
    """Hands of one moment, or of none, go by their numbers."""

    def __init__(self) -> None:
        self._moments, self._numbers, self._nets = array("d"), array("q"), array("d")
        self._ties = array("I")
        self._places = array("q")

    def add(self, place: int, hand: Played) -> None:
        self._places.append(place)
        self._moments.append(hand.order[0])
        self._numbers.append(number := hand.order[1])
        # With neither a time nor a number, the order of reading is all that there is.
        self._ties.append(hand.marks.left[0] % 2**32 if hand.time or number > 1 else 0)
        self._nets.append(hand.net / 10**hand.stakes.places)

    def points(self, all_ins: dict[int, Played]) -> tuple[tuple[int, float, float], ...]:
        net = np.asarray(self._nets)
        lucky = map(all_ins.get, self._places)
        luck = np.fromiter(
            (hand.luck / 10**hand.stakes.places if hand else 0 for hand in lucky), float
        )
        order = np.lexsort((self._ties, self._numbers, self._moments))
        hands = np.arange(len(net), 0, -len(net) // _MOST_POINTS)[::-1]
        curves = (np.cumsum(curve[order])[hands - 1].tolist() for curve in (net, net - luck))
        return tuple(zip(hands.tolist(), *curves, strict=True))
