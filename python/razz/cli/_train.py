"""Train a strategy for whole hands, or a counter-strategy to a player."""

import argparse
import json
import re
import time
from pathlib import Path

import razz
from razz.cli import _written_files
from razz.cli._options import count
from razz.cli._output import printable, tell
from razz.cli._players import files_among, load, name_for
from razz.cli._running import add_checkpoint, add_seed_and_threads, naming_the_line, progress_bar
from razz.cli._stakes import add_rules, rules_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="FILE", help="where to save the strategy")
    about = "the sizes of table to learn, such as 6, 2-8 or 2,6 (default: 2)"
    add("--players", type=_sizes, default=[2], metavar="N", help=about)
    about = "at each size of table, such as 200k (default: 1M)"
    add("--deals", type=count, default=1_000_000, metavar="N", help=about)
    add("--against", metavar="PLAYER", help="learn to beat this player (default: play itself)")
    add_seed_and_threads(parser)
    add_checkpoint(parser)
    _written_files.add_force(parser)
    add_rules(parser)


def _sizes(text: str) -> list[int]:
    sizes: set[int] = set()
    for part in re.split("[,/]", text):
        match = re.fullmatch(r"\s*([2-8])\s*(?:[-\u2013]\s*([2-8])\s*)?", part)
        if match is None or match[1] > (match[2] or match[1]):
            raise argparse.ArgumentTypeError(
                f"{text[:40]!r} is not a number of players from 2 to 8, such as 6, 2-8 or 2,6"
            )
        sizes.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(sizes)


def run(arguments: argparse.Namespace) -> int:
    outputs = _written_files.Outputs(arguments, _written_files.precious(arguments.out))
    inputs = files_among([arguments.against] if arguments.against else [])
    # A player's code may change the folder.
    out, checkpoint = Path(arguments.out).absolute(), arguments.checkpoint
    if checkpoint is not None:
        checkpoint = Path(checkpoint).absolute()
        if checkpoint.resolve() == out.resolve():
            raise razz.RazzError("--checkpoint and --out each need a file of their own")
    opponent = None if arguments.against is None else name_for(arguments.against)
    against = None if arguments.against is None else load(arguments.against)
    if callable(against):
        raise razz.RazzError(
            f"{opponent} decides one view at a time, which is too slow to train against: write it "
            "as a razz.ColumnPolicy or a razz.NativePlayer"
        )
    outputs.check(inputs)
    rules = rules_from(arguments)
    started = time.perf_counter()
    with naming_the_line(), progress_bar(None, "Training", "deals") as progress:
        strategy = razz.train(
            arguments.players,
            arguments.deals,
            rules=rules,
            against=against,
            seed=arguments.seed,
            threads=arguments.threads,
            checkpoint=checkpoint,
            progress=progress,
            allow_changed_players=arguments.allow_changed_players,
        )
    strategy.save(out)

    trained = strategy._native.config()
    if arguments.json:
        fields = {name: trained[name] for name in ("players", "deals", "seed")}
        print(json.dumps(fields | {"against": opponent, "out": arguments.out}))
        return 0
    sizes = ", ".join(map(str, trained["players"]))
    print(
        printable(
            f"{trained['deals']:,} deals at tables of {sizes} against {opponent or 'itself'}, at "
            f"{arguments.money.stakes(rules)}, seed {trained['seed']}: saved in {arguments.out}"
        ),
        flush=True,
    )
    tell(f"\n{time.perf_counter() - started:.1f} s")
    return 0
