"""Users' compiled players."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, Self

import numpy as np

from razz import _core
from razz._base.types import RazzError, public

_LOWEST_ADDRESS = 2**16


@public
@dataclass(frozen=True, eq=False)
class NativePlayer:
    """A compiled player: int32_t function(const razz_view*, void* context), as in razz.h.

    `function` is a ctypes function or a numba cfunc. It is called without the GIL, from several
    threads at once unless `threads` is 1. It is given the address of `context`, which is a NumPy
    array or a ctypes object; a ctypes pointer or an integer address is passed as it is.
    """

    function: Any
    context: Any = None
    _addresses: tuple[int, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        vars(self)["_addresses"] = (_code_of(self.function), _address_of(self.context))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self  # as for any function

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "cannot pickle a NativePlayer, or send it to another process: it already runs on "
            "every thread of this one, so leave out the executor"
        )

    def _take_seat(self) -> tuple[int, int]:
        if not isinstance(sys.unraisablehook, _Hook):
            sys.unraisablehook = _Hook(sys.unraisablehook)
        return self._addresses


class _Hook:
    """numba and ctypes cannot raise through C. They report here, and the player seems to answer."""

    def __init__(self, earlier: Callable[[Any], object]) -> None:
        self._earlier = earlier

    def __call__(self, report: Any) -> None:
        from_a_player = isinstance(report.object, str) or "ctypes callback" in str(report.err_msg)
        error = report.exc_value
        if not (from_a_player and error is not None and _core.fail_compiled_player(error)):
            self._earlier(report)


def _check_signature(function: Any) -> None:
    whole = getattr(function.restype, "_type_", None) in list("iIlLqQ")
    if not whole or (function.argtypes is not None and len(function.argtypes) != 2):
        raise TypeError("a native player must be int32_t f(const razz_view*, void* context)")


def _code_of(function: Any) -> int:
    import ctypes

    if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined]
        _check_signature(function)
        address = ctypes.cast(function, ctypes.c_void_p).value
    elif type(function).__name__ == "CFunc" and hasattr(function, "address"):
        try:
            typed = function.ctypes
        except TypeError:  # it takes a pointer to a record, which ctypes has no word for
            pass
        else:
            _check_signature(typed)
        address = function.address
    else:
        raise TypeError(
            f"NativePlayer takes a ctypes function or a numba cfunc, not {type(function).__name__}"
        )
    if not address:
        raise RazzError("a native player's function is a null pointer")
    return int(address)


def _is_pointer(context: object) -> bool:
    import ctypes

    by_reference = type(ctypes.byref(ctypes.c_int()))
    return isinstance(context, ctypes._Pointer | ctypes.c_void_p | ctypes.c_char_p | by_reference)


def _address_of(context: Any) -> int:
    import ctypes

    if context is None:
        return 0
    if isinstance(context, np.ndarray):
        if not context.flags.c_contiguous or context.dtype.hasobject:
            raise RazzError("a context array must hold numbers in one piece: use ascontiguousarray")
        return int(context.ctypes.data)
    if isinstance(context, int) and not isinstance(context, bool):
        if 0 < context < _LOWEST_ADDRESS or (ctypes.c_void_p(context).value or 0) != context:
            raise RazzError(f"the context {context} is no address: pass a number in an array")
        return context
    if _is_pointer(context):
        return ctypes.cast(context, ctypes.c_void_p).value or 0
    try:
        return ctypes.addressof(context)
    except TypeError:
        raise TypeError(
            "context must be a NumPy array, a ctypes object, an address or None, not "
            f"{type(context).__name__}"
        ) from None
