"""Two ranges and the chips, where a round of betting begins or ends."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from razz import _core
from razz._core import HOLES, RANKS, Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

# By holding: its two ranks.
_LOW, _HIGH = np.array([[RANKS.index(rank) for rank in hole] for hole in HOLES]).T


@dataclass(frozen=True)
class Situation:
    """Cards are ranks, as text. `ranges` has a row of weights for each player."""

    boards: tuple[str, str]
    dead: str
    ranges: NDArray[np.float64]
    rules: Rules
    pot: int
    stack: int

    @property
    def street(self) -> int:
        return len(self.boards[0]) + 2

    def upcards(self) -> _core.Upcards:
        return _core.Upcards(*self.boards, self.dead)

    def betting(self) -> tuple[NDArray[np.float64], Rules, int, int]:
        """What the methods of `upcards()` take."""
        return self.ranges, self.rules, self.pot, self.stack

    def unseen(self) -> NDArray[np.int64]:
        """The cards of each rank that are neither face up nor dead."""
        seen = "".join(self.boards) + self.dead
        return np.array([4 - seen.count(rank) for rank in RANKS])

    def ways(self) -> NDArray[np.int64]:
        """To deal each holding."""
        left = self.unseen()
        return np.where(_LOW == _HIGH, left[_LOW] * (left[_LOW] - 1) // 2, left[_LOW] * left[_HIGH])

    def shuffled_deck(self, rng: np.random.Generator) -> str:
        return "".join(rng.permutation(np.repeat(list(RANKS), self.unseen())))

    def dealt(self, first: str, second: str) -> Situation:
        return replace(self, boards=(self.boards[0] + first, self.boards[1] + second))
