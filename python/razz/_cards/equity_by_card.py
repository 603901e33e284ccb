"""One player's equity over every card that could fill a place in their hand."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from razz import _core
from razz._base.seeds import seed_or_new
from razz._base.types import public
from razz._cards.equity import Method
from razz._cards.ranges import HOLES
from razz._formats.pickling import Versioned

if TYPE_CHECKING:
    from razz._core import _Cards, _Holding

RANKS = tuple(_core.RANKS)


@public
@dataclass(frozen=True, kw_only=True)
class NextCardResult(Versioned):
    """For each of `ranks`: the chance that the first player gets it next, and their equity then.

    A rank that cannot come has an equity and a standard error of None.
    """

    ranks: tuple[str, ...]
    chance: tuple[float, ...]
    equity: tuple[float | None, ...]
    stderr: tuple[float | None, ...]
    exact: bool
    samples: int | None
    seed: int | None


@public
@dataclass(frozen=True, kw_only=True)
class ChartResult(Versioned):
    """The equity of each of the 91 `holes`, "AA", "A2" to "KK"; None if it cannot be dealt."""

    holes: tuple[str, ...]
    equity: tuple[float | None, ...]
    stderr: tuple[float | None, ...]
    exact: bool
    samples: int | None
    seed: int | None

    def plot(self, path: str | os.PathLike[str], *, title: str = "Equity by hole cards") -> None:
        """Save a heat map, in the format that the name ends with: .png, .svg or .pdf."""
        from razz._display.plots import heat_map, save

        save(heat_map(dict(zip(self.holes, self.equity, strict=True)), title), os.fsdecode(path))


def next_card(
    hands: Sequence[_Holding],
    *,
    dead: _Cards | None = None,
    method: Method = "auto",
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> NextCardResult:
    """The first player's equity after each rank that could come to them next.

    The others' next cards are still unknown. The arguments are those of `equity`.
    """
    seed = seed_or_new(seed)
    equity, stderr, chance, used = _core.next_card(hands, dead, (method, samples, seed, threads))
    return NextCardResult(
        ranks=RANKS,
        chance=chance,
        equity=equity,
        stderr=stderr,
        exact=not used,
        samples=used or None,
        seed=seed if used else None,
    )


def chart(
    up: _Cards,
    against: str | Sequence[_Holding],
    *,
    dead: _Cards | None = None,
    method: Method = "auto",
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> ChartResult:
    """The equity of every two hole cards behind the up-cards `up`, against one hand or several.

    chart("5", "(xx)8", dead="KQ7"). The other arguments are those of `equity`.
    """
    seed = seed_or_new(seed)
    opponents = [against] if isinstance(against, str) else against
    equity, stderr, _, used = _core.hole_cards(
        up, opponents, dead, (method, samples, seed, threads)
    )
    return ChartResult(
        holes=HOLES,
        equity=equity,
        stderr=stderr,
        exact=not used,
        samples=used or None,
        seed=seed if used else None,
    )
