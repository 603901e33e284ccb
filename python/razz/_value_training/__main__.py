"""Train the value networks, and write FOLDER/value.networks. Run it again to go on after a stop."""

from __future__ import annotations

import argparse
import multiprocessing
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path

from razz import _core
from razz._base.files import replacing
from razz._base.types import RazzError
from razz._value_training.recipe import train_networks


def _executor(scheduler: str | None) -> AbstractContextManager[Executor]:
    if scheduler is None:
        return ProcessPoolExecutor(_core.usable_cpus(), multiprocessing.get_context("spawn"))
    from razz.cli._cluster import cluster_at

    return cluster_at(scheduler, [])


def main() -> None:
    parser = argparse.ArgumentParser("python -m razz._value_training", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="keeps the samples and weights")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of samples")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="make the samples on a Dask cluster")
    options = parser.parse_args()
    if not 0 < options.scale <= 100 or options.seed < 0:
        parser.error("--scale must be above 0 and at most 100, and --seed 0 or more")

    def report(news: str) -> None:
        print(time.strftime("%H:%M:%S"), news, flush=True)

    try:
        with _executor(options.scheduler) as executor:
            saved = train_networks(
                options.folder, executor, scale=options.scale, seed=options.seed, report=report
            )
        with replacing(options.folder / "value.networks") as file:
            file.write(saved)
    except (RazzError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
