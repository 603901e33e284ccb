"""Reads one hand of PHH, the Poker Hand History format, version 0.0.2."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

from razz import _core
from razz._base.types import HistoryError, RazzError
from razz._core import Hand
from razz._formats.migrations import PhhExtensions, phh_extensions
from razz.history._record import Record, restated
from razz.history._results import check_results
from razz.history._transcript import AnteKind, Transcript
from razz.history.phh._actions import Amount, Move, read_action
from razz.history.phh._short_bring_in import choose_reading, with_short_bring_in
from razz.history.phh._toml import Table

# The options that PHH has no field for.
HOUSE_RULES = phh_extensions(_core.FORMAT_VERSION).options
DEAD_ANTES = "_dead_antes"

_STAKES = ("small_bet", "big_bet", "bring_in")
_READ = {
    *_STAKES,
    "variant",
    "ante_trimming_status",
    "antes",
    "blinds_or_straddles",
    "min_bet",
    "starting_stacks",
    "actions",
    "hand",
    "players",
    "finishing_stacks",
    "winnings",
    "_rake",
    "_razz_version",
    "_unit",
    *(f"_{name}" for name in phh_extensions(1).options),
}
_MOST_PLACES = 8
UNITS = {Decimal(1), *(Decimal(f"1e-{places}") for places in range(2, _MOST_PLACES + 1))}
# A code is the betting structure (fixed, no or pot limit) and then the game.
_GAME_CODE = re.compile(r"[FNP][A-Z0-9]{1,4}(?:/8)?")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*+)"|'([^']*+)'|#.*""")


def looks_like_a_hand(table: Table) -> bool:
    return any(table.offset_of(key) is not None for key in ("variant", "actions", "antes"))


def read_hand(table: Table) -> Record | None:
    """The hand, checked; or None if it is of another game."""
    fields = table.parse()
    variant = fields.get("variant")
    line = table.offset_of("variant") or 0
    if not isinstance(variant, str):
        raise table.error("variant is missing or is not text; for Razz it is 'FR'", line)
    code = variant.strip().upper()
    if not _GAME_CODE.fullmatch(code):
        raise table.error(f"variant {_short(variant)} is not a PHH code; for Razz it is 'FR'", line)
    return _Reader(table, fields).read() if code == "FR" else None


