"""Numbers as people type them."""

import argparse
import re
from fractions import Fraction

_COUNT = re.compile(
    r"(?P<number>[0-9]{1,30}(?:_[0-9]{3}){0,9}|[0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{0,9}\.[0-9]{1,9})"
    r"\s*(?:(?P<suffix>[kmbg])|e\+?(?P<exponent>[0-9]{1,2}))?"
)
_SUFFIXES = {"k": 3, "m": 6, "b": 9, "g": 9}


def count(text: str) -> int:
    """A whole number: 5000, 5,000, 5k, 1.5M, 2B or 1e6."""
    if match := _COUNT.fullmatch(text.strip().lower()):
        power = _SUFFIXES.get(match["suffix"], int(match["exponent"] or 0))
        # A bare 1.000 is one in some countries and a thousand in others.
        if power or "." not in text:
            value = Fraction(re.sub("[,_]", "", match["number"])) * 10**power
            if value.denominator == 1:
                return int(value)
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number such as 5000, 5k or 10M")


def prize(text: str) -> float:
    check_no_comma(text, "1500 or 12.5 for one prize, and 70 30 for two")
    try:
        return float(text) if re.fullmatch(r"[0-9]{0,18}\.[0-9]{1,2}", text) else count(text)
    except argparse.ArgumentTypeError:
        message = f"{text[:40]!r} is not a prize such as 50, 12.5 or 5k, with at most two decimals"
        raise argparse.ArgumentTypeError(message) from None


def check_no_comma(text: str, remedy: str) -> None:
    if "," in text:  # 100,200 could be one number or two
        raise argparse.ArgumentTypeError(f"write {remedy}")


def player_name(text: str) -> str:
    """In an ASCII locale, Python leaves the bytes of other letters undecoded."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
