"""How often a player takes each action, beside the expert with the same cards."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from razz._review.played import Turn
from razz._review.report import Leak


@dataclass(slots=True)
class _Counts:
    player: list[int] = field(default_factory=lambda: [0] * 3)
    expert: list[float] = field(default_factory=lambda: [0] * 3)


class Leaks:
    def __init__(self) -> None:
        self._counts: defaultdict[tuple[int, bool], _Counts] = defaultdict(_Counts)
        self._unseen: set[int] = set()  # the hands that no copy has yet given the cards of

    def add(self, place: int, turns: tuple[Turn, ...], *, is_new: bool) -> None:
        """Every copy of a hand is added."""
        if not is_new and place not in self._unseen:
            return
        (self._unseen.discard if turns else self._unseen.add)(place)
        for street, faces_a_bet, action, mix in turns:
            counts = self._counts[street, faces_a_bet]
            counts.player[action] += 1
            for other, chance in enumerate(mix):
                counts.expert[other] += chance

    def found(self) -> tuple[Leak, ...]:
        return tuple(
            Leak(
                street=street,
                facing_bet=faces_a_bet,
                decisions=(decisions := sum(counts.player)),
                player=tuple(count / decisions for count in counts.player),
                expert=tuple(count / decisions for count in counts.expert),
            )
            for (street, faces_a_bet), counts in sorted(self._counts.items())
        )
