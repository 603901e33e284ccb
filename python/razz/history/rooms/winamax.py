"""Winamax Poker - CashGame - HandId: #1-2-3 - Razz fixed limit (1/5/10) - 2016/11/13 ..."""

import re

from razz.history.rooms._room import Game, Room, with_bracketed_stakes


def _read_header(line: str) -> Game:
    # A tournament's name comes before the id, and may say Razz whatever the game.
    return with_bracketed_stakes(re.split("HandId ?: ", line)[-1], colons=False)


ROOM = Room(
    venue="Winamax",
    name="Winamax",
    opening="Winamax Poker - (?!Tournament summary)",
    read_header=_read_header,
    tournament="Poker - Tournament",
    short_raise_totals=True,
)
