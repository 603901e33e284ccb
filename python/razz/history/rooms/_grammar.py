"""What the lines of any room's hand state. It checks their form; the engine checks their sense."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from razz._base.types import RazzError
from razz.history._transcript import StepKind
from razz.history.rooms import _forms
from razz.history.rooms._amounts import AMOUNT, hundredths, may_stand_for, sign_of
from razz.history.rooms._forms import Action, Cards, cards_in

# What the total of a raise leaves out, of what the player had put in on that street.
LeftOut = Literal["nothing", "bring-in", "all"]

_MOST_SEATS = 10
_DEALERS_WORDS = ("Uncalled ", "Ante ", "Hand ")


@dataclass(slots=True)
class Move:
    line: int
    kind: StepKind
    name: str | None
    amount: int | None = None
    cards: Cards = field(default_factory=list)


class Statement:
    """Gathers one hand, a line at a time. Amounts are in hundredths."""

    def __init__(
        self, small_bet: int, *, colons: bool, is_sorted: bool, left_out: LeftOut = "nothing"
    ) -> None:
        self.seats: dict[str, int] = {}
        self.stacks: dict[str, int] = {}  # only those that are known
        self.sign = ""  # of its currency
        self.antes: Counter[str] = Counter()
        self.antes_back: Counter[str] = Counter()  # what nobody matched
        self.put_in: Counter[str] = Counter()  # less what came back uncalled
        self.collected: Counter[str] = Counter()
        self.deals: dict[str, list[Move]] = {}
        self.moves: list[Move] = []
        self.total_pot: str | None = None  # as printed, which may be rounded
        self.total_line = 0
        self.rake = 0
        self.cancelled = False
        self.observed = False  # joined after the seats were listed
        self.summary_seats: dict[str, int] = {}
        self.left_early: set[str] = set()  # folded before the first deal was over

        self._colons = colons
        self._small_bet = small_bet
        self._left_out = left_out
        self._is_sorted = is_sorted
        # By first letter, and then longest first, since one may begin another.
        self._names: dict[str, list[str]] = {}
        self.line = self._street = 0  # the number of the line last read
        self._in_summary = self._shared = self._lacks_a_winner = self._third_is_dealt = False
        self._bets: dict[str, int] = {}
        self._brought_in: dict[str, int] = {}
        self._out: set[str] = set()
        self._unseen: list[str] = []  # who were dealt in with no line to say so

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        """Each comes with its number. A line of no known form is chat or a notice."""
        for self.line, line in lines:
            if self._in_summary:
                self._summary(line)
            elif line[0] == "*" and (marker := _forms.marker_in(line)):
                self._marker(*marker)
            elif not (self._street or self.antes) and (seat := _forms.SEAT.fullmatch(line)):
                name = self._seat(int(seat["seat"]), seat["name"].strip())
                self.stacks[name] = hundredths(seat["stack"])
                self.sign = self.sign or sign_of(seat["stack"])
            else:
                if not self._third_is_dealt and (self.observed or not self.seats):
                    self._meet(line)
                if line.startswith("Dealt to ") and self._dealt(line[9:].lstrip()):
                    continue
                if not (line.startswith(_DEALERS_WORDS) and self._by_the_dealer(line)):
                    self._by_a_player(line)

    def pot_is_paid(self) -> bool:
        """Rooms differ on whether the total is before rake."""
        paid = self.collected.total()
        return any(may_stand_for(self.total_pot or "", total) for total in (paid, paid + self.rake))

    def _by_the_dealer(self, line: str) -> bool:
        uncalled, ante = _forms.UNCALLED.fullmatch(line), _forms.ANTE_BACK.fullmatch(line)
        if uncalled and uncalled["name"].strip() in self.seats:
            self.put_in[uncalled["name"].strip()] -= hundredths(uncalled["amount"])
            if self._street <= 3 and not self._bets:
                self.antes_back[uncalled["name"].strip()] += hundredths(uncalled["amount"])
        elif ante and ante["name"] in self.antes.keys() - self.deals:
            del self.antes[ante["name"]], self.put_in[ante["name"]]
        elif _forms.CANCELLED.fullmatch(line):
            self.cancelled = True
        else:
            return False
        return True

    def _seat(self, number: int, name: str) -> str:
        if name in self.seats or number in self.seats.values() or len(self.seats) == _MOST_SEATS:
            raise RazzError("a seat or a name is listed twice, or there are too many seats")
        self.seats[name] = number
        alike = self._names.setdefault(name[:1], [])
        alike.append(name)
        alike.sort(key=len, reverse=True)
        return name

    def _meet(self, line: str) -> None:
        """With no list of seats, a player is known by an ante or a first card."""
        if found := _forms.NEWCOMER.fullmatch(line):
            self.observed, name = True, found["antes"] or found["dealt"]
            if name not in self.seats:
                self._seat(len(self.seats) + 1, name)

    def _marker(self, name: str, community: str | None) -> None:
        if not self._third_is_dealt:
            self._finish_third_streets_deal()
        self._in_summary = name == "summary"
        street = _forms.STREETS.get(name)
        if street is None:
            return
        if street != max(3, self._street + 1):
            raise RazzError(f"street {street} is out of order: a street is missing or repeated")
        self._street = street
        self._bets.clear()
        self._brought_in.clear()
        if street == 7 and community:
            self._shared = True
            self._add("community", None, cards=cards_in(community))
        elif street > 3:
            # Most rooms print no line for a down card that the reader may not see.
            unseen = set(self.deals if street == 7 else self._unseen) - self._out
            for player in sorted(unseen, key=self.seats.__getitem__):
                self.deals[player].append(self._add("deal", player, cards=[None]))

    def _finish_third_streets_deal(self) -> None:
        """Some exports leave out every deal, or all but the reader's own."""
        if self._street != 3:
            return
        self._third_is_dealt = True
        if self.observed and len(self.deals) > 1:
            for chat in [name for name in self.antes if ": " in name and name not in self.deals]:
                del self.antes[chat], self.put_in[chat]
        staying = [name for name in self.antes if name not in self.left_early]
        if len(self.deals) <= 1 < len(staying):
            self._unseen = [name for name in staying if name not in self.deals]
            for name in self._unseen:
                self.deals[name] = [self._add("deal", name, cards=[None] * 3)]

    def _dealt(self, rest: str) -> bool:
        for name in self._names.get(rest[:1], ()):
            if not rest.startswith(name):
                continue
            # Only seventh street's new card is down, and so not needed to follow the play.
            cards = _forms.deal_in(rest[len(name) :], may_be_garbled=self._street == 7)
            if cards is not None:
                self._deal(name, cards)
                return True
        return False

    def _deal(self, name: str, cards: Cards) -> None:
        """Each line repeats what could be seen of the earlier cards."""
        if not cards:
            raise RazzError("no card is dealt here")
        if self._street <= 3:
            whole = [None, None, *cards] if len(cards) == 1 else cards
            self.deals.setdefault(name, []).append(self._add("deal", name, cards=whole))
            return
        if name in self._unseen and self._street < 7:
            raise RazzError(f"{name!r} is dealt a card here, but none on third street")
        if name not in self.deals or (self._street == 7 and name in self._out):
            raise RazzError(f"{name!r} is dealt a card, but is not in the hand")
        before = [card for move in self.deals[name] for card in move.cards][: self._street - 1]
        listed = before if len(cards) == self._street else before[2:]
        if len(cards) > 1 and listed != cards[:-1] and not {*listed, None} <= {*cards, None}:
            raise RazzError(f"these are not the cards that {name!r} was dealt before")
        if self._street < 7:
            self.deals[name].append(self._add("deal", name, cards=cards[-1:]))
        elif not self._shared and not (len(cards) == 4 and cards == before[2:]):
            self.deals[name][-1].cards, self.deals[name][-1].line = cards[-1:], self.line

    def _by_a_player(self, line: str) -> None:
        readings = []
        for name in self._names.get(line[0], ()):
            if line.startswith(name):
                action = _forms.action_in(line[len(name) :], self._colons)
                if isinstance(action, Action):
                    self._act(name, action)
                    return
                if line.startswith(" cashed out", len(name)):
                    raise RazzError(f"{name!r} cashed out, and a hand with a cash-out is not read")
                readings.append(action)
        if readings and readings[0] == "broken":
            raise RazzError(f"cannot read the action {line[:80]!r}")

    def _act(self, name: str, action: Action) -> None:
        verb, amount, is_all_in, cards = action
        if not self._third_is_dealt:
            if verb == "fold" and not self.observed:
                self.left_early.add(name)
            elif verb != "ante":
                self._finish_third_streets_deal()
        if verb == "collect":
            self.collected[name] += hundredths(amount)
        elif amount:
            self._pay(name, verb, hundredths(amount))
            if self.observed:
                self.sign = self.sign or sign_of(amount)
                if is_all_in:
                    self.stacks[name] = self.put_in[name]
        elif verb == "check":
            self._add("call", name, 0)
        else:
            if verb != "show":
                self._out.add(name)
                self._add("fold" if verb == "fold" else "muck", name)
            if cards and verb == "muck":
                self._name_down_cards(name, cards_in(cards, may_be_garbled=True))
            elif cards:
                self._add("show", name, cards=cards_in(cards, may_be_garbled=True) or [None])

    def _pay(self, name: str, verb: str, amount: int) -> None:
        if verb == "ante":
            self.antes[name] = self.antes.get(name, 0) + amount
            self.put_in[name] = self.put_in.get(name, 0) + amount
            return
        chips, before = amount, self._bets.get(name, 0)
        if verb == "raise" and self._left_out != "all":
            chips -= before - self._brought_in.get(name, 0) * (self._left_out == "bring-in")
        self._bets[name] = before + chips
        self.put_in[name] += chips
        if verb == "call":
            self._add("call", name, amount)
        elif verb == "bring_in" and amount < self._small_bet:
            self._brought_in[name] = amount
            self._add("bring-in", name, amount)
        else:
            self._add("raise", name, before + chips)

    def _summary(self, line: str) -> None:
        if self.total_pot is None and (total := _forms.TOTAL.fullmatch(line)):
            self.total_pot, self.total_line = total["pot"], self.line
            self.rake = sum(map(hundredths, re.findall(AMOUNT, total["fees"])))
            self._lacks_a_winner = not self.pot_is_paid()
        elif result := _forms.RESULT.match(line):
            seat, rest = int(result["seat"]), line[result.end() :].lstrip()
            for name in self._names.get(rest[:1], ()):
                if rest.startswith(name) and (self.observed or self.seats[name] == seat):
                    self.summary_seats[name] = seat
                    self._result(name, rest[len(name) :])
                    break

    def _result(self, name: str, words: str) -> None:
        if name not in self.deals or not (self._lacks_a_winner or "[" in words):
            return
        if turned := _forms.TURNED_OVER.search(words):
            self._turned_over(name, turned["verb"], cards_in(turned["cards"], may_be_garbled=True))
        if self._lacks_a_winner and name not in self.collected and (won := _forms.WON.match(words)):
            self.collected[name] = hundredths(won["amount"])

    def _turned_over(self, name: str, verb: str, cards: Cards) -> None:
        shows = [move.cards for move in self.moves if (move.kind, move.name) == ("show", name)]
        if verb == "mucked" and not shows:
            self._name_down_cards(name, cards)
        elif verb == "showed" and not any(set(cards) <= set(shown) for shown in shows):
            self._add("show", name, cards=cards)

    def _name_down_cards(self, name: str, cards: Cards) -> None:
        """Mucked cards were never shown to the table, so they go in the deal, which views hide."""
        deals = self.deals.get(name, [])
        known = {card for move in self.moves if move.kind == "community" for card in move.cards}
        known.update(card for move in deals for card in move.cards)
        places = [(move, i) for move in deals for i, card in enumerate(move.cards) if card is None]
        new = [card for card in cards if card is not None and card not in known]
        if len(new) > len(places):
            raise RazzError(f"these are not the cards that {name!r} was dealt")
        if self._is_sorted and {move.cards == [None] for move, _ in places} == {True, False}:
            return  # there is no telling the hole cards from the last
        for (move, index), card in zip(places, new, strict=False):
            move.cards[index] = card

    def _add(
        self,
        kind: StepKind,
        name: str | None,
        amount: int | None = None,
        cards: Cards | None = None,
    ) -> Move:
        self.moves.append(move := Move(self.line, kind, name, amount, cards or []))
        return move
