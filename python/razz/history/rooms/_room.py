"""What a room's module gives the shared grammar: its header, and its quirks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from razz.history import rooms
from razz.history.rooms._amounts import AMOUNT

OUR_TABLE = "Table 'Razz'"  # in the hands that we write
SORTED_NOTICE = "Down cards are shown by rank, and not as they were dealt"
STAKES = rf"(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})"
NUMBER_SIGN = r"(?:#|\u2116 ?|\b[Nn](?:\.?[\u00ba\u00b0]|[or]?\.) ?)"
RAZZ = re.compile(
    r"(?=[R\u0420])(?<!2-7 )(?<![\w-])(?:Razz|\u0420[\u0430\u044d]\u0437\u0437)\b", re.IGNORECASE
)

_ID = re.compile(rf"{NUMBER_SIGN}([0-9]+(?:-[0-9]+)*)")
_BRACKETED_STAKES = re.compile(rf"(?:\( ?|, )(?:{AMOUNT} ?/ ?)?{STAKES}(?: [A-Z]{{2,3}})? ?\)")


class Game(NamedTuple):
    """What a header says. A part that it lacks is None."""

    id: str | None
    is_razz: bool
    stakes: re.Match[str] | None  # with the groups of STAKES
    colons: bool  # before each action. Where there are none, a colon marks chat


@dataclass(frozen=True, kw_only=True)
class Room:
    venue: str
    name: str  # a pattern for the room's name, as a header in any language has it
    opening: str  # a pattern for how its header begins in English
    read_header: Callable[[str], Game]
    # A pattern for what only a tournament's header has: its number, or a level such as "IV (".
    tournament: str = r"Tournament #\d| [IVXLC]+ \(\d"
    # Whether "raises A to B" may leave out of B what the player had put in on that street.
    short_raise_totals: bool = False
    # Whether its own form, which has no colons, shows three down cards from high to low.
    sorts_down_cards: bool = False


@cache
def every_room() -> tuple[Room, ...]:
    names = (module.name for module in iter_modules(rooms.__path__) if module.name[0] != "_")
    return tuple(import_module(f"{rooms.__name__}.{name}").ROOM for name in names)


def id_in(text: str) -> str | None:
    return found[1] if (found := _ID.search(text)) else None


def with_bracketed_stakes(text: str, *, colons: bool) -> Game:
    """The usual form: "#12: Razz Limit ($1/$2)". A club's name in braces may say anything."""
    game = re.sub(r"\{.*\}", "", text) if "{" in text else text
    return Game(id_in(text), bool(RAZZ.search(game)), _BRACKETED_STAKES.search(game), colons)
