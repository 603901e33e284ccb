"""PokerStars Hand #12:  HORSE (Razz Limit, $1/$2 USD) - 2024/03/09 21:05:10 ET"""

from functools import partial

from razz.history.rooms._room import Room, with_bracketed_stakes

ROOM = Room(
    venue="PokerStars",
    name="PokerStars",
    opening="PokerStars [A-Za-z ]{0,20}?(?:Game|Hand) #",
    read_header=partial(with_bracketed_stakes, colons=True),
)
