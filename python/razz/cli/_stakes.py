"""The rules and amounts on a command line, which are in chips or in money."""

import argparse
import math
import re
from collections.abc import Container, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from razz import RazzError, Rules
from razz._core import RULES_FIELDS
from razz.cli._options import check_no_comma, count

_SIGN = r"[$\u00a2-\u00a5\u20a0-\u20c0]"
_AMOUNT = re.compile(rf"\s*({_SIGN}?)\s*(.*?)\s*({_SIGN}?)\s*", re.DOTALL)
_DECIMAL = re.compile(r"([0-9]{0,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})\.([0-9]{1,2})")
_AMOUNTS = {name for name, kind, *_ in RULES_FIELDS if kind == "stake"} | {"rake_cap", "chip"}


class Amount(NamedTuple):
    """As it was typed. `count_amounts` makes chips of it."""

    hundredths: int
    sign: str
    is_money: bool


class Money(NamedTuple):
    """How a command counts and prints its amounts. In cents, a chip is one."""

    in_cents: bool = False
    sign: str = ""

    @property
    def unit(self) -> Decimal:
        return Decimal("0.01" if self.in_cents else 1)

    @property
    def as_json(self) -> dict[str, str]:
        return {"unit": str(self.unit)} if self.in_cents else {}

    def whole(self, chips: int) -> str:
        if not self.in_cents:
            return f"{chips:,}"
        return f"{self.sign}{chips // 100:,}" + f".{chips % 100:02}" * bool(chips % 100)

    def mean(self, chips: float, places: int, *, signed: bool = False) -> str:
        """To so many places of a chip, or to a tenth of a cent."""
        text = f"{chips / 100:+,.3f}" if self.in_cents else f"{chips:+,.{places}f}"
        return text[0] * (signed or text[0] == "-") + self.sign + text[1:]

    def bets(self, rules: Rules) -> str:
        return f"{self.whole(rules.small_bet)}/{self.whole(rules.big_bet)}"

    def stakes(self, rules: Rules) -> str:
        ante, bring_in = self.whole(rules.ante), self.whole(rules.bring_in)
        return f"{self.bets(rules)}, ante {ante}, bring-in {bring_in}"


class Units:
    """What advice's values are in: a table's chips or money, or a tournament's prizes."""

    def __init__(self, money: Money, prizes: list[float] | None) -> None:
        self.money = Money() if prizes else money
        self.what = "expected prize" if prizes else "money" if money.in_cents else "chips"
        # Four figures of the top prize.
        self.places = max(0, 3 - math.floor(math.log10(max(prizes) or 1))) if prizes else 2


def amount(text: str) -> Amount:
    """5000, 5k, 0.25 or $2."""
    parts = _AMOUNT.fullmatch(text[:100])
    assert parts is not None
    before, number, after = parts.groups()
    if decimal := _DECIMAL.fullmatch(number):
        hundredths = int(decimal[1].replace(",", "") + decimal[2].ljust(2, "0"))
        return Amount(hundredths, before or after, is_money=True)
    try:
        return Amount(100 * count(number), before or after, is_money=bool(before or after))
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a whole number such as 5000, 5k or 10M, or money such as 0.25"
        ) from None


def _bets(text: str) -> list[Amount]:
    small, _, big = text.partition("/")
    if not small or not big or "/" in big:
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not two bets such as 10/20, or '$2/$4' in single quotes"
        )
    return [amount(small), amount(big)]


def stacks(text: str) -> list[Amount]:
    check_no_comma(text, "1500 or 1.5k for one stack, and 100/200 for two")
    return [amount(stack) for stack in text.split("/")]


def add_stacks(parser: argparse.ArgumentParser, default: str) -> None:
    about = f"one for all, or one each: 100/250 (default: {default})"
    parser.add_argument("--stacks", type=stacks, metavar="N[/N...]", help=about)


def add_rules(parser: argparse.ArgumentParser, *, but: Container[str] = ()) -> None:
    group = parser.add_argument_group("rules")
    about = (
        "the two bets, such as 10/20; with a sign or a decimal, as in '$2/$4', amounts are money"
    )
    group.add_argument("--stakes", type=_bets, metavar="SMALL/BIG", help=about)
    for name, kind, about, choices, _ in RULES_FIELDS:
        if name in but:
            continue
        flag = "--" + name.replace("_", "-")
        if kind == "flag":
            group.add_argument(flag, action="store_true", help=about)
        elif kind == "choice":
            group.add_argument(flag, choices=choices, help=about)
        else:
            group.add_argument(
                flag, type=amount if name in _AMOUNTS else count, metavar="N", help=about
            )


def count_amounts(arguments: argparse.Namespace) -> None:
    """Puts chips in the place of every Amount, and adds the `money` that they are counted in."""
    given = vars(arguments)
    if given.get("stakes") and "small_bet" in given:
        if given["small_bet"] or given["big_bet"]:
            raise RazzError("give --stakes, or --small-bet and --big-bet, but not both")
        given["small_bet"], given["big_bet"] = given["stakes"]
    amounts = list(_amounts_in(list(given.values())))
    if len(signs := sorted({one.sign for one in amounts} - {""})) > 1:
        raise RazzError(f"the amounts are in two currencies, {signs[0]} and {signs[1]}")
    in_cents = any(one.is_money for one in amounts) or _would_lose_its_ante(given, in_cents=False)
    if in_cents and _would_lose_its_ante(given, in_cents=True):
        raise RazzError("the usual ante of such small stakes is under a cent: give --ante")
    money = Money(in_cents, *signs)

    def counted(value: Any) -> Any:
        if isinstance(value, Amount):
            return value.hundredths // (1 if money.in_cents else 100)
        return list(map(counted, value)) if isinstance(value, list) else value

    given.update({name: counted(value) for name, value in given.items()}, money=money)
    if money.in_cents and given.get("small_bet", ...) is None and not given.get("load"):
        given["small_bet"] = 100 * Rules().small_bet


def _amounts_in(value: object) -> Iterator[Amount]:
    if isinstance(value, Amount):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _amounts_in(item)


def _would_lose_its_ante(given: dict[str, Any], *, in_cents: bool) -> bool:
    """The usual ante of a game such as 2/4 is less than a whole chip. A solve has its pot given."""
    games = given.get("levels") or ([given["stakes"]] if given.get("stakes") else [])
    least = 1 if games else 2  # --small-bet 1 is an error of its own
    games = games or ([[given["small_bet"]]] if given.get("small_bet") else [])
    if given.get("ante") or given.get("chip") or "pot" in given:
        return False
    bets = (game[0].hundredths // (1 if in_cents else 100) for game in games if len(game) < 3)
    return any(
        least <= bet < Rules().small_bet and not Rules(small_bet=max(bet, 2)).ante for bet in bets
    )


def stacks_from(arguments: argparse.Namespace, players: int) -> list[int] | None:
    given: list[int] | None = arguments.stacks
    return given * players if given and len(given) == 1 else given


def rules_from(arguments: argparse.Namespace) -> Rules:
    return rules_with(
        arguments.money, {name: getattr(arguments, name) for name, *_ in RULES_FIELDS}
    )


def rules_with(money: Money, fields: dict[str, Any]) -> Rules:
    try:
        return Rules(**fields)
    except RazzError as error:
        raise RazzError(f"{error}{' (counting in cents)' * money.in_cents}") from None
