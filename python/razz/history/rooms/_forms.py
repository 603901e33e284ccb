"""The forms that a room's lines take. A file repeats most of them, so their readings are kept."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from razz._base.types import RazzError
from razz._core import format_cards, parse_cards
from razz.history.rooms._amounts import AMOUNT

Cards = list[int | None]

_CARDS = r"\[[^][]{1,40}\]"
_ANY_AMOUNT = rf"(?:\S{{0,4}}-)?{AMOUNT}"  # even a negative one
SEAT = re.compile(
    rf"Seat (?P<seat>[0-9]{{1,2}}): (?P<name>.{{1,100}}) \((?P<stack>{AMOUNT})(?: in chips)?"
    r"(?:, [^()]{0,40} bounty)?\)(?:,? [a-z].{0,100})?"
)
_MARKER = re.compile(
    rf"\*\*\* ?(?P<name>[\w /-]{{1,20}}?) ?\*\*\*(?: (?P<cards>{_CARDS}))?(?: \(.*\))?"
)
STREETS = {
    **{f"{nth} street": int(nth[0]) for nth in ("3rd", "4th", "5th", "6th", "7th")},
    **{
        word + tail: street
        for street, word in enumerate(("third", "fourth", "fifth", "sixth", "seventh"), 3)
        for tail in ("", " street")
    },
    "river": 7,
}
_DEAL = re.compile(rf"\s*(?:(?P<old>{_CARDS}) ?)?(?P<new>{_CARDS})")
_VERBS = (
    rf"(?:(?P<ante>posts (?:the )?ante|antes)|(?P<bring_in>brings?[ -]in(?: for| low)?)"
    rf"|(?P<call>calls)|(?P<bet>bets)"
    rf"|(?P<raise>(?:raises(?: {_ANY_AMOUNT})?|completes(?: it)?) to))"
    rf" (?P<amount>{AMOUNT})(?P<all_in>,? and is all[ -]in)?"
    r"|(?:(?P<check>checks)|(?P<fold>folds)|(?P<muck>mucks(?: hand)?))"
    rf"(?: (?P<with>{_CARDS})| \((?:disconnect|timed? ?out)\w*\))?"
    rf"|shows (?P<shown>{_CARDS})(?: .*)?"
)
_COLLECTS = (
    rf"collected (?P<collected>{AMOUNT}) from (?:the )?(?:main |side )?pot(?:[ -]#?\d+)?"
    rf"|(?:wins|ties for) (?:the )?(?:main |side |low )?pot(?: #?\d+)? \((?P<won>{AMOUNT})\)"
    r"(?: with .*)?"
)
_AFTER_COLON = re.compile(rf" *: (?:{_VERBS})| +(?:{_COLLECTS})")
_AFTER_SPACE = re.compile(rf" +(?:{_VERBS}|{_COLLECTS})")
_LIKE_AN_ACTION = re.compile(
    r"(?: *+(:))? ++(?:antes|posts the ante|posts ante|brings?[ -]in"
    r"|calls|bets|raises|completes)\b[^:]*"
)
UNCALLED = re.compile(rf"Uncalled bet (?:of )?\(?(?P<amount>{AMOUNT})\)? returned to (?P<name>.+)")
ANTE_BACK = re.compile(rf"Ante of (?P<amount>{AMOUNT}) returned to (?P<name>.+)")
NEWCOMER = re.compile(
    rf"(?P<antes>.{{1,100}}?):? (?:posts (?:the )?ante|antes) {AMOUNT}(?:,? and is all[ -]in)?"
    rf"|Dealt to (?P<dealt>.{{1,100}}?)(?: {_CARDS}){{1,2}}"
)
TOTAL = re.compile(rf"Total pot (?P<pot>{AMOUNT})[^|]*(?P<fees>\|.*(?:[Rr]ake).*)")
RESULT = re.compile(r"Seat (?P<seat>[0-9]{1,2}): ")
TURNED_OVER = re.compile(rf" (?P<verb>showed|mucked) (?P<cards>{_CARDS})")
WON = re.compile(
    rf"(?: \([a-z ]+\))? (?:showed {_CARDS} and )?(?:collected|won) \(?(?P<amount>{AMOUNT})"
)
CANCELLED = re.compile(r"Hand (?:#\d+ has been )?cancell?ed")
_CARD_NAMED = {format_cards([card]): card for card in range(52)}
_VERB_GROUPS = ("ante", "bring_in", "call", "bet", "raise", "check", "fold", "muck")
_LONGEST_KEPT = 60


class Action(NamedTuple):
    verb: str  # one of _VERB_GROUPS, or "show" or "collect"
    amount: str  # as printed, if it has one
    is_all_in: bool
    cards: str  # likewise


def _action_in(words: str, colons: bool) -> Action | Literal["broken"] | None:
    if not (found := (_AFTER_COLON if colons else _AFTER_SPACE).fullmatch(words)):
        broken = _LIKE_AN_ACTION.fullmatch(words)
        return "broken" if broken and bool(broken[1]) == colons else None
    won = found["collected"] or found["won"]
    verb = next((verb for verb in _VERB_GROUPS if found[verb]), "collect" if won else "show")
    cards = found["shown"] or found["with"]
    return Action(verb, won or found["amount"] or "", bool(found["all_in"]), cards or "")


_kept_action_in = lru_cache(maxsize=4096)(_action_in)


def action_in(words: str, colons: bool) -> Action | Literal["broken"] | None:
    """From what follows a player's name. None for chat or a notice."""
    return (_kept_action_in if len(words) <= _LONGEST_KEPT else _action_in)(words, colons)


@lru_cache(maxsize=64)
def marker_in(line: str) -> tuple[str, str | None] | None:
    """The name of a part of the hand, and any community card."""
    found = _MARKER.fullmatch(line)
    return (found["name"].lower(), found["cards"]) if found else None


def deal_in(words: str, *, may_be_garbled: bool) -> Cards | None:
    """From what follows the name of whoever is dealt to. Only a new card may be garbled."""
    if not (deal := _DEAL.fullmatch(words)):
        return None
    old, new = deal.groups()
    new_cards = cards_in(new, may_be_garbled=may_be_garbled)
    return cards_in(old) + new_cards if old else new_cards


def cards_in(text: str, *, may_be_garbled: bool = False) -> Cards:
    """Rooms do garble a down card now and then, which leaves it unseen."""
    cards: Cards = list(map(_CARD_NAMED.get, text[1:-1].split(" ")))
    if None not in cards and len(cards) <= 7:
        return cards
    cards = []
    for word in text[1:-1].replace(",", " ").split():
        try:
            cards += [None] if word.upper() in ("X", "XX", "??") else parse_cards(word)
        except RazzError:
            if not may_be_garbled:
                raise
            cards.append(None)
    if len(cards) > 7:
        raise RazzError("a player has at most seven cards")
    return cards