class _Reader:
    def __init__(self, table: Table, fields: dict[str, Any]) -> None:
        self._table = table
        self._fields = fields
        self._amounts: list[Amount] = []

    def read(self) -> Record:
        record, moves = self._record()
        rival = None if "_razz_version" in self._fields else with_short_bring_in(record)
        if rival is None:
            return self._checked(record, moves)[0]
        try:
            theirs = self._checked(rival, moves)
        except HistoryError:
            return self._checked(record, moves)[0]
        try:
            ours = self._checked(record, moves)
        except HistoryError:
            return theirs[0]
        return choose_reading(ours, theirs, f"{self._table.path}:{self._table.first_line}")

    def _checked(self, record: Record, moves: dict[int, Move]) -> tuple[Record, Hand]:
        try:
            hand = record.replay()
        except RazzError as error:
            step: int | None = getattr(error, "_step", None)
            if step is None:
                raise self._table.error(str(error)) from None
            raise self._action_error(list(moves)[step], error) from None
        if hand.rake == 0 and "_rake" in self._fields and "_razz_version" not in self._fields:
            # With nothing to confirm, it may be another program's field, such as a rate.
            record = restated(record, rake=None)
        with self._field("finishing_stacks" if "finishing_stacks" in self._fields else "winnings"):
            check_results(record, hand)
        return record, hand

    def _record(self) -> tuple[Record, dict[int, Move]]:
        starts = self._by_seat("starting_stacks", None, unknown_allowed=True)
        seats = len(starts)
        stakes = {key: self._one(key) for key in _STAKES}
        antes = self._by_seat("antes", seats)
        finishes = self._optional("finishing_stacks", seats, unknown_allowed=True)
        winnings = self._optional("winnings", seats)
        for key in ("blinds_or_straddles", "min_bet"):
            with self._field(key) as value:
                if any(value) if isinstance(value, list) else value:
                    raise RazzError(f"Razz has no {key}; is this another game?")
        house_rules = self._house_rules()
        moves = self._moves()
        rake = self._rake()
        places = self._decimal_places()

        def chips(amount: Amount) -> int:
            if amount == Decimal("inf"):
                return _core.MAX_STACK
            numerator, denominator = amount.as_integer_ratio()
            return numerator * int(10**places) // denominator

        transcript = Transcript(
            small_bet=chips(stakes["small_bet"]),
            big_bet=chips(stakes["big_bet"]),
            bring_in=chips(stakes["bring_in"]),
            # PHH lists the antes of a heads-up hand the other way round.
            antes=tuple(map(chips, antes[::-1] if seats == 2 else antes)),
            ante_kind=self._ante_kind(),
            stacks=tuple(map(chips, starts)),
            steps=tuple(
                (m.kind, m.seat, chips(m.amount) if m.kind == "raise" else None, m.cards)
                for m in moves.values()
            ),
            payoffs=tuple(
                None if Decimal("inf") in (start, finish) else chips(finish) - chips(start)
                for start, finish in zip(starts, finishes, strict=False)
            ),
            winnings=tuple(map(chips, winnings)),
            rake=None if rake is None else chips(rake),
            decimal_places=places,
            house_rules=house_rules,
        )
        self._check_house_rules(transcript)
        names = self._names(seats)
        read = _READ | {f"_{name}" for name, _ in house_rules}
        if transcript.ante_kind == "dead":
            read.add(DEAD_ANTES)
        details = {k: v for k, v in self._fields.items() if k not in read and _is_plain(v)}
        if not all(names):
            details["players"] = names  # so that no stand-in is written as a name
        record = Record(
            id=self._id(),
            players=_with_stand_ins(names),
            unit=Decimal(f"1e-{places}"),
            _transcript=tuple(transcript),
            _details=tuple(details.items()),
            _has_own_id="hand" in self._fields,
        )
        return record, moves

    @contextmanager
    def _field(self, key: str) -> Iterator[Any]:
        """Give a field's value, and its line to any error."""
        try:
            yield self._fields.get(key)
        except HistoryError:
            raise
        except RazzError as error:
            raise self._table.error(str(error), self._table.offset_of(key) or 0) from None

    def _amount(self, key: str, value: object, *, unknown_allowed: bool = False) -> Amount:
        if value is None:
            raise RazzError(f"{key} is missing")
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise RazzError(f"{key} takes numbers, without quotes; not {_short(value)}")
        if isinstance(value, Decimal) and not value.is_finite():
            if unknown_allowed and value.is_infinite() and value > 0:
                return value
            raise RazzError(f"{key} cannot be {value}")
        if not 0 <= value <= 8 * _core.MAX_STACK:
            raise RazzError(f"{key} holds an amount that is negative or far too large")
        if _places_in(value) > _MOST_PLACES:
            raise RazzError(f"{key} has over {_MOST_PLACES} decimal places: {_short(value)}")
        self._amounts.append(value)
        return value

    def _one(self, key: str) -> Amount:
        with self._field(key) as value:
            return self._amount(key, value)

    def _by_seat(
        self, key: str, seats: int | None, *, unknown_allowed: bool = False
    ) -> list[Amount]:
        with self._field(key) as values:
            values = _list(key, values, seats)
            return [self._amount(key, v, unknown_allowed=unknown_allowed) for v in values]

    def _optional(self, key: str, seats: int, *, unknown_allowed: bool = False) -> list[Amount]:
        if key not in self._fields:
            return []
        return self._by_seat(key, seats, unknown_allowed=unknown_allowed)

    def _flag(self, key: str) -> bool:
        with self._field(key) as value:
            if value is not None and not isinstance(value, bool):
                raise RazzError(f"{key} must be true or false, not {_short(value)}")
            return bool(value)

    def _ante_kind(self) -> AnteKind:
        is_trimmed = self._flag("ante_trimming_status")
        if self._has_dead_antes():
            return "dead"
        return "trimmed" if is_trimmed else "untrimmed"

    def _has_dead_antes(self) -> bool:
        return self._extensions.dead_antes and self._flag(DEAD_ANTES)

    @cached_property
    def _extensions(self) -> PhhExtensions:
        with self._field("_razz_version") as version:
            return phh_extensions(version)

    def _house_rules(self) -> tuple[tuple[str, object], ...]:
        if not (names := self._extensions.options):
            return ()
        if "_unit" in self._fields:
            with self._field("_unit"):
                if self._one("_unit") not in UNITS:
                    raise RazzError("_unit must be 1, or a power of ten from 0.01 to 0.00000001")
        return tuple((n, self._fields[f"_{n}"]) for n in names if f"_{n}" in self._fields)

    def _check_house_rules(self, transcript: Transcript) -> None:
        """Here, so that the error has the field's line. The replay checks the stakes."""
        stakes = {name: getattr(transcript, name) for name in _STAKES}
        try:
            if transcript.house_rules:
                _core.Rules(**stakes, **dict[str, Any](transcript.house_rules))
        except (RazzError, TypeError) as error:
            if (name := str(error).partition(" ")[0]) in HOUSE_RULES:
                raise self._table.error(
                    f"_{error}", self._table.offset_of(f"_{name}") or 0
                ) from None

    def _rake(self) -> Amount | None:
        """Without our version beside it, it counts only if it could be an amount of this hand's."""
        if "_rake" not in self._fields:
            return None
        if "_razz_version" in self._fields:
            return self._one("_rake")
        places = self._decimal_places()
        try:
            rake = self._one("_rake")
        except HistoryError:
            return None
        if _places_in(rake) <= places:
            return rake
        self._amounts.pop()
        return None

    def _id(self) -> str:
        with self._field("hand") as value:
            if value is None:
                return self._table.name or Path(self._table.path).stem
            if not isinstance(value, int | str) or (isinstance(value, int) and value >> 256 > 0):
                raise RazzError("hand must be text or a whole number")
            return str(value)

    def _names(self, seats: int) -> list[str]:
        with self._field("players") as value:
            names = [""] * seats if value is None else _list("players", value, seats)
            if not all(isinstance(name, str) for name in names):
                raise RazzError("players must be names, in quotes")
            return names

    def _moves(self) -> dict[int, Move]:
        """By place in the list, where an empty action or a comment leaves a gap."""
        with self._field("actions") as actions:
            if not isinstance(actions, list) or not all(isinstance(a, str) for a in actions):
                raise RazzError("actions is missing, or is not a list of texts")
        moves = {}
        for index, text in enumerate(actions):
            try:
                if move := read_action(text, self._extensions):
                    moves[index] = move
                    self._amount("a bet", move.amount)
            except RazzError as error:
                raise self._action_error(index, error) from None
        return moves

    def _decimal_places(self) -> int:
        """Money is counted in hundredths, or finer if it must be. Whole chips stay whole."""
        decimals = [amount for amount in self._amounts if isinstance(amount, Decimal)]
        needed = max(map(_places_in, decimals), default=0)
        return max(needed, 2) if needed or (decimals and "currency" in self._fields) else 0

    def _action_error(self, index: int, error: RazzError) -> HistoryError:
        start = self._table.offset_of("actions") or 0
        offsets = [
            offset
            for offset, line in enumerate(self._table.lines[start:], start)
            for token in _QUOTED.finditer(line)
            if not token[0].startswith("#")
        ]
        text = _short(self._fields["actions"][index])
        offset = offsets[index] if index < len(offsets) else start
        return self._table.error(f"action {index + 1}, {text}: {error}", offset)


