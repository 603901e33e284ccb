"""Work out each hand's share of the pot, or the lows that one hand can make."""

import argparse
import json
import sys
from dataclasses import asdict
from itertools import accumulate
from typing import Any

import razz
from razz import _core
from razz._cards.lows import kind_of
from razz.cli._options import count
from razz.cli._output import print_table, printable, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hands", nargs="+", metavar="HAND", help="such as A23, '(xx)8' or '([A-8][A-8]!)5'")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--community", metavar="CARD", help="a community card, with six cards in each hand")
    either("--next-card", action="store_true", help="the first hand's equity by its next card")
    add_solver_options(parser)


def add_dead(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dead",
        action="append",
        default=[],
        metavar="CARDS",
        help="cards out of play; ranks alone will do",
    )


def add_solver_options(parser: argparse.ArgumentParser) -> None:
    add_dead(parser)
    add = parser.add_argument
    add(
        "--method",
        choices=("auto", "exact", "sample"),
        default="auto",
        help="(default: auto, which is exact when that is quick)",
    )
    add("--samples", type=count, metavar="N", help="how many, if it samples")
    add("--seed", type=count, metavar="N", help="repeat a sampled answer")
    add("--threads", type=count, metavar="N", help="(default: every CPU)")


def solver_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {name: getattr(arguments, name) for name in ("method", "samples", "seed", "threads")}
    return {"dead": " ".join(arguments.dead), **options}


def how_found(result: razz.EquityResult | razz.NextCardResult | razz.ChartResult) -> str:
    if result.exact:
        return "Exact."
    each = "" if isinstance(result, razz.EquityResult) else " each"
    error = max(stderr or 0 for stderr in result.stderr)
    return (
        f"{result.samples:,} samples{each}, seed {result.seed}; standard error at most {error:.3%}."
    )


def say_how_read(hands: list[str], *, as_json: bool) -> None:
    """Beside JSON this goes to standard error, if a person is there."""
    lines = [f"{printable(hand)} is read as {_core.hand_in_words(hand)}." for hand in hands]
    if not as_json:
        print("", *lines, sep="\n")
    elif sys.stderr is not None and sys.stderr.isatty():
        tell("\n".join(lines))


def run(arguments: argparse.Namespace) -> int:
    if len(arguments.hands) == 1:
        return _run_alone(arguments)
    result: razz.EquityResult | razz.NextCardResult
    if arguments.next_card:
        result = razz.next_card(arguments.hands, **solver_options(arguments))
    else:
        result = razz.equity(
            arguments.hands, community=arguments.community, **solver_options(arguments)
        )
    if arguments.json:
        print(json.dumps(asdict(result)))
    elif isinstance(result, razz.NextCardResult):
        _print_next_cards(result)
    else:
        shares = zip(arguments.hands, result.equity, result.win, result.tie, strict=True)
        rows = [(hand, *(f"{share:.2%}" for share in rest)) for hand, *rest in shares]
        print_table(("hand", "equity", "win", "tie"), rows, numbers=3)
    say_how_read(arguments.hands, as_json=arguments.json)
    if not arguments.json:
        print(how_found(result))
    return 0


def _run_alone(arguments: argparse.Namespace) -> int:
    if arguments.next_card or arguments.community is not None or arguments.method == "sample":
        raise razz.RazzError("--next-card, --community and --method sample need 2 to 8 hands")
    result = razz.lows(arguments.hands[0], dead=" ".join(arguments.dead))
    if arguments.json:
        print(json.dumps(asdict(result)))
    else:
        kinds: dict[str, float] = {}
        for low, chance in zip(result.lows, result.chance, strict=True):
            kinds[kind_of(low)] = kinds.get(kind_of(low), 0) + chance
        rows = zip(kinds, kinds.values(), accumulate(kinds.values()), strict=True)
        print_table(
            ("low", "chance", "or better"),
            [(kind, f"{chance:.2%}", f"{so_far:.2%}") for kind, chance, so_far in rows],
            numbers=2,
        )
    say_how_read(arguments.hands, as_json=arguments.json)
    if not arguments.json:
        print("Exact.")
    return 0


def _print_next_cards(result: razz.NextCardResult) -> None:
    cases = list(zip(result.ranks, result.chance, result.equity, strict=True))
    rows = [
        (rank, f"{chance:.2%}", "-" if equity is None else f"{equity:.2%}")
        for rank, chance, equity in cases
    ]
    overall = sum(chance * (equity or 0) for _, chance, equity in cases)
    print_table(
        ("next card", "chance", "equity"), [*rows, ("any", "", f"{overall:.2%}")], numbers=2
    )
