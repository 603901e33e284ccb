"""Finds one decision in a history, and writes the command that does."""

import shlex
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from razz import Action, EventKind, GradedDecision, RazzError, Record, View, _core
from razz._review.games import Games
from razz.cli._output import printable
from razz.cli._reading import Reading
from razz.cli._stakes import Money
from razz.history._record import has_sorted_down_cards, restated, transcript_of
from razz.history._repeats import Repeats, marks_of
from razz.history._zones import timestamp_of

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
_IDS_NAMED = 3
_LEAST_EFFORT = ("sample", 2, 0, 1)  # for equities that are not used


class RecordedSpot(NamedTuple):
    record: Record
    view: View
    turn: int
    turns: int  # that the player has in the hand
    taken: Action | None  # None if the history stops here

    @property
    def money(self) -> Money:
        in_cents = transcript_of(self.record).decimal_places == 2
        return Money(in_cents, _SIGNS.get(self.record.currency or "", "") * in_cents)


def plain_id(text: str) -> str:
    """Rooms write a hand's number after a hash sign, which is no part of it."""
    return text.strip().removeprefix("#")


def command_for(
    decision: GradedDecision, player: str, path: str, encoding: str | None, opponents: str
) -> str:
    options = {
        "from": path,
        "encoding": encoding,
        "hand": decision.hand,
        "player": player,
        "turn": str(decision.turn),
        "opponents": None if opponents == "expert" else opponents,
    }
    words = [
        f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
        for name, value in options.items()
        if value is not None
    ]
    return printable(" ".join(("razz advise", *words)))


def find(reading: Reading, hand: str | None, player: str | None, turn: int | None) -> RecordedSpot:
    copies: list[Record] = []
    some_ids: dict[str, None] = {}

    def noting() -> Iterator[Record]:
        for record in reading.records():
            if len(some_ids) < _IDS_NAMED:
                some_ids[record.id] = None
            if plain_id(record.id) == plain_id(next(iter(some_ids)) if hand is None else hand):
                copies.append(record)
            yield record

    # As for a grade, the other hands give the rake and the bring-in that this one does not state.
    games = Games(noting())
    such_as = f": it has {', '.join(map(repr, some_ids))}" * bool(some_ids)
    such_as += ", and perhaps more" * (len(some_ids) == _IDS_NAMED)
    if hand is None and len(some_ids) > 1:
        raise RazzError(f"--from needs --hand, with the hand's number{such_as}")
    if not copies:
        wanted = "" if hand is None else f" {hand!r}"
        raise RazzError(f"there is no hand{wanted} in {reading.paths[0]}{such_as}")
    player = _hero_of(copies) if player is None else player
    record = games.completed(_best_copy(copies, player))
    seat = record.players.index(player)
    record = _with_shown_cards(record, seat)
    turns: list[tuple[View, Action | None]] = list(record.views(seat))
    if (so_far := record.replay()).actor == seat:
        turns.append((so_far.view(seat), None))
    if not turns:
        raise RazzError(f"{player} has no decision in hand {record.id}")
    turn = len(turns) - 1 if turn is None else turn
    if turn >= len(turns):
        raise RazzError(
            f"--turn must be 0 to {len(turns) - 1} for {player} in hand {record.id}, not {turn}"
        )
    view, taken = turns[turn]
    if view.street == 7 and None in view.hole:
        earlier = [number for number, (then, _) in enumerate(turns) if then.street < 7]
        raise RazzError(
            f"hand {record.id} does not give {player}'s down cards, and a chart of all holdings "
            "stops at sixth street" + "".join(f": try --turn {last}" for last in earlier[-1:])
        )
    return RecordedSpot(record, view, turn, len(turns), taken)


def _dealt_cards(record: Record, seat: int) -> list[int | None]:
    steps = transcript_of(record).steps
    return [card for step in steps if step[:2] == ("deal", seat) for card in step[3]]


def _with_shown_cards(record: Record, seat: int) -> Record:
    """As if the cards that the seat showed at the end had been given as they were dealt."""
    if None not in _dealt_cards(record, seat) or has_sorted_down_cards(record):
        return record
    events = _core.hindsight(record.replay(), False, _LEAST_EFFORT)[0]
    deals = (event for event in events if (event.kind, event.seat) == (EventKind.DEAL, seat))
    known = (card for event in deals for card in event.cards)
    steps = [
        (*step[:3], tuple(islice(known, len(step[3])))) if step[:2] == ("deal", seat) else step
        for step in transcript_of(record).steps
    ]
    return restated(record, steps=tuple(steps))


def _hero_of(copies: list[Record]) -> str:
    """The one player whose hole cards are given as they are dealt."""
    seats = [(record, *seat) for record in copies for seat in enumerate(record.players)]
    heroes = [name for record, seat, name in seats if None not in _dealt_cards(record, seat)[:2]]
    if len(set(heroes)) != 1:
        names = ", ".join(dict.fromkeys(name for *_, name in seats))
        raise RazzError(f"say whose decision it is with --player: {names}")
    return heroes[0]


def _best_copy(copies: list[Record], player: str) -> Record:
    own = [record for record in copies if player in record.players]
    if not own:
        names = ", ".join(copies[0].players)
        raise RazzError(f"nobody in hand {copies[0].id} is called {player!r}: it has {names}")
    repeats = Repeats()
    for record in own:
        repeats.place_of(marks_of(record, record.replay(), timestamp_of(record)))
    if repeats.distinct > 1:
        raise RazzError(
            f"{repeats.distinct} different hands are called {own[0].id}: name the one file that "
            "has the hand that you mean"
        )
    return min(own, key=lambda one: _dealt_cards(one, one.players.index(player)).count(None))
