"""A slow, plain second reading of docs/rules.md, to check the engine on hands of every kind.

`Reference.play` is a generator: it yields each turn and is sent the action. With the options of
a real table it also yields ("card", seat) and ("show", seat), and may be sent a `Forfeit` instead.
"""

from typing import NamedTuple

import oracle

FOLD, CALL, RAISE = range(3)
SHOW, MUCK = "show", "muck"


class Forfeit(NamedTuple):
    seat: int


class Reference:
    def __init__(self, rules, stacks, deck, *, dealer="auto", showdown="all", antes=None):
        self.rules = rules
        self.manual, self.showdown = dealer == "manual", showdown
        self.antes = antes or [rules.ante] * len(stacks)
        self.gone = []  # in the order that they went out
        self.mucked = []
        self.shown = set()
        self.seats = list(range(len(stacks)))
        self.stacks = list(stacks)
        self.paid = [0] * len(stacks)
        self.dead = [0] * len(stacks)  # the part of that which is an ante by seat
        self.deck = list(deck)
        self.cards = [[] for _ in stacks]
        self.community = []
        self.live = list(self.seats)
        self.pots = []
        self.showdown_order = []

    def play(self):
        self.post_antes()
        yield from self.streets(3, 7)
        yield from self.show_down()
        self.settle()

    def post_antes(self):
        for seat in self.seats:
            self.put(seat, min(self.antes[seat], self.stacks[seat]))
        if len(set(self.antes)) == 1:
            self.give_back([0] * len(self.seats))
        else:
            self.dead = list(self.paid)

    def streets(self, first, last):
        self.street = first
        for street in range(first, last + 1):
            self.raiser, before = None, list(self.paid)
            yield from self.deal(street)
            if len(self.with_chips()) > 1:
                yield from self.betting()
            self.give_back(before)
            self.turn_up(river_is_bet=street == 7)
            if len(self.live) == 1:
                break

    def leave(self, seat):
        self.live.remove(seat)
        self.gone.append(seat)

    def turn_up(self, river_is_bet=False):
        all_in = len(self.live) > max(len(self.with_chips()), 1)
        if self.showdown == "ask" and all_in and (river_is_bet or len(self.with_chips()) < 2):
            self.shown.update(self.live)

    def show_down(self):
        if len(self.live) > 1:
            first = self.raiser if self.raiser in self.live else self.lowest_board()
            self.showdown_order = self.clockwise(first, self.live)
            if self.showdown == "cash":
                self.showdown_order.sort(key=lambda seat: -self.can_win(seat))
        for seat in self.showdown_order:
            while seat in self.live and len(self.live) > 1 and seat not in self.shown:
                answer = SHOW if self.showdown == "all" else (yield "show", seat)
                if answer == SHOW:
                    self.shown.add(seat)
                else:
                    self.leave(seat if answer == MUCK else answer.seat)
                    self.mucked += [seat] * (answer == MUCK)

    def put(self, seat, amount):
        self.stacks[seat] -= amount
        self.paid[seat] += amount

    def give_back(self, before):
        bets = [now - then for now, then in zip(self.paid, before, strict=True)]
        second, first = sorted(bets)[-2:]
        self.put(bets.index(first), second - first)

    def with_chips(self):
        return [seat for seat in self.live if self.stacks[seat]]

    def clockwise(self, start, seats):
        return sorted(seats, key=lambda seat: (seat - start) % len(self.seats))

    def deal(self, street):
        """A street counts as dealt from its first card."""
        due = []
        while len(self.live) > 1:
            if not due:  # nobody has a card of this street, unless it is third
                left = 52 - sum(map(len, self.cards))
                shared = street == 7 and left < len(self.live) + self.rules.deck_reserve
                seats = [None] if shared else self.live * (3 if street == 3 else 1)
            seat = (due or seats)[0]
            answer = (yield "card", seat) if self.manual else None
            if isinstance(answer, Forfeit):
                self.leave(answer.seat)
                if due and not (due := [seat for seat in due if seat != answer.seat]):
                    return
                if street > 3:
                    self.turn_up()
                continue
            self.street = street
            (self.community if seat is None else self.cards[seat]).append(self.deck.pop(0))
            if not (due := (due or seats)[1:]):
                return

    def lowest_board(self):
        boards = {seat: self.cards[seat][2:6] for seat in self.live}
        keys = {s: oracle.strength(tuple(sorted(map(oracle.rank, b)))) for s, b in boards.items()}
        tied = [seat for seat in self.live if keys[seat] == min(keys.values())]
        if self.rules.tie_break == "seat":
            return tied[0]
        choose = min if self.rules.tie_break == "low_suit" else max
        return choose(tied, key=lambda seat: max(map(oracle.card_order, boards[seat])))

    def opener(self):
        if self.street > 3:
            return self.lowest_board()
        return max(self.live, key=lambda seat: oracle.card_order(self.cards[seat][2]))

    def betting(self):
        rules, third = self.rules, self.street == 3
        size = rules.small_bet if self.street < 5 else rules.big_bet
        cap = 100 if rules.uncapped_heads_up and len(self.live) == 2 else rules.max_bets
        bets = dict.fromkeys(self.seats, 0)
        bet, level, wagers = rules.bring_in if third else 0, 0, 0
        since_bet, since_wager = set(), set()
        turn = self.opener()
        may_pass = rules.passed_bring_in == "optional" and not self.stacks[turn]
        forced = third and not may_pass

        while len(self.live) > 1 and set(self.with_chips()) - since_bet:
            seat = self.clockwise(turn, set(self.with_chips()) - since_bet)[0]
            others = [other for other in self.live if other != seat]
            alone = self.with_chips() == [seat]
            price = max(bets[other] for other in others) if alone else bet
            owed = min(max(price - bets[seat], 0), self.stacks[seat])
            if alone and not owed:
                return
            reach = {s: bets[s] + self.stacks[s] for s in self.live}
            total = min(level + size, reach[seat])
            may_fold = (owed or rules.free_fold) and not forced
            may_raise = (
                wagers < cap
                and seat not in since_wager
                and reach[seat] > bet
                and any(reach[other] > bet for other in others)
            )
            legal = (FOLD,) * bool(may_fold) + (CALL,) + (RAISE,) * may_raise
            action = yield (
                self.street,
                seat,
                sum(self.paid),
                legal,
                owed,
                total if may_raise else None,
            )

            if isinstance(action, Forfeit):
                if action.seat == seat and forced:
                    self.put(seat, owed)
                    bets[seat], forced = owed, False
                self.leave(action.seat)
                turn = seat
                continue

            amount = {FOLD: 0, CALL: owed, RAISE: total - bets[seat]}[action]
            self.put(seat, amount)
            bets[seat] += amount
            if action == FOLD:
                self.leave(seat)
            if action == RAISE:
                bet, since_bet, self.raiser = total, set(), seat
                if 2 * (total - level) >= size:
                    level, wagers, since_wager = total, wagers + 1, set()
            since_bet.add(seat)
            since_wager.add(seat)
            turn, forced = seat + 1, False

    def rake_on(self, amount):
        rake = amount * self.rules.rake_bps // 10_000 if self.street > 3 else 0
        return rake if self.rules.rake_cap is None else min(rake, self.rules.rake_cap)

    def low(self, seat):
        if len(self.live) == 1:
            return ()
        return oracle.best(map(oracle.rank, self.cards[seat] + self.community))

    def odd_chip_order(self, winners):
        if self.rules.odd_chip == "seat" or len(winners) == 1:
            return winners
        if self.rules.odd_chip == "low_card":
            return sorted(winners, key=lambda s: min(map(oracle.card_order, self.cards[s])))

        def highest_playing(seat):
            playing = [c for c in self.cards[seat] if oracle.rank(c) in self.low(seat)[1]]
            return max(map(oracle.card_order, playing))

        return sorted(winners, key=highest_playing, reverse=True)

    def can_win(self, seat):
        """The part of the pot that the seat plays for."""
        if any(self.dead) and self.dead[seat] < self.antes[seat]:
            return sum(min(ante, self.dead[seat]) for ante in self.dead)
        wagers = [paid - ante for paid, ante in zip(self.paid, self.dead, strict=True)]
        return sum(self.dead) + sum(min(wager, wagers[seat]) for wager in wagers)

    def claims(self):
        """Each total that closes a pot, with who played for it and who wins it."""
        contenders = sorted(self.live + self.mucked)
        reach = [self.can_win(seat) for seat in self.seats]
        claims = []
        for total in sorted(set(reach)):
            seats = [seat for seat in contenders if reach[seat] >= total]
            live = [seat for seat in seats if seat in self.live]
            winners = [seat for seat in live if self.low(seat) == min(map(self.low, live))]
            winners = winners or [[seat for seat in self.gone if reach[seat] >= total][-1]]
            if any(reach[seat] == total for seat in seats + winners):
                claims.append((total, sorted({*seats, *winners}), winners))
        return claims

    def settle(self):
        before, chip = 0, self.rules.chip
        for total, seats, winners in self.claims():
            due = self.rake_on(total) - sum(pot[3] for pot in self.pots)
            rake = chip * min(due // chip, (total - before) // chip)
            chips, change = divmod(total - before - rake, chip)
            share, odd = divmod(chips, len(winners))
            for place, seat in enumerate(self.odd_chip_order(winners)):
                self.stacks[seat] += chip * (share + (place < odd)) + change * (place == 0)
            self.pots.append((total - before, tuple(seats), tuple(winners), rake))
            before = total
