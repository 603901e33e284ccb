from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn, TypeAlias

from razz import _core
from razz._base.types import PlayerError, RazzError
from razz._core import Rules
from razz._sim.columns import Columns
from razz._sim.groups import By, KeyFunction, checked_by, digest_of, keys_of
from razz._sim.players import Player, Players, name_of, named
from razz._sim.result import SimulationResult

if TYPE_CHECKING:
    from razz._core import _Cards, _Holding

    Cards: TypeAlias = Mapping[int, _Cards | _Holding]

_MOST_KEYS_HELD = 2**21

Keep: TypeAlias = Literal["rows", "results", "hands"] | None


class Shard(NamedTuple):
    result: SimulationResult
    kept: Any  # an array of rows by hand or of results by deal, a tuple of hands, or None
    seconds: float

    @property
    def size(self) -> int:
        return self.result.hands


@dataclass(frozen=True)
class Match:
    """All that the hands of a run depend on, but for their numbers."""

    players: tuple[Player, ...]
    names: tuple[str, ...]
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    duplicate: bool
    release: str
    cards: tuple[str | None, ...] = ()  # by player, if any has some
    by: str | tuple[str, ...] | KeyFunction | None = None
    by_digest: str | None = None  # of a function

    @classmethod
    def checked(
        cls,
        players: Players,
        rules: Rules | None,
        stacks: Sequence[int] | None,
        seed: int,
        duplicate: bool,
        cards: Cards | None = None,
        by: By | None = None,
    ) -> Match:
        seated, names = named(players)
        set_up = _core.check_match(seated, rules, stacks, seed, duplicate)
        if cards is not None and not isinstance(cards, Mapping):
            found = type(cards).__name__
            raise TypeError(f"cards must be a dict by player, such as {{0: '(A2)3'}}, not {found}")
        texts = _core.cards_by_player(dict(cards), len(seated)) if cards else ()
        match = cls(seated, names, *set_up, _core.__version__, texts, checked_by(by))
        if texts:
            _core.check_cards(match)
        return replace(match, by_digest=digest_of(by, match)) if callable(by) else match

    @property
    def study(self) -> dict[str, Any]:
        """Its `cards` and `by`, as a result has them."""
        by = name_of(self.by) if callable(self.by) else self.by
        return {"cards": self.cards or None, "by": by}

    @property
    def hands_per_deal(self) -> int:
        return len(self.players) if self.duplicate else 1

    def play(
        self,
        first: int,
        hands: int,
        threads: int | None,
        keep: Keep,
        progress: Callable[[int], object] = bool,
    ) -> Shard:
        check_release(self.release)
        started = time.perf_counter()
        # A function's keys are found first, so that any threads can then play the hands.
        step = hands
        if callable(self.by) and keep is None:
            step = _MOST_KEYS_HELD - _MOST_KEYS_HELD % self.hands_per_deal

        def play_from(done: int) -> tuple[SimulationResult, Any]:
            start, count = first + done, min(step, hands - done)
            by: Any = (self.by,) if isinstance(self.by, str) else self.by
            by = keys_of(by, self, start, count) if callable(by) else by
            totals, kept = _core.simulate(
                self, start, count, threads, lambda more: progress(done + more), keep, by
            )
            return self.result(first_hand=start, hands=count, **totals), kept

        result, kept = play_from(0)
        later = (play_from(done)[0] for done in range(step, hands, step))
        result = reduce(SimulationResult._joined_to, later, result)
        return Shard(result, kept, time.perf_counter() - started)

    def result(self, **totals: Any) -> SimulationResult:
        return SimulationResult(
            players=self.names,
            rules=self.rules,
            stacks=self.stacks,
            seed=self.seed,
            duplicate=self.duplicate,
            _by_digest=self.by_digest,
            **self.study,
            **totals,
        )

    def blame(self, player: int, number: int, cause: BaseException) -> NoReturn:
        blame(self.names, self.seed, player, number, cause)


def check_release(release: str) -> None:
    if release != _core.__version__:
        raise RazzError(
            f"a worker has razz {_core.__version__}, but the run began on {release}: "
            "install one release everywhere"
        )


def blame(
    names: Sequence[str],
    seed: int,
    player: int,
    number: int,
    cause: BaseException,
    what: str = "hand",
) -> NoReturn:
    """The core calls this when a player fails."""
    error = PlayerError(
        f"player {player}, {names[player]}, failed in {what} {number} of seed {seed}: "
        f"{type(cause).__name__}: {cause}{_hint(cause)}",
        player,
        seed,
        number,
    )
    # Kept as text, since a traceback does not survive the way back from a worker.
    vars(error)["_place"] = _place_of(cause)
    if isinstance(cause, Exception):
        raise error from cause
    vars(cause)["_razz_error"] = error
    raise cause


def _hint(cause: BaseException) -> str:
    on_a_view = isinstance(cause, AttributeError) and isinstance(cause.obj, _core.View)
    if on_a_view and hasattr(Columns, str(getattr(cause, "name", None))):
        return "; a function of columns must be wrapped, as razz.ColumnPolicy(function)"
    return ""


def failure_of(stop: BaseException) -> PlayerError | None:
    """The account of a player's failure, even of one that is no Exception, such as sys.exit."""
    return stop if isinstance(stop, PlayerError) else vars(stop).get("_razz_error")


def _place_of(cause: BaseException) -> str:
    import traceback
    from pathlib import Path

    ours = Path(__file__).parents[1]
    for frame, line in traceback.walk_tb(cause.__traceback__):
        file = frame.f_code.co_filename
        if file.startswith("<"):  # code sent to a cluster has lost its file's name
            file = frame.f_globals.get("__file__", file)
        if not Path(file).is_relative_to(ours):
            return f" ({file}, line {line})"
    return ""
