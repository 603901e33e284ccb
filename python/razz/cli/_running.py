"""What the commands that play many hands have in common."""

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import razz
from razz._sim.match import failure_of
from razz.cli._options import count
from razz.cli._players import lone_modules
from razz.cli._stakes import add_stacks

if TYPE_CHECKING:
    from concurrent.futures import Executor


def add_seed_and_threads(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=count, metavar="N", help="repeat a run (default: a new seed, printed)")
    add("--threads", type=count, metavar="N", help="(default: every CPU)")


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--hands", type=count, metavar="N", help="such as 10M (default: 1M)")
    add_seed_and_threads(parser)
    add_stacks(parser, "more than a hand can cost")
    add_scheduler(parser)


def add_checkpoint(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--checkpoint", metavar="FILE", help="save the run here as it goes, and resume from here")
    about = "resume a checkpoint although a player has changed, or cannot be checked"
    add("--allow-changed-players", action="store_true", help=about)


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")


@contextmanager
def cluster(address: str | None, players: list[str]) -> Iterator["Executor | None"]:
    if address is None:
        yield None
        return
    from razz.cli._cluster import cluster_at

    with cluster_at(address, lone_modules(players)) as executor:
        yield executor


@contextmanager
def naming_the_line() -> Iterator[None]:
    """Adds where in its code a player failed."""

    def where(stop: BaseException) -> str:
        return str(getattr(failure_of(stop), "_place", ""))

    try:
        yield
    except SystemExit as error:
        raise razz.RazzError(f"a player called exit{where(error)}") from None
    except razz.PlayerError as error:
        raise razz.RazzError(f"{error}{where(error)}") from None


@contextmanager
def progress_bar(
    total: int | None, doing: str = "Dealing", unit: str = "hands"
) -> Iterator[Callable[[int, int | None], None] | None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = (doing, BarColumn(), "{task.completed:,} " + unit, TimeRemainingColumn(), "left")
    # The bar takes over what a player prints only if that is bound for the terminal too.
    shares_terminal = sys.stdout is not None and sys.stdout.isatty()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=shares_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def for_json(figures: object) -> object:
    """With null for an infinite figure, which JSON cannot hold."""
    if hasattr(figures, "tolist"):
        figures = figures.tolist()
    if isinstance(figures, tuple | list):
        return [for_json(figure) for figure in figures]
    return None if isinstance(figures, float) and not math.isfinite(figures) else figures
