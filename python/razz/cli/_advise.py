"""Say what to do in a spot: each action's value, and what the betting says of the other hands."""

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

import razz
from razz import HOLES, Action, View
from razz._display.words import STREETS, verbs
from razz.cli import _range_chart, _written_files
from razz.cli._options import count, prize
from razz.cli._output import print_prose, print_table, print_triangle, printable
from razz.cli._players import NAMED, files_among, load, name_for
from razz.cli._reading import add_encoding, telling_warnings
from razz.cli._running import add_seed_and_threads, for_json, naming_the_line, progress_bar
from razz.cli._sensitivity import changes_of_answer
from razz.cli._spot import Spot, print_price, print_spot, spot_from
from razz.cli._stakes import Money, Units, add_rules, add_stacks

if TYPE_CHECKING:
    from razz import Advice, RangeAdvice

# Hole cards go by the higher of the two.
_GROUPS = {"5 or lower": "A2345", "6": "6", "7": "7", "8": "8", "9": "9", "T or higher": "TJQK"}
_LIKELIEST = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "2 to 8, clockwise, such as '(A4)Q' '(xx)9'; '(8-8-)9' or '(Ax)9' is your read"
    add("hands", nargs="*", metavar="HAND", help=f"{about}; '(xx)Q' for yours gives a chart")
    about = "the betting so far, from the bring-in: f folds, c checks or calls, r bets or raises"
    add("--line", default="", metavar="LINE", help=about)
    about = f"how they play, one for all or one each: {NAMED}, or file.py:name (default: expert)"
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--players", nargs="+", default=["expert"], metavar="PLAYER", help=about)
    about = "one such player for all but you, who play on as the expert does"
    who.add_argument("--opponents", metavar="PLAYER", help=about)
    add("--charts", action="store_true", help="show each opponent's whole range")
    about = "a tournament's, from first place, such as 50 30 20: values are then in these"
    add("--prizes", type=prize, nargs="+", metavar="N", help=about)
    about = "deals to play out (default: up to 20k, or for a chart 1,600 a holding)"
    add("--samples", type=count, metavar="N", help=about)
    add("--plot", metavar="FILE", help="draw the chart of all holdings, as .png, .svg or .pdf")
    _written_files.add_force(parser)
    add_seed_and_threads(parser)
    add_stacks(parser, "more than a hand can cost")
    add_rules(parser)
    group = parser.add_argument_group("a spot from a history, in place of typed hands")
    add = group.add_argument
    add("--from", dest="history", metavar="FILE", help="a file or folder, as for replay")
    add("--hand", metavar="ID", help="the hand's number, if there are several")
    add("--player", metavar="NAME", help="whose decision (default: whoever's cards it gives)")
    about = "which of that player's decisions, from 0 (default: the last)"
    add("--turn", type=count, metavar="N", help=about)
    add_encoding(group)


@telling_warnings()
def run(arguments: argparse.Namespace) -> int:
    spot = spot_from(arguments)
    view = spot.view
    is_chart = view.street < 7 and all(card is None for card in view.hole)
    if arguments.plot is not None and not is_chart:
        raise razz.RazzError(
            "--plot draws the chart of all holdings: type the hands, and write yours as (xx)"
        )
    if arguments.charts and is_chart:
        raise razz.RazzError("--charts needs your own hole cards, since they change the ranges")
    plot = arguments.plot and str(Path(arguments.plot).absolute())  # a player may change folder
    outputs = _written_files.Outputs(arguments, _written_files.plot(arguments.plot))
    named = arguments.players
    if arguments.opponents is not None:
        named = ["expert" if n == view.seat else arguments.opponents for n in range(len(view.live))]
    loaded = {text: load(text) for text in named}
    players = [loaded[text] for text in named]
    outputs.check(files_among(named))
    options = {name: getattr(arguments, name) for name in ("prizes", "samples", "threads")}
    with naming_the_line(), progress_bar(None, "Playing out", "deals") as progress:
        options |= {"ranges": spot.reads, "progress": progress}
        advise = razz.advise_range if is_chart else razz.advise
        advice = advise(view, players, seed=arguments.seed, **options)
        changes = {}
        if isinstance(advice, razz.Advice):
            again = partial(razz.advise, view, seed=advice.seed, **options)
            changes = changes_of_answer(view, advice, players, again)
    names = [name_for(player) for player in named]
    names *= len(view.stacks) // len(names)
    units = Units(spot.money, arguments.prizes)
    if arguments.json:
        fields = {name: for_json(value) for name, value in asdict(advice).items()}
        prizes = {"prizes": arguments.prizes} if arguments.prizes else {}
        fields |= {} if is_chart else {"depends_on": changes}
        fields |= {"players": names, **prizes, **spot.money.as_json}
        print(json.dumps({"seat": view.seat, **fields}))
    else:
        _print(spot, advice, names, units, changes, as_charts=arguments.charts)
    if plot and isinstance(advice, razz.RangeAdvice):
        _range_chart.plot(advice, view, units, plot)
    return 0


