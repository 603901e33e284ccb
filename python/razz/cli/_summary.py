"""Each player's results over many recorded hands."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from razz import Record
from razz._display.words import signed
from razz._review.sums import PerHundred, Winnings
from razz.cli._output import print_table
from razz.history._record import kind_of, transcript_of
from razz.history._repeats import Repeats, marks_of
from razz.history._zones import timestamp_of


@dataclass
class _Totals:
    currency: str | None = None
    reached_showdown: int = 0
    won: int = 0
    winnings: Winnings = field(default_factory=Winnings)
    result: PerHundred = field(default_factory=PerHundred)


class Summary:
    """Each currency and kind of chips is kept apart. Unfinished and repeated hands do not count."""

    def __init__(self) -> None:
        self.repeats = Repeats()
        self._totals: dict[tuple[str, str], _Totals] = defaultdict(_Totals)

    def add(self, record: Record) -> None:
        hand = record.replay()
        if hand.payoffs is None or not self.repeats.is_new(
            marks_of(record, hand, timestamp_of(record))
        ):
            return
        kind, currency, stated = kind_of(record), record.currency, transcript_of(record)
        winners = {seat for pot in hand.pots for seat in pot.winners}
        at_showdown = hand.showdown_order
        for seat, payoff in enumerate(hand.payoffs):
            totals = self._totals[kind, record.players[seat]]
            totals.currency = currency
            totals.reached_showdown += seat in at_showdown
            totals.won += seat in winners
            totals.winnings.add(payoff, stated.decimal_places)
            totals.result.add(payoff / stated.big_bet)

    def print(self, *, as_json: bool) -> None:
        def place(item: tuple[tuple[str, str], _Totals]) -> tuple[str, str, Decimal]:
            (kind, _), totals = item
            return totals.currency or "", kind, totals.winnings.amount.copy_negate()

        rows = []
        for (kind, player), totals in sorted(self._totals.items(), key=place):
            net, rate = totals.winnings.net, totals.result.rate
            unit = Decimal(f"1e-{totals.winnings.places}")
            counts = {
                "hands": totals.result.hands,
                "reached_showdown": totals.reached_showdown,
                "won": totals.won,
            }
            if as_json:
                result = {
                    "net": net,
                    "unit": f"{unit:f}",
                    "currency": totals.currency,
                    "kind": kind,
                }
                print(json.dumps({"player": player, **counts, **result, "big_bets_per_100": rate}))
            figures = (f"{count:,}" for count in counts.values())
            rows.append((player, kind, *figures, signed(net, unit), f"{rate:+,.1f}"))
        if not as_json:
            headings = ("player", "in", "hands", "showdowns", "wins", "net", "big bets/100")
            print_table(headings, rows, numbers=5)
            print()
