from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Self

from razz import _core
from razz._base.seeds import seed_or_new
from razz._base.types import RazzError, public
from razz._core import Rules
from razz._policy.strategy import Strategy
from razz._sim.match import blame
from razz._sim.native import NativePlayer
from razz._sim.players import check_observation_version, name_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class _Default(int):
    """A number that the caller did not give."""


_TWO = _Default(2)


@public
class VectorStep(NamedTuple):
    """A row for each table.

    `payoffs`, by seat, are those of the hand that has just ended where `done` is true, and are 0
    elsewhere. The other arrays describe the next decision, which there is in the next hand.
    """

    observation: NDArray[np.float32]
    legal: NDArray[np.bool_]
    actor: NDArray[np.int64]
    payoffs: NDArray[np.int64]
    done: NDArray[np.bool_]


@public
class VectorEnv:
    """Many tables that each take one action a step, with the caller deciding.

    `lineup` has a built-in player, a Strategy or a NativePlayer for each seat that plays by itself,
    and None for each of the caller's. Without one, the caller decides for every seat.
    Table t plays hands t, t + tables, t + 2 * tables and so on of the run with this seed.
    """

    def __init__(
        self,
        tables: int,
        players: int = _TWO,
        *,
        lineup: Sequence[str | Strategy | NativePlayer | None] | None = None,
        rules: Rules | None = None,
        stacks: Sequence[int] | None = None,
        seed: int | None = None,
        observation_version: int = 1,
    ) -> None:
        check_observation_version(observation_version)
        self._seed = seed_or_new(seed)
        seats = () if lineup is None else _core.items_of(lineup, "lineup", 8)
        if lineup is not None and len(seats) < 2:
            raise RazzError(f"a lineup must have 2 to 8 seats, not {len(seats)}")
        if seats and players is _TWO:
            players = len(seats)
        names = ["" if player is None else name_of(player) for player in seats]
        self._tables = _core.Tables(
            tables, players, rules, stacks, self._seed, seats, partial(blame, names, self._seed)
        )
        self._repr = f"<VectorEnv of {tables} tables of {players} players, seed {self._seed}>"

    @property
    def seed(self) -> int:
        """The one given, or else the one drawn."""
        return self._seed

    def reset(self) -> VectorStep:
        """Start the next hand at every table, dropping any in play."""
        return VectorStep(*self._tables.reset())

    def step(self, actions: ArrayLike) -> VectorStep:
        """Take an action at each table. If any is illegal, raise IllegalAction and take none."""
        return VectorStep(*self._tables.step(actions))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _tables=self._tables.copy())
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        from copy import deepcopy

        twin = memo[id(self)] = self.__copy__()
        others = {name: value for name, value in vars(self).items() if name != "_tables"}
        vars(twin).update(deepcopy(others, memo))  # a subclass's
        return twin

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle a VectorEnv: make one in each process, with its own seed")

    def __repr__(self) -> str:
        return self._repr
