"""Full Tilt Poker Game #12: Table Pine - $1/$2 Ante $0.20 - Limit Razz - 12:00:00 ET - ..."""

import re

from razz.history.rooms._amounts import AMOUNT
from razz.history.rooms._room import STAKES, Game, Room, id_in, with_bracketed_stakes

# A table's or tournament's name may say Razz whatever the game, so whole parts are matched.
_GAME = re.compile(r"(?:.* Cap )?(?:(?:Fixed )?(?:Limit|FL) Razz|Razz (?:Fixed )?Limit)", re.I)
_STAKES = re.compile(rf"{STAKES}(?: Ante {AMOUNT})?")


def _read_header(line: str) -> Game:
    parts = line.split(" - ")[1:]
    stakes = next(filter(None, map(_STAKES.fullmatch, reversed(parts))), None)
    # From 2016 the room ran on PokerStars' software, and wrote its hands in that form.
    if stakes is None and (later := with_bracketed_stakes(line, colons=True)).stakes:
        return later
    return Game(id_in(line), any(map(_GAME.fullmatch, parts)), stakes, colons=False)


ROOM = Room(
    venue="Full Tilt Poker",
    name="Full ?Tilt",
    opening=(
        r"Full ?Tilt ?(?:Poker (?:Game|Hand) #"
        r"|(?:\w{1,9} )?(?:Game|Hand) #(?=\d+:.{1,300}\d:\d\d))"
    ),
    read_header=_read_header,
    tournament=r"\(\d+\), (?:Table|Match) |Tournament #\d",
    sorts_down_cards=True,
)
