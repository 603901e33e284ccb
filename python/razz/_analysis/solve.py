"""Solutions of heads-up spots."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn, TypeAlias

import numpy as np

from razz import _core
from razz._analysis.advice import Request
from razz._base.files import FilePath, loaded, naming, replacing
from razz._base.progress import Progress, check_progress
from razz._base.types import Action, RazzError, public
from razz._cards.ranges import HOLES, as_numbers
from razz._formats.pickling import Versioned

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from razz._core import Rules, _Cards, _Holding, _Lock, _Stacks
    from razz._sim.players import Player

    Locks: TypeAlias = (
        Mapping[str, ArrayLike]
        | Mapping[tuple[str, str], ArrayLike]
        | Mapping[str | tuple[str, str], ArrayLike]
    )

Method: TypeAlias = Literal["auto", "exact", "network"]
_GRIDS = ((len(HOLES), 3), (len(HOLES), len(_core.RANKS), 3))


class Stalled(RuntimeWarning):
    """Solving stopped short of the accuracy asked for."""


@public
@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SolutionNode(Versioned):
    """One decision of a Solution. `actor` is 0 for the first hand, and 1 for the second.

    `strategy` has the chances to fold, call and raise for each of `HOLES`, and on seventh street
    for each last card too. `action_values` has the chips that each is worth from here on. Both are
    NaN for cards that cannot be held. `ranges` are the two hands' weights on getting here.
    """

    actor: int
    street: int
    pot: int
    legal_actions: tuple[Action, ...]
    strategy: NDArray[np.float32]
    action_values: NDArray[np.float32]
    ranges: NDArray[np.float64]

    def __post_init__(self) -> None:
        for array in (self.strategy, self.action_values, self.ranges):
            array.setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.__post_init__()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SolutionNode):
            return NotImplemented
        pairs = ((getattr(self, each.name), getattr(other, each.name)) for each in fields(self))
        return all(np.array_equal(mine, theirs, equal_nan=True) for mine, theirs in pairs)

    def __repr__(self) -> str:
        actions = ", ".join(action.name.lower() for action in self.legal_actions)
        return (
            f"<SolutionNode: street {self.street}, pot {self.pot}, actor {self.actor}: {actions}>"
        )


@public
class Solution:
    """Both players' strategies in a spot, from `solve` or `Solution.load`."""

    __slots__ = ("_solved",)

    def __init__(self, *_: NoReturn) -> None:
        raise TypeError("a Solution comes from razz.solve, or from Solution.load")

    @classmethod
    def _of(cls, solved: _core.Solved) -> Solution:
        solution = cls.__new__(cls)
        solution._solved = solved
        return solution

    @property
    def values(self) -> tuple[float, float]:
        """The chips that each hand expects to win, less what it has yet to put in."""
        return self._solved.convergence()[0]

    @property
    def method(self) -> Literal["exact", "network"]:
        return "exact" if self._solved.spot()["method"] == "exact" else "network"

    @property
    def exploitability(self) -> float | None:
        """The mean of what the two exact best responses gain, in chips. A network's has none."""
        chips = self._solved.convergence()[1]
        return None if math.isnan(chips) else chips

    @property
    def line(self) -> str:
        """If it is of a view: the line from its start to the view's decision."""
        return self._solved.spot()["line"] or ""

    @property
    def iterations(self) -> int:
        return self._solved.convergence()[2]

    @property
    def converged(self) -> bool:
        """False if rake or rounding stopped it short of the accuracy that was asked for."""
        return self._solved.convergence()[3]

    def at(self, line: str = "", cards: _Cards | None = None) -> SolutionNode:
        """The decision after a line, such as "r c / c".

        `cards` are the up-cards that the line goes past: each street's two, the first hand's first.
        A network's solution solves those streets now.
        """
        return node_from(self._solved.at(line, cards)[0])

    def save(self, path: FilePath) -> None:
        """Write a file that `load` reads. Any old one stays until the new one is whole."""
        with replacing(path) as file, naming(path):
            self._solved.save(file.write)

    @classmethod
    def load(cls, path: FilePath) -> Solution:
        """Read what `save` wrote. A file that is cut short or altered is refused."""
        return cls._of(loaded(path, _core.load_solution))

    def __getstate__(self) -> bytes:
        saved = io.BytesIO()
        self._solved.save(saved.write)
        return saved.getvalue()

    def __setstate__(self, saved: bytes) -> None:
        self._solved: _core.Solved = _core.load_solution(io.BytesIO(saved).read)

    def __copy__(self) -> Solution:
        return self

    def __deepcopy__(self, _: object) -> Solution:
        return self

    def __repr__(self) -> str:
        spot = self._solved.spot()
        first, second = self.values
        gain = self.exploitability
        how = "by a network" if gain is None else f"exploitability {gain:.2g}"
        return (
            f"<Solution of {spot['hands'][0]!r} against {spot['hands'][1]!r}, pot {spot['pot']}: "
            f"values {first:.2f} and {second:.2f}, {how}>"
        )