def _with_stand_ins(names: list[str]) -> tuple[str, ...]:
    """A player with no name is p1, p2 and so on, unless another is really called that."""

    def stand_in(number: int) -> str:
        name = f"p{number}"
        while name in names:
            name += "'"
        return name

    return tuple(name or stand_in(number) for number, name in enumerate(names, 1))


def _is_plain(value: object) -> bool:
    """Not a table, nor anything too large for TOML to write back."""
    return not any(
        isinstance(item, dict | list) or (isinstance(item, int) and item.bit_length() > 256)
        for item in (value if isinstance(value, list) else [value])
    )


def _list(key: str, values: object, seats: int | None) -> list[Any]:
    if not isinstance(values, list):
        raise RazzError(f"{key} is missing, or is not a list with one entry a player")
    if seats is not None and len(values) != seats:
        raise RazzError(f"{key} has {len(values)} entries, but starting_stacks has {seats}")
    return values


def _places_in(amount: Amount) -> int:
    """The decimal places that it needs, found without arithmetic on a hostile exponent."""
    if isinstance(amount, int) or not amount:
        return 0
    _, digits, exponent = amount.as_tuple()
    zeros = len(digits) - len(bytes(digits).rstrip(b"\0"))
    return max(0, -int(exponent) - zeros)


def _short(value: object) -> str:
    if not isinstance(value, str | Decimal | bool):
        return f"a {type(value).__name__}"
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "...")
