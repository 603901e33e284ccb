"""Strategies for whole hands, and the one that ships."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NoReturn

from razz import _core
from razz._base.files import FilePath, loaded, naming, replacing
from razz._base.installed import installed
from razz._base.types import RazzError, public
from razz._policy.style import Setting, Style

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The expert with a search, by the street that it begins on.
_SEARCHERS = {"solver": 6, "master": 3}
SHIPPED = ("expert", *_SEARCHERS)


@public
class Strategy:
    """A native player for any table and rules, from `train`, `expert` or `Strategy.load`."""

    __slots__ = ("_name", "_native", "_saved")
    _name: str
    _native: _core.NativeStrategy
    _saved: bytes | None

    def __init__(self, *_: NoReturn) -> None:
        raise TypeError("a Strategy comes from razz.train, razz.expert or Strategy.load")

    @classmethod
    def _of(cls, native: _core.NativeStrategy, name: str = "strategy") -> Strategy:
        strategy = cls.__new__(cls)
        strategy._native, strategy._name, strategy._saved = native, name, None
        return strategy

    def policy(self, view: _core.View) -> tuple[float, float, float]:
        """Its chances to fold, call and raise, from the view of the seat that is to act."""
        return self._native.policy(view)

    def grid(self, view: _core.View) -> NDArray[np.float32]:
        """The same for each of `HOLES` that the player to act could hold, from anyone's view.

        On seventh street it is for each last card too. Cards that cannot be held have NaN.
        """
        rows = self._native.grid(view)
        return rows.reshape(-1, len(_core.RANKS), 3) if view.street == 7 else rows

    def with_search(self, accuracy: float = 0.005, *, street: int = 6) -> Strategy:
        """Plays the same until the pot is heads-up on `street` or later, and then searches.

        It solves each street as it comes. `accuracy` is as in `solve`.
        """
        native = self._native.with_search(accuracy, street)
        if self._name not in SHIPPED:
            return self._of(native, self._name)
        return self._of(native, "solver" if street >= _SEARCHERS["solver"] else "master")

    def with_style(
        self, *, looseness: Setting = 0, aggression: Setting = 0, noise: Setting = 0
    ) -> Strategy:
        """The same strategy, but it folds less, raises more, and errs more.

        The first two are from -1 to 1, and `noise` from 0 to 1. Each is one number, or five from
        third street to seventh. They replace any style that it has.
        """
        return self._of(self._native.with_style(looseness, aggression, noise), self._name)

    def _without_search(self) -> Strategy:
        return self._of(self._native.without_search())

    @property
    def style(self) -> Style:
        """What `with_style` was given, or `fit` found."""
        return Style(*(one[0] if len(set(one)) == 1 else one for one in self._native.style()))

    def save(self, path: FilePath) -> None:
        """Write a file that `load` reads. Any old one stays until the new one is whole."""
        with replacing(path) as file, naming(path):
            file.write(self._bytes())

    @classmethod
    def load(cls, path: FilePath) -> Strategy:
        """Read what `save` wrote. A file that is cut short or altered is refused."""
        return cls._of(loaded(path, _core.load_strategy))

    def _bytes(self) -> bytes:
        if self._saved is None:  # a cluster asks for every shard
            self._saved = self._native.saved()
        return self._saved

    def __getstate__(self) -> tuple[bytes, str]:
        return self._bytes(), self._name

    def __setstate__(self, state: tuple[bytes, str]) -> None:
        self._native = _core.load_strategy(io.BytesIO(state[0]).read)
        self._name, self._saved = state[1], None

    def __eq__(self, other: object) -> bool:
        return self._bytes() == other._bytes() if isinstance(other, Strategy) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes())

    def __copy__(self) -> Strategy:
        return self

    def __deepcopy__(self, _: object) -> Strategy:
        return self

    def __repr__(self) -> str:
        trained = self._native.config()
        accuracy, street = self._native.search()
        search = f", search to {accuracy:g}{f' from street {street}' * (street != 6)}"
        return (
            f"<Strategy for tables of {', '.join(map(str, trained['players']))}: "
            f"{trained['deals']:,} deal{'s' * (trained['deals'] != 1)}"
            f"{' from a start' * trained['has_start']}"
            f"{' against an opponent' * trained['is_counter']}, "
            f"seed {trained['seed']}{search if accuracy else ''}"
            f"{f', {style}' if (style := str(self.style)) else ''}>"
        )


@cache
def shipped(name: str) -> Strategy:
    if name in _SEARCHERS:
        return shipped("expert").with_search(street=_SEARCHERS[name])
    return Strategy._of(
        loaded(installed("share/razz/expert.strategy"), _core.load_strategy), "expert"
    )


def as_strategy(player: object) -> Strategy | None:
    """It may be the name of one that ships."""
    if isinstance(player, str) and player in SHIPPED:
        return shipped(player)
    return player if isinstance(player, Strategy) else None


def strategy_from(given: object, what: str) -> Strategy:
    if (strategy := as_strategy(given)) is not None:
        return strategy
    if not isinstance(given, str):
        raise TypeError(f"{what} must be a razz.Strategy or 'expert', not {type(given).__name__}")
    raise RazzError(
        f"{what} must be a trained strategy, such as 'expert' or one loaded from its file; "
        f"not {given[:40]!r}"
    )


def caveats_at(view: _core.View, players: Iterable[object]) -> tuple[str, ...]:
    """A sentence for each strategy that is far, at this decision, from what it was trained for."""
    strategies = {id(one): one for player in players if (one := as_strategy(player))}
    found = {(one._name, one._native.gaps_at(view)): None for one in strategies.values()}
    return tuple(
        f"The {name} is far from what it was trained for, and may be a poor guide. "
        f"This game has {gaps}."
        for name, gaps in found
        if gaps
    )


def expert() -> Strategy:
    """The strategy that ships with razz, for 2 to 8 players. It may improve with each release."""
    return shipped("expert")
