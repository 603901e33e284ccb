"""Say what to do in a spot: each action's value, and what the betting says of the other hands."""

import argparse
import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.text import Text

import razz
from razz import HOLES, Action, EventKind, View, _core
from razz._words import STREETS, kinds_of_action
from razz.cli._equity import warn_of_misreadings
from razz.cli._options import add_rules, add_stacks, count, rules_from, stacks_from
from razz.cli._output import print_prose, print_table, print_triangle, printable, warn
from razz.cli._players import NAMED, load, name_for
from razz.cli._running import add_seed_and_threads, for_json, naming_the_line, progress_bar

if TYPE_CHECKING:
    from razz import Advice

# Hole cards go by the higher of the two.
_GROUPS = {"5 or lower": "A2345", "6": "6", "7": "7", "8": "8", "9": "9", "T or higher": "TJQK"}
_LIKELIEST = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "2 to 8, clockwise, such as '(A4)Q' '(xx)9'; a range, as in '(8-8-)9', is your read"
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
    warn_of_misreadings(arguments.hands)
    hands, ranges = list(arguments.hands), {}
    for seat, hand in enumerate(arguments.hands):
        if _core.down_cards_in(hand) == "range":
            # Only a hand's first parentheses can hold one.
            ranges[seat], _, rest = hand.partition("(")[2].partition(")")
            hands[seat] = "(xx)" + rest
    view = razz.spot(
        hands, arguments.line, rules_from(arguments), stacks_from(arguments, len(hands))
    )
    for seat, hand in enumerate(hands):
        if seat != view.seat and _core.down_cards_in(hand) == "named":
            warn(
                f"hand {seat + 1}'s down cards are hidden; for a read of just those, "
                "write as in (A2@1)"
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
        print(json.dumps({"seat": view.seat, **fields, "players": names}))
        return 0
    _print_values(view, advice, names)
    _print_ranges(view, advice, as_charts=arguments.charts)
    return 0


def value_in_words(advice: "Advice", action: Action, places: int) -> str:
    value, ci95 = advice.values[action], advice.ci95[action]
    if action == Action.FOLD:
        return "0"
    return f"{value:+,.{places}f}" + (
        f" ± {ci95:,.{places}f}" if advice.method == "sampled" else ""
    )


def _print_values(view: View, advice: "Advice", players: list[str]) -> None:
    assert view.seat is not None
    names, street = kinds_of_action(view.sample(0)), STREETS[view.street]
    price = f", {view.to_call:,} to call" * (names[Action.CALL] is EventKind.CALL)
    print(f"{street.capitalize()} street: hand {view.seat + 1} to act, pot {view.pot:,}{price}.\n")
    rows = [
        (name, value_in_words(advice, action, 2), f"{advice.policy[action]:.0%}")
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
    print_prose(f"A value is the chips gained over giving up now. It assumes that {who}{how}")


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
