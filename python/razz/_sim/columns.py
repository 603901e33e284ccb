"""What a ColumnPolicy sees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, SupportsIndex, TypeVar

import numpy as np

from razz._base.types import Action, RazzError, public
from razz._policy.strategy import Strategy

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import ArrayLike, NDArray

    from razz import _core

_NO_RANK = 14
_T = TypeVar("_T", bound="NDArray[Any]")


class _Column(Generic[_T]):
    """An attribute that is worked out on first use, and made read-only."""

    def __init__(self, get: Callable[[Columns], _T]) -> None:
        self._get = get
        self.__doc__ = get.__doc__

    def __get__(self, columns: Columns | None, owner: object = None) -> _T:
        if columns is None:
            return self  # type: ignore[return-value]
        column = vars(columns)[self._get.__name__] = _frozen(self._get(columns))
        return column


@public
class Columns:
    """One player's decisions at N tables, all on one street. A ColumnPolicy is given these.

    Each column is a read-only array with a row for each decision, and holds only what that actor
    may know. Ranks are as players say them: the ace is 1, the king 13, and 14 is none. Seats go
    clockwise from the actor, whose own is first.
    """

    street: int
    players: int

    def __init__(self, native: _core.Columns, /) -> None:
        self._native = native
        self._size, self.street, self.players = native.shape()

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return (
            f"<Columns of {self._size:,} decisions: street {self.street}, {self.players} players>"
        )

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle Columns: keep the arrays that you need")

    @property
    def rules(self) -> _core.Rules:
        return self._native.rules()

    @_Column
    def seat(self) -> NDArray[np.int16]:
        """The actor's."""
        return self._native.seat()

    @_Column
    def wagers(self) -> NDArray[np.int16]:
        """The full wagers made on this street. The bring-in is not one."""
        return self._native.wagers()

    @_Column
    def opponents(self) -> NDArray[np.int16]:
        """How many have not folded."""
        return self._native.opponents()

    @_Column
    def to_act(self) -> NDArray[np.int16]:
        """How many opponents are yet to act after this one, if nobody raises."""
        return self._native.to_act()

    @_Column
    def pot(self) -> NDArray[np.int64]:
        return self._native.pot()

    @_Column
    def to_call(self) -> NDArray[np.int64]:
        return self._native.to_call()

    @_Column
    def stack(self) -> NDArray[np.int64]:
        """What the actor has left."""
        return self._native.stack()

    @_Column
    def can_fold(self) -> NDArray[np.bool_]:
        return self._native.is_legal(Action.FOLD).view(np.bool_)

    @_Column
    def can_raise(self) -> NDArray[np.bool_]:
        return self._native.is_legal(Action.RAISE).view(np.bool_)

    @_Column
    def random(self) -> NDArray[np.float32]:
        """Uniform in [0, 1), for mixed strategies: the same number as on a view."""
        return self._native.random()

    @_Column
    def hole(self) -> NDArray[np.uint8]:
        """[N, 3]: the ids of the actor's down cards, and 255 for one not dealt."""
        return self._native.hole().squeeze(0).T

    @_Column
    def boards(self) -> NDArray[np.uint8]:
        """[N, players, 4]: the ids of each seat's up-cards, and 255 for one not dealt."""
        return self._native.boards().transpose(2, 0, 1)

    @_Column
    def live(self) -> NDArray[np.bool_]:
        """[N, players]: whether each seat has not folded."""
        return self._native.live().squeeze(0).T.view(np.bool_)

    @_Column
    def raises(self) -> NDArray[np.int16]:
        """[N, players, 5]: how often each seat has bet or raised, from third street to seventh."""
        return self._native.raises().transpose(2, 0, 1)

    @_Column
    def value(self) -> NDArray[np.int16]:
        """`evaluate` of the actor's cards; 0 before fifth street."""
        return self._native.value().view(np.int16)

    def low(self, k: SupportsIndex) -> NDArray[np.int16]:
        """The k-th lowest distinct rank of the actor's cards."""
        return _frozen(self._native.low(k))

    def shown(self, k: SupportsIndex) -> NDArray[np.int16]:
        """The k-th lowest distinct rank of the actor's board."""
        return _frozen(self._native.shown(k))

    def threat(self, k: SupportsIndex) -> NDArray[np.int16]:
        """The least `shown(k)` among the opponents who have not folded."""
        return _frozen(self._native.threat(k))

    def outs(self, top: ArrayLike) -> NDArray[np.int16]:
        """How many unseen cards would give the actor a new rank up to `top`."""
        ranks = self._one_each(top, "top", "iu", "a rank or an array of ranks")
        if ranks.min() < 0:
            raise RazzError(f"top must be a rank from 1 (ace) to 13 (king), not {ranks.min()}")
        return _frozen(self._native.outs(np.minimum(ranks, _NO_RANK).astype(np.uint8, copy=False)))

    def choose(self, *, raises: ArrayLike = False, folds: ArrayLike = False) -> NDArray[np.uint8]:
        """Actions: raise, else fold, else call, by these masks. An illegal one becomes a call."""
        wanted = "booleans, such as t.low(3) <= 8"
        return self._native.choose(
            self._one_each(raises, "raises", "b", wanted).view(np.uint8),
            self._one_each(folds, "folds", "b", wanted).view(np.uint8),
        )

    def decide(self, player: str | Strategy) -> NDArray[np.uint8]:
        """What a strategy, or a built-in player other than "equity", does at these decisions.

        It mixes by `random`. Ask while the policy is being called: later, the hands have moved on.
        """
        if not isinstance(player, str | Strategy):
            raise TypeError(
                "decide takes a razz.Strategy or a built-in player's name, not "
                f"{type(player).__name__}; call a column policy's function on these columns"
            )
        return _frozen(self._native.decide(player))

    def _one_each(self, given: ArrayLike, name: str, kinds: str, wanted: str) -> NDArray[Any]:
        array = np.asarray(given)
        if array.dtype.kind not in kinds:
            raise TypeError(f"{name} must be {wanted}, not {array.dtype}")
        if hasattr(given, "mask") and np.ma.is_masked(given):
            raise RazzError(f"some of {name} is masked out")
        if array.ndim == 0:
            return np.full(self._size, array)
        if array.shape != (self._size,):
            raise RazzError(
                f"{name} must have the shape ({self._size},), with one for each decision; "
                f"not {array.shape}"
            )
        return array


def _frozen(array: _T) -> _T:
    array.setflags(write=False)
    return array
