"""A range as weights, and as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from razz import _core
from razz._base.types import RazzError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from razz._core import _Cards

HOLES = _core.HOLES


def parse_range(text: str, *, door: _Cards | None = None) -> NDArray[np.float64]:
    """The weight of each of `HOLES` in what goes in a hand's first parentheses, such as "8-8-!".

    `door` is the first up-card, such as "5", which "!" and a percentage need.
    """
    return _core.parse_range(text, door)


def format_range(weights: ArrayLike) -> str:
    """Text that `parse_range` reads as exactly these 91 weights."""
    numbers = as_numbers(weights, "weights")
    if numbers.shape != (len(HOLES),):
        raise RazzError(f"weights must have the shape (91,), as HOLES has; not {numbers.shape}")
    return _core.format_range(numbers)


def as_numbers(values: ArrayLike, name: str) -> NDArray[np.float64]:
    if np.ma.is_masked(values):
        raise RazzError(f"{name} has masked items")
    try:
        array = np.asarray(values)
    except ValueError:
        raise RazzError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim else type(values).__name__
        raise TypeError(f"{name} must be an array of numbers, not {found}")
    return array.astype(np.float64)
