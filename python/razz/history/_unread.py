"""Knows a file that holds Razz, although its room or its language is not read."""

import re
from itertools import islice

from razz.history.rooms._header import foreign_razz_in

_RAZZ = re.compile(r"(?<!2-7 )(?<![^\W_])(?:Razz|\u0420[\u0430\u044d]\u0437\u0437)(?![^\W_])", re.I)
_RANK, _SUIT = "(?:10|[2-9TJQKA])", r"[cdhs\u2660-\u2667]"
# Some rooms put the suit first, and some run the cards together.
_CARDS = re.compile(
    rf"(?<![\w'])(?:(?:{_RANK}{_SUIT}|[2-9TJQK][CDHS])+|(?i:[cdhs][2-9])|[CDHS]{_RANK})(?!\w)"
)
_FEWEST_CARDS = 3
_BRINGS_IN = re.compile(r"\bbrings[ -]in\b", re.I)
_SUMMARY = re.compile(
    r"\W{0,9}(?:PokerStars Tournament #\d|Winamax Poker - Tournament summary"
    r"|Full Tilt Poker Tournament Summary)",
    re.I,
)


def is_a_tournaments_summary(start: bytes, encoding: str) -> bool:
    return _SUMMARY.match(start[:400].decode(encoding, "replace")) is not None


def why_not_read(start: bytes, encoding: str) -> str | None:
    """From the start of a file that gave no hand. A player's notes may say Razz too, but they deal
    no cards."""
    # If it joins two encodings, the letters that matter are still among the bytes that are not 0.
    texts = start.decode(encoding, "replace"), start.replace(b"\0", b"").decode("cp1251", "replace")
    return next(filter(None, map(_why_not_read, texts)), None)


def _why_not_read(text: str) -> str | None:
    if (razz := _RAZZ.search(text)) is None:
        return None
    line = text[text.rfind("\n", 0, razz.start()) + 1 :].partition("\n")[0]
    if language := foreign_razz_in(line.strip()):
        return language
    cards = sum(len(run[0]) // 2 for run in islice(_CARDS.finditer(text), _FEWEST_CARDS))
    if cards < _FEWEST_CARDS and not _BRINGS_IN.search(text):
        return None
    return (
        "it holds Razz in a format that is not read: only PHH, and the English text of PokerStars, "
        "Full Tilt and Winamax, in one encoding"
    )
