"""The equities and pot odds of a recorded hand."""

from typing import NamedTuple

import razz
from razz import Event, Hand, Record, _core
from razz.cli._commentary import Commentary
from razz.history._record import has_sorted_down_cards

_EFFORT = ("auto", 250_000, 0, None)  # the method, samples, seed and threads


class Street(NamedTuple):
    street: int
    equity: tuple[float | None, ...]  # by seat; None for a player who is out
    exact: bool
    dead: tuple[int, ...]


def equities(record: Record, hand: Hand) -> list[Street]:
    """As each street is dealt."""
    return [
        Street(*found[:4])
        for found in _core.hindsight(hand, has_sorted_down_cards(record), _EFFORT)[1]
    ]


class CommentaryWithOdds(Commentary):
    """It must be told every event of the hand, in order."""

    def __init__(self, record: Record, hand: Hand) -> None:
        super().__init__(record.players, record.unit)
        self._events, streets, self._odds = _core.hindsight(
            hand, has_sorted_down_cards(record), _EFFORT
        )
        self._streets = {found[0]: (Street(*found[:4]), found[4]) for found in streets}
        self._index = -1

    def tell(self, event: Event, *, at_showdown: bool) -> None:
        self._index += 1
        super().tell(self._events[self._index], at_showdown=at_showdown)

    def end_deal(self, street: int) -> None:
        if street not in self._streets:
            return
        found, side_pot = self._streets.pop(street)
        shares = zip(self.names, found.equity, strict=True)
        listed = ", ".join(f"{name} {share:.1%}" for name, share in shares if share is not None)
        dead = f" (dead: {razz.format_cards(found.dead)})" * bool(found.dead)
        pot = " in the main pot" * side_pot
        print(f"  Equity{pot}{'' if found.exact else ', sampled'}: {listed}{dead}")

    def remark(self, event: Event) -> str:
        if self._index not in self._odds:
            return ""
        to_one, needed = self._odds[self._index]
        return f" (pot odds {to_one:.1f} to 1: a call needs {needed:.1%})"
