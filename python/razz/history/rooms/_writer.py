"""Writes a hand as PokerStars does, down to the spaces that end some lines."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from razz import _core
from razz._base.types import Event, EventKind, RazzError
from razz._core import Hand, describe, evaluate, evaluate_board, format_cards
from razz.history._record import NO_TIME
from razz.history._zones import NEW_YORK
from razz.history.phh._writer import Viewer
from razz.history.rooms._levels import numeral
from razz.history.rooms._names import safe_names
from razz.history.rooms._room import OUR_TABLE, SORTED_NOTICE

_SIGNS = {
    "USD": "$",
    "CAD": "$",
    "CNY": "\u00a5",
    "EUR": "\u20ac",
    "GBP": "\u00a3",
    "INR": "\u20b9",
}
_STREETS = {3: "3rd Street", 4: "4th Street", 5: "5th Street", 6: "6th Street", 7: "River"}
_RAISES = (EventKind.BET, EventKind.COMPLETE, EventKind.RAISE)
_BEFORE_THE_BETTING = (EventKind.ANTE, EventKind.RETURN, EventKind.DEAL)
_WORDS = {
    EventKind.ANTE: "posts the ante",
    EventKind.BRING_IN: "brings in for",
    EventKind.CALL: "calls",
    **dict.fromkeys(_RAISES, "bets"),
}
_Cards = list[int | None]


class Caption(NamedTuple):
    """What a history says of a hand, apart from the play."""

    players: tuple[str, ...] | None
    seats: tuple[int, ...] | None
    id: str | None
    time: datetime | None
    unit: Decimal
    currency: str | None
    table_size: int
    tournament: int | None = None
    level: int | None = None
    # Only a record has these.
    buy_in: str | None = None
    zone: str | None = None  # what its own clock is called
    is_play_money: bool = False
    has_sorted_down_cards: bool = False


def pokerstars_text(hand: Hand, viewer: Viewer, caption: Caption) -> str:
    if hand.payoffs is None:
        raise RazzError("PokerStars text holds only a finished hand: use format='phh'")
    if caption.unit not in (1, Decimal("0.01")):
        raise RazzError("PokerStars text has no unit below 0.01: use format='phh'")
    if caption.id is not None and not (
        caption.id.isascii() and caption.id.isdigit() and len(caption.id) < 40
    ):
        raise RazzError("a hand's id in PokerStars text is a number, of under 40 digits")
    starts = [now - payoff for now, payoff in zip(hand.stacks, hand.payoffs, strict=True)]
    events = _with_antes_returned_late(_core.events_seen(hand, viewer))
    return _Writer(hand, events, starts, caption).text()


def _time_in(caption: Caption) -> str:
    """Trackers go by New York's time. As at PokerStars, that follows any other in brackets."""

    def on(clock: datetime, zone: str) -> str:
        return f"{clock.year:04}/{clock:%m/%d} {clock.hour}:{clock:%M:%S} {zone}"

    when = caption.time or NO_TIME
    if when.tzinfo is None:
        return on(when, caption.zone or "ET")
    try:
        eastern = on(when.astimezone(ZoneInfo(NEW_YORK)), "ET")
    except OverflowError:
        raise RazzError("time is too early or too late to give as New York's") from None
    return eastern if caption.zone in (None, "ET") else f"{on(when, str(caption.zone))} [{eastern}]"


def _with_antes_returned_late(events: Sequence[Event]) -> list[Event]:
    """Trackers look for an uncalled bet only once the cards are out."""
    first = list(
        takewhile(lambda event: event.kind in _BEFORE_THE_BETTING and event.street == 3, events)
    )
    return sorted(first, key=lambda event: event.kind is EventKind.RETURN) + list(
        events[len(first) :]
    )


