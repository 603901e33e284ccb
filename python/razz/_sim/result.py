from __future__ import annotations

import operator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from razz._base.types import RazzError, public
from razz._core import Rules, win_rate
from razz._formats.pickling import Versioned
from razz._sim.groups import Group, Sums, added, groups_from
from razz._sim.provenance import Provenance

if TYPE_CHECKING:
    from razz._sim.fingerprint import Fingerprint

TOTALS = ("hands", "actions", "showdowns", "rake")
TOTALS_BY_PLAYER = ("net", "_net_squared", "entered", "reached_showdown", "won")

# What `repr` shows. The command line's JSON adds `std_dev`.
REPORTED = (
    "players",
    "hands",
    "seed",
    "first_hand",
    "duplicate",
    "actions",
    "showdowns",
    "rake",
    "net",
    "big_bets_per_100",
    "ci95",
    "entered",
    "reached_showdown",
    "won",
)


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class SimulationResult(Versioned):
    """The totals of a run. Each tuple has one entry a player, in the order given.

    `entered` counts the hands in which a player chose to put chips in on third street, and `won`
    those in which they took any share of a pot. Adjoining ranges of one run add up exactly.

    `cards` has each player's fixed cards or None, and `by` is as given, or a function's name.
    """

    players: tuple[str, ...]
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    duplicate: bool
    first_hand: int
    hands: int
    actions: int
    showdowns: int
    rake: int
    net: tuple[int, ...]
    entered: tuple[int, ...]
    reached_showdown: tuple[int, ...]
    won: tuple[int, ...]
    _net_squared: tuple[int, ...]  # deal by deal
    cards: tuple[str | None, ...] | None = None
    by: str | tuple[str, ...] | None = None
    _by_digest: str | None = None
    _groups: Sums | None = field(default=None, hash=False)
    # None if its players are not to be checked.
    _played_by: Provenance | list[Fingerprint] | None = field(default=None, compare=False)
    # Copies of one player cancel exactly in a duplicate match.
    _are_copies: bool = field(default=False, compare=False)

    @property
    def big_bets_per_100(self) -> tuple[float, ...]:
        """Each player's net result, in big bets per 100 hands."""
        return tuple(rate for rate, _, _ in self._win_rates())

    @property
    def ci95(self) -> tuple[float, ...]:
        """The half-width of the 95% interval round `big_bets_per_100`; infinite for one deal."""
        if self._are_copies and not any(self._net_squared):
            return (0.0,) * len(self.players)
        return tuple(width for _, width, _ in self._win_rates())

    @property
    def std_dev(self) -> tuple[float, ...] | None:
        """The standard deviation of 100 hands' result, in big bets, as bankroll calculators ask.

        It is None for a duplicate match, whose swings are smaller than those of real play.
        """
        return None if self.duplicate else tuple(spread for _, _, spread in self._win_rates())

    @cached_property
    def groups(self) -> dict[Any, Group] | None:
        """Player 0's results for each key that occurred, in order. It is None without `by`."""
        if self.by is None or self._groups is None:
            return None
        return groups_from(self._groups, self.by, self.rules, self.stacks)

    def _win_rates(self) -> list[tuple[float, float, float]]:
        per_deal = len(self.players) if self.duplicate else 1
        return [
            win_rate(net, squares, self.hands, per_deal, self.rules, self.stacks, False)
            for net, squares in zip(self.net, self._net_squared, strict=True)
        ]

    def __add__(self, other: SimulationResult) -> SimulationResult:
        if not isinstance(other, SimulationResult):
            return NotImplemented
        merged = self._joined_to(other)
        ours, theirs = self._fingerprints(), other._fingerprints()
        if ours is None or theirs is None:
            return replace(merged, _played_by=theirs if ours is None else ours)
        from razz._sim.fingerprint import difference

        for place, name in enumerate(self.players):
            if why := difference(ours[place], theirs[place]):
                raise RazzError(
                    f"cannot merge results of different runs: player {place}, {name}, {why}; to "
                    "add them regardless, play one with allow_changed_players=True"
                )
        return replace(merged, _played_by=ours)

    def _fingerprints(self) -> list[Fingerprint] | None:
        played_by = self._played_by
        return played_by.fingerprints if isinstance(played_by, Provenance) else played_by

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        fields = {name: value for name, value in state["fields"].items() if name != "groups"}
        return state | {"fields": fields | {"_played_by": self._fingerprints()}}

    def _joined_to(self, other: SimulationResult) -> SimulationResult:
        """With no check of who played."""
        for name in ("players", "rules", "stacks", "seed", "duplicate", "cards", "by"):
            if getattr(self, name) != getattr(other, name):
                raise RazzError(f"cannot merge results of different runs: they differ in {name}")
        if self._by_digest != other._by_digest:
            raise RazzError(f"cannot merge results of different runs: {self.by} has changed")
        first, second = sorted((self, other), key=lambda result: result.first_hand)
        end = first.first_hand + first.hands
        if second.first_hand != end:
            raise RazzError(
                f"cannot merge ranges that do not adjoin: one needs first_hand={end}, "
                f"not {second.first_hand}"
            )
        totals = {name: getattr(first, name) + getattr(second, name) for name in TOTALS}
        for name in TOTALS_BY_PLAYER:
            totals[name] = tuple(map(operator.add, getattr(first, name), getattr(second, name)))
        if first._groups is not None and second._groups is not None:
            totals["_groups"] = added(first._groups, second._groups)
        return replace(first, **totals)

    def __repr__(self) -> str:
        names = (*REPORTED, *(name for name in ("cards", "by") if getattr(self, name)))
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"SimulationResult({fields})"
