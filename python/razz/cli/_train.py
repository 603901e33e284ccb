"""Train a strategy for whole hands, or a counter-strategy to a player."""

import argparse
import json
import re
import time
from pathlib import Path
from typing import NamedTuple

import razz
from razz._policy import real_games
from razz._policy.strategy import strategy_from
from razz._sim.players import Player
from razz.cli import _written_files
from razz.cli._options import count
from razz.cli._output import print_table, printable, tell
from razz.cli._players import files_among, load, load_ours, name_for
from razz.cli._running import (
    add_checkpoint,
    add_seed_and_threads,
    for_json,
    naming_the_line,
    progress_bar,
)
from razz.cli._stakes import add_rules, add_stacks, rules_from, stacks_from

# At each size of table, to measure the result.
_MOST_HANDS = 10_000_000
_FEWEST_DEALS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="FILE", help="where to save the strategy")
    about = "the sizes of table to learn, such as 6, 2-8 or 2,6 (default: 2)"
    add("--players", type=_sizes, default=[2], metavar="N", help=about)
    about = "at each size of table, such as 200k (default: 1M)"
    add("--deals", type=count, default=1_000_000, metavar="N", help=about)
    add("--against", metavar="PLAYER", help="learn to beat this player (default: play itself)")
    about = "go on from expert, or from a strategy's file (default: from nothing)"
    add("--start", metavar="STRATEGY", help=about)
    about = "learn a spread of antes, bring-ins, rakes and stacks, as the expert did"
    add("--real-games", action="store_true", help=about)
    add_seed_and_threads(parser)
    add_checkpoint(parser)
    _written_files.add_force(parser)
    add_stacks(parser, "more than a hand can cost")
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
    named = [text for text in (arguments.against, arguments.start) if text is not None]
    inputs = files_among(named)
    # A player's code may change the folder.
    out, checkpoint = Path(arguments.out).absolute(), arguments.checkpoint
    if checkpoint is not None:
        checkpoint = Path(checkpoint).absolute()
        if checkpoint.resolve() == out.resolve():
            raise razz.RazzError("--checkpoint and --out each need a file of their own")
    start = None
    if arguments.start is not None:
        start = strategy_from(load_ours(arguments.start), "--start")._without_search()
    opponent = None if arguments.against is None else name_for(arguments.against)
    against = None if arguments.against is None else load(arguments.against)
    if callable(against):
        raise razz.RazzError(
            f"{opponent} decides one view at a time, which is too slow to train against: write it "
            "as a razz.ColumnPolicy or a razz.NativePlayer"
        )
    outputs.check(inputs)
    rules, is_spread = rules_from(arguments), arguments.real_games
    if is_spread and (rules != razz.Rules() or arguments.stacks):
        raise razz.RazzError("--real-games has rules and stacks of its own: give it no others")
    if len(arguments.stacks or ()) > (seats := max(arguments.players)):
        raise razz.RazzError(f"there are {seats} players but {len(arguments.stacks)} stacks")
    started = time.perf_counter()
    with naming_the_line(), progress_bar(None, "Training", "deals") as progress:
        strategy = razz.train(
            arguments.players,
            arguments.deals,
            rules=real_games.rules() if is_spread else rules,
            stacks=real_games.stacks() if is_spread else arguments.stacks and [arguments.stacks],
            start=start,
            against=against,
            seed=arguments.seed,
            threads=arguments.threads,
            checkpoint=checkpoint,
            progress=progress,
            allow_changed_players=arguments.allow_changed_players,
        )
    strategy.save(out)

    trained, stakes = strategy._native.config(), arguments.money.stakes(rules)
    if arguments.stacks:
        stakes += f", stacks {'/'.join(map(arguments.money.whole, arguments.stacks))}"
    if not arguments.json:
        sizes = ", ".join(map(str, trained["players"]))
        print(
            printable(
                f"{trained['deals']:,} deals at tables of {sizes} against {opponent or 'itself'}, "
                f"at {'real games' if is_spread else stakes}, seed {trained['seed']}: "
                f"saved in {arguments.out}"
            ),
            flush=True,
        )
    rival = opponent or ("its start" if start else "expert")
    with naming_the_line():
        margins = _margins(strategy, against or start or "expert", rules, arguments)
    if arguments.json:
        fields = {name: trained[name] for name in ("players", "deals", "seed")}
        fields |= {"against": opponent, "out": arguments.out, "measured_against": rival}
        rows = [{name: for_json(n) for name, n in one._asdict().items()} for one in margins]
        print(json.dumps(fields | {"margins": rows}))
        return 0
    print(f"\nIn one seat, with {printable(rival)} in the others, at {stakes}:\n")
    print_table(
        ("table of", "hands", "big bets/100", "95%"),
        [
            (str(n), f"{hands:,}", f"{rate:+.2f}", f"±{ci95:.2f}")
            for n, hands, rate, ci95 in margins
        ],
        numbers=3,
    )
    tell(f"\n{time.perf_counter() - started:.1f} s")
    return 0


class _Margin(NamedTuple):
    players: int
    hands: int
    big_bets_per_100: float
    ci95: float


def _margins(
    strategy: razz.Strategy, rival: Player, rules: razz.Rules, arguments: argparse.Namespace
) -> list[_Margin]:
    """In duplicate, on as many hands as there were deals: never the ones that it learned from."""
    trained, margins = strategy._native.config(), []
    for players in trained["players"]:
        hands = max(min(trained["deals"], _MOST_HANDS) // players, _FEWEST_DEALS) * players
        stacks = stacks_from(arguments, players)
        with progress_bar(hands, "Measuring") as progress:
            result = razz.simulate(
                [strategy, *[rival] * (players - 1)],
                hands,
                rules=rules,
                stacks=stacks and stacks[:players],
                duplicate=True,
                seed=trained["seed"],
                threads=arguments.threads,
                progress=progress,
            )
        margins.append(_Margin(players, hands, result.big_bets_per_100[0], result.ci95[0]))
    return margins
