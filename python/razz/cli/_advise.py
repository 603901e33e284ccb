"""Say what to do in a spot: each action's value, and what the betting says of the other hands."""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.text import Text

import razz
from razz import HOLES, Action, EventKind, View, _core
from razz._display.words import EVENT_WORDS, STREETS, kinds_of_action
from razz.cli._options import count
from razz.cli._output import print_prose, print_table, print_triangle, printable
from razz.cli._players import NAMED, load, name_for
from razz.cli._running import add_seed_and_threads, for_json, naming_the_line, progress_bar
from razz.cli._stakes import Money, add_rules, add_stacks, rules_from, stacks_from

if TYPE_CHECKING:
    from razz import Advice

# Hole cards go by the higher of the two.
_GROUPS = {"5 or lower": "A2345", "6": "6", "7": "7", "8": "8", "9": "9", "T or higher": "TJQK"}
_LIKELIEST = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "2 to 8, clockwise, such as '(A4)Q' '(xx)9'; '(8-8-)9' or '(Ax)9' is your read"
    add("hands", nargs="+", metavar="HAND", help=about)
    about = "the betting so far, from the bring-in: f folds, c checks or calls, r bets or raises"
    add("--line", default="", metavar="LINE", help=about)
    about = f"how they play, one for all or one each: {NAMED}, or file.py:name (default: expert)"
    add("--players", nargs="+", default=["expert"], metavar="PLAYER", help=about)
    add("--charts", action="store_true", help="show each opponent's whole range")
    add("--samples", type=count, metavar="N", help="deals to play out (default: up to 20k)")
    add_seed_and_threads(parser)
    add_stacks(parser, "more than a hand can cost")
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    hands, money = arguments.hands, arguments.money
    view, ranges = _core.spot_with_reads(
        hands, arguments.line, rules_from(arguments), stacks_from(arguments, len(hands))
    )
    players = [load(player) for player in arguments.players]
    with naming_the_line(), progress_bar(None, "Playing out", "deals") as progress:
        advice = razz.advise(
            view,
            players,
            ranges=ranges,
            samples=arguments.samples,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=progress,
        )
    names = [name_for(player) for player in arguments.players]
    names *= len(hands) // len(names)
    if arguments.json:
        fields = {name: for_json(value) for name, value in asdict(advice).items()}
        print(json.dumps({"seat": view.seat, **fields, "players": names, **money.as_json}))
        return 0
    _print_spot(view, hands, ranges, money)
    _print_values(view, advice, names, money)
    _print_ranges(view, advice, as_charts=arguments.charts)
    return 0


def value_in_words(advice: "Advice", action: Action, places: int, money: Money) -> str:
    if action == Action.FOLD:
        return "0"
    value, ci95 = advice.values[action] or 0, advice.ci95[action] or 0
    return f"{money.mean(value, places, signed=True)} ± {money.mean(ci95, places)}"


def _print_spot(view: View, hands: list[str], reads: dict[int, str], money: Money) -> None:
    """As it was read, so that a slip in typing shows."""
    print(f"Razz {money.stakes(view.rules)}.")
    for place, hand in enumerate(hands):
        whose = " (yours)" * (place == view.seat) + " (your read)" * (place in reads)
        print_prose(f"Hand {place + 1}{whose}: {_core.hand_in_words(hand)}.")
    deeds: defaultdict[int, list[str]] = defaultdict(list)
    bets: Counter[tuple[int, int]] = Counter()
    for kind, street, seat, chips, _ in view.events:
        if kind in EVENT_WORDS and kind is not EventKind.ANTE and seat is not None:
            bets[street, seat] += chips
            total = money.whole(bets[street, seat])
            deed = EVENT_WORDS[kind].format(amount=money.whole(chips), total=total)
            deeds[street].append(f"hand {seat + 1} {deed}")
    for street, done in deeds.items():
        print_prose(f"On {STREETS[street]} street, {'; '.join(done)}.")
    print()


def _print_values(view: View, advice: "Advice", players: list[str], money: Money) -> None:
    assert view.seat is not None
    hand = view.sample(0)
    names, street, pot = kinds_of_action(hand), STREETS[view.street], _core.to_win(hand)
    price = f", {money.whole(view.to_call)} to call" * (names[Action.CALL] is EventKind.CALL)
    print(
        f"{street.capitalize()} street: hand {view.seat + 1} to act, pot {money.whole(pot)}{price}."
    )
    if pot < view.pot:
        print(f"Its stack is too short to win the other {money.whole(view.pot - pot)}.")
    print()
    rows = [
        (name, value_in_words(advice, action, 2, money), f"{advice.policy[action]:.0%}")
        for action, name in names.items()
    ]
    heading = Text(f"{printable(players[view.seat])} plays it")
    print_table(("action", "value", heading), rows, numbers=2)
    rivals = " and ".join(names[action] for action in advice.close)
    print(f"\nBest: {names[advice.best]}." + f" It is within the noise of {rivals}." * bool(rivals))

    who = f"the players are {', '.join(players)}"
    if len(set(players)) == 1:
        who = f"everyone plays as {players[0]} does"
    how = (
        f" before {street} street, and that both hands play the solution from there, which may "
        "differ from the last column."
        if advice.method == "solved"
        else f", this hand's later turns included. {advice.samples:,} deals, seed {advice.seed}."
    )
    what = "money" if money.in_cents else "chips"
    print_prose(f"A value is the {what} gained over giving up now. It assumes that {who}{how}")


def _print_ranges(view: View, advice: "Advice", *, as_charts: bool) -> None:
    print(f"\nEquity is {advice.equity:.1%} against these hole cards, by the higher of the two:\n")
    ranges = {
        seat: dict(zip(HOLES, chances, strict=True))
        for seat, chances in enumerate(advice.ranges)
        if chances and view.live[seat] and seat != view.seat
    }
    rows = [
        (
            str(seat + 1),
            razz.format_cards(view.boards[seat]),
            " ".join(
                hole
                for hole in sorted(holes, key=lambda hole: -round(holes[hole], 4))[:_LIKELIEST]
                if holes[hole]
            ),
            *(
                f"{sum(holes[hole] for hole in HOLES if hole[1] in ranks):.0%}"
                for ranks in _GROUPS.values()
            ),
        )
        for seat, holes in ranges.items()
    ]
    print_table(("hand", "board", "likeliest", *_GROUPS), rows, numbers=len(_GROUPS))
    for seat, holes in ranges.items() if as_charts else ():
        print(f"\nHand {seat + 1}: the chance of each two hole cards, in percent.")
        _print_chart(holes)


def _print_chart(holes: dict[str, float]) -> None:
    def cell(hole: str) -> Text:
        percent = 100 * holes[hole]
        text = f"{percent:.{percent < 99:d}f}" if percent >= 0.05 else "." if percent else "-"
        return Text(f"{text:>5}")

    print_triangle(cell)
