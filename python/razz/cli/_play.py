"""Play Razz against built-in players."""

import argparse
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from decimal import Decimal
from pathlib import Path

import razz
from razz import Action, Event, EventKind, Hand, _core
from razz._base.files import naming
from razz._display.words import holding, signed, verbs
from razz._sim.players import told_apart
from razz.cli import _written_files
from razz.cli._coach import Coach
from razz.cli._commentary import Commentary
from razz.cli._keys import read_key
from razz.cli._options import count
from razz.cli._output import print_table, printable
from razz.cli._players import NAMED, files_among, load_ours, name_for
from razz.cli._stakes import add_rules, add_stacks, rules_from, stacks_from
from razz.history._results import money

_HERO = 0
_BIG_BETS_TO_START = 25
_MOST_TO_COUNT = 3  # players; with more, an exact hint would keep the game waiting
_KEYS = {
    "f": Action.FOLD,
    "c": Action.CALL,
    "k": Action.CALL,
    "r": Action.RAISE,
    "b": Action.RAISE,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "opponents",
        nargs="*",
        default=["tight", "loose"],
        metavar="PLAYER",
        help=f"1 to 7 of {NAMED} (default: tight loose)",
    )
    add("--hands", type=count, metavar="N", help="stop after this many")
    add("--seed", type=count, metavar="N", help="deal the same cards again")
    add("--out", metavar="FILE", help="save the hands to a .phhs file when you leave")
    add("--coach", action="store_true", help="get advice after each of your decisions")
    add_stacks(parser, f"{_BIG_BETS_TO_START} big bets; yours is first")
    _written_files.add_force(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    from razz.history.phh._writer import fields_of_hand, phh_writer

    game = _Game(arguments)
    if arguments.out is not None:
        if not arguments.out.lower().endswith((".phh", ".phhs")):
            raise razz.RazzError(
                f"cannot write to {arguments.out!r}: end the name with .phhs, or .phh for one hand"
            )
        if not arguments.out.lower().endswith("s") and arguments.hands != 1:
            raise razz.RazzError("a .phh file holds one hand: end the name with .phhs")
        outputs = _written_files.Outputs(arguments, _written_files.precious(arguments.out))
        outputs.check(files_among(arguments.opponents))
        with naming(arguments.out):  # a folder that cannot be written is best found out now
            tempfile.TemporaryFile(dir=Path(arguments.out).parent).close()
    print(f"Razz {arguments.money.stakes(game.rules)}. You are Hero; the lowest hand wins.")
    # However the game ends, even by the terminal closing, the finished hands are saved.
    with closing(ExitStack()) as stack:
        write = None
        for number, (hand, names) in enumerate(game.hands(), 1):
            if arguments.out is not None:
                write = write or stack.enter_context(phh_writer(arguments.out))
                write(fields_of_hand(hand, str(number), tuple(names), game.unit))
    game.print_results()
    return 0


class _Game:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._kinds = [None, *map(load_ours, arguments.opponents)]
        self.rules = rules_from(arguments)
        self.unit: Decimal = arguments.money.unit
        seats, seed = len(self._kinds), arguments.seed
        usual = [_BIG_BETS_TO_START * self.rules.big_bet] * seats
        stacks = stacks_from(arguments, seats) or usual
        self._starts = _core.check_match(self._kinds, self.rules, stacks, seed or 0, False)[1]
        if sum(self._starts) > _core.MAX_STACK:  # one player may come to hold them all
            raise razz.RazzError(f"the stacks must add up to at most {_core.MAX_STACK:,}")
        self._stacks = list(self._starts)
        self._seeds = None if seed is None else random.Random(seed)
        self._coach = Coach(seed, arguments.money) if arguments.coach else None
        self._most, self._played = arguments.hands, 0
        self._names = [
            "Hero",
            *told_apart([printable(name_for(one)) for one in arguments.opponents]),
        ]

    def hands(self) -> Iterator[tuple[Hand, list[str]]]:
        """Each hand that is played to its end, with its players' names."""
        try:
            while self._goes_on():
                seated = [player for player, stack in enumerate(self._stacks) if stack]
                names = [self._names[player] for player in seated]
                hand = self._play_hand(seated, names)
                if hand is None:
                    print("This hand does not count.")
                    return
                for player, stack in zip(seated, hand.stacks, strict=True):
                    self._stacks[player] = stack
                self._played += 1
                yield hand, names
                self._sum_up(hand, names)
        except KeyboardInterrupt:
            print()

    def _goes_on(self) -> bool:
        if self._played == self._most or not (self._stacks[_HERO] and any(self._stacks[1:])):
            return False
        while self._played:
            key = read_key("[n]ext hand  [q]uit > ")
            if key in ("q", None):
                return False
            if key in ("n", "\n", " ") or not sys.stdin.isatty():
                break
        return True

    def _play_hand(self, seated: list[int], names: list[str]) -> Hand | None:
        seed = None if self._seeds is None else self._seeds.getrandbits(64)
        stacks = [self._stacks[player] for player in seated]
        hand = Hand(self.rules, stacks, seed=seed)
        table = _Table(hand, names, stacks, self.unit)
        print(f"\n=== Hand {self._played + 1} ===")
        while True:
            table.catch_up()
            if hand.actor is None:
                return hand
            kind = self._kinds[seated[hand.actor]]
            action = (
                _ask(hand, self.unit) if kind is None else razz.decide(kind, hand.view(hand.actor))
            )
            if action is None:
                return None
            if kind is None and self._coach is not None:
                players = [self._kinds[player] or "expert" for player in seated]
                self._coach.judge(self._played + 1, hand, action, players)
            hand.act(action)

    def _sum_up(self, hand: Hand, names: list[str]) -> None:
        assert hand.payoffs is not None
        if hand.rake:
            print(f"  The house takes {money(hand.rake, self.unit)}")
        for name, stack in zip(names, hand.stacks, strict=True):
            if not stack:
                print(f"  {name} is out of chips")
        net = self._stacks[_HERO] - self._starts[_HERO]
        print(
            f"This hand {signed(hand.payoffs[_HERO], self.unit)}; in all {signed(net, self.unit)}; "
            f"your stack {money(self._stacks[_HERO], self.unit)}"
        )

    def print_results(self) -> None:
        print(f"\nAfter {self._played:,} hand{'s' * (self._played != 1)}:")
        results = zip(self._names, self._stacks, self._starts, strict=True)
        rows = [
            (name, f"{money(now, self.unit)}", signed(now - start, self.unit))
            for name, now, start in results
        ]
        print_table(("player", "stack", "result"), rows, numbers=2)
        if self._coach is not None:
            self._coach.sum_up()


class _Table(Commentary):
    """Tells what the Hero's view holds, and nothing else. Each street's boards are in a column."""

    def __init__(self, hand: Hand, names: list[str], stacks: list[int], unit: Decimal) -> None:
        super().__init__(names, unit)
        self._hand, self._starts, self._told = hand, stacks, 0

    def catch_up(self) -> None:
        """After each action."""
        for event in self._hand.view(_HERO).events[self._told :]:
            self._told += 1
            self.tell(event, at_showdown=True)
        self.pause()

    def end_deal(self, street: int) -> None:
        if dead := _core.dead_cards(self._hand):
            print(f"  Dead: {razz.format_cards(dead)}")

    def tell(self, event: Event, *, at_showdown: bool) -> None:
        if event.kind is EventKind.ANTE and event.seat is not None:
            self.paid[event.seat] += event.amount
        else:
            super().tell(event, at_showdown=at_showdown)

    def tell_deal(self, seat: int) -> None:
        stack = self._starts[seat] - self.paid[seat]
        behind = f"{money(stack, self.unit)} behind" if stack else "all-in"
        width = max(8, *map(len, self.names))
        print(f"  {self.names[seat]:<{width}}  {holding(self.cards[seat]):<24}  {behind}")

    def remark(self, event: Event) -> str:
        assert event.seat is not None
        spent = event.kind not in (EventKind.AWARD, EventKind.RETURN) and event.amount > 0
        all_in = spent and self.paid[event.seat] + event.amount == self._starts[event.seat]
        return ", all-in" * all_in


def _ask(hand: Hand, unit: Decimal) -> Action | None:
    """None to quit."""
    price, total, pot = (
        money(chips or 0, unit) for chips in (hand.to_call, hand.raise_to, hand.pot)
    )
    kinds = verbs(hand.view(None))
    words = {
        EventKind.FOLD: "[f]old",
        EventKind.CHECK: "[c]heck",
        EventKind.CALL: f"[c]all {price}",
        EventKind.BRING_IN: f"[c] bring in for {price}",
        EventKind.BET: f"[b]et {total}",
        EventKind.COMPLETE: f"[r] complete to {total}",
        EventKind.RAISE: f"[r]aise to {total}",
    }
    choices = "  ".join(words[kind] for kind in kinds.values())
    while True:
        key = read_key(f"Pot {pot}: {choices}  [e]quity  [q]uit > ")
        if key in ("q", None):
            return None
        if key == "e":
            print(f"  {_hint(hand)}")
        elif key in _KEYS and _KEYS[key] in kinds:
            return _KEYS[key]
        else:
            print("  Press one of the keys in brackets.")


def _hint(hand: Hand) -> str:
    method = "auto" if sum(hand.view(_HERO).live) <= _MOST_TO_COUNT else "sample"
    equity = _core.equity_seen_by(hand, _HERO, (method, None, 0, None))[_HERO]
    hint = f"Your equity is {equity:.1%} against any down cards."
    if odds := _core.pot_odds(hand):
        hint += f" This call is {odds[1]:.1%} of the pot it plays for."
    return hint
