from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from razz import _core
from razz._base.seeds import seed_or_new
from razz._base.types import public
from razz._formats.pickling import Versioned

if TYPE_CHECKING:
    from razz._core import _Cards, _Holding

Method = Literal["auto", "exact", "sample"]


@public
@dataclass(frozen=True, kw_only=True)
class EquityResult(Versioned):
    """Each player's share of the pot, and chances to win it alone or to tie for it.

    `stderr` is the standard error of `equity`. If `exact`, it is 0, and `samples` and `seed` are
    None.
    """

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    exact: bool
    samples: int | None
    seed: int | None


def equity(
    hands: Sequence[_Holding],
    *,
    dead: _Cards | None = None,
    community: _Cards | int | None = None,
    method: Method = "auto",
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> EquityResult:
    """The equity of 2 to 8 hands that all stay to the end: equity(["A23", "(xx)8"], dead="KQ7").

    Each hand has the same number of cards, 3 to 7, in dealing order. `x` is an unseen card, and a
    range goes in the first parentheses: "([A-8][A-8]!)5". "auto" is exact unless that would take
    more than about a second, and heads-up it always is.
    """
    seed = seed_or_new(seed)
    shares, win, tie, stderr, used = _core.equity(
        hands, dead, community, (method, samples, seed, threads)
    )
    return EquityResult(
        equity=shares,
        win=win,
        tie=tie,
        stderr=stderr,
        exact=not used,
        samples=used or None,
        seed=seed if used else None,
    )
