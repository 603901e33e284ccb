"""A tournament's level, which PokerStars gives in Roman numerals."""

import re

HIGHEST_LEVEL = 399  # trackers know no numeral above C

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_LEVEL = re.compile(r"\b[Ll]evel:? (?:(\d{1,3})|([IVXLC]+))\b")


def numeral(level: int) -> str:
    return "C" * (level // 100) + _TENS[level // 10 % 10] + _UNITS[level % 10]


_BY_NUMERAL = {numeral(level): level for level in range(1, HIGHEST_LEVEL + 1)}


def level_in(header: str) -> int | None:
    found = _LEVEL.search(header)
    return found and (int(found[1]) if found[1] else _BY_NUMERAL.get(found[2]))
