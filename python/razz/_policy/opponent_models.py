"""Other styles that an opponent might have, against which advice is tested."""

from __future__ import annotations

from collections.abc import Sequence

from razz._policy.strategy import Strategy
from razz._policy.style import Setting

# What each adds to an opponent's looseness and aggression. An honest player seldom bluffs.
_SHIFTS = {"a tighter and more honest": (-0.3, -0.5), "a looser": (0.5, 0.0)}


def alternatives_to(opponent: Strategy) -> dict[str, Strategy]:
    """By description. None has a search, which would take no notice of the style."""
    charts, style = opponent._without_search(), opponent.style
    return {
        words: charts.with_style(
            looseness=_shifted(style.looseness, looseness),
            aggression=_shifted(style.aggression, aggression),
            noise=style.noise,
        )
        for words, (looseness, aggression) in _SHIFTS.items()
    }


def _shifted(setting: Setting, by: float) -> list[float]:
    by_street = setting if isinstance(setting, Sequence) else [setting] * 5
    return [min(max(number + by, -1), 1) for number in by_street]