def value_in_words(advice: "Advice", action: Action, places: int, money: Money) -> str:
    if action == Action.FOLD:
        return "0"
    value, ci95 = advice.values[action] or 0, advice.ci95[action] or 0
    return f"{money.mean(value, places, signed=True)} ± {money.mean(ci95, places)}"


def _print(
    spot: Spot,
    advice: "Advice | RangeAdvice",
    players: list[str],
    units: Units,
    changes: dict[str, Action],
    *,
    as_charts: bool,
) -> None:
    print_spot(spot)
    print_price(spot)
    if isinstance(advice, razz.RangeAdvice):
        _range_chart.show(advice, spot.view, units)
    else:
        _print_values(spot.view, advice, players, units)
        _print_changes(spot.view, changes)
    _print_assumptions(spot.view, advice, players, units)
    if isinstance(advice, razz.Advice):
        _print_ranges(spot.view, advice, as_charts=as_charts)


def _print_values(view: View, advice: "Advice", players: list[str], units: Units) -> None:
    assert view.seat is not None
    names = verbs(view)
    rows = [
        (
            name,
            value_in_words(advice, action, units.places, units.money),
            f"{advice.policy[action]:.0%}",
        )
        for action, name in names.items()
    ]
    heading = Text(f"{printable(players[view.seat])} plays it")
    print_table(("action", "value", heading), rows, numbers=2)
    rivals = " and ".join(names[action] for action in advice.close)
    print(f"\nBest: {names[advice.best]}." + f" It is within the noise of {rivals}." * bool(rivals))
    if advice.method == "solved" and view.street < 6:
        print("A wide ± marks an action that the solution seldom takes, whose value is unsure.")


def _print_changes(view: View, changes: dict[str, Action]) -> None:
    names = verbs(view)
    others = [f"against {kind} one, {names[action]}" for kind, action in changes.items()]
    if others:
        print(f"That depends on the opponent: {'; '.join(others)}.")


def _print_assumptions(
    view: View, advice: "Advice | RangeAdvice", players: list[str], units: Units
) -> None:
    street, each = STREETS[view.street], " a holding" * isinstance(advice, razz.RangeAdvice)
    who = f"the players are {', '.join(players)}"
    if len(set(players)) == 1:
        who = f"everyone plays as {players[0]} does"
    elif len(others := {name for seat, name in enumerate(players) if seat != view.actor}) == 1:
        (own,) = set(players) - others
        who = f"this hand plays as {own} does, and the rest as {others.pop()} does"
    how = (
        f" up to the heads-up betting on {street} street, and that both hands play the solution "
        f"from there, which may differ from {'their own' if each else 'the last column'}."
        + " What follows this street is a network's estimate."
        * (view.street < 6)
        if advice.method == "solved"
        else f", this hand's later turns included. "
        f"{advice.samples:,} deals{each}, seed {advice.seed}."
    )
    print_prose(
        f"A value is the {units.what} gained over giving up now. It assumes that {who}{how}"
    )
    for caveat in advice.caveats:
        print_prose(caveat)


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
