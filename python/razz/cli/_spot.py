"""The spot that `razz advise` is asked about: typed, or from a history."""

import argparse
from collections import Counter, defaultdict
from typing import NamedTuple

import razz
from razz import Action, EventKind, View, _core
from razz._display.words import EVENT_WORDS, STREETS, holding, verbs
from razz.cli._output import print_prose, printable
from razz.cli._reading import Reading
from razz.cli._recorded_spot import find
from razz.cli._stakes import Money, rules_from, stacks_from
from razz.history._record import transcript_of


class Spot(NamedTuple):
    view: View
    reads: dict[int, str]
    money: Money
    names: list[str]  # of the seats
    about: list[str]  # a sentence or two on each hand


def spot_from(arguments: argparse.Namespace) -> Spot:
    return _typed(arguments) if arguments.history is None else _recorded(arguments)


def _typed(arguments: argparse.Namespace) -> Spot:
    hands = arguments.hands
    for name in ("hand", "player", "turn", "encoding"):
        if getattr(arguments, name) is not None:
            raise razz.RazzError(f"--{name} goes with --from FILE")
    if not hands:
        raise razz.RazzError("type the hands, or name a history (see 'razz advise --help')")
    view, reads = _core.spot_with_reads(
        hands, arguments.line, rules_from(arguments), stacks_from(arguments, len(hands)), False
    )
    about = [
        f"Hand {place + 1}{' (yours)' * (place == view.seat)}{' (your read)' * (place in reads)}: "
        f"{_core.hand_in_words(hand)}."
        for place, hand in enumerate(hands)
    ]
    return Spot(view, reads, arguments.money, [f"hand {n + 1}" for n in range(len(hands))], about)


def _recorded(arguments: argparse.Namespace) -> Spot:
    typed = ("hands", "line", "stacks", "stakes", *(name for name, *_ in _core.RULES_FIELDS))
    given = (getattr(arguments, name) for name in typed)
    if any(value is not False and value not in (None, [], "") for value in given):
        raise razz.RazzError(
            "--from reads the cards, betting, stacks and rules, so leave those out"
        )
    reading = Reading([arguments.history], arguments.encoding, "advise")
    found = find(reading, arguments.hand, arguments.player, arguments.turn)
    view, names = found.view, list(found.record.players)
    assert view.seat is not None
    about = [
        f"History {found.record.id}: turn {found.turn} of {names[view.seat]}'s, "
        f"which are numbered 0 to {found.turns - 1}."
    ]
    if found.taken is not None:
        about[0] += f" The action taken: {verbs(view)[found.taken]}."
    for seat, name in enumerate(names):
        down = view.hole if seat == view.seat else (None, None)
        cards = holding((*down[:2], *view.boards[seat], *down[2:]))
        about.append(f"Hand {seat + 1} is {name}'s: {cards}.")
    if (places := transcript_of(found.record).decimal_places) not in (0, 2):
        about.append(f"Amounts are in units of {10**-places:.{places}f}.")
    return Spot(view, {}, found.money, names, about)


def print_spot(spot: Spot) -> None:
    """As it was read, so that a slip in typing shows."""
    view, money = spot.view, spot.money
    print(f"Razz {money.stakes(view.rules)}.")
    for words in spot.about:
        print_prose(words)
    deeds: defaultdict[int, list[str]] = defaultdict(list)
    bets: Counter[tuple[int, int]] = Counter()
    for kind, street, seat, chips, _ in view.events:
        if kind in EVENT_WORDS and kind is not EventKind.ANTE and seat is not None:
            bets[street, seat] += chips
            total = money.whole(bets[street, seat])
            deed = EVENT_WORDS[kind].format(amount=money.whole(chips), total=total)
            deeds[street].append(f"{spot.names[seat]} {deed}")
    for street, done in deeds.items():
        print_prose(f"On {STREETS[street]} street, {'; '.join(done)}.")
    print()


def print_price(spot: Spot) -> None:
    view, money = spot.view, spot.money
    assert view.seat is not None
    hand = view.sample(0)
    names, street, pot = verbs(view), STREETS[view.street], _core.to_win(hand)
    price = f", {money.whole(view.to_call)} to call" * (names[Action.CALL] is EventKind.CALL)
    actor = printable(spot.names[view.seat])
    print(f"{street.capitalize()} street: {actor} to act, pot {money.whole(pot)}{price}.")
    if pot < view.pot:
        print(f"Its stack is too short to win the other {money.whole(view.pot - pot)}.")
    print()
