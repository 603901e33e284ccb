"""Adds up hands, in memory that does not grow with their number."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import NormalDist

from razz._review.played import Habits, Played
from razz._review.report import Rates, Results, Totals


@dataclass(slots=True)
class PerHundred:
    """A figure for each 100 hands, with its interval."""

    hands: int = 0
    total: float = 0
    squares: float = 0
    allowance: float = 0  # summed over the hands

    def add(self, big_bets: float, allowance: float = 0) -> None:
        self.allowance += allowance
        self.hands += 1
        self.total += big_bets
        self.squares += big_bets * big_bets

    @property
    def rate(self) -> float:
        return 100 * self.total / self.hands

    @property
    def ci95(self) -> float:
        if self.hands < 2:
            return math.inf
        variance = max(self.squares - self.total**2 / self.hands, 0) / (self.hands - 1)
        normal = NormalDist().inv_cdf(0.975) * math.sqrt(variance / self.hands)
        # As for a simulation, a few hands may not have shown the large results.
        return 100 * max(normal, self.allowance / self.hands**2)


@dataclass(slots=True)
class Winnings:
    """Exact, in units of the finest decimal place so far."""

    hands: int = 0
    places: int = 0
    net: int = 0
    rake: int = 0
    luck: float = 0  # what all-in pots gave beyond their equity

    def add(self, chips: int, places: int, rake: int = 0) -> None:
        if places > self.places:
            self.rake *= 10 ** (places - self.places)
            self.net *= 10 ** (places - self.places)
            self.places = places
        self.hands += 1
        self.net += chips * 10 ** (self.places - places)
        self.rake += rake * 10 ** (self.places - places)

    @property
    def amount(self) -> Decimal:
        return self._exact(self.net)

    def totals(self) -> Totals:
        expected, rake = float(self.amount) - self.luck, self._exact(self.rake)
        return Totals(hands=self.hands, net=self.amount, expected=expected, rake=rake)

    def _exact(self, chips: int) -> Decimal:
        # From text, since arithmetic would round to the caller's decimal context.
        return Decimal(f"{chips}e-{self.places}")


@dataclass(slots=True)
class Sums:
    result: PerHundred = field(default_factory=PerHundred)
    winnings: defaultdict[str, Winnings] = field(default_factory=lambda: defaultdict(Winnings))
    habits: Counter[Habits] = field(default_factory=Counter)
    showdowns_won: int = 0

    def add(self, hand: Played) -> None:
        self.result.add(hand.net / hand.stakes.big_bet, hand.allowance / hand.stakes.big_bet)
        self.winnings[hand.stakes.kind].add(hand.net, hand.stakes.places, hand.rake)
        self.showdowns_won += hand.won_showdown
        self.habits[hand.habits] += 1

    def results(self) -> Results:
        rates, chances = [], []
        for habit in range(len(Rates._fields)):
            took, passed = (
                sum(count for habits, count in self.habits.items() if habits[habit] == done)
                for done in (1, 0)
            )
            rates.append(took / (took + passed) if took + passed else None)
            chances.append(took + passed)
        return Results(
            hands=self.result.hands,
            big_bets_per_100=self.result.rate,
            ci95=self.result.ci95,
            totals={kind: won.totals() for kind, won in sorted(self.winnings.items())},
            rates=Rates(*rates),
            chances=tuple(chances),
            showdowns_won=self.showdowns_won,
        )
