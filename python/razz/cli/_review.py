"""Review one player's hands: their results and habits, and what their decisions cost."""

import argparse
import heapq
import json
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from functools import partial
from typing import TypeAlias

from razz import RazzError, Record, _core
from razz._base.seeds import seed_or_new
from razz._review import figures
from razz._review.grading import OwnHands, checked_opponents, graded
from razz._review.played import HandSummary, Played, summarise
from razz._review.report import GradedDecision, Rates, Report
from razz._review.tally import Tally
from razz.cli import _written_files
from razz.cli._options import player_name
from razz.cli._output import print_prose, print_table, printable
from razz.cli._players import NAMED, files_among, load_ours, name_for, without_style
from razz.cli._reading import Reading, add_files, repeats_in_words, telling_warnings
from razz.cli._recorded_spot import command_for
from razz.cli._running import add_seed_and_threads, for_json, progress_bar

_MOST_LOSSES = 20  # that a page shows
_HANDS_BETWEEN_REPORTS = 500
_Paths: TypeAlias = dict[Record, str | None]  # where each hand was read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add(
        "--player",
        required=True,
        type=player_name,
        metavar="NAME",
        help="as the histories spell it",
    )
    add("--grade", action="store_true", help="value each decision, and list the costliest")
    about = f"how the opponents play, for grades: {NAMED} (default: as razz fit finds)"
    add("--players", metavar="PLAYER", help=about)
    add("--plot", metavar="FILE", help="also draw the winnings, as .png, .svg or .pdf")
    add("--html", metavar="FILE", help="also write a page, with the worst hands to step through")
    add_seed_and_threads(parser)
    _written_files.add_force(parser)


@telling_warnings()
def run(arguments: argparse.Namespace) -> int:
    reading, seed = (
        Reading(arguments.files, arguments.encoding, "review"),
        seed_or_new(arguments.seed),
    )
    _core.check_seed_and_threads(seed, arguments.threads)
    if arguments.html is not None and not arguments.html.lower().endswith((".html", ".htm")):
        raise RazzError(f"cannot write a page to {arguments.html!r}: end the name with .html")
    named = [] if arguments.players is None else [arguments.players]
    outputs = _written_files.plot(arguments.plot), _written_files.page(arguments.html)
    _written_files.Outputs(arguments, *outputs).check([*reading.paths, *files_among(named)])
    opponents = checked_opponents(load_ours(*named) if named else None, grade=arguments.grade)
    tally, records, paths = _read(arguments, reading)
    if not reading.seen["hands"]:
        return reading.status()
    report = tally.report()
    if arguments.grade:
        with progress_bar(len(records), "Grading") as progress:
            report = graded(report, records, opponents, seed, arguments.threads, progress or max)
        if named:
            report = replace(report, opponents=name_for(without_style(*named)))

    if arguments.json:
        print(json.dumps(_plain(report)))
    else:
        _print(report)
        _print_commands(report, paths, arguments)
        unfinished = [f"{report.unfinished:,} unfinished"] if report.unfinished else []
        print(reading.counts("read", *repeats_in_words(report.repeated), *unfinished))
    if arguments.plot is not None:
        from razz._display import plots as _plots

        _plots.save(_plots.winnings(report), arguments.plot)
    if arguments.html is not None:
        from razz._display.pages import review

        review.write(arguments.html, report, [] if arguments.grade else records)
    return reading.status()


def _read(arguments: argparse.Namespace, reading: Reading) -> tuple[Tally, list[Record], _Paths]:
    """The records are all of the player's for grading, or else their worst losses for a page."""
    paths: _Paths = {}
    tally, own = Tally(arguments.player), OwnHands(arguments.player)
    losses: list[tuple[float, int, Record]] = []
    summary = partial(
        _summary_of, player=arguments.player, keeps=arguments.grade or bool(arguments.html)
    )
    with progress_bar(None, "Reading") as progress:
        hands = reading.summaries(summary, arguments.threads or _core.usable_cpus())
        for number, (hand, record) in enumerate(hands):
            if progress is not None and number % _HANDS_BETWEEN_REPORTS == 0:
                progress(number, None)
            counts = tally.add(hand)
            if record is not None and arguments.grade:
                own.add(record, hand)
                paths[record] = reading.path
            elif record is not None and counts and isinstance(hand, Played) and hand.net < 0:
                keep = heapq.heappush if len(losses) < _MOST_LOSSES else heapq.heappushpop
                keep(losses, (-hand.net / hand.stakes.big_bet, -number, record))
    return tally, own.records or [record for *_, record in sorted(losses, reverse=True)], paths


def _summary_of(record: Record, *, player: str, keeps: bool) -> tuple[HandSummary, Record | None]:
    return summarise(record, player), record if keeps and player in record.players else None


def _print(report: Report) -> None:
    print(f"{printable(report.player)}: {figures.headline(report)}.\n")
    for table in (figures.winnings(report), figures.habits(report), *figures.breakdowns(report)):
        print_table(table.headings, table.rows, numbers=table.numbers)
        print()
    if grades := figures.grades(report):
        print_prose(printable(grades))
        print()
    if (table := figures.mistakes(report)).rows:
        print_table(table.headings, table.rows, numbers=table.numbers)
        print()


def _print_commands(report: Report, paths: _Paths, arguments: argparse.Namespace) -> None:
    opponents = arguments.players or figures.opponents_of(report)
    commands = [
        command_for(mistake, report.player, path, arguments.encoding, opponents)
        for mistake in figures.worst_mistakes(report)
        if mistake.record is not None and (path := paths[mistake.record]) is not None
    ]
    if commands:
        print("To see each in full:", *commands, sep="\n", end="\n\n")


def _plain(value: object) -> object:
    """For JSON. Exact amounts are text."""
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.name != "record"]
        names += ["is_mistake"] * isinstance(value, GradedDecision)
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, dict | Rates):
        items = value if isinstance(value, dict) else value._asdict()
        return {name: _plain(item) for name, item in items.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return f"{value:f}" if isinstance(value, Decimal) else for_json(value)
