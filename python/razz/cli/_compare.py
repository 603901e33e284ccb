"""Play several players on the same deals, and show how far apart they are."""

import argparse
import json
from pathlib import Path

import razz
from razz._sim.compare import compare_named
from razz._sim.players import told_apart
from razz.cli import _study, _written_files
from razz.cli._output import print_prose, print_table, printable
from razz.cli._players import NAMED, files_among, load, name_for
from razz.cli._running import (
    add_run_options,
    cluster,
    for_json,
    naming_the_line,
    progress_bar,
)
from razz.cli._stakes import add_rules, rules_from, stacks_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = f"{NAMED}; or your own, as module:name"
    add("players", nargs="+", metavar="PLAYER", help=about)
    about = "1 to 7 opponents for each to play (default: every two meet heads-up)"
    add("--against", nargs="+", metavar="PLAYER", help=about)
    add_run_options(parser)
    _study.add_cards(parser, "where 0 is each player and 1 the first opponent")
    add("--plot", metavar="FILE", help="draw the results, as .png, .svg or .pdf")
    _written_files.add_force(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    outputs = _written_files.Outputs(arguments, _written_files.plot(arguments.plot))
    # A player's code may change the folder.
    plot = None if arguments.plot is None else str(Path(arguments.plot).absolute())
    opponents = arguments.against or []
    inputs = files_among(arguments.players + opponents)
    players = list(map(load, arguments.players))
    against = (list(map(load, opponents)), list(map(name_for, opponents))) if opponents else None
    outputs.check(inputs)
    rules = rules_from(arguments)
    with (
        naming_the_line(),
        cluster(arguments.scheduler, arguments.players + opponents) as executor,
        progress_bar(None) as progress,
    ):
        found = compare_named(
            players,
            told_apart(list(map(name_for, arguments.players))),
            against,
            arguments.hands,
            rules=rules,
            stacks=stacks_from(arguments, 1 + len(opponents) if against else len(players)),
            cards=_study.cards_from(arguments),
            seed=arguments.seed,
            threads=arguments.threads,
            progress=progress,
            executor=executor,
        )

    if arguments.json:
        print(json.dumps({name: for_json(value) for name, value in vars(found).items()}))
    else:
        _print(found, arguments.money.stakes(rules))
    if plot is not None:
        from razz._display.plots import comparison, save

        save(comparison(found, printable), plot)
    return 0


def _print(found: razz.Comparison, stakes: str) -> None:
    whom = f"against {', '.join(found.against)}" if found.against else "for every two, heads-up,"
    stakes = f"at {stakes}, seed {found.seed}"
    print(printable(f"{found.hands:,} {'duplicate ' * (not found.cards)}hands {whom} {stakes}"))
    for line in _study.cards_in_words(found.cards, "Seat"):
        print_prose(line)
    print()
    everyone = range(len(found.names))
    rivals = everyone if len(everyone) > 1 else ()
    rows = [
        (
            str(i),
            found.names[i],
            f"{found.big_bets_per_100[i]:+.2f}",
            f"±{found.ci95[i]:.2f}",
            *(
                f"{found.difference[i][j]:+.2f} ±{found.difference_ci95[i][j]:.2f}" * (i != j)
                for j in rivals
            ),
        )
        for i in everyone
    ]
    gaps = [f"{'more than' if found.against else 'from'} #{j}" for j in rivals]
    print_table(("#", "player", "big bets/100", "95%", *gaps), rows, numbers=2 + len(rivals))
