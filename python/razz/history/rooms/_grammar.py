"""The forms of a room's lines, each taken alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from razz._core import format_cards, parse_cards
from razz._types import RazzError
from razz.history.rooms._amounts import AMOUNT, hundredths

Cards = list[int | None]

_CARDS = r"\[[^][]{1,40}\]"
_ANY_AMOUNT = rf"(?:\S{{0,4}}-)?{AMOUNT}"  # even a negative one
SEAT = re.compile(
    rf"Seat (?P<seat>[0-9]{{1,2}}): (?P<name>.{{1,100}}) \((?P<stack>{AMOUNT})(?: in chips)?"
    r"(?:, [^()]{0,40} bounty)?\)(?:,? [a-z].{0,100})?"
)
MARKER = re.compile(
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
DEAL = re.compile(rf"\s*(?:(?P<old>{_CARDS}) ?)?(?P<new>{_CARDS})")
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
LIKE_AN_ACTION = re.compile(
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
_KINDS = ("ante", "bring_in", "call", "bet", "raise", "check", "fold", "muck", "shown")
_CARD_NAMED = {format_cards([card]): card for card in range(52)}
_LONGEST_KEPT = 100  # characters


class Deed(NamedTuple):
    """What a player does, in the words after their name."""

    kind: str  # one of _KINDS, or "collect"
    amount: int  # in hundredths
    as_printed: str
    is_all_in: bool
    cards: str | None


def deed_in(words: str, colons: bool) -> Deed | None:
    """The same few words make up most of a file, so they are read once."""
    return (_kept_deed if len(words) <= _LONGEST_KEPT else _deed)(words, colons)


def _deed(words: str, colons: bool) -> Deed | None:
    if not (found := (_AFTER_COLON if colons else _AFTER_SPACE).fullmatch(words)):
        return None
    kind = next(filter(found.group, _KINDS), "collect")
    printed = found["amount"] or found["collected"] or found["won"] or ""
    amount = hundredths(printed) if printed else 0
    return Deed(kind, amount, printed, bool(found["all_in"]), found["shown"] or found["with"])


_kept_deed = lru_cache(maxsize=4096)(_deed)


def cards_in(text: str, *, may_be_garbled: bool = False) -> Cards:
    """Of text in brackets. Rooms do garble a down card now and then, which leaves it unseen."""
    cards: Cards = []
    for word in text[1:-1].replace(",", " ").split():
        if word in _CARD_NAMED:
            cards.append(_CARD_NAMED[word])
            continue
        try:
            cards += (None,) if word.upper() in ("X", "XX", "??") else parse_cards(word)
        except RazzError:
            if not may_be_garbled:
                raise
            cards.append(None)
    if len(cards) > 7:
        raise RazzError("a player has at most seven cards")
    return cards
