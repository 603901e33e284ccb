"""One hand, boiled down to what a review counts."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from razz import _core
from razz.history._record import Record, kind_of, transcript_of
from razz.history._repeats import Marks, marks_of

Habits = tuple[int | None, ...]  # as in Rates: 1 or 0, or None with no chance


class Played(NamedTuple):
    """Amounts are in chips, each worth 10 to the power of minus `places`."""

    marks: Marks
    kind: str
    places: int
    small_bet: int
    big_bet: int
    time: datetime | None
    door: str | None
    street: int
    habits: Habits
    net: int
    expected: float


# A hand that the player was not in gives its players, and one that stops early None.
Gist = Played | list[str] | None


def gist_of(record: Record, player: str) -> Gist:
    if player not in record.players:
        return list(record.players)
    hand, seat = record.replay(), record.players.index(player)
    if (payoffs := hand.payoffs) is None:
        return None
    door, street, habits, expected = _core.conduct_in(hand, seat)
    stated = transcript_of(record)
    stakes = stated.decimal_places, stated.small_bet, stated.big_bet
    return Played(
        marks_of(record),
        kind_of(record),
        *stakes,
        record.time,
        door,
        street,
        habits,
        payoffs[seat],
        expected,
    )
