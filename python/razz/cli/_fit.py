"""Find the style that explains how a player, or a whole field, plays."""

import argparse
import json
from collections.abc import Sequence

from razz import RazzError
from razz._display.words import STREETS
from razz._review.fit import fitted_to
from razz.cli import _written_files
from razz.cli._options import count, player_name
from razz.cli._output import print_table, printable
from razz.cli._reading import Reading, add_files, telling_warnings
from razz.cli._running import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    about = "as the histories spell it (default: everyone)"
    add("--player", type=player_name, metavar="NAME", help=about)
    add("--out", metavar="FILE", help="also save the expert in that style")
    add("--threads", type=count, metavar="N", help="(default: every CPU)")
    _written_files.add_force(parser)


@telling_warnings()
def run(arguments: argparse.Namespace) -> int:
    reading = Reading(arguments.files, arguments.encoding, "fit")
    _written_files.Outputs(arguments, _written_files.precious(arguments.out)).check(reading.paths)
    with progress_bar(None, "Fitting") as progress:
        strategy, hands = fitted_to(
            reading.records(), arguments.player, arguments.threads, progress
        )
    if arguments.out is not None:
        if reading.seen["bad files"]:
            raise RazzError(
                f"{arguments.out} is not written, since a file could not be read"
                + " (a player's name goes after --player)" * (arguments.player is None)
            )
        strategy.save(arguments.out)

    style = strategy.style
    if arguments.json:
        print(json.dumps({"player": arguments.player, "hands": hands, **style}))
        return reading.status()
    who = "Everyone" if arguments.player is None else printable(arguments.player)
    counted = ", counting one for each player dealt in" * (arguments.player is None and hands != 1)
    print(f"{who}, from {hands:,} hand{'s' * (hands != 1)}{counted}:\n")
    varies = any(isinstance(setting, Sequence) for setting in style.values())
    columns = [STREETS[street] for street in range(3, 8)] if varies else ["every street"]
    rows = [
        (name, *(f"{n:.2f}" for n in (one if isinstance(one, Sequence) else [one] * len(columns))))
        for name, one in style.items()
    ]
    print_table(("style", *columns), rows, numbers=len(columns))
    print(f"\nTo seat such a player, name expert{f':{style}' * bool(str(style))}")
    if arguments.out is not None:
        print(printable(f"It is saved in {arguments.out}."))
    print(reading.counts("read"))
    return reading.status()
