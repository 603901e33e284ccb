"""Knows a hand's first line, whichever room wrote it."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from razz._types import RazzError
from razz.history.rooms._room import NUMBER_SIGN, RAZZ, Room, every_room

_LONGEST = 1000
_ROOMS = every_room()
# The group that matches is the room's place among _ROOMS, plus 1.
OPENING = re.compile("|".join(f"({room.opening})" for room in _ROOMS), re.IGNORECASE)
_NAME = re.compile("|".join(f"({room.name})" for room in _ROOMS), re.IGNORECASE)
_NUMBERED = re.compile(rf"{NUMBER_SIGN}\d")
CLOCK = re.compile(r":(?<=\d:)\d\d")  # every line is searched, and a colon is quick to find
_DATE = re.compile(r"/(?<=(\d{4})/)(\d\d?)/(\d\d?)")
_TIME = re.compile(r"(\d\d?):(\d\d):(\d\d)(?: ([A-Z]{2,5})\b)?")
_CURRENCY = re.compile(r"/[^/()]+ ([A-Z]{3})\)")


class Header(NamedTuple):
    room: Room
    id: str
    small_bet: str
    big_bet: str
    colons: bool
    currency: str | None  # its code, if that is given
    when: dict[str, Any]  # as PHH's fields
    is_tournament: bool


def header_within(line: str) -> int | None:
    """Where what may be a header starts: after other text, or in another language. It may as well
    be chat that quotes one."""
    if ":" not in line or not CLOCK.search(line):
        return None
    tail = max(0, len(line) - _LONGEST)
    if opening := OPENING.search(line, tail):
        return opening.start() if CLOCK.search(line, opening.end() + 1) else None
    return 0 if not tail and _NAME.search(line) and _NUMBERED.search(line) else None


def is_foreign_header(line: str) -> bool:
    """Whether it surely begins a hand, although it does not open as one in English does."""
    if header_within(line) == 0 and RAZZ.search(line) and re.search(r"\d\S{0,3} ?/", line):
        return True
    name = _NAME.match(line)
    return bool(name and re.match(r".{0,99}\d{4}.{1,300}\d:\d\d", line[name.end() :]))


def read_header(line: str) -> Header | None:
    """None for another game."""
    start = OPENING.match(line) or (_NAME.search(line) if header_within(line) == 0 else None)
    if start is None:
        raise unreadable_header()
    if len(line) > _LONGEST:
        raise RazzError(f"the header is over {_LONGEST:,} characters")
    room = _ROOMS[(start.lastindex or 1) - 1]
    game = room.read_header(line)
    if not game.is_razz and CLOCK.search(line):
        return None
    if not (game.is_razz and game.id and game.stakes):
        raise RazzError(
            "the header is cut off, or does not give the hand's number, game and stakes"
        )
    code = _CURRENCY.search(line)
    stakes = game.stakes["small"], game.stakes["big"]
    currency, is_tournament = code[1] if code else None, bool(re.search(room.tournament, line))
    return Header(room, game.id, *stakes, game.colons, currency, _when(line), is_tournament)


def unreadable_header() -> RazzError:
    return RazzError(
        "this hand's header line is missing or damaged, or of another language or format"
    )


def _when(line: str) -> dict[str, Any]:
    if not (date := _DATE.search(line)) or not (time := _TIME.search(line)):
        return {}
    try:
        when = datetime(*map(int, (*date.groups(), *time.groups()[:3])))  # type: ignore[arg-type]
    except ValueError:
        return {}
    fields = {"year": when.year, "month": when.month, "day": when.day, "time": when.time()}
    return fields | ({"time_zone_abbreviation": time[4]} if time[4] else {})