class _Writer:
    def __init__(
        self, hand: Hand, events: Sequence[Event], starts: list[int], caption: Caption
    ) -> None:
        everyone = range(len(starts))
        self._hand, self._events, self._caption = hand, events, caption
        self._seats = caption.seats or [seat + 1 for seat in everyone]
        self._names = safe_names(caption.players or [f"Player{number}" for number in self._seats])
        self._sign = _SIGNS.get(caption.currency or "", caption.currency or "")
        self._stacks = starts
        self._lines: list[str] = []

        self._street = 2
        self._bets: Counter[int] = Counter()
        self._cards: list[_Cards] = [[] for _ in everyone]
        self._community = [c for e in events if e.seat is None for c in e.cards]
        self._has_bet: set[int] = set()
        self._exits: dict[int, str] = {}  # how the summary says that a seat went out
        self._shown: dict[int, _Cards] = {}
        self._won: Counter[int] = Counter()
        self._live = hand.view(None).live
        # A hand that was turned up early is written once, in its turn at the showdown.
        self._yet_to_show = list(hand.showdown_order)
        self._is_showdown = False

    def text(self) -> str:
        self._header()
        for event in self._events:
            if event.kind is not EventKind.AWARD:
                self._tell(event)
        self._show_down()
        self._collect()
        self._summary()
        # Three blank lines part one hand from the next.
        return "\n".join(self._lines) + "\n\n\n\n"

    def _money(self, chips: int) -> str:
        whole, cents = (chips, 0) if self._caption.unit == 1 else divmod(chips, 100)
        return f"{self._sign}{whole}" + (f".{cents:02}" if cents else "")

    def _header(self) -> None:
        caption, rules = self._caption, self._hand.rules
        stakes = f"{self._money(rules.small_bet)}/{self._money(rules.big_bet)}"
        code = f" {caption.currency}" if caption.currency else ""
        game = f" Razz Limit ({stakes}{code})"
        table, kind = OUR_TABLE, " (Play Money)" * caption.is_play_money
        if caption.tournament is not None:
            # Trackers need a buy-in, and only a freeroll states no amount.
            event = f"Tournament #{caption.tournament}, {caption.buy_in or 'Freeroll '}"
            game = f"{event} Razz Limit - Level {numeral(caption.level or 1)} ({stakes})"
            table = f"Table '{caption.tournament} 1'"
        self._lines += [
            f"PokerStars Hand #{caption.id or 1}: {game} - {_time_in(caption)}",
            f"{table} {max(caption.table_size, *self._seats)}-max{kind}",
        ]
        for number, name, stack in zip(self._seats, self._names, self._stacks, strict=True):
            self._lines.append(f"Seat {number}: {name} ({self._money(stack)} in chips) ")

    def _tell(self, event: Event) -> None:
        kind, seat = event.kind, event.seat
        if kind is EventKind.DEAL or seat is None:
            self._deal(event)
        elif kind is EventKind.SHOW:
            self._note_shown(seat, event.cards)
        elif kind is EventKind.MUCK:
            if event.street == self._hand.street:
                self._show_down()
            self._say(seat, "mucks hand ")
            cards = self._cards[seat]
            self._exits[seat] = "mucked" + f" {_bracketed(cards)}" * (None not in cards)
        elif kind in (EventKind.FOLD, EventKind.FORFEIT):
            if seat in self._hand.showdown_order:
                self._show_down()
            self._say(seat, "folds ")
            idle = event.street == 3 and seat not in self._has_bet
            self._exits[seat] = f"folded on the {_STREETS[event.street]}" + " (didn't bet)" * idle
        elif kind is EventKind.CHECK:
            self._say(seat, "checks ")
        elif kind is EventKind.RETURN:
            self._stacks[seat] += event.amount
            amount = self._money(event.amount)
            self._lines.append(f"Uncalled bet ({amount}) returned to {self._names[seat]}")
        else:
            self._put_in(seat, event)

    def _say(self, seat: int, words: str) -> None:
        self._lines.append(f"{self._names[seat]}: {words}")

    def _put_in(self, seat: int, event: Event) -> None:
        words = f"{_WORDS[event.kind]} {self._money(event.amount)}"
        if event.kind is not EventKind.ANTE:
            to_match = max(self._bets.values(), default=0)
            self._bets[seat] += event.amount
            self._has_bet.add(seat)
            if to_match and event.kind in _RAISES:
                total = self._bets[seat]
                words = f"raises {self._money(total - to_match)} to {self._money(total)}"
        self._stacks[seat] -= event.amount
        self._say(seat, words + " and is all-in" * (self._stacks[seat] == 0))

    def _deal(self, event: Event) -> None:
        seat, new = event.seat, list(event.cards)
        # A first deal that a forfeit cut short matters only if the deck then ran out.
        if event.street == 3 and len(new) < 3 and not (len(new) == 2 and self._community):
            return
        if event.street > self._street:
            self._street = event.street
            self._bets.clear()
            name = _STREETS[event.street].replace("Street", "STREET").replace("River", "RIVER")
            self._lines.append(f"*** {name} ***" + f" {_bracketed(new)}" * (seat is None))
        if seat is None:
            return
        cards = self._cards[seat]
        old = list(cards)
        cards += new
        if len(cards) > 2 and cards[:2] == [None, None]:
            old, new = (old[2:], new) if old else ([], new[2:])
        if event.street < 7 or new != [None]:
            groups = " ".join(_bracketed(group) for group in (old, new) if group)
            self._lines.append(f"Dealt to {self._names[seat]} {groups}")

    def _note_shown(self, seat: int, cards: Sequence[int | None]) -> None:
        shown = self._shown.setdefault(seat, [None] * 7)
        for index, card in enumerate(cards):
            shown[index] = shown[index] if card is None else card

    def _on_view(self, seat: int) -> list[int]:
        """A hand that was shown, with the up-cards that came after."""
        pairs = enumerate(zip(self._cards[seat], self._shown[seat], strict=False))
        cards = (dealt if shown is None and 2 <= n < 6 else shown for n, (dealt, shown) in pairs)
        return [card for card in cards if card is not None]

    def _low(self, seat: int) -> str:
        cards = self._on_view(seat) + [card for card in self._community if card is not None]
        if len(cards) >= 5:
            return "Lo: " + describe(evaluate(cards)).replace("-", ",")
        # Fewer cards are listed in the same way: any group first, and then from the top down.
        ranks = format_cards(cards)[::3]
        by_group = sorted(ranks, key=lambda r: (ranks.count(r), evaluate_board(r)), reverse=True)
        return "Lo: " + ",".join(by_group)

    def _show(self, seat: int) -> None:
        self._say(seat, f"shows {_bracketed(self._on_view(seat))} ({self._low(seat)})")

    def _show_down(self) -> None:
        """Writes the hands that have been shown by now."""
        if self._hand.showdown_order and not self._is_showdown:
            self._is_showdown = True
            self._lines.append("*** SHOW DOWN ***")
            self._lines += [SORTED_NOTICE] * self._caption.has_sorted_down_cards
        for seat in [seat for seat in self._yet_to_show if seat in self._shown]:
            self._yet_to_show.remove(seat)
            self._show(seat)

    def _pot_names(self) -> list[str]:
        sides = len(self._hand.pots) - 1
        if sides == 0:
            return ["pot"]
        return ["main pot", *("side pot" + f"-{n}" * (sides > 1) for n in range(1, sides + 1))]

    def _collect(self) -> None:
        awards = (event.amount for event in self._events if event.kind is EventKind.AWARD)
        pots = [
            [(seat, next(awards), name) for seat in pot.winners]
            for pot, name in zip(self._hand.pots, self._pot_names(), strict=True)
        ]
        for seat, amount, name in (share for pot in reversed(pots) for share in pot):
            self._won[seat] += amount
            self._lines.append(f"{self._names[seat]} collected {self._money(amount)} from {name}")
        if sum(self._live) == 1:
            winner = self._live.index(True)
            if winner not in self._shown:
                self._say(winner, "doesn't show hand ")
            elif not self._hand.showdown_order:
                self._show(winner)

    def _summary(self) -> None:
        hand = self._hand
        parts = [
            f" {name.capitalize()} {self._money(pot.amount - pot.rake)}."
            for pot, name in zip(hand.pots, self._pot_names(), strict=True)
            if len(hand.pots) > 1
        ]
        total = f"Total pot {self._money(hand.pot)}{''.join(parts)}"
        self._lines += ["*** SUMMARY ***", f"{total} | Rake {self._money(hand.rake)} "]
        if self._community:
            self._lines.append(f"Board {_bracketed(self._community)}")
        for seat, (number, name) in enumerate(zip(self._seats, self._names, strict=True)):
            self._lines.append(f"Seat {number}: {name} {self._outcome(seat)}")

    def _outcome(self, seat: int) -> str:
        won = f"({self._money(self._won[seat])})" if seat in self._won else None
        if self._live[seat] and seat in self._shown and self._hand.showdown_order:
            result = f"won {won}" if won else "lost"
            return f"showed {_bracketed(self._on_view(seat))} and {result} with {self._low(seat)}"
        return f"collected {won}" if won else self._exits.get(seat, "mucked")


def _bracketed(cards: Sequence[int | None]) -> str:
    return f"[{format_cards(cards)}]"
