"""What the lines of any room's hand state. It checks their form; the engine checks their sense."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from razz._types import RazzError
from razz.history._transcript import StepKind
from razz.history.rooms import _grammar as grammar
from razz.history.rooms._amounts import AMOUNT, hundredths, may_stand_for, sign_of
from razz.history.rooms._grammar import Cards, Deed, cards_in, deed_in

# What the total of a raise leaves out, of what the player had put in on that street.
LeftOut = Literal["nothing", "bring-in", "all"]

_MOST_SEATS = 10
_AMOUNT = re.compile(AMOUNT)


class Move(NamedTuple):
    line: int
    kind: StepKind
    name: str | None
    amount: int | None
    cards: Cards


class Statement:
    """Gathers one hand, a line at a time. Amounts are in hundredths."""

    def __init__(self, small_bet: int, *, colons: bool, left_out: LeftOut = "nothing") -> None:
        self.line = 0  # the last that was read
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
        # By their first letter. The longest are first, since one may begin another.
        self._names: dict[str, list[str]] = {}
        self._street = 0
        self._in_summary = self._shared = self._lacks_a_winner = self._third_is_dealt = False
        self._bets: dict[str, int] = {}
        self._brought_in: dict[str, int] = {}
        self._out: set[str] = set()
        self._unseen: list[str] = []  # who were dealt in with no line to say so

    def read(self, lines: list[str], first: int) -> None:
        """A line of no known form is chat or a notice."""
        for number, line in enumerate(lines, first):
            if not line:
                continue
            self.line = number
            if self._in_summary:
                self._summary(line)
            elif line[0] == "*" and (marker := grammar.MARKER.fullmatch(line)):
                self._marker(marker["name"].lower(), marker["cards"])
            elif not (self._street or self.antes) and (seat := grammar.SEAT.fullmatch(line)):
                name = self._seat(int(seat["seat"]), seat["name"].strip())
                self.stacks[name] = hundredths(seat["stack"])
                self.sign = self.sign or sign_of(seat["stack"])
            else:
                if (self.observed or not self.seats) and not self._third_is_dealt:
                    self._meet(line)
                if not (line[0] in "DUAH" and self._by_the_dealer(line)):
                    self._by_a_player(line)

    def pot_is_paid(self) -> bool:
        """Rooms differ on whether the total is before rake."""
        paid = self.collected.total()
        return any(may_stand_for(self.total_pot or "", total) for total in (paid, paid + self.rake))

    def _by_the_dealer(self, line: str) -> bool:
        if line.startswith("Dealt to "):
            return self._dealt(line[9:].lstrip())
        if not line.startswith(("Uncalled ", "Ante ", "Hand ")):
            return False
        uncalled, ante = grammar.UNCALLED.fullmatch(line), grammar.ANTE_BACK.fullmatch(line)
        if uncalled and uncalled["name"].strip() in self.seats:
            self.put_in[uncalled["name"].strip()] -= hundredths(uncalled["amount"])
            if not self._street:
                self.antes_back[uncalled["name"].strip()] += hundredths(uncalled["amount"])
        elif ante and ante["name"] in self.antes.keys() - self.deals:
            del self.antes[ante["name"]], self.put_in[ante["name"]]
        elif grammar.CANCELLED.fullmatch(line):
            self.cancelled = True
        else:
            return False
        return True

    def _seat(self, number: int, name: str) -> str:
        if name in self.seats or number in self.seats.values() or len(self.seats) == _MOST_SEATS:
            raise RazzError("a seat or a name is listed twice, or there are too many seats")
        self.seats[name] = number
        self._names[name[:1]] = sorted(
            (*self._names.get(name[:1], ()), name), key=len, reverse=True
        )
        return name

    def _meet(self, line: str) -> None:
        """With no list of seats, a player is known by an ante or a first card."""
        if found := grammar.NEWCOMER.fullmatch(line):
            self.observed, name = True, found["antes"] or found["dealt"]
            if name not in self.seats:
                self._seat(len(self.seats) + 1, name)

    def _marker(self, name: str, community: str | None) -> None:
        if not self._third_is_dealt:
            self._finish_third_streets_deal()
        self._in_summary = name == "summary"
        street = grammar.STREETS.get(name)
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
            if rest.startswith(name) and (deal := grammar.DEAL.fullmatch(rest, len(name))):
                # Only seventh street's new card is down, and so not needed to follow the play.
                new = cards_in(deal["new"], may_be_garbled=self._street == 7)
                self._deal(name, cards_in(deal["old"]) + new if deal["old"] else new)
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
        if len(cards) > 1 and not {*listed, None} <= {*cards, None}:
            raise RazzError(f"these are not the cards that {name!r} was dealt before")
        if self._street < 7:
            self.deals[name].append(self._add("deal", name, cards=cards[-1:]))
        elif not self._shared and not (len(cards) == 4 and cards == before[2:]):
            unseen = self.deals[name][-1]
            named = self.deals[name][-1] = unseen._replace(line=self.line, cards=cards[-1:])
            self.moves[[move is unseen for move in self.moves].index(True)] = named

    def _by_a_player(self, line: str) -> None:
        speaker = None
        for name in self._names.get(line[0], ()):
            if line.startswith(name):
                if deed := deed_in(line[len(name) :], self._colons):
                    self._act(name, deed)
                    return
                speaker = name if speaker is None else speaker
        broken = None if speaker is None else grammar.LIKE_AN_ACTION.fullmatch(line, len(speaker))
        if broken and bool(broken[1]) == self._colons:
            raise RazzError(f"cannot read the action {line[:80]!r}")

    def _act(self, name: str, deed: Deed) -> None:
        kind, amount, as_printed, is_all_in, cards = deed
        if not self._third_is_dealt and kind != "ante":
            if kind == "fold" and not self.observed:
                self.left_early.add(name)
            else:
                self._finish_third_streets_deal()
        if kind == "collect":
            self.collected[name] += amount
        elif as_printed:
            self._pay(name, kind, amount)
            if self.observed:
                self.sign = self.sign or sign_of(as_printed)
                if is_all_in:
                    self.stacks[name] = self.put_in[name]
        elif kind == "check":
            self._add("call", name, 0)
        else:
            if kind != "shown":
                self._out.add(name)
                self._add("fold" if kind == "fold" else "muck", name)
            if cards and kind == "muck":
                self._name_down_cards(name, cards_in(cards, may_be_garbled=True))
            elif cards:
                self._add("show", name, cards=cards_in(cards, may_be_garbled=True) or [None])

    def _pay(self, name: str, kind: str, amount: int) -> None:
        if kind == "ante":
            self.antes[name] = self.antes.get(name, 0) + amount
            self.put_in[name] = self.put_in.get(name, 0) + amount
            return
        chips, before = amount, self._bets.get(name, 0)
        if kind == "raise" and self._left_out != "all":
            chips -= before - (self._brought_in.get(name, 0) if self._left_out == "bring-in" else 0)
        self._bets[name] = before + chips
        self.put_in[name] += chips
        if kind == "call":
            self._add("call", name, amount)
        elif kind == "bring_in" and amount < self._small_bet:
            self._brought_in[name] = amount
            self._add("bring-in", name, amount)
        else:
            self._add("raise", name, before + chips)

    def _summary(self, line: str) -> None:
        if self.total_pot is None and (total := grammar.TOTAL.fullmatch(line)):
            self.total_pot, self.total_line = total["pot"], self.line
            self.rake = sum(map(hundredths, _AMOUNT.findall(total["fees"])))
            self._lacks_a_winner = not self.pot_is_paid()
        elif result := grammar.RESULT.match(line):
            seat, rest = int(result["seat"]), line[result.end() :].lstrip()
            for name in self._names.get(rest[:1], ()):
                if rest.startswith(name) and (self.observed or self.seats[name] == seat):
                    self.summary_seats[name] = seat
                    self._result(name, rest[len(name) :])
                    break

    def _result(self, name: str, words: str) -> None:
        if name not in self.deals:
            return
        if turned := grammar.TURNED_OVER.search(words):
            self._turned_over(name, turned["verb"], cards_in(turned["cards"], may_be_garbled=True))
        if (
            self._lacks_a_winner
            and name not in self.collected
            and (won := grammar.WON.match(words))
        ):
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
