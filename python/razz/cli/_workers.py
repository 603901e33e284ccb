"""Shares out the reading of many hands among processes, since it is nearly all Python."""

import gc
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from razz import HistoryError, Record
from razz._base.in_order import InOrder
from razz.cli._output import warn
from razz.history._record import Found, Skipped, Unread, found_in

_Summary = TypeVar("_Summary")
_HANDS_ALONE = 2000  # which take about as long as workers may to start
_HANDS_IN_A_TASK = 400
_MOST_WORKERS = 4  # that one process can cut hands for


class End(NamedTuple):
    """Of a path that the user named."""

    path: str


Cut = Found | Unread | End
Other = HistoryError | Skipped | End


def summary_of(cut: Cut, summarise: Callable[[Record], _Summary]) -> _Summary | Other:
    found = cut if isinstance(cut, End) else found_in(cut)
    return summarise(found) if isinstance(found, Record) else found


def shared_out(
    cuts: Iterator[Cut], summarise: Callable[[Record], _Summary], workers: int
) -> Iterator[_Summary | Other]:
    """In order, with only a few tasks ahead."""
    for cut in islice(cuts, _HANDS_ALONE if workers > 1 else None):
        yield summary_of(cut, summarise)
    tasks = iter(lambda: list(islice(cuts, _HANDS_IN_A_TASK)), [])
    if (first := next(tasks, None)) is None:
        return
    tasks, unfinished = chain([first], tasks), deque[list[Cut]]()
    workers = min(workers, _MOST_WORKERS)
    # Some hosts have no semaphores or allow no more processes, and a worker may be killed.
    with suppress(BrokenExecutor, _CannotStart), _pool(workers) as pool:

        def submit(task: list[Cut]) -> Future[tuple[list[_Summary | Other], list[str]]]:
            with _starting():
                return pool.submit(_read, task, summarise)

        results = InOrder(tasks, submit, 3 * workers)
        unfinished = results.unfinished
        for summaries, doubts in results:
            for doubt in doubts:
                warn(doubt)
            yield from summaries
    for task in chain(unfinished, tasks):
        yield from (summary_of(cut, summarise) for cut in task)


class _CannotStart(Exception):
    pass


@contextmanager
def _starting() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ImportError) as error:
        raise _CannotStart from error


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    with _starting():
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A fork would copy any lock that a progress bar's thread holds.
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _begin_work)
    try:
        yield pool
    finally:
        with suppress(RuntimeError):  # its own thread may never have started
            pool.shutdown(cancel_futures=True)


def _begin_work() -> None:
    from multiprocessing import parent_process

    def end_with_the_command() -> None:
        if (command := parent_process()) is not None:
            command.join()
            os._exit(1)

    gc.set_threshold(50_000)  # a task makes many small objects, and hardly any cycle
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command sees to Ctrl-C
    threading.Thread(target=end_with_the_command, daemon=True).start()


def _read(
    cuts: list[Cut], summarise: Callable[[Record], _Summary]
) -> tuple[list[_Summary | Other], list[str]]:
    with warnings.catch_warnings(record=True, action="always") as doubts:
        summaries = [summary_of(cut, summarise) for cut in cuts]
    return summaries, [str(doubt.message) for doubt in doubts]
