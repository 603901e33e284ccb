"""What a fifth-street strategy loses when all else is solved exactly; and spots to try it on."""

from dataclasses import replace
from itertools import count, product
from typing import NamedTuple

import numpy as np

import razz
from razz import HOLES, Rules, _core
from razz._value_training.situation import Situation

REAL_GAMES = [
    Rules(small_bet=bet, ante=ante, bring_in=bring_in)
    for bet, ante, bring_in in [
        (400, 60, 120),
        (50, 10, 15),
        (25, 5, 10),
        (40, 10, 10),
        (30, 10, 10),
        (15, 1, 5),
    ]
]


def played_spots(street, games=(None,), seed=2027):
    """Where the expert begins the street heads-up, at tables of 2, 6 and 8 in turn if it can.

    Training draws its hands from other seeds and rules, and disturbs their ranges.
    """
    expert, numbers = razz.expert(), count()
    for place in count():
        players, rules = (2, 6, 8)[place % 3], games[place // 3 % len(games)] or Rules()
        players, stack = 2 if street == 3 else players, 100 * rules.big_bet
        while True:
            hand = razz.Hand(rules, [stack] * players, seed=seed * 10**6 + next(numbers))
            ranges = np.ones((players, len(HOLES)))
            while hand.actor is not None and hand.street < street:
                view = hand.view(hand.actor)
                action = razz.decide(expert, view)
                ranges[hand.actor] *= np.nan_to_num(expert.grid(view))[:, action] + 1e-4
                hand.act(action)
            view = hand.view(None)
            live = [seat for seat in range(players) if view.live[seat]]
            if hand.actor is not None and len(live) == 2:
                break
        boards = ["".join(name[0] for name in _core.card_names(cards)) for cards in view.boards]
        dead = "".join(board for seat, board in enumerate(boards) if seat not in live)
        ranges = ranges[live] / ranges[live].max(axis=1, keepdims=True)
        yield Situation(tuple(boards[seat] for seat in live), dead, ranges, rules, hand.pot, stack)


def with_any_two(spot):
    return replace(spot, ranges=np.ones_like(spot.ranges))


def solved(spot, **options):
    pairs = zip(spot.ranges, spot.boards, strict=True)
    hands = [f"({razz.format_range(weights)}){board}" for weights, board in pairs]
    given = {"dead": spot.dead, "rules": spot.rules, "stacks": [spot.stack] * 2}
    return razz.solve(hands, pot=spot.pot, **given, **options)


def first_street_of(solution):
    """By line: the actor, and its grid."""
    found, waiting = {}, [""]
    while waiting:
        node = solution.at(line := waiting.pop())
        found[line] = (node.actor, node.strategy)
        waiting += [line + "r"] * (razz.Action.RAISE in node.legal_actions) + ["c"] * (not line)
    return found


def searched_with(network, spot):
    """The same for any network."""
    _, lines = spot.upcards().solve(network, *spot.betting(), 0.001)
    return {
        line: (actor, np.where(grid.any(axis=1, keepdims=True), grid, np.nan))
        for line, _, actor, grid in lines
        if grid is not None
    }


class Verdict(NamedTuple):
    """As parts of the pot. The first hand's true value is within `loss` of `value`."""

    loss: float
    value: float


def judge(spot, strategy, accuracy=0.002, threads=None):
    """Each player in turn must play the street so, and the exact solver does all the rest."""
    values = []
    for player in (0, 1):
        lock = {line: grid for line, (actor, grid) in strategy.items() if actor == player}
        exact = solved(spot, lock=lock, method="exact", accuracy=accuracy, threads=threads)
        values.append(exact.values[player] / spot.pot)
    return Verdict((1 - sum(values)) / 2, (values[0] + 1 - values[1]) / 2)


def ending_of(spot, line):
    """Where a line of the street's solution ends."""
    *_, last = line
    node = solved(spot).at(line[:-1])
    ranges = node.ranges.copy()
    ranges[node.actor] *= np.nan_to_num(node.strategy[:, "fcr".index(last)])
    _, lines = spot.upcards().solve(_core.ValueNetwork.built_in(spot.street), *spot.betting(), 1)
    pot = next(pot for letters, pot, _, _ in lines if letters == line)
    return replace(spot, ranges=ranges / ranges.max(axis=1, keepdims=True), pot=pot)


def network_value(ending):
    """The first hand's, as a part of the pot."""
    cards = ending.upcards()
    asked = (*ending.betting(), cards.chance_to_open_next())
    holdings, _, chances, unit, prize = cards.inputs(*asked)
    gains, _ = cards.outputs(_core.ValueNetwork.built_in(ending.street), *asked)
    first, second = (chances * (prize * holdings[:, 0] + unit * gains)).sum(axis=1) / ending.pot
    return (first + 1 - second) / 2


def mean_of_next_street(ending):
    """The same, from a search of the next street for each two cards that can come."""
    total = weights = 0
    for pair in product(_core.RANKS, repeat=2):
        later, left = ending.dealt(*pair), ending.unseen()
        if later.unseen().min() < 0:
            continue
        first, second = map(_core.RANKS.index, pair)
        weight = left[first] * (left[second] - (first == second)) * _deals_of(later)
        if weight > 0:
            total += weight * solved(later, method="network").values[0]
            weights += weight
    return total / weights / ending.pot


def _deals_of(spot):
    """The ways to deal both players' hole cards, at their weights."""
    total = 0
    for hole, weight, ways in zip(HOLES, spot.ranges[0], spot.ways(), strict=True):
        if ways > 0:
            total += weight * ways * replace(spot, dead=spot.dead + hole).ways() @ spot.ranges[1]
    return total
