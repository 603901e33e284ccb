"""Sorts a run's hands by what player 0 sees before any action."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from razz import _core
from razz._base.types import RazzError, public
from razz._formats.pickling import Versioned
from razz._sim.columns import Columns

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from razz._sim.match import Match

KeyFunction: TypeAlias = Callable[[Columns], "ArrayLike"]
By: TypeAlias = str | Sequence[str] | KeyFunction
# By the numbers of a key: the hands, the net result, the sum of its squares, and the three counts.
Sums: TypeAlias = Mapping[tuple[int, ...], tuple[int, ...]]

MOST_KEYS = 2**16
_AT_ONCE = 2**15
# Stored digests depend on these.
_SEED, _HANDS = 0x7A22, 8400


@public
@dataclass(frozen=True, kw_only=True)
class Group(Versioned):
    """Player 0's part in the hands that have one key. Each field is as in the run's result."""

    hands: int
    net: int
    big_bets_per_100: float
    ci95: float
    entered: int
    reached_showdown: int
    won: int


class _ReadOnly(dict[Any, Group]):
    """A result is immutable, and gives the same dict each time."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a result's groups cannot be changed: copy them with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


def checked_by(by: By | None) -> str | tuple[str, ...] | KeyFunction | None:
    if by is None or callable(by):
        return by
    if not isinstance(by, Sequence):
        raise TypeError(
            f"by must be a name, a list of names or a function of columns, not {type(by).__name__}"
        )
    if isinstance(by, str) and "," in by:
        raise RazzError("give several names in by as a list, such as ['door', 'position']")
    if any(map(callable, by[:3])):
        raise TypeError("a function in by must stand alone, and not in a list")
    _core.check_by([by] if isinstance(by, str) else by)
    return str(by) if isinstance(by, str) else tuple(map(str, by))


def keys_of(function: KeyFunction, match: Match, first: int, hands: int) -> NDArray[np.uint16]:
    import numpy as np

    keys = np.empty(hands, np.uint16)
    step = _AT_ONCE - _AT_ONCE % match.hands_per_deal
    for done in range(0, hands, step):
        columns = Columns(_core.first_views(match, first + done, min(step, hands - done)))
        found = columns._one_each(function(columns), "what by returns", "iub", "integers")
        if not 0 <= (least := int(found.min())) <= (most := int(found.max())) < MOST_KEYS:
            wrong = least if least < 0 else most
            raise RazzError(f"by must return keys from 0 to {MOST_KEYS - 1:,}, not {wrong:,}")
        keys[done : done + step] = found
    return keys


def digest_of(function: KeyFunction, match: Match) -> str:
    """Of the keys of fixed deals, so that a changed function is not taken for the same one."""
    import hashlib
    from dataclasses import replace

    keys = keys_of(function, replace(match, seed=_SEED), 0, _HANDS)
    return hashlib.sha256(keys.astype("<u2").tobytes()).hexdigest()[:16]


def added(first: Sums, second: Sums) -> Sums:
    sums = dict(first)
    for key, own in second.items():
        sums[key] = tuple(map(operator.add, sums[key], own)) if key in sums else own
    return sums


def groups_from(
    sums: Sums, by: str | tuple[str, ...], rules: _core.Rules, stacks: tuple[int, ...]
) -> dict[Any, Group]:
    names = (by,) if isinstance(by, str) else by
    groups = {}
    for numbers, (hands, net, squares, entered, reached_showdown, won) in sorted(sums.items()):
        parts = zip(names, numbers, strict=True)
        key = tuple(_core.HOLES[part] if name == "hole" else part for name, part in parts)
        rate, ci95, _ = _core.win_rate(net, squares, hands, 1, rules, stacks, False)
        groups[key[0] if isinstance(by, str) else key] = Group(
            hands=hands,
            net=net,
            big_bets_per_100=rate,
            ci95=ci95,
            entered=entered,
            reached_showdown=reached_showdown,
            won=won,
        )
    return _ReadOnly(groups)
