"""PokerStars Hand #12:  HORSE (Razz Limit, $1/$2 USD) - 2024/03/09 21:05:10 ET"""

import re
from functools import partial

from razz.history.rooms._room import Room, with_bracketed_stakes

ROOM = Room(
    venue="PokerStars",
    name="PokerStars",
    opening="PokerStars [A-Za-z ]{0,20}?(?:Game|Hand) #",
    tournament=re.compile(
        r"\b(?:Tournament|Turnier|Tournoi|Torneo|Torneio) \S{1,3} ?\d|\bLevel [IVXLC]+ \("
    ),
    read_header=partial(with_bracketed_stakes, colons=True),
)
