"""One decision of a solution, summed up for a terminal, a picture or a page."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from razz._analysis.solve import Solution, node_from
from razz._base.types import Action
from razz._cards.lows import kind_of
from razz._core import RANKS, hand_in_words

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Grey, blue and orange, which stay apart for readers who cannot tell red from green.
COLOURS = {Action.FOLD: "#d5d7db", Action.CALL: "#56b4e9", Action.RAISE: "#e8890c"}


def hands_in_words(solution: Solution) -> list[str]:
    spot = solution._solved.spot()
    return [
        "the range that its betting implies"
        if spot["line"] is not None and hand.startswith("(xx)")
        else hand_in_words(hand)
        for hand in spot["hands"]
    ]


class Decision:
    def __init__(self, solution: Solution, line: str, cards: str | None) -> None:
        found, more = solution._solved.at(line, cards)
        self.node = node_from(found)
        self.line: str = more["line"]
        self.cards: str = more["cards"]
        self.line_chance: float = more["line_chance"]
        self.to_call: int = more["to_call"]
        self.may_complete: bool = more["may_complete"]  # nobody has wagered a whole small bet yet
        # By action: the street of the next decision, or 0 if there is none.
        self.next_streets: tuple[int, ...] = more["next_streets"]
        # By row of a flat grid: the chance that the actor holds it, and on seventh street its low.
        self.chances: NDArray[np.float64] = more["chances"]
        self.lows: NDArray[np.uint16] = more["lows"]
        self.rows = self.node.strategy.reshape(-1, 3)

    @property
    def names(self) -> dict[Action, str]:
        names = ("fold", "call", "raise") if self.to_call else ("fold", "check", "bet")
        if self.may_complete:
            names = (
                "fold",
                "call" if Action.FOLD in self.node.legal_actions else "bring in",
                "complete",
            )
        return {action: names[action] for action in self.node.legal_actions}

    @property
    def is_rare(self) -> bool:
        """Such a line counts for so little in the exploitability that its strategy is rough."""
        return self.line_chance < 0.001

    def mix(self, last: str | None = None) -> NDArray[np.float64]:
        """How often each action is taken, with any last card or this one; 0 if it is never here."""
        held = self.chances > 0
        if last is not None:
            held &= np.arange(len(held)) % len(RANKS) == RANKS.index(last)
        totals: NDArray[np.float64] = (self.chances[held, None] * self.rows[held]).sum(0)
        return totals / (totals.sum() or 1)

    def by_hole(self, last: str | None) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
        """The actor's mix for each two hole cards, and their weight beside the heaviest."""
        weights = self.node.ranges[self.node.actor]
        weights = weights / (weights.max() or 1)
        if last is None:
            return self.node.strategy, weights
        return self.node.strategy[:, RANKS.index(last)], weights[:, RANKS.index(last)]

    def by_low(self) -> dict[str, tuple[float, NDArray[np.float64]]]:
        """On seventh street: each kind of low's share of the range, and its mix."""
        rows: dict[str, list[int]] = {}
        for low in np.unique(self.lows[self.lows > 0]):
            rows.setdefault(kind_of(int(low)), []).extend(np.flatnonzero(self.lows == low))
        kinds = {}
        for kind, own in rows.items():
            share = float(self.chances[own].sum())
            weights = self.chances[own] if share else None
            kinds[kind] = (
                share,
                np.average(self.rows[own].astype(np.float64), axis=0, weights=weights),
            )
        return kinds
