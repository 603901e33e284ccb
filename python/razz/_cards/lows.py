"""How one hand can finish."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from razz import _core
from razz._base.types import public
from razz._formats.pickling import Versioned

if TYPE_CHECKING:
    from razz._core import _Cards, _Holding


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class LowsResult(Versioned):
    """The `chance` of each of the `lows` that can come: values from `evaluate`, best first."""

    lows: tuple[int, ...]
    chance: tuple[float, ...]

    def at_most(self, low: str) -> float:
        """The chance of this low or a better one: "8" is any eight, and "86" any eight-six."""
        return _core.at_most(self.lows, self.chance, low)

    def __repr__(self) -> str:
        best, worst = (_core.describe(self.lows[end]) for end in (0, -1))
        return f"<LowsResult: from {best} to {worst}, {self.at_most('8'):.1%} an eight or better>"


def lows(hand: _Holding, *, dead: _Cards | None = None) -> LowsResult:
    """The exact chance of each final low for a hand of 3 to 7 cards, written as for `equity`."""
    chances = _core.lows(hand, dead)
    (possible,) = chances.nonzero()
    return LowsResult(lows=tuple(possible.tolist()), chance=tuple(chances[possible].tolist()))


def kind_of(low: int) -> str:
    """As players speak of it: "7-5", "T" or "paired". Above a nine, the top card says enough."""
    first, second, *_ = _core.describe(low).split("-")
    if first == second:
        return "paired"
    return f"{first}-{second}" if first.isdigit() else first
