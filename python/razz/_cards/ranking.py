from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from razz import _core
from razz._base.types import RazzError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def evaluate_batch(
    array: ArrayLike, *, out: NDArray[np.uint16] | None = None, threads: int | None = None
) -> NDArray[np.uint16]:
    """`evaluate` for each row of an integer array of card ids, shaped [N, 5], [N, 6] or [N, 7].

    A bad id or a repeated card raises RazzError, naming the first bad row. `out` is written in the
    same pass that checks the rows, so after an error it holds nothing of use.
    """
    ids = _as_ids(array)
    if out is None:
        out = np.empty(len(ids), np.uint16)
    else:
        _check_out(out, len(ids))
    in_place = out.flags.c_contiguous and out.flags.aligned and not np.may_share_memory(ids, out)
    lows = out if in_place else np.empty(len(ids), np.uint16)
    _core.evaluate_rows(ids, lows, threads, _core.backend())
    if not in_place:
        out[:] = lows
    return out


def _as_ids(array: ArrayLike) -> NDArray[np.integer[Any]]:
    try:
        ids = np.asarray(array)
    except ValueError:
        raise RazzError("the rows of array must all be the same length") from None
    if ids.shape == (0,):
        return np.empty((0, 7), np.uint8)
    if ids.dtype.kind not in "iu" and ids.size:
        raise TypeError(
            f"array must hold integer card ids of up to 64 bits, not {ids.dtype}; "
            "parse_cards turns text into ids"
        )
    if ids.ndim != 2 or not 5 <= ids.shape[1] <= 7:
        raise RazzError(f"array must be shaped [N, 5], [N, 6] or [N, 7], not {list(ids.shape)}")
    parts = array if isinstance(array, list | tuple) else [array]
    if any(hasattr(part, "mask") and np.ma.is_masked(part) for part in parts):
        raise RazzError("array has masked cards: leave those rows out")
    if not ids.size:
        return np.empty(ids.shape, np.uint8)
    return ids if ids.dtype.isnative else ids.astype(ids.dtype.newbyteorder())


def _check_out(out: object, rows: int) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint16:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be a NumPy array of uint16, not {found}")
    if out.shape != (rows,):
        raise RazzError(f"out must be shaped [{rows}], one for each row, not {list(out.shape)}")
    if not out.flags.writeable:
        raise RazzError("out is read-only")
