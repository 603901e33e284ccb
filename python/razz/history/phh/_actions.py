"""The notation of one PHH action."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from razz._base.types import RazzError
from razz._core import format_cards, parse_cards
from razz._formats.migrations import PhhExtensions
from razz.history._transcript import Step, StepKind

Amount = int | Decimal

_SEAT = re.compile(r"p([1-9][0-9]?)")
# Commas are taken only where they can be nothing but thousands separators.
_AMOUNT = re.compile(r"(?:[0-9]{1,20}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6})(\.[0-9]{1,30})?")
_VERBS: dict[str, StepKind] = {"pb": "bring-in", "cc": "call", "f": "fold", "sm": "muck"}
# PHH has no forfeit, so ours is a fold with this comment. Other programs' comments mean nothing.
_FORFEIT = "f # forfeit"
# Other programs pay only a hand that is shown, even if all the rest were mucked.
UNASKED_SHOW = "sm - # not asked to show"
_WORDS = {kind: word for word, kind in _VERBS.items()} | {"forfeit": _FORFEIT}


class Move(NamedTuple):
    kind: StepKind
    seat: int | None
    amount: Amount = 0
    cards: tuple[int | None, ...] = ()


def read_action(text: str, ours: PhhExtensions) -> Move | None:
    """None for an action that is empty, only a comment, or only for other programs."""
    if ours.unasked_shows and text.rstrip().endswith(UNASKED_SHOW):
        return None
    move = _read_usual(text) if len(text) <= 16 else _read(text)
    if ours.forfeits and move and move.kind == "fold" and text.rstrip().endswith(_FORFEIT):
        return move._replace(kind="forfeit")
    return move


def _read(text: str) -> Move | None:
    words = text.partition("#")[0].split()
    match [word.lower() for word in words]:
        case []:
            return None
        case ["d", "dh", player, _, *_]:
            return Move("deal", _seat(player), cards=_cards(words[3:]))
        case ["d", "db", _, *_]:
            return Move("community", None, cards=_cards(words[2:]))
        case [player, verb] if verb in _VERBS:
            return Move(_VERBS[verb], _seat(player))
        case [player, "cbr", total]:
            return Move("raise", _seat(player), _amount(total))
        case [player, "sm", "-"]:
            return Move("show", _seat(player))
        case [player, "sm", *_]:
            return Move("show", _seat(player), cards=_cards(words[2:]))
        case [_, "pb" | "cc" | "f" as verb, _]:
            raise RazzError(f"{verb} takes no amount")
    raise RazzError(
        "not a Razz action; those are 'd dh p1 CARDS', 'd db CARD', 'p1 pb', 'p1 cc', 'p1 f', "
        "'p1 cbr AMOUNT' and 'p1 sm CARDS'"
    )


# A file repeats its bets and single cards over and over.
_read_usual = lru_cache(maxsize=4096)(_read)


def write_action(step: Step, money: Callable[[int], Amount]) -> str:
    kind, seat, total, cards = step
    text = format_cards(cards).replace(" ", "")
    if seat is None:
        return f"d db {text}"
    player = f"p{seat + 1}"
    if kind == "deal":
        return f"d dh {player} {text}"
    if kind == "show":
        return f"{player} sm {text or '-'}"
    if kind == "raise":
        return f"{player} cbr {Decimal(money(total or 0)):f}"
    return f"{player} {_WORDS[kind]}"


def _seat(word: str) -> int:
    if seat := _SEAT.fullmatch(word):
        return int(seat[1]) - 1
    raise RazzError("players are written p1, p2 and so on")


def _amount(word: str) -> Amount:
    if amount := _AMOUNT.fullmatch(word):
        digits = word.replace(",", "")
        return Decimal(digits) if amount[1] else int(digits)
    raise RazzError("write the amount as a plain number, such as 200 or 0.25")


def _cards(words: list[str]) -> tuple[int | None, ...]:
    cards: list[int | None] = []
    for known in " ".join(words).split("??", 8):
        if re.search("[xX*?]", known):
            raise RazzError("write ?? for each unseen card, as in ????Ks")
        cards += parse_cards(known)
        cards.append(None)
    cards.pop()
    if not 1 <= len(cards) <= 7:
        raise RazzError("an action holds one to seven cards")
    return tuple(cards)
