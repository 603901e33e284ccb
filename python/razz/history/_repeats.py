"""Knows a hand that has been met before, in this file or another.

Two are one hand if all their public facts agree, and no player has other hole cards in the two.
"""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from razz import _core
from razz.history._numbers import number_of
from razz.history._record import Record, transcript_of
from razz.history.rooms._names import safe_names

_A_ROOMS_NUMBER = 10**8  # or more
_HOLES_BITS = 128  # two bytes a seat
_SEATS = [0xFFFF << shift for shift in range(0, _HOLES_BITS, 16)]


class Marks(NamedTuple):
    """Any process gives the same."""

    sought: tuple[int, ...]  # what the hand is looked up by
    left: tuple[int, ...]  # what it leaves for later hands to find
    holes: int  # with 0 for a seat's that are unseen


def marks_of(record: Record, hand: _core.Hand, timestamp: float | None) -> Marks:
    """`hand` is the record's, replayed, and `timestamp` its moment."""
    stated, number = transcript_of(record), number_of(record)
    seen, packed = _core.facts_of(hand)
    holes, scale = int.from_bytes(packed, "little"), 10 ** (8 - stated.decimal_places)
    amounts = (stated.small_bet, stated.big_bet, *(hand.payoffs or ()))
    facts = _as_written(record.players), seen, [amount * scale for amount in amounts]
    if number is not None and number >= _A_ROOMS_NUMBER and timestamp is not None:
        # The number stands for the time, on any clock, and the stacks, which an observer lacks.
        mark = (_digest(number, facts),)
        return Marks(mark, mark, holes)
    stacks = [stack * scale for stack in stated.stacks]
    play = _digest(facts, stacks, timestamp)
    # A hand with no number is given one when it is converted.
    unnumbered = ~play
    if not record._has_own_id:
        return Marks((play,), (unnumbered, play), holes)
    numbered = _digest(play, record.id if number is None else number)
    return Marks((numbered, unnumbered), (numbered, play), holes)


class Repeats:
    def __init__(self) -> None:
        # By mark: one hand's place and holes, or the places of several, by which seats' holes are
        # known and then by those holes.
        self._met: dict[int, int | dict[int, dict[int, int]]] = {}
        self.distinct = 0
        self.count = 0

    def is_new(self, marks: Marks) -> bool:
        return self.distinct == self.place_of(marks)

    def place_of(self, marks: Marks) -> int:
        """Among the distinct hands. It is remembered, or else counted."""
        for mark in marks.sought:
            if mark in self._met and (place := self._merged(mark, marks.holes)) is not None:
                self.count += 1
                return place
        for mark in marks.left:
            if mark in self._met:
                self._several(mark).setdefault(_known(marks.holes), {})[marks.holes] = self.distinct
            else:
                self._met[mark] = self.distinct << _HOLES_BITS | marks.holes
        self.distinct += 1
        return self.distinct - 1

    def _several(self, mark: int) -> dict[int, dict[int, int]]:
        if isinstance(met := self._met[mark], int):
            place, holes = divmod(met, 1 << _HOLES_BITS)
            met = self._met[mark] = {_known(holes): {holes: place}}
        return met

    def _merged(self, mark: int, holes: int) -> int | None:
        """The place of a hand that these holes fit, which then has them too."""
        known, several = _known(holes), self._several(mark)
        for theirs, places in several.items():
            shared = known & theirs
            candidates = [holes & theirs] if shared == theirs else places
            fits = (one for one in candidates if one in places and not (one ^ holes) & shared)
            if (match := next(fits, None)) is not None:
                place = places.pop(match)
                several.setdefault(known | theirs, {})[match | holes] = place
                return place
        return None


def _known(holes: int) -> int:
    return sum(seat for seat in _SEATS if holes & seat)


@lru_cache(maxsize=1024)
def _as_written(names: tuple[str, ...]) -> list[str]:
    """So that a hand is known in its own conversion to text."""
    return safe_names(names)


def _digest(*parts: object) -> int:
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=11).digest())
