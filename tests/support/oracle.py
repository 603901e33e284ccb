"""Razz ranking by brute force, sharing nothing with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

RANKS = "A23456789TJQK"


def rank(card):
    """Ace 0 to king 12."""
    return RANKS.index("23456789TJQKA"[card // 4])


def card_order(card):
    return rank(card), card % 4


def card_of(low_rank, suit):
    return "23456789TJQKA".index(RANKS[low_rank]) * 4 + suit


@cache
def strength(ranks):
    """A key for up to five sorted ranks, lower being better: the shape, then the ranks by group."""
    groups = sorted(((n, r) for r, n in Counter(ranks).items()), reverse=True)
    return tuple(n for n, _ in groups), tuple(r for n, r in groups for _ in range(n))


def best(ranks):
    return min(strength(five) for five in combinations(sorted(ranks), 5))


def multisets(size):
    every = combinations_with_replacement(range(13), size)
    return [ranks for ranks in every if max(Counter(ranks).values()) <= 4]


@cache
def classes():
    """The value of each strength: its place among them all, from 1."""
    return {key: n for n, key in enumerate(sorted(map(strength, multisets(5))), 1)}


@cache
def values(size):
    return {ranks: classes()[best(ranks)] for ranks in multisets(size)}


def hands_by_value(size):
    """How many hands of real cards have each value."""
    counts = [0] * 6176
    for ranks, low in values(size).items():
        counts[low] += prod(comb(4, n) for n in Counter(ranks).values())
    return counts


def value(cards):
    return values(len(cards))[tuple(sorted(map(rank, cards)))]
