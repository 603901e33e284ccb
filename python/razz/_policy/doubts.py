"""What advice may have wrong about the players that it is given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from razz._core import View
from razz._policy.strategy import SHIPPED, Strategy, shipped
from razz._policy.style import Setting

# What each adds to an opponent's looseness and aggression. An honest player seldom bluffs.
DOUBTS = {"a tighter and more honest": (-0.3, -0.5), "a looser": (0.5, 0.0)}


def as_strategy(player: object) -> Strategy | None:
    if isinstance(player, str) and player in SHIPPED:
        return shipped(player)
    return player if isinstance(player, Strategy) else None


def doubted(opponent: Strategy, doubt: str) -> Strategy:
    """With no search, which would take no notice of the style."""
    (looseness, aggression), style = DOUBTS[doubt], opponent.style
    return opponent._without_search().with_style(
        looseness=_shifted(style.looseness, looseness),
        aggression=_shifted(style.aggression, aggression),
        noise=style.noise,
    )


def _shifted(setting: Setting, by: float) -> list[float]:
    by_street = setting if isinstance(setting, Sequence) else [setting] * 5
    return [min(max(number + by, -1), 1) for number in by_street]


def caveats_at(view: View, players: Iterable[object]) -> tuple[str, ...]:
    """A sentence for each strategy that is far, at this decision, from what it was trained for."""
    strategies = [strategy for player in players if (strategy := as_strategy(player))]
    found = {(one._name, one._native.gaps_at(view)): None for one in strategies}
    return tuple(
        f"The {name} is far from what it was trained for, and may be a poor guide. "
        f"This game has {gaps}."
        for name, gaps in found
        if gaps
    )
