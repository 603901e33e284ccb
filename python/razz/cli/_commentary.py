"""A hand's events in words, street by street."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

import razz
from razz import Event, EventKind
from razz._display.words import EVENT_WORDS, STREETS, holding
from razz.cli._output import printable
from razz.history._results import money


class Commentary:
    """Prints each event that it is told. It keeps the table as those events have left it."""

    def __init__(self, names: Sequence[str], unit: Decimal) -> None:
        self.names = [printable(name) for name in names]
        self.unit = unit
        self.cards: list[list[int | None]] = [[] for _ in names]
        self.community: int | None = None
        self.paid = [0] * len(names)
        self._bets: Counter[int] = Counter()
        self._heading = ""
        self._dealing = 0

    def tell(self, event: Event, *, at_showdown: bool) -> None:
        seat = event.seat
        if event.kind is not EventKind.DEAL or event.street != self._dealing:
            self.pause()
        if event.kind is EventKind.DEAL:
            self._dealing = event.street
            self._head(f"{STREETS[event.street].capitalize()} street")
        if seat is None:
            self.community = event.cards[0]
            print(f"  The community card is {razz.format_cards(event.cards)}")
        elif event.kind is EventKind.DEAL:
            self.cards[seat] += event.cards
            self.tell_deal(seat)
        elif event.kind is EventKind.SHOW:
            if at_showdown:
                self._head("Showdown")
            known = [card for card in (*event.cards, self.community) if card is not None]
            low = f": {razz.describe(razz.evaluate(known))}" if len(known) >= 5 else ""
            self.say(seat, f"shows {razz.format_cards(event.cards)}{low}")
        else:
            self._chips(seat, event)

    def pause(self) -> None:
        """There are no more events for now."""
        if self._dealing:
            self.end_deal(self._dealing)
        self._dealing = 0

    def end_deal(self, street: int) -> None:
        """Say whatever follows a street's cards."""

    def say(self, seat: int, words: str) -> None:
        print(f"  {self.names[seat]} {words}")

    def tell_deal(self, seat: int) -> None:
        self.say(seat, f"has {holding(self.cards[seat])}")

    def remark(self, event: Event) -> str:
        """What to add to the line of an action."""
        return ""

    def _head(self, heading: str) -> None:
        if heading != self._heading:
            self._heading = heading
            self._bets.clear()
            print(f"{heading}, pot {money(sum(self.paid), self.unit)}")

    def _chips(self, seat: int, event: Event) -> None:
        remark = self.remark(event)
        if event.kind is not EventKind.AWARD:
            self.paid[seat] += -event.amount if event.kind is EventKind.RETURN else event.amount
        self._bets[seat] += event.amount
        amount, total = (money(n, self.unit) for n in (event.amount, self._bets[seat]))
        self.say(seat, EVENT_WORDS[event.kind].format(amount=amount, total=total) + remark)
