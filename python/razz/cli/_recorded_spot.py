"""Finds one decision in a history, and writes the command that does."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from razz import Action, GradedDecision, RazzError, Record, View
from razz._review.games import Games
from razz.cli._output import printable
from razz.cli._reading import Reading
from razz.cli._stakes import Money
from razz.history._record import transcript_of
from razz.history._repeats import Repeats, marks_of
from razz.history._zones import timestamp_of

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}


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


def command_for(decision: GradedDecision, player: str, path: str, encoding: str | None) -> str:
    options = {
        "from": path,
        "encoding": encoding,
        "hand": decision.hand,
        "player": player,
        "turn": str(decision.turn),
    }
    words = [
        f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
        for name, value in options.items()
        if value is not None
    ]
    return printable(" ".join(("razz advise", *words)))


def find(reading: Reading, hand: str, player: str | None, turn: int | None) -> RecordedSpot:
    copies: list[Record] = []

    def noting() -> Iterator[Record]:
        for record in reading.records():
            if plain_id(record.id) == plain_id(hand):
                copies.append(record)
            yield record

    # As for a grade, the other hands give the rake and the bring-in that this one does not state.
    games = Games(noting())
    if not copies:
        raise RazzError(f"there is no hand {hand!r} in {reading.paths[0]}")
    player = _hero_of(copies) if player is None else player
    record = games.completed(_best_copy(copies, player))
    seat = record.players.index(player)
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
    return RecordedSpot(record, view, turn, len(turns), taken)


def _dealt_cards(record: Record, seat: int) -> list[int | None]:
    steps = transcript_of(record).steps
    return [card for step in steps if step[:2] == ("deal", seat) for card in step[3]]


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
