"""What a solution's strategies are worth, and the best responses to them, by plain matrices.

It takes only `strategy` from the solver. The betting is the reference's and the ranking the
oracle's. A player's cards are never merged: on seventh street each two hole cards and each last
card have a row, and card removal is a count of the ways to deal both rows.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from math import perm
from typing import NamedTuple

import numpy as np

import oracle
import razz
from oracle import RANKS
from reference import Reference

HOLES = list(combinations_with_replacement(range(13), 2))
FALLING = np.array([[perm(n, k) for k in range(9)] for n in range(5)], float)


class Spot(NamedTuple):
    ranges: tuple  # each None for any two cards, or a dict such as {"A2": 1}
    boards: tuple[str, str]
    street: int
    pot: int = 84
    dead: str = ""
    rules: razz.Rules = razz.Rules()
    stacks: tuple[int, int] = (10_000, 10_000)

    def hands(self):
        holes = (",".join(f"{h}@{w}" for h, w in r.items()) if r else "xx" for r in self.ranges)
        last = " x" * (self.street == 7)
        return [f"({hole}){board}{last}" for hole, board in zip(holes, self.boards, strict=True)]

    def options(self):
        return {name: getattr(self, name) for name in ("pot", "dead", "rules", "stacks")}

    def solve(self, **options):
        return razz.solve(self.hands(), **self.options(), **options)


class Betting(Reference):
    def __init__(self, spot, openers):
        super().__init__(spot.rules, spot.stacks, [])
        self.openers = openers

    def opener(self):
        return self.openers[self.street > 5]

    def deal(self, street):
        self.street = street
        return ()


def opener_of(boards):
    first, second = (oracle.strength(tuple(sorted(map(RANKS.index, board)))) for board in boards)
    return int(second < first)


@cache
def low_of(ranks):
    return oracle.best(ranks)


class Worth(NamedTuple):
    """By player: each row's value, times the chance of the row and of the opponent's line."""

    followed: list
    best: list


class Judge:
    """`frozen(line, cards)` may give the rows in which a best response must follow the solution."""

    def __init__(self, spot, solution, frozen=lambda line, cards: None):
        self.spot, self.solution, self.frozen = spot, solution, frozen
        self.weights = [
            np.array([(r or {}).get(RANKS[a] + RANKS[b], not r) for a, b in HOLES], float)
            for r in spot.ranges
        ]
        self.left = np.array([4 - (spot.dead + "".join(spot.boards)).count(r) for r in RANKS])
        for method in ("turn", "rows", "chances", "outcomes"):
            setattr(self, method, cache(getattr(self, method)))
        self.decisions = {}  # by line and cards: the actor's Worth of each action, and the reaches

        reaches = [np.ones(len(self.rows(p, spot.street)[0])) for p in (0, 1)]
        worth = self.walk("", "", spot.street, reaches)
        total = self.chances(spot.street, "").sum()
        self.values = [values.sum() / total for values in worth.followed]
        self.best = [values.sum() / total for values in worth.best]
        self.exploitability = (sum(self.best) - sum(self.values)) / 2

    def boards(self, cards):
        return [board + cards[p : p + 1] for p, board in enumerate(self.spot.boards)]

    def turn(self, line, openers):
        table = Betting(self.spot, openers)
        turns = table.streets(self.spot.street, 7)
        try:
            turn = next(turns)
            for letter in line:
                turn = turns.send("fcr".index(letter))
        except StopIteration:
            return None, table
        return turn, table

    def rows(self, player, street):
        """Their places in a flat grid, their ranks, and their weights for each order of dealing."""
        lasts = [(last,) for last in range(13)] if street == 7 else [()]
        places, ranks, weights = [], [], []
        for place, (index, last) in enumerate(product(range(91), lasts)):
            if weight := self.weights[player][index]:
                places.append(place)
                ranks.append(HOLES[index] + last)
                weights.append(weight * len(set(HOLES[index])))
        return np.array(places), ranks, np.array(weights)

    def chances(self, street, cards):
        """Of both rows, and of these sixth-street cards."""
        (_, first, weights), (_, second, others) = (self.rows(p, street) for p in (0, 1))
        ways = np.outer(weights, others)
        for rank in range(13):
            mine, theirs = ([row.count(rank) for row in rows] for rows in (first, second))
            ways *= FALLING[self.left[rank]][np.add.outer(mine, theirs) + cards.count(RANKS[rank])]
        return ways / perm(int(self.left.sum()), 2 * len(first[0]) + len(cards))

    def outcomes(self, cards):
        """The chances with which the first hand wins, ties and loses."""
        lows = [
            [low_of(tuple(sorted((*row, *map(RANKS.index, board))))) for row in self.rows(p, 7)[1]]
            for p, board in enumerate(self.boards(cards))
        ]
        places = {low: place for place, low in enumerate(sorted({*lows[0], *lows[1]}))}
        sign = np.sign(np.subtract.outer(*([places[low] for low in own] for own in lows)))
        return [self.chances(7, cards) * (sign == outcome) for outcome in (-1, 0, 1)]

    def pay(self, table, cards, street, reaches):
        rules, pot = self.spot.rules, self.spot.pot + sum(table.paid)
        prize = pot - table.rake_on(pot) // rules.chip * rules.chip
        if len(table.live) == 1:
            parts = [(self.chances(street, cards), prize * (table.live == [0]))]
        else:
            by_seat = prize - prize // rules.chip // 2 * rules.chip
            tie = by_seat if rules.odd_chip == "seat" else prize / 2
            parts = list(zip(self.outcomes(cards), (prize, tie, 0), strict=True))
        values = [
            sum((share - table.paid[0]) * (chances @ reaches[1]) for chances, share in parts),
            sum(
                (prize - share - table.paid[1]) * (reaches[0] @ chances) for chances, share in parts
            ),
        ]
        return Worth(values, values)

    def deal(self, line, cards, street, reaches):
        if street == 6:
            worth = self.walk(line, cards, 7, [np.repeat(reach, 13) for reach in reaches])
            return Worth(*([v.reshape(-1, 13).sum(1) for v in kind] for kind in worth))
        both = [a + b for a, b in product(RANKS, RANKS) if self.chances(6, a + b).any()]
        worths = [self.walk(line, each, 6, reaches) for each in both]
        return Worth(*([sum(w[kind][p] for w in worths) for p in (0, 1)] for kind in (0, 1)))

    def walk(self, line, cards, street, reaches):
        openers = (opener_of(self.spot.boards), opener_of(self.boards(cards)))
        turn, table = self.turn(line, openers)
        if turn is None and (len(table.live) == 1 or street == 7):
            return self.pay(table, cards, street, reaches)
        if turn is None or turn[0] > street:
            return self.deal(line, cards, street, reaches)

        _, actor, pot, legal, *_ = turn
        node = self.solution.at(line, cards or None)
        assert (node.street, node.actor, node.legal_actions) == (street, actor, legal)
        assert node.pot == self.spot.pot + pot
        places = self.rows(actor, street)[0]
        mix = node.strategy.reshape(-1, 3)[places].astype(float)
        held = self.chances(street, cards).any(axis=1 - actor)
        assert np.array_equal(held, ~np.isnan(mix[:, 0]))
        assert np.abs(mix[held][:, legal].sum(1) - 1).max() < 1e-6
        mix[~held] = 0

        after = {}
        for action in legal:
            onward = [
                reach * mix[:, action] if p == actor else reach for p, reach in enumerate(reaches)
            ]
            after[action] = self.walk(line + "fcr"[action], cards, street, onward)
        self.decisions[line, cards] = (after, reaches, table.paid[actor])

        worth = Worth(
            *([sum(w[kind][p] for w in after.values()) for p in (0, 1)] for kind in (0, 1))
        )
        worth.followed[actor] = sum(mix[:, a] * w.followed[actor] for a, w in after.items())
        worth.best[actor] = np.max([w.best[actor] for w in after.values()], axis=0)
        if (frozen := self.frozen(line, cards)) is not None:
            obeying = sum(mix[:, a] * w.best[actor] for a, w in after.items())
            worth.best[actor] = np.where(frozen.ravel()[places], obeying, worth.best[actor])
        return worth


def grid_of(street, mix):
    return np.tile(np.array(mix, np.float32), (91, 13, 1) if street == 7 else (91, 1))


def all_checks(street):
    return {"c" * n: grid_of(street + n // 2, [0, 1, 0]) for n in range(2 * (8 - street))}
