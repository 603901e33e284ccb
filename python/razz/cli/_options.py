"""Options as people type them."""

import argparse
import errno
import os
import re
from collections.abc import Container
from fractions import Fraction
from pathlib import Path

import razz
from razz._core import RULES_FIELDS
from razz._files import check_not_read_only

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


def add_stacks(parser: argparse.ArgumentParser, default: str) -> None:
    about = f"one for all, or one each: 100/250 (default: {default})"
    parser.add_argument("--stacks", type=_stacks, metavar="N[/N...]", help=about)


def _stacks(text: str) -> list[int]:
    if "," in text:  # 100,200 could be one stack or two
        raise argparse.ArgumentTypeError("write 1500 or 1.5k for one stack, and 100/200 for two")
    return [count(stack) for stack in text.split("/")]


def stacks_from(arguments: argparse.Namespace, players: int) -> list[int] | None:
    stacks: list[int] | None = arguments.stacks
    return stacks * players if stacks and len(stacks) == 1 else stacks


def check_plot(path: str) -> None:
    """Before the work is done, not after."""
    from razz._plots import format_of

    format_of(path)
    check_place(path)


def check_phh_name(path: str) -> None:
    if not path.lower().endswith((".phh", ".phhs")):
        raise razz.RazzError(
            f"cannot write to {path!r}: end the name with .phhs, or .phh for one hand"
        )
    check_place(path)


def check_place(path: str) -> None:
    if not Path(path).parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    if Path(path).is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    check_not_read_only(path)


def add_rules(parser: argparse.ArgumentParser, *, but: Container[str] = ()) -> None:
    group = parser.add_argument_group("rules")
    for name, kind, about, choices, _ in RULES_FIELDS:
        if name in but:
            continue
        flag = "--" + name.replace("_", "-")
        if kind == "flag":
            group.add_argument(flag, action="store_true", help=about)
        elif kind == "choice":
            group.add_argument(flag, choices=choices, help=about)
        else:
            group.add_argument(flag, type=count, metavar="N", help=about)


def rules_from(arguments: argparse.Namespace) -> razz.Rules:
    return razz.Rules(**{name: getattr(arguments, name) for name, *_ in RULES_FIELDS})
