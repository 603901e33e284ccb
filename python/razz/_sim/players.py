"""Users' own players."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

from razz import _core
from razz._base.types import Action, RazzError, public
from razz._core import View
from razz._formats.pickling import Versioned
from razz._policy.strategy import Strategy
from razz._sim.columns import Columns
from razz._sim.native import NativePlayer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_LONGEST_NAME = 200


def check_observation_version(version: int) -> None:
    if version != 1:
        raise RazzError(f"observation_version must be 1 in this release, not {version!r}")


@public
@dataclass(frozen=True)
class BatchPolicy(Versioned):
    """A player that decides for many tables at once: f(observations[N, D], legal[N, 3]).

    It returns N actions. Each should depend on its own row alone, since N and the mix of tables
    vary from call to call.
    """

    f: Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
    observation_version: int = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        if not callable(self.f):
            raise TypeError(f"BatchPolicy takes a function, not {type(self.f).__name__}")
        check_observation_version(self.observation_version)

    def _decide(
        self, observations: NDArray[np.float32], legal: NDArray[np.bool_], at_fault: list[int]
    ) -> ArrayLike:
        def on_rows(start: int, end: int) -> object:
            return self.f(observations[start:end], legal[start:end])

        try:
            return self.f(observations, legal)
        except Exception as error:
            at_fault.append(_row_at_fault(on_rows, len(legal), error))
            raise


@public
@dataclass(frozen=True)
class ColumnPolicy(Versioned):
    """A player that decides for many tables at once, from named columns: f(columns).

    It returns an action for each of the N decisions, as `columns.choose` gives them. Each should
    depend on its own row alone, since N and the mix of tables vary from call to call.
    """

    f: Callable[[Columns], ArrayLike]

    def __post_init__(self) -> None:
        if not callable(self.f):
            raise TypeError(f"ColumnPolicy takes a function, not {type(self.f).__name__}")

    def _decide(self, native: _core.Columns, at_fault: list[int]) -> ArrayLike:
        columns = Columns(native)
        try:
            return self.f(columns)
        except Exception as error:
            at_fault.append(_row_at_fault(partial(self._on_rows, native), len(columns), error))
            raise

    def _on_rows(self, native: _core.Columns, start: int, end: int) -> object:
        return self.f(Columns(native.slice(start, end)))


def _row_at_fault(on_rows: Callable[[int, int], object], rows: int, error: Exception) -> int:
    """Halve a batch that raised, down to one row that raises by itself."""

    def fails(start: int, end: int) -> bool:
        try:
            on_rows(start, end)
        except Exception as again:
            return type(again) is type(error)
        return False

    start, end = 0, rows
    while end - start > 1:
        middle = (start + end) // 2
        start, end = (start, middle) if fails(start, middle) else (middle, end)
    if rows == 1 or fails(start, end):
        return start
    error.add_note("No one row fails alone; the hand named is the first of the batch.")
    return 0


Player: TypeAlias = (
    str | Strategy | Callable[[View], SupportsIndex] | BatchPolicy | ColumnPolicy | NativePlayer
)
Players: TypeAlias = Sequence[Player] | Mapping[str, Player]
KINDS = (
    "a razz.Strategy, a function of a view, a razz.ColumnPolicy, a razz.BatchPolicy or a "
    "razz.NativePlayer"
)


def decide(player: Player, view: View, *, random: float | None = None) -> Action:
    """The legal action that any player takes, from the view of the seat that is to act.

    The player mixes by `random` if that is given, else by the view's own number if a hand dealt
    it, else by a new one.
    """
    name_of(player)
    if random is not None and (isinstance(random, bool) or not isinstance(random, Real)):
        raise TypeError(f"random must be a number, not {type(random).__name__}")
    if random is not None and not 0 <= random < 1:
        raise RazzError(f"random must be at least 0 and below 1, not {random!r}")
    return Action(_core.decide(player, view, None if random is None else float(random)))


def named(
    players: Players, *, what: str = "players", most: int = 8
) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    """The players of a list or a dict, and their names."""
    if type(players) is not list and isinstance(players, Mapping):
        seated, _ = named(list(players.values()), what=what, most=most)
        return seated, tuple(map(_checked_name, players))
    seated = _core.items_of(players, what, most)
    return seated, tuple(map(name_of, seated))


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a player's name must be text, not {type(name).__name__}: use str()")
    if not 0 < len(name) <= _LONGEST_NAME or not name.strip():
        raise RazzError(f"a player's name must be 1 to {_LONGEST_NAME} characters, not all blank")
    if any("\ud800" <= letter <= "\udfff" for letter in name):
        raise RazzError(f"the player's name {name!a} is not valid text")
    return str.__str__(name)  # without any subclass


def name_of(player: object) -> str:
    """A built-in player's own name, or else module:qualified.name."""
    if isinstance(player, str):
        return player
    if isinstance(player, Strategy):
        return f"{player._name}:{style}" if (style := str(player.style)) else player._name
    if isinstance(player, BatchPolicy | ColumnPolicy):
        return name_of(player.f)
    if isinstance(player, NativePlayer):
        source = getattr(player.function, "__wrapped__", None)
        symbol = getattr(player.function, "__name__", "function")
        return name_of(source) if source else f"native:{symbol}"
    if isinstance(player, partial):
        return name_of(player.func)
    if not callable(player):
        raise TypeError(
            f"a player must be a built-in player's name, {KINDS}, not {type(player).__name__}"
        )
    known = player if hasattr(player, "__qualname__") else type(player)
    return f"{getattr(known, '__module__', type(player).__module__)}:{known.__qualname__}"


def told_apart(names: Sequence[str]) -> list[str]:
    """Players of one name are numbered, as in "tight 1" and "tight 2"."""
    return [
        name if names.count(name) == 1 else f"{name} {names[: place + 1].count(name)}"
        for place, name in enumerate(names)
    ]
