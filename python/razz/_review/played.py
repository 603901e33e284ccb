"""One hand, boiled down to what a review counts."""

from __future__ import annotations

import math
import warnings
from datetime import datetime
from typing import NamedTuple

from razz import _core
from razz._policy.strategy import expert
from razz._review.games import Stakes, raked_in
from razz.history._numbers import number_of
from razz.history._record import Record, has_sorted_down_cards
from razz.history._repeats import Marks, marks_of
from razz.history._zones import timestamp_of

Habits = tuple[int | None, ...]  # as in Rates: 1 or 0, or None with no chance
# A street, whether there was a bet to face, the action taken, and the expert's chance of each
# in each class of stakes.
Turn = tuple[int, bool, int, tuple[float, ...]]


class Played(NamedTuple):
    """Amounts are in chips."""

    marks: Marks
    time: datetime | None
    door: str | None
    street: int
    habits: Habits
    net: int
    order: tuple[float, int]  # its moment and number
    all_in: str  # when its hole cards became known: "early", "at showdown", "never", or "no" all-in
    luck: float  # what its all-in pots gave beyond their equity
    shows_a_loser: bool  # one who could have mucked unseen
    shown: int  # hands, at the showdown
    rake: int
    won_showdown: bool
    allowance: float  # for the large results that a few hands may not have shown
    stakes: Stakes
    raked: tuple[int, int] | None
    turns: tuple[Turn, ...]


# A hand that the player was not in gives its players, and one that stops early None.
HandSummary = Played | list[str] | None


def summarise(record: Record, player: str) -> HandSummary:
    if player not in record.players:
        return list(record.players)
    if record.players.count(player) > 1:
        warnings.warn(
            f"hand {record.id} is left out: two seats are called {player!r}", stacklevel=1
        )
        return [name for name in record.players if name != player]
    hand, seat = record.replay(), record.players.index(player)
    if (payoffs := hand.payoffs) is None:
        return None
    stats = _core.hand_stats(hand, seat, has_sorted_down_cards(record))
    door, street, habits, all_in, luck, shows_a_loser, shown, rake, won_showdown, allowance = stats
    moment = timestamp_of(record)
    stakes = Stakes.of(record)
    return Played(
        marks_of(record, hand, moment),
        record.time,
        door,
        street,
        habits,
        payoffs[seat],
        (math.inf if moment is None else moment, number_of(record) or 0),
        all_in,
        luck,
        shows_a_loser,
        shown,
        rake,
        won_showdown,
        allowance,
        stakes,
        raked_in(hand),
        _core.turns_beside(expert()._native, hand, seat, stakes.lacks_bring_in),
    )
