"""The options that fix a player's cards and sort the hands into groups."""

import argparse
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from razz import Columns, Group, RazzError, SimulationResult, _core
from razz._sim.groups import By, KeyFunction
from razz._sim.players import name_of
from razz.cli._output import print_table
from razz.cli._players import imported
from razz.cli._running import for_json


def add_cards(parser: argparse.ArgumentParser, who: str) -> None:
    about = f"first cards in every hand, such as '0=(A2)3', {who}; repeat it for more"
    parser.add_argument("--cards", type=_named, action="append", metavar="N=HAND", help=about)


def add_by(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(_core.GROUP_BY)
    about = f"show player 0's results by up to three of {names}; or by file.py:function"
    parser.add_argument("--by", action="append", metavar="NAME[,NAME...]", help=about)


def _named(text: str) -> tuple[int, str]:
    player, equals, hand = text.partition("=")
    if not equals or player.strip() not in tuple("0123456789"):
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a player's number and cards, such as '0=(A2)3'"
        )
    return int(player), hand.strip()


def cards_from(arguments: argparse.Namespace) -> dict[int, str]:
    cards: dict[int, str] = {}
    for player, hand in arguments.cards or ():
        if player in cards:
            raise RazzError(f"--cards names player {player} twice")
        cards[player] = hand
    return cards


def by_from(texts: list[str] | None) -> By | None:
    if texts is None:
        return None
    text = ",".join(texts)
    if ":" not in text:
        names = text.lower().replace("-", "_").replace(",", " ").split()
        return names[0] if len(names) == 1 else names
    if len(texts) > 1:
        raise RazzError("a function must be the only --by: have it combine the keys")
    if not callable(function := imported(text, "the function")) or isinstance(function, type):
        raise RazzError(f"--by {text} is not a function of columns")
    return Blamed(function)


class Blamed:
    """A function of --by, with any failure as a message."""

    def __init__(self, function: KeyFunction) -> None:
        self._function = function
        self.__module__, _, self.__qualname__ = name_of(function).partition(":")

    def __call__(self, columns: Columns) -> Any:
        try:
            return columns._one_each(self._function(columns), "what it returns", "iub", "integers")
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise RazzError(f"the function of --by failed: {cause}") from None


def cards_in_words(cards: tuple[str | None, ...] | None, who: str = "Player") -> list[str]:
    return [
        f"{who} {player} has {_core.hand_in_words(hand)}."
        for player, hand in enumerate(cards or ())
        if hand is not None
    ]


def key_names(result: SimulationResult) -> tuple[str, ...]:
    if isinstance(result.by, tuple):
        return result.by
    return (result.by,) if result.by in _core.GROUP_BY else ("key",)


def labelled(result: SimulationResult) -> Mapping[tuple[str, ...], Group]:
    """With ranks as players write them."""

    def label(name: str, part: object) -> str:
        if name in ("door", "low") and isinstance(part, int):
            return (*_core.RANKS, "pair")[part - 1]
        return str(part)

    return {
        tuple(map(label, key_names(result), key if isinstance(key, tuple) else (key,))): group
        for key, group in (result.groups or {}).items()
    }


def print_groups(result: SimulationResult) -> None:
    rows = (
        (
            *labels,
            f"{group.hands:,}",
            f"{group.big_bets_per_100:+.2f}",
            f"±{group.ci95:.2f}",
            *(f"{n / group.hands:.1%}" for n in (group.entered, group.reached_showdown, group.won)),
        )
        for labels, group in labelled(result).items()
    )
    headings = ("hands", "big bets/100", "95%", "enters", "showdown", "wins")
    print_table((*key_names(result), *headings), rows, numbers=len(headings))


def study_for_json(result: SimulationResult) -> dict[str, Any]:
    fields: dict[str, Any] = {} if result.cards is None else {"cards": result.cards}
    if result.groups is not None:
        fields["by"] = result.by
        fields["groups"] = [
            {"key": key, **{name: for_json(value) for name, value in asdict(group).items()}}
            for key, group in result.groups.items()
        ]
    return fields
