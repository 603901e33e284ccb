"""What a review finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from razz._base.types import Action, public
from razz._formats.pickling import Versioned
from razz.history._record import Record


@public
class Rates(NamedTuple):
    """How often the player did each when they had the chance; None if they never had it."""

    entering: float | None
    completing: float | None
    stealing: float | None
    defending: float | None
    showing_down: float | None


@public
@dataclass(frozen=True, kw_only=True)
class Totals(Versioned):
    """Winnings in one currency or kind of chips. `expected` shares all-in pots by equity."""

    hands: int
    net: Decimal
    expected: float


@public
@dataclass(frozen=True, kw_only=True)
class Results(Versioned):
    """Some of a player's hands. `ci95` is the half-width of the 95% interval of their win rate.

    `totals` is by currency or kind of chips. `chances` counts, for each of `rates`, the hands in
    which the player had that chance.
    """

    hands: int
    big_bets_per_100: float
    ci95: float
    totals: dict[str, Totals]
    rates: Rates
    chances: tuple[int, ...]


@public
@dataclass(frozen=True, kw_only=True)
class GradedDecision(Versioned):
    """`loss` is the value of `best` less that of `action`, in big bets. Noise may leave it below 0.

    `hand` is the hand's id, and `turn` the decision's place among the player's own in it, from 0.
    `record` is kept for a mistake alone.
    """

    hand: str
    turn: int
    street: int
    action: Action
    best: Action
    loss: float
    ci95: float
    record: Record | None = field(repr=False)

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is more than noise."""
        return self.loss > self.ci95


@public
@dataclass(frozen=True, kw_only=True)
class Report(Results):
    """The results of all a player's hands, and of each stake, door card, last street and month.

    `over_time` has, for each of `totals`, points of (hands, net, expected) so far. `repeated` hands
    were met more than once, and `unfinished` ones stop early; neither kind adds to a figure.

    With grading, `decisions` are costliest first. `ungraded` ones lacked a card that the player
    saw, or gave a warning. Without it, `loss_per_100`, its `loss_ci95` and `seed` are None.
    """

    player: str
    by_stake: dict[str, Results] = field(repr=False)
    by_door: dict[str, Results] = field(repr=False)
    by_street: dict[int, Results] = field(repr=False)
    by_month: dict[str, Results] = field(repr=False)
    over_time: dict[str, tuple[tuple[int, float, float], ...]] = field(repr=False)
    repeated: int
    unfinished: int
    decisions: tuple[GradedDecision, ...] = field(default=(), repr=False)
    ungraded: int = 0
    loss_per_100: float | None = None
    loss_ci95: float | None = None
    seed: int | None = None