@public
@dataclass(frozen=True, kw_only=True)
class TreeSize(Versioned):
    """A spot's `decisions`, for every way that the up-cards can come, and the bytes to solve it."""

    decisions: int
    memory: int


class Question(NamedTuple):
    """All that `solve` is asked but the hands."""

    pot: int | None
    dead: _Cards | None
    rules: Rules | None
    stacks: _Stacks | None
    method: Method
    locks: list[_Lock]
    accuracy: float = 0.001
    threads: int | None = None

    def about(
        self,
        hands: Sequence[_Holding] | _core.View,
        players: Player | Sequence[Player] | None = None,
        ranges: Mapping[int, str] | None = None,
    ) -> _core.Problem:
        if isinstance(hands, _core.View):
            if any(given is not None for given in (self.pot, self.dead, self.rules, self.stacks)):
                raise TypeError("a view has its own pot, dead, rules and stacks: leave those out")
            seated = "expert" if players is None else players
            request = Request.of(hands, seated, ranges, None, None, 0, None, None)
            return _core.Problem.of_view(request, self)
        if players is not None or ranges is not None:
            raise TypeError("players and ranges go with a view: with hands, name pot=N")
        if self.pot is None:
            raise TypeError("hands need the pot: add pot=N")
        return _core.Problem.of_hands(hands, self)


def solve(
    hands: Sequence[_Holding] | _core.View,
    players: Player | Sequence[Player] | None = None,
    *,
    pot: int | None = None,
    dead: _Cards | None = None,
    rules: Rules | None = None,
    stacks: _Stacks | None = None,
    ranges: Mapping[int, str] | None = None,
    method: Method = "auto",
    accuracy: float = 0.001,
    lock: Locks | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve a hand between two players, from the start of a street's betting.

    solve(["(8-8-!)5 K 7 2", "(xx)6 8 Q 3"], pot=84). `pot` is what is in already, and `stacks` what
    is behind. For `hands` give a view with two live players, and all that comes from the betting:
    `players`, by default the expert, and `ranges` are then as in `advise`.

    The `method` "exact" solves the rest of the hand, from fifth street on, until the exploitability
    is at most `accuracy` times the pot. "network" solves one street, up to fifth, and estimates
    what its endings are worth. "auto" is exact where it can be. `lock` maps a line, or a line and
    its sixth-street cards, to the grid that the actor must play there. `progress(done, total)` is
    told the iterations done and expected.
    """
    check_progress(progress)
    question = Question(pot, dead, rules, stacks, method, _locks_in(lock), accuracy, threads)
    return solution_of(question.about(hands, players, ranges), progress)


def solution_of(problem: _core.Problem, progress: Progress | None) -> Solution:
    solution = Solution._of(problem.solve(progress or max))
    if progress is not None:
        progress(solution.iterations, solution.iterations)
    if not solution.converged:
        spot = solution._solved.spot()
        reached = (solution.exploitability or 0) / spot["pot"]
        warnings.warn(
            f"the exploitability stopped falling at {reached:.2g} of the pot, short of the "
            f"accuracy of {spot['accuracy']:g}: rake or rounding sets a floor",
            Stalled,
            stacklevel=3,
        )
    return solution


def tree_size(
    hands: Sequence[_Holding] | _core.View,
    *,
    pot: int | None = None,
    dead: _Cards | None = None,
    rules: Rules | None = None,
    stacks: _Stacks | None = None,
    method: Method = "auto",
    lock: Locks | None = None,
) -> TreeSize:
    """What `solve` would take, found without allocating it."""
    question = Question(pot, dead, rules, stacks, method, _locks_in(lock))
    decisions, memory = question.about(hands).size()
    return TreeSize(decisions=decisions, memory=memory)


def node_from(found: dict[str, Any]) -> SolutionNode:
    shape = _GRIDS[found["street"] == 7]
    grids = {name: found[name].reshape(shape) for name in ("strategy", "action_values")}
    ranges = np.reshape(found["ranges"], (2, *shape[:-1]))
    return SolutionNode(**{**found, **grids, "ranges": ranges})


def _locks_in(lock: Locks | None) -> list[_Lock]:
    if lock is None:
        return []
    if not isinstance(lock, Mapping):
        raise TypeError(f"lock must be a dict of lines and grids, not {type(lock).__name__}")
    locks: list[_Lock] = []
    for key, grid in lock.items():
        line, cards = key if isinstance(key, tuple) and len(key) == 2 else (key, None)
        if not isinstance(line, str):
            raise TypeError(f"a lock's key must be a line, or (line, cards); not {key!r:.60}")
        name = f"the lock at {line[:60]!r}"
        chances = as_numbers(grid, name)
        if chances.shape not in _GRIDS:
            raise RazzError(
                f"{name} must have the shape (91, 3), or on seventh street (91, 13, 3); "
                f"not {chances.shape}"
            )
        # Clipping leaves a wrong number wrong, and small enough for 32 bits.
        locks.append((line, cards, chances.clip(-1, 2).astype(np.float32)))
    return locks
