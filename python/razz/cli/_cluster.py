"""A Dask cluster as an executor."""

import logging
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from razz._base.extras import needing
from razz._base.types import RazzError

with needing("dask", "distributed"):
    import cloudpickle
    import distributed

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SECONDS_TO_CONNECT = 10


@contextmanager
def cluster_at(address: str, modules_to_send: list[str]) -> Iterator[Executor]:
    # Dask would log each failure at length, and then we would report it. Its event loop would log
    # each shard that arrives just as a stop cancels it.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    for name in modules_to_send:
        cloudpickle.register_pickle_by_value(sys.modules[name])
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RazzError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            print("razz: the scheduler has no workers yet; waiting for one", file=sys.stderr)
        try:
            yield _ByValue(client.get_executor(pure=False))
        except RazzError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.filename:
                raise
            raise RazzError(f"the cluster failed: {type(error).__name__}: {error}") from None


class _ByValue(Executor):
    """Pickles each task itself. Dask would only name a player's module, which workers lack."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        return self._executor.submit(_unpickle_and_call, cloudpickle.dumps((fn, args, kwargs)))


def _unpickle_and_call(task: bytes) -> Any:
    function, args, kwargs = pickle.loads(task)
    return function(*args, **kwargs)
