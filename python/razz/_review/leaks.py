"""How often a player takes each action, beside the expert with the same cards.

A game's rake is known only once all its hands are read. Until then, the expert's rates are kept
for each class of stakes that it tells apart.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest

from razz import _core
from razz._review.games import Games, Stakes
from razz._review.played import Played
from razz._review.report import Leak


@dataclass(slots=True)
class _Counts:
    player: list[int] = field(default_factory=lambda: [0] * 3)
    expert: dict[Stakes, list[float]] = field(default_factory=dict)  # by class, and then action


class Leaks:
    def __init__(self) -> None:
        self._counts: defaultdict[tuple[int, bool], _Counts] = defaultdict(_Counts)
        self._games = Games()
        self._unseen: set[int] = set()  # the hands that no copy has yet given the cards of

    def add(self, place: int, hand: Played, *, is_new: bool) -> None:
        """Every copy of a hand is added."""
        if is_new:
            self._games.add(hand.stakes, hand.raked)
        elif place not in self._unseen:
            return
        (self._unseen.discard if hand.turns else self._unseen.add)(place)
        for street, faces_a_bet, action, mixes in hand.turns:
            counts = self._counts[street, faces_a_bet]
            counts.player[action] += 1
            pairs = zip_longest(counts.expert.get(hand.stakes, ()), mixes, fillvalue=0)
            counts.expert[hand.stakes] = [so_far + chance for so_far, chance in pairs]

    def found(self) -> tuple[Leak, ...]:
        return tuple(
            Leak(
                street=street,
                facing_bet=faces_a_bet,
                decisions=(decisions := sum(counts.player)),
                player=tuple(count / decisions for count in counts.player),
                expert=tuple(count / decisions for count in self._of_the_expert(counts)),
            )
            for (street, faces_a_bet), counts in sorted(self._counts.items())
        )

    def _of_the_expert(self, counts: _Counts) -> list[float]:
        by_game = []
        for stated, sums in counts.expert.items():
            stakes = self._games.completed_stakes(stated)
            rules = dict(stakes.house_rules)
            first = 3 * _core.stakes_class(
                stakes.small_bet,
                stakes.big_bet,
                stakes.bring_in if stakes.lacks_bring_in else 0,
                rules.get("rake_bps", 0),
                rules.get("rake_cap"),
            )
            by_game.append(sums[first : first + 3])
        return [sum(column) for column in zip(*by_game, strict=True)]
