"""Turns one hand of a room's file into a checked Record."""

import operator
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import chain, product, takewhile
from typing import Any, NamedTuple

from razz._base.types import HistoryError, RazzError
from razz._core import MAX_STACK
from razz.history._record import (
    PLAY_MONEY,
    SORTED_DOWN_CARDS,
    TOURNAMENT_CHIPS,
    UNSTATED_BRING_IN,
    Record,
    Skipped,
    restated,
    transcript_of,
)
from razz.history._results import check_results
from razz.history._text import MAX_HAND
from razz.history._transcript import Transcript
from razz.history.rooms._amounts import currency_of, hundredths
from razz.history.rooms._grammar import LeftOut, Statement
from razz.history.rooms._header import Header, foreign_razz_in, read_header, unreadable_header
from razz.history.rooms._room import OUR_TABLE, SORTED_NOTICE
from razz.history.rooms._split import RoomHand

_PLAY_MONEY = re.compile(r"Table:? '.*'[^']*\(play money\)", re.IGNORECASE)
_TOURNAMENTS_TABLE = re.compile(r"Table: '.{0,200}\((\d{1,18})\)#\d+'")  # at Winamax
_TEXT_OF = operator.itemgetter(1)
_UNITS = {0: Decimal(1), 2: Decimal("0.01")}  # by decimal places


class _Body(NamedTuple):
    """What a hand states below its header."""

    players: tuple[str, ...]
    seats: tuple[int, ...]  # their numbers, if they are known
    sign: str  # of its currency
    transcript: Transcript


def read_room_hand(hand: RoomHand, path: str) -> Record | Skipped:
    if hand.fault is not None:
        raise HistoryError(hand.fault[1], path, hand.fault[0])
    try:
        if hand.foreign:
            cause = foreign_razz_in(hand.lines[0] if hand.lines else "")
            raise RazzError(cause) if cause else unreadable_header()
        header = read_header(hand.lines[0] if hand.lines else "")
        if header is None:
            return Skipped.OTHER_GAME
        if hand.size > MAX_HAND:
            raise RazzError(f"a hand is over {MAX_HAND:,} characters")
    except RazzError as error:
        raise HistoryError(str(error), path, hand.first_line) from None
    try:
        return _read(hand, header, path, "nothing")
    except HistoryError:
        # Only a reading in which every bet and result adds up is taken.
        others: tuple[LeftOut, ...] = ("bring-in", "all") if header.room.short_raise_totals else ()
        for left_out in others:
            with suppress(HistoryError):
                return _read(hand, header, path, left_out)
        raise


def _read(hand: RoomHand, header: Header, path: str, left_out: LeftOut) -> Record | Skipped:
    line = hand.first_line
    try:
        stated = Statement(
            hundredths(header.small_bet),
            colons=header.colons,
            is_sorted=_is_sorted(hand, header),
            left_out=left_out,
        )
        try:
            stated.read(filter(_TEXT_OF, enumerate(hand.lines[1:], hand.first_line + 1)))
        finally:
            line = stated.line or line
        if stated.cancelled or _was_never_dealt(stated):
            return Skipped.CANCELLED
        if stated.total_pot is None:
            hint = ", or its lines are not in English" * (not stated.antes and not stated.moves)
            raise RazzError(
                f"the hand is cut off: it has no summary with the pot and the rake{hint}"
            )

        line = hand.first_line
        players = _dealt_in(stated)
        for move in stated.moves:
            if move.name is not None and move.name not in players:
                line = move.line
                raise RazzError(f"{move.name!r} acts, but was not dealt in")
        record = _record(hand, header, _body(header, stated, players))
        record = _with_antes_that_fit(record)
        try:
            replayed = record.replay()
        except RazzError as error:
            line = stated.moves[error._step].line if hasattr(error, "_step") else line
            names = {f"p{number}": repr(name) for number, name in enumerate(players, 1)}
            cause = re.sub(r"\bp\d\b", lambda word: names.get(word[0], word[0]), str(error))
            raise RazzError(cause) from None

        line = stated.total_line
        check_results(record, replayed)
        if replayed.payoffs is None:
            raise RazzError("the actions stop before the hand is over")
        if not stated.pot_is_paid():
            raise RazzError("the total pot is not what was collected and raked")
    except RazzError as error:
        raise HistoryError(str(error), path, line) from None
    return record


def _is_sorted(hand: RoomHand, header: Header) -> bool:
    return SORTED_NOTICE in hand.lines if header.colons else header.room.sorts_down_cards


def _with_antes_that_fit(record: Record) -> Record:
    """Antes that differ by seat are dead money, unless the results show that they were not."""
    for reading in _readings_of_antes(record):
        with suppress(RazzError):
            check_results(reading, reading.replay())
            return reading
    return record


def _readings_of_antes(record: Record) -> Iterator[Record]:
    stated = transcript_of(record)
    if len(set(stated.antes)) == 1 and stated.antes[0] <= min(stated.stacks):
        return
    # One who is all-in from the ante may have owed the largest, or just what they posted.
    owed = [
        dict.fromkeys((ante, min(ante, stack)))
        for ante, stack in zip(stated.antes, stated.stacks, strict=True)
    ]
    if len(set(stated.antes)) == 1 and any(len(ways) > 1 for ways in owed):
        yield record
    for antes in product(*owed):
        if len(set(antes)) > 1 or any(map(operator.gt, antes, stated.stacks)):
            yield restated(record, antes=antes, ante_kind="dead")


