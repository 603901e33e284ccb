"""Play many hands between built-in players, or your own."""

import argparse
import json
import time
from pathlib import Path

import razz
from razz._sim.result import REPORTED
from razz._sim.run import Run
from razz.cli import _study, _written_files
from razz.cli._options import count
from razz.cli._output import print_prose, print_table, printable, tell
from razz.cli._players import NAMED, files_among, load, name_for
from razz.cli._running import (
    add_checkpoint,
    add_run_options,
    cluster,
    for_json,
    naming_the_line,
    progress_bar,
)
from razz.cli._stakes import Money, add_rules, rules_from, stacks_from

_POINTS = 200  # on a plot
_FILES = ("checkpoint", "out", "plot")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "players",
        nargs="+",
        metavar="PLAYER",
        help=f"2 to 8 of {NAMED}; or your own, as module:name",
    )
    add_run_options(parser)
    add("--first-hand", type=count, default=0, metavar="N", help="its number (default: 0)")
    add("--duplicate", action="store_true", help="play each deal once from every seat")
    _study.add_cards(parser, "for player 0")
    _study.add_by(parser)
    add_checkpoint(parser)
    add("--out", metavar="FILE", help="write the hands, as rows of .parquet or as .phhs histories")
    add(
        "--plot",
        metavar="FILE",
        help="draw the running results, or the groups, as .png, .svg or .pdf",
    )
    _written_files.add_force(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    files = {name: path for name in _FILES if (path := getattr(arguments, name)) is not None}
    if len({Path(path).resolve() for path in files.values()}) < len(files):
        raise razz.RazzError("--checkpoint, --out and --plot each need a file of their own")
    kind = (
        _written_files.rows
        if files.get("out", "").lower().endswith(".parquet")
        else _written_files.precious
    )
    outputs = _written_files.Outputs(
        arguments, kind(arguments.out), _written_files.plot(arguments.plot)
    )
    inputs = files_among(arguments.players)
    # The files are named from here, but a player's code may move as it loads or as it plays.
    whole = {name: str(Path(path).absolute()) for name, path in files.items()}
    players = [load(text) for text in arguments.players]
    by = _study.by_from(arguments.by)
    if any(str(Path(path).absolute()) != whole[name] for name, path in files.items()):
        files = whole
    hands = arguments.hands
    if hands is None:
        hands = 1_000_000 - (1_000_000 % len(players) if arguments.duplicate else 0)
    simulation = Run(
        players,
        hands,
        rules=rules_from(arguments),
        stacks=stacks_from(arguments, len(players)),
        seed=arguments.seed,
        threads=arguments.threads,
        first_hand=arguments.first_hand,
        duplicate=arguments.duplicate,
        checkpoint=files.get("checkpoint"),
        out=files.get("out"),
        allow_changed_players=arguments.allow_changed_players,
        cards=_study.cards_from(arguments),
        by=by,
        names=list(map(name_for, arguments.players)),
    )
    outputs.check(inputs)
    try:
        with naming_the_line():
            result, points, seconds = _play(simulation, hands, arguments)
    except KeyboardInterrupt:
        if simulation.result is not None:
            _report(simulation.result, arguments)
        raise

    _report(result, arguments)
    if arguments.plot is not None:
        _plot(result, points, whole["plot"])
    if not arguments.json:
        # Not part of the result: one seed always gives the same standard output.
        rate = "" if arguments.checkpoint else f", {result.hands / seconds:,.0f} hands a second"
        tell(f"\n{seconds:.1f} s{rate}")
    return 0


def _plot(result: razz.SimulationResult, points: list[razz.SimulationResult], path: str) -> None:
    from razz._display import plots, study_plots

    names = [printable(name) for name in result.players]
    if result.groups is None:
        plots.save(plots.running_results(points or [result], names), path)
        return
    held = f" with {result.cards[0]}" if result.cards and result.cards[0] else ""
    title = f"{names[0]}{printable(held)} at a table of {len(names)}"
    title += f": {result.hands:,} hands, seed {result.seed}"
    plots.save(study_plots.groups(_study.labelled(result), _study.key_names(result), title), path)


def _play(
    simulation: Run, hands: int, arguments: argparse.Namespace
) -> tuple[razz.SimulationResult, list[razz.SimulationResult], float]:
    points: list[razz.SimulationResult] = []
    step = max(1, hands // _POINTS)

    is_drawn = arguments.plot is not None and arguments.by is None

    def mark(result: razz.SimulationResult) -> None:
        due = min(hands, step // 2 + (points[-1].hands if points else 0))
        if is_drawn and result.hands >= due:
            points.append(result)

    with (
        cluster(arguments.scheduler, [*arguments.players, *(arguments.by or ())]) as executor,
        progress_bar(hands) as progress,
    ):
        started = time.perf_counter()
        result = simulation.play(executor, progress, mark, step if is_drawn else None)
        return result, points, time.perf_counter() - started


def _report(result: razz.SimulationResult, arguments: argparse.Namespace) -> None:
    if arguments.json:
        fields = {name: for_json(getattr(result, name)) for name in (*REPORTED, "std_dev")}
        print(json.dumps(fields | _study.study_for_json(result) | arguments.money.as_json))
    else:
        _print_result(result, arguments.money)
    print(end="", flush=True)


def _print_result(result: razz.SimulationResult, money: Money) -> None:
    rake = f", rake {money.whole(result.rake)}" if result.rake else ""
    hands = f"{result.hands:,} {'duplicate ' * result.duplicate}hand{'s' * (result.hands != 1)}"
    print(f"{hands} at {money.stakes(result.rules)}{rake}, seed {result.seed}")
    for line in _study.cards_in_words(result.cards):
        print_prose(line)
    print()
    rates, widths = result.big_bets_per_100, result.ci95
    counts = (result.entered, result.reached_showdown, result.won)
    rows = [
        (
            str(seat),
            player,
            f"{rates[seat]:+.2f}",
            f"±{widths[seat]:.2f}",
            *(f"{column[seat] / result.hands:.1%}" for column in counts),
        )
        for seat, player in enumerate(result.players)
    ]
    headings = ("seat", "player", "big bets/100", "95%", "enters", "showdown", "wins")
    print_table(headings, rows, numbers=5)
    if result.groups is not None:
        print(f"\nPlayer 0, {printable(result.players[0])}:\n")
        _study.print_groups(result)
