"""A hand as text, for one viewer."""

import io
import operator
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from razz import _core
from razz._base.types import HistoryError, RazzError
from razz._core import Hand, Table
from razz.history._numbers import number_for, number_of
from razz.history._read import read_hands
from razz.history._record import (
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    Record,
    has_sorted_down_cards,
    kind_of,
)
from razz.history._zones import NEW_YORK, fields_of_time, moment_of
from razz.history.phh._reader import UNITS
from razz.history.phh._writer import Viewer, fields_of_hand, text_of
from razz.history.rooms._levels import HIGHEST_LEVEL
from razz.history.rooms._writer import Caption, pokerstars_text

_MOST_SEATS = 10
_LONGEST_NAME = 1000
_BUY_IN = re.compile(r"[0-9.+$\u00a2-\u00a5\u20a0-\u20c0]{1,60}(?:FPP| [A-Z]{3})?")


def format_hand(
    hand: Hand,
    *,
    viewer: Viewer,
    format: Literal["pokerstars", "phh"] = "pokerstars",
    players: Sequence[str] | None = None,
    seats: Sequence[int] | None = None,
    id: int | str | None = None,
    time: datetime | None = None,
    unit: Decimal | int | str | None = None,
    currency: str | None = None,
    tournament: int | None = None,
    level: int | None = None,
) -> str:
    """The hand as PokerStars text or as PHH, with no card that `viewer` did not see.

    `viewer` is a seat, None for a spectator, or "dealer". `players` are the names, and `seats` the
    numbers to print for them, from 1. One chip is worth `unit`: by default 0.01 if there is a
    `currency`, such as "USD", and otherwise 1. With a `tournament`'s number, and its `level`, the
    hand is a tournament's.
    """
    options = format, players, seats, id, time, unit, currency, tournament, level
    return _text_for(viewer, hand, 8, {}, *options)


def _text_for(
    viewer: Viewer,
    hand: Hand,
    table_size: int,
    of_a_record: dict[str, Any],
    /,
    format: str = "pokerstars",
    players: Sequence[str] | None = None,
    seats: Sequence[int] | None = None,
    id: int | str | None = None,
    time: datetime | None = None,
    unit: Decimal | int | str | None = None,
    currency: str | None = None,
    tournament: int | None = None,
    level: int | None = None,
) -> str:
    _check_type("hand", hand, Hand, "a razz.Hand")
    _check_type("format", format, str, "text")
    if format not in ("pokerstars", "phh"):
        raise RazzError(f"format must be 'pokerstars' or 'phh', not {format[:40]!r}")
    if isinstance(viewer, str) and viewer != "dealer":
        raise RazzError(f"viewer must be a seat, None or 'dealer', not {viewer[:40]!r}")
    if time is not None:
        _check_type("time", time, datetime, "a datetime")
    hand, count = hand.copy(), len(hand.stacks)
    if viewer is not None and not isinstance(viewer, str):
        viewer = _number("viewer", viewer, 0, count - 1)
    caption = Caption(
        players=None if players is None else _names(players, count),
        seats=None if seats is None else _seats(seats, count),
        id=None if id is None else _id(id),
        time=time,
        unit=_unit(unit, currency),
        currency=None if currency is None else _currency(currency),
        table_size=table_size,
        tournament=None if tournament is None else _number("tournament", tournament, 1, 10**18 - 1),
        level=None if level is None else _number("level", level, 1, HIGHEST_LEVEL),
        **of_a_record,
    )
    if tournament is None and level is not None:
        raise RazzError("level goes with tournament, which is the tournament's number")
    if tournament is not None and (currency is not None or caption.unit != 1):
        raise RazzError("a tournament is played in whole chips, so it takes no currency or unit")
    text = (pokerstars_text if format == "pokerstars" else _phh_text)(hand, viewer, caption)
    if _core.is_from_history(hand):
        _check_reads_back(text, hand, caption.unit)
    return text


def history_of(table: Table, viewer: Viewer, /, **options: Any) -> str:
    """`Table.history`. Its `players` and `seats` are by the table's seats. `table` is a copy,
    which no other thread can move on."""
    hand, dealt_in = table.hand, table.dealt_in
    if hand is None:
        raise RazzError("there is no history: no hand has been started")
    if not isinstance(viewer, str):
        seat = table.view(viewer).seat
        viewer = dealt_in.index(seat) if seat in dealt_in else None
    defaults: dict[str, Any] = {
        "players": [f"Player{seat + 1}" for seat in dealt_in],
        "seats": [seat + 1 for seat in dealt_in],
        "id": table.hand_number,
    }
    for name in ("players", "seats"):
        if options.get(name) is not None:
            options[name] = _of_those_dealt_in(name, options[name], dealt_in, len(table.stacks))
    given = {
        name: value for name, value in options.items() if value is not None or name not in defaults
    }
    return _text_for(viewer, hand, len(table.stacks), {}, **defaults | given)


def _of_those_dealt_in(name: str, given: Any, dealt_in: tuple[int, ...], seats: int) -> list[Any]:
    if not isinstance(given, Mapping):
        items = _core.items_of(given, name, _MOST_SEATS)
        if len(items) not in (seats, len(dealt_in)):
            raise RazzError(f"{name} has {len(items)} entries, but the table has {seats} seats")
        given = dict(enumerate(items) if len(items) == seats else zip(dealt_in, items, strict=True))
    for seat in dealt_in:
        if given.get(seat) is None:
            raise RazzError(f"{name} has nothing for seat {seat}, which was dealt in")
    return [given[seat] for seat in dealt_in]


