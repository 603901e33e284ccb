"""Winnings in order of time, whatever the order of the files."""

from __future__ import annotations

from array import array

import numpy as np

from razz._review.all_ins import AllIns, Witness, witness_of
from razz._review.played import Played

_MOST_POINTS = 2000


class OverTime:
    """Hands of one moment, or of none, go by their numbers."""

    def __init__(self) -> None:
        self._moments, self._numbers, self._nets = array("d"), array("q"), array("d")
        self._ties = array("I")
        self._all_ins: dict[Witness, tuple[array[int], array[float]]] = {}

    def add(self, hand: Played) -> None:
        (moment, number), scale = hand.order, 10**hand.places
        if hand.luck:
            places, luck = self._all_ins.setdefault(witness_of(hand), (array("q"), array("d")))
            places.append(len(self._nets))
            luck.append(hand.luck / scale)
        self._moments.append(moment)
        self._numbers.append(number)
        # With neither a time nor a number, the order of reading is all that there is.
        self._ties.append(hand.marks.left[0] % 2**32 if hand.time or number > 1 else 0)
        self._nets.append(hand.net / scale)

    def points(self, all_ins: AllIns) -> tuple[tuple[int, float, float], ...]:
        net, expected = np.asarray(self._nets), np.array(self._nets)
        for witness, (places, luck) in self._all_ins.items():
            if all_ins.is_fair(witness):
                expected[np.asarray(places)] -= luck
        order = np.lexsort((self._ties, self._numbers, self._moments))
        step = -(-len(net) // _MOST_POINTS)
        hands = np.arange(len(net), 0, -step)[::-1]
        curves = (np.cumsum(curve[order])[hands - 1].tolist() for curve in (net, expected))
        return tuple(zip(hands.tolist(), *curves, strict=True))
