"""Knows a file that holds Razz, although its room or its language is not read."""

import re
from itertools import islice

from razz.history.rooms._header import foreign_razz_in
from razz.history.rooms._room import RAZZ

# Some rooms put the suit first.
_CARD = re.compile(
    r"(?<![\w'])(?:(?:10|[2-9TJQKA])[cdhs\u2660-\u2667]|[CDHS](?:10|[2-9TJQKA]))(?!\w)"
)
_FEWEST_CARDS = 2  # the door cards of a hand that is watched


def why_not_read(start: bytes) -> str | None:
    """From the start of a file that gave no hand. A tournament's summary or a player's notes may
    say Razz too, but they deal no cards."""
    # Whatever its encodings, the letters that matter are among these bytes.
    text = start.replace(b"\0", b"").decode(errors="replace")
    if (razz := RAZZ.search(text)) is None:
        return None
    line = text[text.rfind("\n", 0, razz.start()) + 1 :].partition("\n")[0]
    if language := foreign_razz_in(line.strip()):
        return language
    if len(list(islice(_CARD.finditer(text), _FEWEST_CARDS))) < _FEWEST_CARDS:
        return None
    return (
        "it holds Razz in a format that is not read: only PHH, and the English text of PokerStars, "
        "Full Tilt and Winamax, in one encoding"
    )