def _was_never_dealt(stated: Statement) -> bool:
    """Too few players were left, and no chips changed hands."""
    if stated.total_pot is None or stated.deals or stated.moves or stated.rake:
        return False
    pot = hundredths(stated.total_pot)
    given_back = stated.collected == stated.put_in or (
        len(stated.put_in) == 1 and not stated.collected
    )
    return (pot == 0 and not stated.collected) or (given_back and pot == stated.put_in.total())


def _dealt_in(stated: Statement) -> list[str]:
    players = dict.fromkeys((*stated.deals, *stated.left_early))
    if stated.left_early and len(players.keys() - stated.left_early) == 0:
        players |= dict.fromkeys(stated.collected)  # the others left before the winner had a card
    for name in (*stated.antes, *stated.collected):
        if name not in players:
            raise RazzError(f"{name!r} antes or collects, but is dealt no cards")
    if len(players) < 2:
        raise RazzError("fewer than two seated players are dealt in; are the Seat lines whole?")
    seats = _seats(stated)
    # Cards go out clockwise, so their order serves where no seat's number is given.
    return sorted(players, key=seats.__getitem__) if seats else list(players)


def _seats(stated: Statement) -> dict[str, int]:
    seats = stated.summary_seats if stated.observed else stated.seats
    return seats if seats.keys() >= stated.deals.keys() else {}


def _body(header: Header, stated: Statement, players: list[str]) -> _Body:
    stakes = hundredths(header.small_bet), hundredths(header.big_bet)
    tallies = (stated.antes, stated.put_in, stated.collected)
    amounts = chain(
        (*stakes, stated.rake),
        (move.amount or 0 for move in stated.moves),
        *(tally.values() for tally in (stated.stacks, *tallies)),
    )
    in_money = bool(stated.sign) or any(amount % 100 for amount in amounts)
    chip = 1 if in_money else 100
    # As in PHH, a stack that is not known is as large as any.
    stacks_by_name = dict.fromkeys(players, MAX_STACK * chip) | stated.stacks

    def by_seat(tally: dict[str, int]) -> tuple[int, ...]:
        return tuple([tally.get(name, 0) // chip for name in players])

    stacks, antes, put_in, collected = map(by_seat, (stacks_by_name, *tallies))
    rake = stated.rake // chip
    places: dict[str | None, int] = {name: place for place, name in enumerate(players)}
    # Winamax counts an uncalled bet as collected, and most rooms print its return. One that does
    # neither has only said what came from the pots.
    balances = sum(put_in) == sum(collected) + rake
    transcript = Transcript(
        small_bet=stakes[0] // chip,
        big_bet=stakes[1] // chip,
        bring_in=_bring_in(stated, stacks_by_name, stakes[0], chip) // chip,
        antes=tuple(
            max(antes) if a == stack else a for a, stack in zip(antes, stacks, strict=True)
        ),
        ante_kind="trimmed",
        stacks=stacks,
        steps=tuple(
            [
                (
                    move.kind,
                    places.get(move.name),
                    None if move.amount is None else move.amount // chip,
                    tuple(move.cards),
                )
                for move in stated.moves
            ]
        ),
        payoffs=tuple(won - paid for won, paid in zip(collected, put_in, strict=True) if balances),
        winnings=() if balances else collected,
        rake=rake,
        decimal_places=2 if in_money else 0,
    )
    seats = _seats(stated)
    numbers = tuple(seats[name] for name in players) if seats else ()
    return _Body(tuple(players), numbers, stated.sign, transcript)


def _bring_in(stated: Statement, stacks: dict[str, int], small_bet: int, chip: int) -> int:
    """No header states it. It is what was posted or, after a short all-in, what others called."""
    bets = [move for move in stated.moves if move.amount is not None]
    back = stated.antes_back if bets else Counter()  # with no betting, nothing depends on it
    behind = {name: stacks[name] - stated.antes[name] + back[name] for name in stacks}
    opening = list(takewhile(lambda move: move.kind != "raise" and move.amount, bets))
    if opening and opening[0].kind == "bring-in":
        poster = opening[0].name or ""
        posted = opening[0].amount or 0
        short = posted == behind[poster]
        return max(move.amount or 0 for move in opening) if short else posted
    # Nobody posted it, so any amount will do that lets the opener bet.
    chips = [behind[name] for name in stated.deals]
    return max(chip, min([small_bet // 2, *(stack - chip for stack in chips if stack)]))


def _record(hand: RoomHand, header: Header, body: _Body) -> Record:
    details: dict[str, Any] = {"venue": header.room.venue}  # as PHH's fields
    if body.seats:
        details["seats"] = list(body.seats)
    table = next(filter(None, hand.lines[1:]))
    if header.is_tournament and (number := _TOURNAMENTS_TABLE.match(table)):
        details["_tournament"] = int(number[1])
    if chips := _kind_of_chips(header, table, body):
        details["_chips"] = chips
    elif body.sign and (currency := header.currency or currency_of(body.sign)):
        details["currency"] = currency
    if _is_sorted(hand, header):
        details[SORTED_DOWN_CARDS] = True
    if not any(step[0] == "bring-in" for step in body.transcript.steps):
        details[UNSTATED_BRING_IN] = True
    return Record(
        id=header.id,
        players=body.players,
        unit=_UNITS[body.transcript.decimal_places],
        _transcript=tuple(body.transcript),
        _details=tuple((details | header.details).items()),
    )


def _kind_of_chips(header: Header, table: str, body: _Body) -> str | None:
    """A room gives real money a sign, and Winamax gives play money one too."""
    if _PLAY_MONEY.match(table) and not header.is_tournament:
        return PLAY_MONEY
    if body.transcript.decimal_places:
        return None
    if header.is_tournament:
        return TOURNAMENT_CHIPS
    return None if header.currency or table.startswith(OUR_TABLE) else PLAY_MONEY
