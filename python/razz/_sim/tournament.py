"""One-table tournaments, played to the end."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from razz import _core
from razz._base.progress import Progress
from razz._base.seeds import seed_or_new
from razz._base.types import public
from razz._core import Rules
from razz._formats.pickling import Versioned
from razz._sim.match import Keep, blame, check_release
from razz._sim.players import Player, Players, named
from razz._sim.run import check_helpers
from razz._sim.shards import Sharder, play_on

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray


@public
@dataclass(frozen=True, kw_only=True)
class TournamentResult(Versioned):
    """`places[player][place]` counts each finish, from first. `prize` is each player's mean a run,
    and `ci95` the half-width of its 95% interval. `hands` were played in all.

    Players who go out together share their places' prizes. In `places` the draw for seats parts
    them, so that every place is taken once a run.
    """

    players: tuple[str, ...]
    runs: int
    seed: int
    hands: int
    places: tuple[tuple[int, ...], ...]
    prize: tuple[float, ...]
    ci95: tuple[float, ...]


class _Shard(NamedTuple):
    counts: NDArray[np.int64]
    size: int
    seconds: float


@dataclass(frozen=True)
class _Structure:
    """All that a tournament depends on, but for its number."""

    players: tuple[Player, ...]
    names: tuple[str, ...]
    stack: int | Sequence[int]
    levels: tuple[Rules, ...]
    hands_per_level: int
    seed: int
    release: str

    @property
    def hands_per_deal(self) -> int:
        return 1  # a shard may end after any run

    def play(
        self,
        first: int,
        hands: int,
        threads: int | None,
        keep: Keep,
        progress: Callable[[int], object] = bool,
    ) -> _Shard:
        check_release(self.release)
        started = time.perf_counter()
        counts = _core.play_tournaments(self, first, hands, threads, progress)
        return _Shard(counts, hands, time.perf_counter() - started)

    def blame(self, player: int, number: int, cause: BaseException) -> NoReturn:
        blame(self.names, self.seed, player, number, cause, "tournament")


def tournament(
    players: Players,
    runs: int,
    *,
    stack: int | Sequence[int],
    levels: Sequence[Rules],
    hands_per_level: int,
    prizes: Sequence[float] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> TournamentResult:
    """Play `runs` tournaments between 2 to 8 players of any kind that `simulate` seats.

    The seats are drawn afresh for each, and `stack` is one for all or one for each player. Each of
    `levels` is the rules for `hands_per_level` hands, and the last stays. `prizes` are by place,
    from first; by default the winner gets 1. `progress(done, total)` counts the runs.
    """
    check_helpers(progress, executor)
    return tournament_of(
        *named(players),
        runs,
        stack,
        levels,
        hands_per_level,
        prizes,
        seed,
        threads,
        progress,
        executor,
    )


def icm(stacks: Sequence[int], prizes: Sequence[float]) -> tuple[float, ...]:
    """Each player's expected prize, by the Malmuth-Harville model. `prizes` are from first place.

    A player's chance of the best place that is left is their share of the chips of those not yet
    placed. Players with no chips share the last places. There may be up to 16.
    """
    return _core.icm(stacks, prizes)


def tournament_of(
    players: tuple[Player, ...],
    names: tuple[str, ...],
    runs: int,
    stack: int | Sequence[int],
    levels: Sequence[Rules],
    hands_per_level: int,
    prizes: Sequence[float] | None,
    seed: int | None,
    threads: int | None,
    progress: Progress | None,
    executor: Executor | None,
) -> TournamentResult:
    levels = _core.items_of(levels, "levels", _core.MOST_LEVELS)
    structure = _Structure(
        players, names, stack, levels, hands_per_level, seed_or_new(seed), _core.__version__
    )
    runs, stack, hands_per_level, seed, prizes = _core.check_tournament(
        structure, runs, [1] if prizes is None else prizes, threads
    )
    structure = replace(structure, stack=stack, hands_per_level=hands_per_level, seed=seed)
    reported = 0

    def report(done: int) -> None:
        nonlocal reported
        if progress is not None and done > reported:
            reported = done
            progress(done, runs)

    if executor is None:
        counts = structure.play(0, runs, threads, None, report).counts
    else:
        with closing(
            play_on(executor, Sharder(structure, range(runs), None, runs), threads)
        ) as shards:
            counts, done, _ = next(shards)
            for shard in shards:
                counts, done = counts + shard.counts, done + shard.size
                report(done)
    report(runs)
    found = _core.tournament_result(structure, runs, counts, prizes)
    return TournamentResult(players=names, runs=runs, seed=seed, **found)
