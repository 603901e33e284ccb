"""What a review finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from razz._base.types import Action, public
from razz._formats.pickling import Versioned
from razz._policy.style import Style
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
    """Winnings in one currency or kind of chips. `expected` shares all-in pots by equity.

    `rake` is what came out of the pots that the player won, and `net` is after it.
    """

    hands: int
    net: Decimal
    expected: float
    # A report that was pickled without it has None, and still equals a new one.
    rake: Decimal | None = field(default=None, compare=False)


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
    showdowns_won: int | None = field(default=None, compare=False)  # likewise


@public
@dataclass(frozen=True, kw_only=True)
class Leak(Versioned):
    """How often the player folds, calls and raises, and the expert would with the same cards.

    With grading, `cost` is what the difference loses, in big bets per 100 hands.
    """

    street: int
    facing_bet: bool
    decisions: int
    player: tuple[float, ...]
    expert: tuple[float, ...]
    cost: float | None = None


@public
@dataclass(frozen=True, kw_only=True)
class GradedDecision(Versioned):
    """`loss` is the value of `best` less that of `action`, in big bets. Noise may leave it below 0.

    `hand` is the hand's id, and `turn` the decision's place among the player's own in it, from 0.
    `is_robust` is False if a loss holds only against opponents who play just as was assumed.
    `record` is kept only for a loss that is more than noise.
    """

    hand: str
    turn: int
    street: int
    action: Action
    best: Action
    loss: float
    ci95: float
    is_robust: bool = True
    record: Record | None = field(repr=False)

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is more than noise, against tighter and looser opponents too."""
        return self.loss > self.ci95 and self.is_robust


@public
@dataclass(frozen=True, kw_only=True)
class Report(Results):
    """The results of all a player's hands, and of each stake, door card, last street and month.

    `over_time` has, for each of `totals`, points of (hands, net, expected) so far. `repeated` hands
    were met more than once, and `unfinished` ones stop early; neither kind adds to a figure.

    With grading, `decisions` are costliest first. `ungraded` ones lacked a card that the player
    saw, or gave a warning. `opponents` names the player that they were taken for, in its
    `opponents_style`. Without grading, those two, `loss_per_100`, `loss_ci95` and `seed` are None.
    """

    player: str
    by_stake: dict[str, Results] = field(repr=False)
    by_door: dict[str, Results] = field(repr=False)
    by_street: dict[int, Results] = field(repr=False)
    by_month: dict[str, Results] = field(repr=False)
    over_time: dict[str, tuple[tuple[int, float, float], ...]] = field(repr=False)
    repeated: int
    unfinished: int
    leaks: tuple[Leak, ...] = field(default=(), repr=False)
    decisions: tuple[GradedDecision, ...] = field(default=(), repr=False)
    ungraded: int = 0
    loss_per_100: float | None = None
    loss_ci95: float | None = None
    seed: int | None = None
    caveats: tuple[str, ...] = ()
    opponents: str | None = None
    opponents_style: Style | None = None
