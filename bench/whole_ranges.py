"""Two strategies heads-up, with every holding of each against every holding of the other.

Only the up-cards are sampled, and one line of each street up to fifth. Both strategies take both
seats on the same cards and line, so what they do alike cancels.
"""

import math
from itertools import combinations_with_replacement

import numpy as np

import razz
from razz import HOLES, Action
from razz._core import RANKS

TRIPLES = ["".join(ranks) for ranks in combinations_with_replacement(RANKS, 3)]
COUNTS = np.array([[triple.count(rank) for rank in RANKS] for triple in TRIPLES])
# By row of a seventh-street grid: its three ranks, and the part of their deals that it is.
_ROWS = [hole + last for hole in HOLES for last in RANKS]
TRIPLE = np.array([TRIPLES.index("".join(sorted(row, key=RANKS.index))) for row in _ROWS])
SHARE = np.array([row.count(row[2]) / 3 for row in _ROWS])
CHOOSE = np.array(
    [[math.comb(n, k) if n >= 0 else 0 for k in range(4)] for n in [*range(5), -3, -2, -1]]
)


class Deal:
    def __init__(self, players, rules, rng):
        self.players, self.rng = players, rng
        self.hand = razz.Hand(rules, [100 * rules.big_bet] * 2, seed=int(rng.integers(2**53)))
        ended = self.hand.copy()
        while not ended.is_over:
            ended.act(Action.CALL)
        boards = [
            "".join(card[0] for card in razz.format_cards(b).split())
            for b in ended.view(None).boards
        ]
        left = np.array([4 - "".join(boards).count(rank) for rank in RANKS])
        # The chance of each two players' three down cards.
        self.both = np.ones((len(TRIPLES),) * 2)
        for rank, cards in enumerate(left):
            held = np.arange(4)
            ways = CHOOSE[cards, held][:, None] * CHOOSE[cards - held]
            self.both *= ways[COUNTS[:, rank]][:, COUNTS[:, rank]]
        self.both /= self.both.sum()
        lows = [
            np.array(
                [
                    razz.evaluate(b + t) if (n <= left).all() else 0
                    for t, n in zip(TRIPLES, COUNTS, strict=True)
                ]
            )
            for b in boards
        ]
        self.wins = self.both * np.sign(lows[1][None, :] - lows[0][:, None])

    def result(self):
        """What the first strategy wins a hand, in chips."""
        # By seating, seat and row. In the second seating the first strategy has seat 1.
        return self._from(self.hand, np.tile(SHARE, (2, 2, 1)))

    def _from(self, hand, reach):
        total, endings = 0, []
        for after, later in self._lines(hand, reach):
            if not after.is_over:
                endings.append((after, later))
                continue
            if all(after.view(None).live):
                stake = sum(
                    event.amount
                    for event in after.events
                    if event.seat == 0 and event.kind in _PAYING
                )
                first, second = stake * self._sum(self.wins, later)
            else:
                first, second = after.payoffs[0] * self._sum(self.both, later)
            total += (first - second) / 2
        if hand.street > 5:
            return total + sum(self._from(*ending) for ending in endings)
        # A line is worth sampling as far as the seatings differ there, and its pot is large.
        sizes = np.array([self._difference(later) * (after.pot + 40) for after, later in endings])
        if not sizes.any():
            return total
        chances = sizes / sizes.sum()
        chosen = self.rng.choice(len(endings), p=chances)
        return total + self._from(*endings[chosen]) / chances[chosen]

    def _lines(self, hand, reach):
        """Each way that the street can end."""
        view, seat = hand.view(None), hand.actor
        grids = [np.nan_to_num(self.players[(seat + s) % 2].grid(view)) for s in (0, 1)]
        grids = np.array(grids).reshape(2, -1, 3).repeat(1 if hand.street == 7 else len(RANKS), 1)
        for action in hand.legal_actions:
            after, later = hand.copy(), reach.copy()
            after.act(action)
            later[:, seat] *= grids[:, :, action]
            if after.is_over or after.street > hand.street:
                yield after, later
            else:
                yield from self._lines(after, later)

    def _difference(self, reach):
        own = [[np.bincount(TRIPLE, each) for each in seating] for seating in reach]
        apart, mean = np.abs(np.subtract(*own)), np.mean(own, axis=0)
        return (
            apart[0] @ self.both @ mean[1]
            + mean[0] @ self.both @ apart[1]
            + 0.3 * mean[0] @ self.both @ mean[1]
        )

    def _sum(self, matrix, reach):
        return np.array(
            [np.bincount(TRIPLE, a) @ matrix @ np.bincount(TRIPLE, b) for a, b in reach]
        )


_PAYING = {
    razz.EventKind[name] for name in ("ANTE", "BRING_IN", "COMPLETE", "CALL", "BET", "RAISE")
}


def match(players, deals, seed, rules=None):
    """The first one's big bets per 100 hands in each deal. There must be no rake."""
    rules = rules or razz.Rules()
    results = [Deal(players, rules, np.random.default_rng([seed, n])).result() for n in deals]
    return 100 * np.array(results) / rules.big_bet
