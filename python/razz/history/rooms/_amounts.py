"""Amounts as rooms print them, read exactly, in hundredths."""

import re
from functools import lru_cache

from razz._base.types import RazzError

# A sign that several currencies share has no code of its own; the header may give one.
_CURRENCIES = {
    "R$": "BRL",
    "C$": "CAD",
    "A$": "AUD",
    "$": "USD",
    "\u20ac": "EUR",
    "\u00a3": "GBP",
    "\u20b9": "INR",
    "Rs": "INR",
    "\u20bd": "RUB",
    "\u0440\u0443\u0431": "RUB",
    "z\u0142": "PLN",
    "K\u010d": "CZK",
    "Ft": "HUF",
    "lei": "RON",
}
_SYMBOL = "[$\u00a2-\u00a5\u0e3f\u20a0-\u20c0\uffe5]"
_WORD = "|".join([*(sign for sign in _CURRENCIES if sign.isalpha()), "[Kk]r", "Fr", "[A-Z]{3}"])
_SIGN = rf"(?:[A-Z]{{0,3}}{_SYMBOL}|(?:{_WORD})\.?)"
_SPACES = " \u00a0\u202f'"
AMOUNT = (
    rf"(?:{_SIGN} ?)?\d++(?:[.,]\d++|[{_SPACES}]\d{{3}}(?!\d))*+"
    rf"(?:[KMkm](?![^\W\d]))?(?:\s?{_SIGN}(?![^\W\d]))?"
)

_DIGITS = re.compile(rf"(\d(?:[\d.,{_SPACES}]*\d)?)([KMkm](?![^\W\d]))?")
# No room deals in thousandths, so a mark before three digits separates thousands. India's groups
# before those are of two.
_NUMBER = re.compile(
    rf"(?P<whole>[0-9]{{1,15}}|[1-9][0-9]{{0,2}}(?P<mark>[.,{_SPACES}])(?:[0-9]{{2}},){{0,4}}"
    r"[0-9]{3}(?:(?P=mark)[0-9]{3}){0,3})(?:(?!(?P=mark))[.,](?P<part>[0-9]{1,2}))?"
)
_SHORTENED = re.compile(r"(?P<whole>[0-9]{1,9})\.(?P<part>[0-9]{3})(?P<mark>)")
_SCALES = {None: 1, "K": 10**3, "k": 10**3, "M": 10**6, "m": 10**6}


def _read(text: str) -> tuple[int, int] | None:
    """The amount, and the value of its last digit if it may be rounded."""
    if not (found := _DIGITS.search(text)):
        return None
    digits, scale = found[1], _SCALES[found[2]]
    number = (scale > 1 and _SHORTENED.fullmatch(digits)) or _NUMBER.fullmatch(digits)
    if not number:
        return None
    whole, part = re.sub(r"\D", "", number["whole"]), number["part"] or "0"
    amount = int(whole + part) * 100 * scale // 10 ** len(part)
    return amount, 100 * scale // 10 ** len(part) if scale > 1 else 1


@lru_cache(maxsize=4096)
def hundredths(text: str) -> int:
    return _checked(text)[0]


def may_stand_for(text: str, amount: int) -> bool:
    """A shortened amount, such as 1.65k, may have been rounded either way."""
    stated, step = _checked(text)
    return stated == amount or abs(stated - amount) < min(step, stated // 10)


@lru_cache(maxsize=256)
def _checked(text: str) -> tuple[int, int]:
    if len(text) > 40 or (found := _read(text)) is None:
        raise RazzError(f"cannot read the amount {text[:40]!r}")
    return found


def sign_of(text: str) -> str:
    """Empty for an amount of chips."""
    return _DIGITS.sub("", text).strip(" .\u00a0\u202f")


def currency_of(sign: str) -> str | None:
    if sign.isalpha() and sign.isupper() and len(sign) == 3:
        return sign
    return _CURRENCIES.get(sign) or _CURRENCIES.get(sign[-1:])
