"""Situations to train on: from the expert's play, from ranges as people type them, and from search.

Each is disturbed, since a search asks about ranges that no good player would have.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from razz import _core
from razz._base.types import Action
from razz._core import HOLES, RANKS, Hand, Rules
from razz._policy import real_games
from razz._policy.strategy import expert
from razz._value_training.situation import Situation

if TYPE_CHECKING:
    from numpy.typing import NDArray

BIG_BET = 200
_DEEP = 100 * BIG_BET
_MOST_DEAD = 18
# Every holding keeps this much of the likeliest one's weight, so that it is given a value.
_LEAST_WEIGHT = 1e-6


class Sampler:
    """`network` values the endings of its searches, on whatever street."""

    def __init__(self, rng: np.random.Generator, network: _core.ValueNetwork) -> None:
        self._rng, self._network = rng, network
        self._games = real_games.rules()
        self._starts = {street: self._all_starts(street) for street in range(3, 7)}

    def start(self, street: int) -> Situation:
        """Before the street's betting."""
        return self._with_new_chips(next(self._starts[street]))

    def endings(self, street: int, count: int) -> list[Situation]:
        """After it. All have the same cards."""
        start = next(self._starts[street])
        return [self._with_new_chips(ending) for ending in self._searched(start, count)]

    def _all_starts(self, street: int) -> Iterator[Situation]:
        rng = self._rng
        while True:
            # One search gives several starts, so these chances make it about half of all.
            source = rng.choice(3, p=[0.55, 0.27, 0.18] if street > 3 else [0.4, 0.6, 0])
            if source == 0:
                yield self._played(street)
            elif source == 1:
                yield self._typed(street)
            else:
                for ending in self._searched(next(self._starts[street - 1]), 5):
                    later = ending.dealt(*ending.shuffled_deck(rng)[:2])
                    yield replace(later, ranges=_floored(later.ranges, later))

    def _played(self, street: int) -> Situation:
        """Two players' cards and ranges, where the expert has left them heads-up."""
        rng = self._rng
        players = 2 if rng.random() < 0.4 else int(rng.integers(3, 9))
        rules = self._games[rng.integers(len(self._games))]
        while True:
            hand = Hand(rules, [_DEEP] * players, seed=int(rng.integers(2**53)))
            decisions = []
            view = hand.view(None)
            while hand.actor is not None and (hand.street < street or sum(view.live) > 2):
                action = Action(_core.decide(expert(), hand.view(hand.actor), None))
                decisions.append((hand.actor, view, action))
                hand.act(action)
                view = hand.view(None)
            if hand.actor is not None and hand.street == street:
                break
        live = [seat for seat in range(players) if view.live[seat]]
        ranges = np.ones((2, len(HOLES)))
        for seat, then, action in decisions:
            if seat in live:
                grid = np.nan_to_num(expert().grid(then), nan=1 / 3)
                ranges[live.index(seat)] *= self._disturbed(grid, 0.7)[:, action] + 1e-3
        boards = ["".join(name[0] for name in _core.card_names(cards)) for cards in view.boards]
        dead = "".join(board for seat, board in enumerate(boards) if seat not in live)
        # On third street the bring-in is yet to be posted.
        pot = hand.pot - (sum(view.bets[seat] for seat in live) if street == 3 else 0)
        played = Situation((boards[live[0]], boards[live[1]]), dead, ranges, rules, pot, _DEEP)
        played = replace(played, dead=dead[:_MOST_DEAD])
        return replace(played, ranges=_floored(ranges, played))

    def _typed(self, street: int) -> Situation:
        rng = self._rng
        deck = np.repeat(list(RANKS), 4)
        # People mostly ask about low boards.
        order = np.arange(52) / 52 * rng.choice([0, 0.5, 1]) + rng.random(52)
        cards = rng.permutation(deck[np.argsort(order)][: 2 * (street - 2)])
        boards = ("".join(cards[::2]), "".join(cards[1::2]))
        rules = self._games[rng.integers(len(self._games))]
        pot = 2 * rules.ante if street == 3 else int(BIG_BET * (street - 3) * self._spread(0.7, 3))
        ranges = np.array([self._typed_range(board[0]) for board in boards])
        typed = Situation(boards, "", ranges, rules, pot, _DEEP)
        dead = rng.integers(rng.choice([1, 7, _MOST_DEAD + 1]))
        typed = replace(typed, dead=typed.shuffled_deck(rng)[:dead])
        return replace(typed, ranges=_floored(ranges, typed))

    def _typed_range(self, door: str) -> NDArray[np.float64]:
        rng = self._rng
        kind = rng.choice(4, p=[0.3, 0.35, 0.2, 0.15])
        weights = np.ones(len(HOLES))
        if kind == 1:
            high = int(rng.integers(3, 12))
            low = high if rng.random() < 0.6 else int(rng.integers(high))
            text = f"{RANKS[high]}-{RANKS[low]}-{'!' * (rng.random() < 0.7)}"
            weights = _core.parse_range(text, door)
        elif kind == 2:
            weights = _core.parse_range(f"{self._spread(3, 90):.0f}%", door)
        elif kind == 3:
            chances = 0.05 + _core.parse_range("8-8-", None)
            few = rng.choice(len(HOLES), rng.choice([1, 1, 2, 4, 8]), p=chances / chances.sum())
            weights = np.bincount(few, minlength=len(HOLES)).astype(float)
        return weights + (self._spread(0.003, 0.3) if rng.random() < 0.2 else 0)

    def _searched(self, start: Situation, count: int) -> list[Situation]:
        """Some endings of a rough search. The likelier lines come more often."""
        rng = self._rng
        _, lines = start.upcards().solve(self._network, *start.betting(), self._spread(0.03, 1))
        decisions = {line: (actor, grid) for line, _, actor, grid in lines if grid is not None}
        pots = {line: pot for line, pot, _, grid in lines if grid is None}

        def ranges_after(line: str, as_it_is: float) -> NDArray[np.float64]:
            ranges = start.ranges.copy()
            for done, letter in enumerate(line):
                actor, grid = decisions[line[:done]]
                ranges[actor] *= self._disturbed(grid, as_it_is)[:, "fcr".index(letter)]
            return ranges

        ways = start.ways()
        reach = np.array([np.prod(ranges_after(line, 1) @ ways) for line in pots])
        chances = np.sqrt(reach / reach.sum()) + 0.04
        endings = []
        for line in rng.choice(list(pots), count, p=chances / chances.sum()):
            ranges = ranges_after(line, rng.choice([1, 0.5, 0]))
            ranges += start.ranges * self._spread(3e-5, 3e-3)
            endings.append(replace(start, ranges=_floored(ranges, start), pot=pots[line]))
        return endings

    def _disturbed(self, grid: NDArray[np.float32], as_it_is: float) -> NDArray[np.float64]:
        """With the chance `as_it_is` the same strategy, and otherwise a blurred or a purer one."""
        rng = self._rng
        if rng.random() < as_it_is:
            return grid.astype(float)
        logits = np.log(grid + 0.005) + rng.normal(0, 0.8, 3)
        logits += rng.normal(0, rng.uniform(0, 2), grid.shape)
        logits[:, ~grid.any(axis=0)] = -np.inf
        odds = np.exp((logits - logits.max(axis=1, keepdims=True)) * self._spread(0.3, 6))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _with_new_chips(self, situation: Situation) -> Situation:
        """Anywhere in what the networks cover, but mostly as real games are."""
        rng = self._rng
        is_raked = rng.random() < 0.25
        rules = Rules(
            small_bet=BIG_BET // 2 if rng.random() < 0.75 else int(rng.integers(80, 121)),
            big_bet=BIG_BET,
            max_bets=int(rng.choice([3, 4, 5, 6], p=[0.1, 0.74, 0.1, 0.06])),
            rake_bps=int(rng.choice([500, int(rng.integers(100, 1001))])) * is_raked,
            rake_cap=int(self._spread(10, 400)) if is_raked and rng.random() < 0.6 else None,
        )
        pot = situation.pot * self._spread(0.75, 1.33)
        if rng.random() < 0.15:
            pot = BIG_BET * self._spread(0.2, rng.choice([20, 300]))
        stack = _DEEP if rng.random() < 0.72 else int(BIG_BET * self._spread(0.15, 14))
        return replace(situation, rules=rules, pot=max(int(pot), BIG_BET // 5), stack=stack)

    def _spread(self, least: float, most: float) -> float:
        """Log-uniform."""
        return math.exp(self._rng.uniform(math.log(least), math.log(most)))


def _floored(ranges: NDArray[np.float64], situation: Situation) -> NDArray[np.float64]:
    possible = situation.ways() > 0
    most = np.max(ranges * possible, axis=1, keepdims=True)
    return np.asarray(np.maximum(ranges / np.maximum(most, 1e-30), _LEAST_WEIGHT) * possible)
