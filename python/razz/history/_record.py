from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from enum import Enum
from os import PathLike
from typing import Any, NamedTuple

from razz import _core
from razz._base.types import Action, HistoryError, public
from razz._core import Hand, View
from razz._formats.migrations import record_pickle
from razz._formats.pickling import Versioned
from razz.history._transcript import Transcript

NO_TIME = datetime(1970, 1, 1)  # written where a format must have one
TOURNAMENT_CHIPS = "tournament chips"
PLAY_MONEY = "play money"
# Our own among a record's details, as in PHH.
SORTED_DOWN_CARDS = "_sorted_down_cards"  # so a show does not say which came when
UNSTATED_BRING_IN = "_unstated_bring_in"  # so the hand's is a stand-in


@public
@dataclass(frozen=True, kw_only=True)
class Record(Versioned):
    """One hand from a history, already checked against the rules and its recorded results.

    `players` are those dealt in, in seat order. One chip of the replayed hand is worth `unit`.
    """

    id: str
    players: tuple[str, ...]
    unit: Decimal
    # A Transcript as a plain tuple, so that a pickle names no private class.
    _transcript: tuple[Any, ...] = field(repr=False)
    # PHH's other fields, such as the venue and date, kept for writing.
    _details: tuple[tuple[str, Any], ...] = field(default=(), repr=False, compare=False)
    # A PHH hand with no number goes by the name of its table or file.
    _has_own_id: bool = field(default=True, repr=False, compare=False)

    _VERSION = 2

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(record_pickle(state, Transcript._fields.index("ante_kind")))

    @property
    def time(self) -> datetime | None:
        """When the hand was played, by the file's own clock. A day alone gives its midnight."""
        details = dict(self._details)
        try:
            day = datetime(details["year"], details["month"], details["day"])
            time = datetime.combine(day, details.get("time", day.time()))
        except (KeyError, TypeError, ValueError, OverflowError):
            return None
        return None if time == NO_TIME else time

    @property
    def venue(self) -> str | None:
        """The room, such as "PokerStars"."""
        return self._text("venue")

    @property
    def currency(self) -> str | None:
        """A code such as "USD". Tournament chips and play money have none."""
        return self._text("currency")

    def _text(self, key: str) -> str | None:
        value = dict(self._details).get(key)
        return value if isinstance(value, str) and value else None

    def replay(self) -> Hand:
        """Play the hand through the rules engine. It is unfinished if the record stops early."""
        return _core.replay(transcript_of(self))

    def views(self, seat: int) -> Iterator[tuple[View, Action]]:
        """What the seat knew at each of its decisions, and what it did.

        Its down cards are None unless the history gives them as they are dealt.
        """
        return ((view, Action(action)) for view, action in _core.views_in(self.replay(), seat))


def kind_of(record: Record) -> str:
    """What its amounts are in. Those of two kinds are never added together."""
    details = dict(record._details)
    if details.get("_chips") in (TOURNAMENT_CHIPS, PLAY_MONEY):
        return str(details["_chips"])
    if currency := record.currency:
        return currency.upper()
    if record.unit != 1:
        return "money"
    return TOURNAMENT_CHIPS if "event" in details or "level" in details else "chips"


def transcript_of(record: Record) -> Transcript:
    return Transcript(*record._transcript)


def restated(record: Record, **fields: Any) -> Record:
    """With other fields in its transcript."""
    return replace(record, _transcript=tuple(transcript_of(record)._replace(**fields)))


def has_sorted_down_cards(record: Record) -> bool:
    return (SORTED_DOWN_CARDS, True) in record._details


def unseen_in(record: Record, seat: int | None = None) -> int:
    """How many of the cards that were dealt, to this seat or to any, it does not give then."""
    deals = (step for step in transcript_of(record).steps if step[0] == "deal")
    return sum(step[3].count(None) for step in deals if seat in (None, step[1]))


def checked_records(records: Iterable[Record]) -> Iterator[Record]:
    """A user's argument. A path is refused at once."""
    if isinstance(records, str | bytes | PathLike):
        raise TypeError("records must be hands, not a path: pass razz.read_hands(path)")
    return map(_checked_record, records)


def _checked_record(record: object) -> Record:
    if not isinstance(record, Record):
        raise TypeError(f"each of records must be a razz.Record, not {type(record).__name__}")
    return record


class Skipped(Enum):
    """What a reader passes over."""

    OTHER_GAME = "of other games"
    CANCELLED = "cancelled"
    OTHER_FILE = "other files"

    def counted(self, count: int) -> str:
        one_file = count == 1 and self is Skipped.OTHER_FILE
        return "1 other file" if one_file else f"{count:,} {self.value}"


Found = Record | HistoryError | Skipped
Finds = Generator[Found, None, None]


class Unread(NamedTuple):
    """A hand's text, cut from its file. Any process can read it."""

    reader: Callable[..., Record | Skipped | None]
    arguments: tuple[Any, ...]


Cuts = Generator[Found | Unread, None, None]


def found_in(cut: Found | Unread) -> Found:
    if not isinstance(cut, Unread):
        return cut
    try:
        return cut.reader(*cut.arguments) or Skipped.OTHER_GAME
    except HistoryError as error:
        return error


def read_each(cuts: Cuts) -> Finds:
    with closing(cuts):
        yield from map(found_in, cuts)
