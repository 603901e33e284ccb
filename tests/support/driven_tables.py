"""A Table that is driven with every call, beside a ledger of its chips."""

import json
import random
from collections import Counter
from itertools import groupby

import razz
from razz import Action, Hand, RazzError, Table
from real_tables import Crowd, cards_in, hidden_from
from scripted_hands import RULES
from tables import cards_by_seat, random_deck, random_rules


class Room:
    """Passes each call to a table, and checks all that can be seen of it afterwards."""

    def __init__(self, seed, met):
        self.rng = rng = random.Random(seed)
        self.met, self.seats = met, rng.randint(2, 8)
        self.options = {
            "dealer": rng.choice(["auto", "manual"]),
            "showdown": rng.choice(["all", "ask", "cash"]),
        }
        self.table = Table(random_rules(rng), self.seats, seed=seed, **self.options)
        self.saved = self.table.to_json()
        self.chips, self.added, self.out, self.busted = {}, Counter(), set(), []
        self.newcomers, self.hands, self.hand, self.crowd = set(), 0, None, None

    def __getattr__(self, name):
        """So that a Crowd can play here."""
        if name in ("waiting_for", "turn", "view"):
            return getattr(self.table, name)
        return lambda *arguments, **options: self.call(name, *arguments, **options)

    def step(self):
        rng, table = self.rng, self.table
        if table.waiting_for and rng.random() < 0.6:
            self.crowd.step(self)
            return
        seat = rng.randint(-1, self.seats)
        if table.waiting_for and rng.random() < 0.3:
            seat = table.waiting_for[1] or 0
        turn = rng.choice([None, table.turn, table.turn, table.turn - 1, table.turn + 1])
        chips = rng.choice([0, -5, 10**19, *(rng.randint(1, 10**n) for n in (1, 1, 2, 2, 3))])
        known = [c for event in (table.hand.events if table.hand else ()) for c in event.cards]
        cards = [card for card in known if card is not None] or ["no card"]
        name, *arguments = rng.choice(
            [
                *[("sit", seat, chips), ("start_hand",)] * 3,
                ("start_hand", random_rules(rng)),
                ("add_chips", seat, chips),
                *((name, seat) for name in ("sit_out", "sit_in", "sit_in", "leave", "forfeit")),
                ("act", rng.randint(0, 3), seat, turn),
                ("deal", rng.choice(cards), turn),
                ("show", seat, sorted({*rng.choices(cards, k=rng.randint(0, 3))}), turn),
                ("muck", seat, turn),
                ("time_out", turn),
            ]
        )
        try:
            self.call(name, *arguments)
        except RazzError:
            self.met[name, "refused"] += 1

    def call(self, name, *arguments, **options):
        table, restored = self.table, Table.from_json(self.saved)
        assert restored.to_json() == self.saved
        before = table.turn, table.waiting_for
        may = self.may(name, *arguments)
        try:
            result = getattr(table, name)(*arguments, **options)
        except RazzError as error:
            self.check_refusal(may, str(error))
            raise
        assert may is not False
        assert getattr(restored, name)(*arguments, **options) == result
        self.saved = table.to_json()
        assert restored.to_json() == self.saved
        self.met[name, "taken"] += 1
        self.book(name, result, before, *arguments)
        self.check()

    def check_refusal(self, may, message):
        assert may is not True
        assert self.table.to_json() == self.saved
        assert not (self.table.hand and cards_in(message) & hidden_from(self.table.hand, None))

    def may(self, name, seat=None, chips=1, *_):
        """Whether a call about seats is legal. The steps of a hand are for `Hand` to judge."""
        if name == "start_hand":
            return not self.hand and len(self.ready()) > 1
        if name in ("sit", "add_chips") and not (0 <= seat < self.seats and 0 < chips < 10**9):
            return False
        if name == "sit":
            return seat not in self.chips
        if name == "leave" and self.hand and seat in self.table.dealt_in:
            return False
        return seat in self.chips if name in ("add_chips", "sit_out", "sit_in", "leave") else None

    def ready(self):
        return tuple(sorted(s for s, chips in self.chips.items() if chips and s not in self.out))

    def book(self, name, result, before, *arguments):
        table, (turn, waited) = self.table, before
        seat = arguments[0] if arguments else None
        if name == "sit":
            self.chips[seat] = arguments[1]
            self.newcomers.update([seat] * (self.hands > 0))
        elif name == "add_chips":
            self.added[seat] += arguments[1]
        elif name in ("sit_out", "sit_in"):
            (self.out.add if name == "sit_out" else self.out.discard)(seat)
        elif name == "leave":
            assert result == self.chips.pop(seat) + self.added.pop(seat, 0)
            self.out.discard(seat)
        elif name == "start_hand":
            self.begin(seat)
        else:
            self.repeat(name, waited, *arguments)
        if name in ("start_hand", "act", "deal", "show", "muck", "time_out"):
            assert table.turn > turn
        elif name != "forfeit":
            assert table.turn == turn
        if self.hand:
            assert table.hand.events == self.hand.events
        if not self.hand or self.hand.is_over:
            self.settle()

    def begin(self, rules):
        table = self.table
        assert (table.dealt_in, table.rules) == (self.ready(), rules or table.rules)
        deck = json.loads(table.hand.to_json())["deck"] or None
        stacks = [self.chips[seat] for seat in table.dealt_in]
        self.hand = Hand(table.rules, stacks, deck=deck, **self.options)
        self.hands, self.newcomers = self.hands + 1, set()
        self.crowd = Crowd(self.rng, random_deck(self.rng))

    def repeat(self, name, waited, *arguments):
        hand, place = self.hand, self.table.dealt_in.index
        if name == "deal":
            hand.deal(arguments[0])
        elif name == "act":
            hand.act(arguments[0], place(arguments[1]))
        elif name != "time_out":
            getattr(hand, name)(place(arguments[0]), *arguments[1:2] * (name == "show"))
        elif waited[0] == "show":
            seat = place(waited[1])
            hand.muck(seat) if None in cards_by_seat(hand)[seat] else hand.show(seat)
        else:
            has_opened = any(hand.view(None).bets)
            hand.act(Action.FOLD if hand.to_call and has_opened else Action.CALL)

    def settle(self):
        began, players = dict(self.chips), self.table.dealt_in if self.hand else ()
        for place, seat in enumerate(players):
            self.chips[seat] += self.hand.payoffs[place]
        assert not self.hand or sum(self.hand.payoffs) == -self.hand.rake
        for seat in list(self.added):
            self.chips[seat] += self.added.pop(seat)
        broke = sorted((seat for seat in players if self.chips[seat] == 0), key=began.get)
        self.busted += [tuple(together) for _, together in groupby(broke, began.get)]
        self.met["busted"] += bool(broke)
        self.hand = None

    def check(self):
        table, players = self.table, self.table.dealt_in
        stacks = self.chips | dict(zip(players, self.hand.stacks, strict=True) if self.hand else ())
        assert table.stacks == tuple(map(stacks.get, range(self.seats)))
        assert (table.sitting_out, table.busted) == (tuple(sorted(self.out)), tuple(self.busted))
        assert table.hand_number == self.hands
        kind, place = self.hand.waiting_for if self.hand else (None, None)
        assert table.waiting_for == (kind and (kind, None if place is None else players[place]))
        if hand := table.hand:
            self.check_result(hand)
            self.check_view(hand, self.rng.choice([None, *range(self.seats)]))

    def check_result(self, hand):
        table, players = self.table, self.table.dealt_in
        nets = dict(zip(players, hand.payoffs, strict=True)) if hand.is_over else None
        assert table.payoffs == (nets and tuple(nets.get(seat, 0) for seat in range(self.seats)))
        assert [
            (amount, set(seats), set(won), rake) for amount, seats, won, rake in table.pots
        ] == [
            (amount, {players[p] for p in places}, {players[p] for p in won}, rake)
            for amount, places, won, rake in hand.pots
        ]

    def check_view(self, hand, seat):
        table, players = self.table, self.table.dealt_in
        played = seat in players and seat in self.chips and seat not in self.newcomers
        place = players.index(seat) if played else None
        self.met["in a seat that was another's"] += seat in players and not played
        view, own, hidden = table.view(seat), hand.view(place), hidden_from(hand, place)
        renumbered = [e if e.seat is None else e._replace(seat=players[e.seat]) for e in own.events]
        since = self.rng.randint(0, len(renumbered) + 1)
        assert (list(view.events), table.events(seat, since)) == (renumbered, view.events[since:])
        assert (view.hole, view.stacks, view.turn) == (own.hole, table.stacks, table.turn)
        assert [other for other, live in enumerate(view.live) if live] == [
            other for other, live in zip(players, own.live, strict=True) if live
        ]
        assert razz.View.from_json(view.to_json()).to_json() == view.to_json()
        fields = json.loads(view.to_json())
        assert not {*fields["hole"], *(c for e in fields["events"] for c in e["cards"])} & hidden
        form = self.rng.choice(["phh", "pokerstars"]) if hand.is_over else "phh"
        in_showdown = not hand.is_over and hand.waiting_for[0] == "show"
        text = "" if in_showdown else table.history(seat, format=form)
        assert not cards_in(text + repr(view) + repr(table)) & hidden


def drive(seeds, steps=250):
    met = Counter()
    for seed in seeds:
        room = Room(seed, met)
        for _ in range(steps):
            room.step()
    return met


def table_of(stacks, **options):
    table = Table(RULES, 6, **{"seed": 1} | options)
    for seat, chips in stacks.items():
        table.sit(seat, chips)
    return table
