"""Play one-table tournaments to the end, and show each player's places and prizes."""

import argparse
import json

import razz
from razz._core import RULES_FIELDS
from razz._sim.players import told_apart
from razz.cli._options import check_no_comma, count, prize
from razz.cli._output import print_prose, print_table
from razz.cli._players import NAMED, load, name_for
from razz.cli._running import (
    add_scheduler,
    add_seed_and_threads,
    cluster,
    for_json,
    naming_the_line,
    progress_bar,
)
from razz.cli._stakes import Amount, add_rules, amount, rules_with, stacks

_STAKES = [name for name, kind, *_ in RULES_FIELDS if kind == "stake"]
_LEVELS = "20 30 40 60 80 120 160 240 320 480 640 1000"
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="+", metavar="PLAYER", help=f"{NAMED}; or your own, as module:name")
    add("--runs", type=count, default=10_000, metavar="N", help="(default: 10k)")
    add(
        "--stack",
        type=stacks,
        default="1500",
        metavar="N[/N...]",
        help="what they begin with: one for all, or one each (default: 1500)",
    )
    about = f"each level's small bet, or SMALL/BIG/ANTE/BRING-IN (default: {_LEVELS})"
    add("--levels", type=_stakes, nargs="+", metavar="BET", help=about)
    add("--hands-per-level", type=count, default=10, metavar="N", help="(default: 10)")
    about = "from first place, such as 50 30 20 (default: the winner gets 1)"
    add("--prizes", type=prize, nargs="+", metavar="N", help=about)
    add_seed_and_threads(parser)
    add_scheduler(parser)
    add_rules(parser, but=_STAKES)


def _stakes(text: str) -> list[Amount]:
    check_no_comma(text, "1500 or 1.5k for one level, and 100 200 for two")
    return [amount(stake) for stake in text.split("/", len(_STAKES) - 1)]


def _levels_in(arguments: argparse.Namespace) -> list[list[int]]:
    if arguments.stakes and arguments.levels:
        raise razz.RazzError("give --levels, or --stakes for a single level, but not both")
    if arguments.stakes:
        return [arguments.stakes]
    return arguments.levels or [[int(int(bet) / arguments.money.unit)] for bet in _LEVELS.split()]


def run(arguments: argparse.Namespace) -> int:
    from razz._sim.tournament import tournament_of

    players = tuple(map(load, arguments.players))
    house = {name: getattr(arguments, name) for name, *_ in RULES_FIELDS if name not in _STAKES}
    money = arguments.money
    levels = [
        rules_with(money, dict(zip(_STAKES, stakes, strict=False)) | house)
        for stakes in _levels_in(arguments)
    ]
    with (
        naming_the_line(),
        cluster(arguments.scheduler, arguments.players) as executor,
        progress_bar(None, unit="runs") as progress,
    ):
        found = tournament_of(
            players,
            tuple(map(name_for, arguments.players)),
            arguments.runs,
            arguments.stack if len(arguments.stack) > 1 else arguments.stack[0],
            levels,
            arguments.hands_per_level,
            arguments.prizes,
            arguments.seed,
            arguments.threads,
            progress,
            executor,
        )
    if arguments.json:
        print(json.dumps({name: for_json(value) for name, value in vars(found).items()}))
        return 0

    runs = f"{found.runs:,} tournament{'s' * (found.runs != 1)}"
    print(f"{runs} of {found.hands / found.runs:,.0f} hands on average, seed {found.seed}")
    last = f", rising to {money.stakes(levels[-1])}" * (len(levels) > 1)
    chips = " / ".join(map(money.whole, arguments.stack))
    print_prose(f"Stacks of {chips} at {money.stakes(levels[0])}{last}")
    print()
    rows = [
        (name, f"{mean:,.3f}", f"±{width:,.3f}", *(f"{n / found.runs:.1%}" for n in places))
        for name, mean, width, places in zip(
            told_apart(found.players), found.prize, found.ci95, found.places, strict=True
        )
    ]
    print_table(("player", "prize", "95%", *_PLACES[: len(rows)]), rows, numbers=2 + len(rows))
    return 0
