"""Equity by dealing out every combination of ranks, and random spots small enough for that."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

import oracle
from oracle import RANKS


class Player(NamedTuple):
    known: str
    unseen: int = 0
    weights: dict | None = None  # by two ranks, lower first

    def text(self):
        holes = ",".join(f"{RANKS[a]}{RANKS[b]}@{w}" for (a, b), w in (self.weights or {}).items())
        return (f"({holes})" if holes else "") + "x" * self.unseen + self.known


def draws(left, count):
    """Each multiset of ranks, with the number of sets of real cards that make it."""
    for ranks in combinations_with_replacement(sorted(+left), count):
        taken = Counter(ranks)
        if ways := prod(comb(left[rank], n) for rank, n in taken.items()):
            yield ranks, ways, left - taken


def brute_force(players, dead=""):
    """Equity, win and tie by player, or None if no deal fits."""
    left = Counter(dict.fromkeys(range(13), 4))
    left.subtract(map(RANKS.index, dead + "".join(player.known for player in players)))
    shared = 52 - len(dead) < 7 * len(players)
    values, outcomes = oracle.values(7), Counter()

    def deal(left, weight, lows, community):
        if len(lows) == len(players):
            outcomes[tuple(low == min(lows) for low in lows)] += weight
            return
        player = players[len(lows)]
        for hole, ways, rest in draws(left, 2 if player.weights else 0):
            held = (*hole, *community, *map(RANKS.index, player.known))
            if chance := ways * (player.weights.get(hole, 0) if player.weights else 1):
                for more, ways, last in draws(rest, 7 - len(held)):
                    low = values[tuple(sorted(held + more))]
                    deal(last, weight * chance * ways, (*lows, low), community)

    for community, ways, rest in draws(left, shared):
        deal(rest, ways, (), community)
    if not (total := sum(outcomes.values())):
        return None
    own = [
        [(w / total, sum(won)) for won, w in outcomes.items() if won[p]]
        for p in range(len(players))
    ]
    return (
        [sum(chance / n for chance, n in wins) for wins in own],
        [sum(chance for chance, n in wins if n == 1) for wins in own],
        [sum(chance for chance, n in wins if n > 1) for wins in own],
    )


def random_spot(rng):
    """Players and dead cards. Killing whole ranks keeps it small, and makes ties common."""
    while True:
        count, cards = rng.choice([2, 2, 2, 3, 3, 4, 5, 6, 7, 8]), rng.randint(3, 7)
        ranks = rng.sample(range(13), rng.randint(4, 13))
        deck = sorted(ranks * 4, key=lambda r: ranks.index(r) * rng.choice([0, 0.2]) + rng.random())
        del deck[rng.randint(len(deck) - 4, len(deck)) :]
        if len(deck) < (7 * count if cards == 7 else 6 * count + 1):
            continue
        dead = "".join(RANKS[rank] * (4 - deck.count(rank)) for rank in range(13))

        players, hidden = [], []
        for _ in range(count):
            unseen, weights = rng.choice([0, 0, 0, 1, 2]), None
            if rng.random() < 0.25:
                holes = [tuple(sorted(rng.choices(ranks, k=2))) for _ in range(rng.randint(1, 9))]
                unseen, weights = 0, {hole: rng.choice([1, 1, 0.25, 3]) for hole in holes}
            known = [deck.pop(0) for _ in range(cards - unseen - 2 * bool(weights))]
            players.append(Player("".join(RANKS[rank] for rank in known), unseen, weights))
            hidden.append(7 - len(known) - 2 * bool(weights))
        size = prod(comb(len(set(deck)) + n - 1, n) for n in hidden if n)
        if size * prod(len(player.weights or [0]) for player in players) <= 20_000:
            return players, dead
