"""Six networks, each fitted to values that the one before it gives. Those for the ends ship.

The first is for the start of sixth street, from exact solutions. A network for a street's end is
the mean of the one for the next street's start, over the next cards. One for a street's start is
fitted to searches of that street.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from razz import _core
from razz._base.files import replacing
from razz._base.in_order import InOrder
from razz._base.types import RazzError
from razz._value_training.samples import Samples, Shard, make_samples, network_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SHARD_SIZE = 400
_SHARDS_AHEAD = 256


class Stage(NamedTuple):
    name: str
    street: int
    is_start: bool
    samples: int
    epochs: int


STAGES = (
    Stage("sixth-start", 6, True, 60_000, 14),
    Stage("fifth-end", 5, False, 48_000, 14),
    Stage("fifth-start", 5, True, 20_000, 16),
    Stage("fourth-end", 4, False, 48_000, 20),
    Stage("fourth-start", 4, True, 10_000, 16),
    Stage("third-end", 3, False, 8_000, 16),
)


def train_networks(
    folder: Path,
    executor: Executor,
    *,
    scale: float = 1,
    seed: int = 0,
    report: Callable[[str], object] = print,
) -> bytes:
    """The file of networks. `scale` multiplies the samples. It goes on from what `folder` holds."""
    from razz._value_training.fit import fit

    _claim(folder, f"scale {scale:g}, seed {seed}\n")
    teacher = searcher = None
    ends = {}
    for number, stage in enumerate(STAGES):
        saved = folder / f"{stage.name}.npy"
        if not saved.exists():
            count = max(round(stage.samples * scale), 2)
            sizes = np.diff([*range(0, count, _SHARD_SIZE), count]).tolist()
            shards = {
                folder / f"{stage.name}-{index}.npz": Shard(
                    stage.street, stage.is_start, size, (seed, number, index), teacher, searcher
                )
                for index, size in enumerate(sizes)
            }
            report(f"{stage.name}: making {count:,} samples")
            fitted = fit(_samples_of(shards, executor), stage.epochs, teacher, seed)
            report(
                f"{stage.name}: error {fitted.error:.4f}, "
                f"where equity alone has {fitted.error_of_equity:.4f}"
            )
            if not math.isfinite(fitted.error):
                raise RazzError(f"the fit of {stage.name} diverged: try another seed")
            with replacing(saved) as file:
                np.save(file, fitted.weights)
        teacher = np.load(saved)
        if not stage.is_start:
            ends[stage.street] = network_of(teacher)
        if not stage.is_start or searcher is None:
            searcher = teacher
    return _core.write_networks(ends[3], ends[4], ends[5])


def _claim(folder: Path, settings: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "settings.txt"
    if not path.exists():
        with replacing(path) as file:
            file.write(settings.encode())
    if (found := path.read_text()) != settings:
        raise RazzError(f"{folder} holds a run with other settings: {found.strip()!r:.60}")


def _samples_of(shards: dict[Path, Shard], executor: Executor) -> Samples:
    missing = [path for path in shards if not path.exists()]
    made = InOrder(
        iter(missing), lambda path: executor.submit(make_samples, shards[path]), _SHARDS_AHEAD
    )
    try:
        for path, samples in zip(missing, made, strict=True):
            with replacing(path) as file:
                np.savez(file, *samples)
    finally:
        made.cancel()
    return Samples(*map(np.concatenate, zip(*map(_arrays_in, shards), strict=True)))


def _arrays_in(path: Path) -> list[NDArray[np.generic]]:
    with np.load(path) as saved:
        return list(saved.values())
