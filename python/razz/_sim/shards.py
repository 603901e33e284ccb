"""Cuts a run into shards, and plays them here or on an executor. They come back in order.

The clock sizes the shards. That never changes a result, since each hand depends on its number.
"""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from razz._base.in_order import InOrder
from razz._base.types import RazzError
from razz._sim.match import Keep
from razz._sim.players import BatchPolicy, ColumnPolicy, Player

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_SECONDS = 0.5  # about the most work that Ctrl-C can lose
_FEWEST_IN_FLIGHT = 4
_MOST_IN_FLIGHT = 2048
# What is kept of a shard is held in memory, so its size is fixed.
_ROWS = {"rows": 2**17, "hands": 2**11}


class _Timed(Protocol):
    @property
    def size(self) -> int: ...
    @property
    def seconds(self) -> float: ...


_Shard_co = TypeVar("_Shard_co", bound=_Timed, covariant=True)
_Shard = TypeVar("_Shard", bound=_Timed)


class Shardable(Protocol[_Shard_co]):
    """A Match, or several that go over the same deals; or tournaments, each counted as a hand."""

    @property
    def players(self) -> tuple[Player, ...]: ...
    @property
    def hands_per_deal(self) -> int: ...
    def play(
        self,
        first: int,
        hands: int,
        threads: int | None,
        keep: Keep,
        progress: Callable[[int], object] = ...,
    ) -> _Shard_co: ...


class Sharder(Generic[_Shard]):
    """Hands out the ranges still to be played. None has more than `most` hands."""

    def __init__(self, match: Shardable[_Shard], hands: range, keep: Keep, most: int) -> None:
        self.match, self.keep = match, keep
        self._left = hands
        self._most = most if keep is None else min(most, _ROWS[keep] // len(match.players))
        # A batch policy's cost is mostly by the call, so small shards would only slow it.
        batched = any(isinstance(player, BatchPolicy | ColumnPolicy) for player in match.players)
        self._least = self._most if keep else 4096 if batched else 1
        self._size = 64

    def next(self) -> range:
        size, deal = min(max(self._size, self._least), self._most), self.match.hands_per_deal
        size = max(deal, size - size % deal)
        cut, self._left = self._left[:size], self._left[size:]
        return cut

    def learn_from(self, shard: _Shard) -> None:
        self._size = int(shard.size * _SECONDS / max(shard.seconds, _SECONDS / 32))


def play_here(
    sharder: Sharder[_Shard], threads: int | None, progress: Callable[[int], object]
) -> Generator[_Shard]:
    while cut := sharder.next():
        shard = sharder.match.play(cut.start, len(cut), threads, sharder.keep, progress)
        sharder.learn_from(shard)
        yield shard
        del shard


def play_on(executor: Executor, sharder: Sharder[_Shard], threads: int | None) -> Generator[_Shard]:
    """An executor does not say how many workers it has, so that is judged by the work they do."""
    from concurrent.futures import CancelledError

    run_id = os.urandom(16).hex()
    play: Callable[..., _Shard | BaseException] = _play_shard

    def submit(hands: range) -> Future[_Shard | BaseException]:
        return executor.submit(play, run_id, sharder.match, hands, threads, sharder.keep)

    outcomes = InOrder(iter(sharder.next, range(0)), submit, _FEWEST_IN_FLIGHT)
    worked, since = 0.0, time.perf_counter()
    try:
        for outcome in outcomes:
            shard: _Shard = _shard_in(outcome)
            sharder.learn_from(shard)
            yield shard
            worked += shard.seconds
            if (elapsed := time.perf_counter() - since) > 2 * _SECONDS:
                busy = math.ceil(worked / elapsed)
                outcomes.window = min(_FEWEST_IN_FLIGHT + 2 * busy, _MOST_IN_FLIGHT)
                worked, since = 0.0, since + elapsed
    except CancelledError as error:
        raise RazzError(
            "the executor cancelled some of the run's hands, as a cluster does when it is "
            "restarted or shut down; run it again, with a checkpoint to keep what is finished"
        ) from error
    finally:
        outcomes.cancel()


def _play_shard(
    run_id: str, match: Shardable[_Shard], cut: range, threads: int | None, keep: Keep
) -> _Shard | BaseException:
    """Dask takes tasks with equal arguments for one, so `run_id` keeps runs apart."""
    try:
        return match.play(cut.start, len(cut), threads, keep)
    except Exception:
        raise
    except BaseException as stop:  # a player's sys.exit would end this worker, and then the next
        return stop


def _shard_in(outcome: _Shard | BaseException) -> _Shard:
    if isinstance(outcome, SystemExit) and outcome.args:
        outcome.code = outcome.args[0]  # which Dask's pickles drop
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome
