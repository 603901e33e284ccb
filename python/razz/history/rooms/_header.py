"""Knows a hand's first line, whichever room wrote it."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from razz._base.types import RazzError
from razz.history.rooms._amounts import AMOUNT, currency_of, hundredths, sign_of
from razz.history.rooms._dates import when_in
from razz.history.rooms._levels import level_in
from razz.history.rooms._room import NUMBER_SIGN, RAZZ, Room, every_room

_LONGEST = 1000
_ROOMS = every_room()
# The group that matches is the room's place among _ROOMS, plus 1.
OPENING = re.compile("|".join(f"({room.opening})" for room in _ROOMS), re.IGNORECASE)
_NAME = re.compile("|".join(f"({room.name})" for room in _ROOMS), re.IGNORECASE)
_NUMBERED = re.compile(rf"{NUMBER_SIGN}\d")
CLOCK = re.compile(r":(?<=\d:)\d\d")  # every line is searched, and a colon is quick to find
_CURRENCY = re.compile(r"/[^/()]+ ([A-Z]{3}) ?\)")
_TOURNAMENT = re.compile(r"Tournament #(\d{1,18})\b|\((\d{1,18})\), (?:Table|Match) ")
_BUY_IN = re.compile(
    rf"(?:#\d+[,:]|buyIn:) (?P<price>{AMOUNT})(?P<fees>(?: ?\+ ?{AMOUNT}){{0,2}})"
    r"(?: (?P<code>[A-Z]{3})\b)?"
)


class Header(NamedTuple):
    room: Room
    id: str
    small_bet: str
    big_bet: str
    colons: bool
    currency: str | None  # its code, if that is given
    details: dict[str, Any]  # its time and tournament, as PHH's fields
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
    details = when_in(line, is_english=start.re is OPENING)
    if is_tournament:
        details |= _tournament_in(line)
    return Header(room, game.id, *stakes, game.colons, currency, details, is_tournament)


def foreign_razz_in(line: str) -> str | None:
    """Why its hand is not read, if it is a Razz header in another language."""
    room = _NAME.search(line)
    if not (room and RAZZ.search(line) and is_foreign_header(line)) or OPENING.match(line):
        return None
    return (
        f"this is a {_ROOMS[(room.lastindex or 1) - 1].venue} Razz hand in another language, but "
        "its lines must be in English: have the room save its hand histories in English"
    )


def unreadable_header() -> RazzError:
    return RazzError(
        "this hand's header line is missing or damaged, or of another language or format"
    )


def _tournament_in(line: str) -> dict[str, Any]:
    details: dict[str, Any] = {}
    if number := _TOURNAMENT.search(line):
        details["_tournament"] = int(number[1] or number[2])
    if (level := level_in(line)) is not None:
        details["level"] = level
    with suppress(RazzError):
        if buy_in := next(filter(None, map(_buy_in, _BUY_IN.finditer(line))), None):
            details["_buy_in"] = buy_in
    return details


def _buy_in(found: re.Match[str]) -> str | None:
    """As PokerStars writes one, in which a fee is never left out."""
    prices = [found["price"], *found["fees"].split("+")[1:]]
    sign = sign_of(prices[0]).partition(" ")[0]
    if sign == "FPP":
        return f"{hundredths(prices[0]) // 100}FPP"
    if len(prices) == 1 and not sign:
        return None
    code = (
        found["code"] or next(iter(re.findall("[A-Z]{3}", prices[-1])), None) or currency_of(sign)
    )
    symbol = "" if sign.isalpha() else sign[-1:]
    amounts = [divmod(hundredths(price.strip()), 100) for price in prices] + [(0, 0)] * (
        len(prices) == 1
    )
    text = "+".join(f"{symbol}{whole}" + f".{cents:02}" * bool(cents) for whole, cents in amounts)
    return f"{text} {code}" if code else text
