"""Work that is shared out a few tasks ahead, and comes back in order."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


class InOrder(Generic[_Task, _Result]):
    """Iterates over the results. A task is taken only when there is room for it in the `window`."""

    def __init__(
        self, tasks: Iterator[_Task], submit: Callable[[_Task], Future[_Result]], window: int
    ) -> None:
        self.window = window
        self.unfinished: deque[_Task] = deque()  # taken, with no result yet
        self._tasks, self._submit = tasks, submit
        self._futures: deque[Future[_Result]] = deque()
        self._settled = threading.Condition()
        self._cancelled: Future[_Result] | None = None

    def __iter__(self) -> Iterator[_Result]:
        while True:
            for task in islice(self._tasks, max(self.window - len(self._futures), 0)):
                self.unfinished.append(task)
                self._futures.append(self._submit(task))
                self._futures[-1].add_done_callback(self._wake)
            if not self._futures:
                return
            result = self._next_settled().result()
            self._futures.popleft()
            self.unfinished.popleft()
            yield result

    def cancel(self) -> None:
        for future in self._futures:
            future.cancel()

    def _next_settled(self) -> Future[_Result]:
        """The first, or else a cancelled one: Dask may never settle the first after a restart."""
        first = self._futures[0]
        with self._settled:
            while not first.done():
                if self._cancelled is not None:
                    return self._cancelled
                self._settled.wait(0.1)  # on Windows, Ctrl-C does not end a wait
        return first

    def _wake(self, future: Future[_Result]) -> None:
        """Runs on the executor's thread, where Dask would ignore a cancel of the others."""
        with self._settled:
            if future.cancelled():
                self._cancelled = future
            self._settled.notify()