def record_as_pokerstars(record: Record, name: str | None, number: int) -> str:
    """As the player of this name saw it, or with None as far as the record tells. It is hand
    `number` if its own id is no number."""
    details: dict[str, Any] = dict(record._details)
    viewer: Viewer = "dealer"
    if name is not None:
        viewer = record.players.index(name) if name in record.players else None
    try:
        seats = _seats(details["seats"], len(record.players))
    except (KeyError, TypeError, RazzError):
        seats = None
    kind, moment = kind_of(record), moment_of(record)
    own = number_of(record)
    options: dict[str, Any] = {
        "id": number if own is None else own,
        "time": moment,
        "unit": record.unit,
    }
    stated: dict[str, Any] = {
        "zone": _zone_label(moment, details),
        "is_play_money": kind == PLAY_MONEY,
        "has_sorted_down_cards": has_sorted_down_cards(record),
    }
    if kind == TOURNAMENT_CHIPS and record.unit == 1:
        level, buy_in = details.get("level"), str(details.get("_buy_in"))
        options["tournament"] = _tournament_of(record, details)
        options["level"] = level if type(level) is int and 1 <= level <= HIGHEST_LEVEL else None
        stated["buy_in"] = buy_in if _BUY_IN.fullmatch(buy_in) else None
    else:
        options["currency"] = details.get("currency")
    return _text_for(
        viewer, record.replay(), 8, stated, players=record.players, seats=seats, **options
    )


def _tournament_of(record: Record, details: dict[str, Any]) -> int:
    """Its own number, or else one that all the hands of its event or its table share."""
    number = details.get("_tournament")
    if type(number) is int and 0 < number < 10**18:
        return number
    return number_for(
        str(
            details.get("event") or (record.venue, record.id.partition("-")[0] * ("-" in record.id))
        ),
        9,
    )


def _zone_label(moment: datetime | None, details: dict[str, Any]) -> str | None:
    if moment is None or "time" not in details or details.get("time_zone") == NEW_YORK:
        return None
    labels = (details.get("time_zone_abbreviation"), moment.tzname(), details.get("time_zone"))
    return next((one for one in map(str, labels) if re.fullmatch("[A-Z]{2,5}", one)), None)


def _phh_text(hand: Hand, viewer: Viewer, caption: Caption) -> str:
    fields = fields_of_hand(hand, caption.id, caption.players, caption.unit, viewer)
    if caption.seats is not None:
        fields["seats"] = list(caption.seats)
    if caption.currency is not None:
        fields["currency"] = caption.currency
    if caption.time is not None:
        fields |= fields_of_time(caption.time)
    if caption.tournament is not None:
        fields |= {"_chips": TOURNAMENT_CHIPS, "_tournament": caption.tournament}
    if caption.level is not None:
        fields["level"] = caption.level
    return text_of(fields, "the hand")


def _check_reads_back(text: str, hand: Hand, unit: Decimal) -> None:
    """A history may state what the format cannot, or rest on cards that the viewer never saw."""
    if hand.payoffs is None:
        return
    try:
        (again,) = read_hands(io.BytesIO(text.encode()))
    except HistoryError as error:
        raise RazzError(f"the hand would not read back in this form: {error.cause}") from None
    theirs = [payoff * again.unit for payoff in again.replay().payoffs or ()]
    if theirs != [payoff * unit for payoff in hand.payoffs]:
        raise RazzError("the hand would read back in this form with other results")


def _check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def _number(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        found = number if number.bit_length() < 256 else "a huge number"
        raise RazzError(f"{name} must be {least} to {most}, not {found}")
    return number


def _one_each(name: str, given: object, count: int) -> tuple[Any, ...]:
    items = _core.items_of(given, name, _MOST_SEATS)
    if len(items) != count:
        raise RazzError(f"{name} has {len(items)} entries, but the hand has {count} players")
    return items


def _text(name: str, text: Any) -> str:
    _check_type(name, text, str, "text")
    if len(text) > _LONGEST_NAME:
        raise RazzError(f"{name} may have at most {_LONGEST_NAME:,} characters")
    return str.encode(text, errors="replace").decode()  # half a surrogate pair cannot be saved


def _names(given: object, count: int) -> tuple[str, ...]:
    return tuple(_text("a player's name", name) for name in _one_each("players", given, count))


def _seats(given: object, count: int) -> tuple[int, ...]:
    what = "each of seats, which are printed as given,"
    seats = tuple(_number(what, seat, 1, _MOST_SEATS) for seat in _one_each("seats", given, count))
    if list(seats) != sorted(set(seats)):
        raise RazzError(f"seats must rise, since the cards go out in their order; not {seats}")
    return seats


def _id(given: object) -> str:
    return _text("id", given) if isinstance(given, str) else str(_number("id", given, 0, 10**30))


def _unit(given: object, currency: object) -> Decimal:
    if given is None:
        return Decimal(1) if currency is None else Decimal("0.01")
    _check_type("unit", given, Decimal | int | float | str, "a Decimal or its text")
    try:
        unit = Decimal(str(given))
        return next(allowed for allowed in UNITS if unit == allowed)
    except (InvalidOperation, ValueError, StopIteration):
        raise RazzError("unit must be 1, or a power of ten from 0.01 to 0.00000001") from None


def _currency(given: Any) -> str:
    code = _text("currency", given)
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise RazzError(
            f"currency must be a code of three letters, such as 'USD', not {code[:40]!r}"
        )
    return code.upper()
