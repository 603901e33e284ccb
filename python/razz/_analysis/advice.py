"""What to do at one decision."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn, cast

from razz import _core
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._base.types import Action, public
from razz._core import Rules, View
from razz._formats.pickling import Versioned
from razz._policy.strategy import caveats_at
from razz._sim.players import Player, Players, name_of, named

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from razz._core import _Cards

_ARRAYS = {"best": "i1", "close": "?", "values": "f4", "ci95": "f4", "policy": "f4"}


@public
@dataclass(frozen=True, kw_only=True)
class Advice(Versioned):
    """`values`, `ci95` and `policy` are by action, and `ranges` by seat.

    A value is the chips that the action gains over giving up now, if everyone plays as `players`
    do; an illegal action has None. `close` has any other actions that may be as good as `best`.
    `policy` is how the viewer's own player would mix. A range is the chance of each of `HOLES`.
    `caveats` has a sentence for any strategy that is far from what it was trained for.
    """

    best: Action
    close: tuple[Action, ...]
    values: tuple[float | None, ...]
    ci95: tuple[float | None, ...]
    policy: tuple[float, ...]
    equity: float
    ranges: tuple[tuple[float, ...] | None, ...] = field(repr=False)
    players: tuple[str, ...]
    method: Literal["sampled", "solved"]
    samples: int
    seed: int
    caveats: tuple[str, ...] = ()


@public
@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RangeAdvice(Versioned):
    """Advice for each of `HOLES`. `values`, `ci95`, `policy` and `close` have a column an action.

    Each is as in an Advice, with NaN for an illegal action's value. Cards that cannot be held have
    NaN throughout, and a `best` of -1. `samples` is the number of deals for each holding.
    """

    best: NDArray[np.int8]
    close: NDArray[np.bool_]
    values: NDArray[np.float32]
    ci95: NDArray[np.float32]
    policy: NDArray[np.float32]
    players: tuple[str, ...]
    method: Literal["sampled", "solved"]
    samples: int
    seed: int
    caveats: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in _ARRAYS:
            getattr(self, name).setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.__post_init__()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RangeAdvice):
            return NotImplemented
        return self._plain() == other._plain()

    def __hash__(self) -> int:
        return hash(self._plain())

    def _plain(self) -> tuple[object, ...]:
        named = ((each.name, getattr(self, each.name)) for each in fields(self))
        return tuple(value.tobytes() if name in _ARRAYS else value for name, value in named)

    def __repr__(self) -> str:
        counts = (f"{one.name.lower()} {(self.best == one).sum()}" for one in Action)
        return f"<RangeAdvice, {self.method}: holdings that {', '.join(counts)}>"


class Request(NamedTuple):
    view: View
    players: tuple[Player, ...]
    ranges: dict[int, str]
    prizes: Sequence[float] | None
    samples: int | None
    seed: int
    threads: int | None
    progress: Progress

    @classmethod
    def of(
        cls,
        view: View,
        players: Player | Sequence[Player],
        ranges: Mapping[int, str] | None,
        prizes: Sequence[float] | None,
        samples: int | None,
        seed: int | None,
        threads: int | None,
        progress: Progress | None,
    ) -> Request:
        is_several = isinstance(players, Sequence) and not isinstance(players, str)
        seated, _ = named(cast("Players", players if is_several else [players]))
        if ranges is not None and not isinstance(ranges, Mapping):
            raise TypeError(f"ranges must be a dict from seat to text, not {type(ranges).__name__}")
        check_progress(progress)
        reads, seed = dict(ranges or {}), seed_or_new(seed)
        return cls(view, seated, reads, prizes, samples, seed, threads, progress or max)

    @property
    def names(self) -> tuple[str, ...]:
        """By seat."""
        names = tuple(map(name_of, self.players))
        return names * len(self.view.stacks) if len(names) == 1 else names

    @staticmethod
    def blame(seat: int, _: int, cause: BaseException) -> NoReturn:
        cause.add_note(f"This comes from the player in the hand's seat {seat}, on imagined cards.")
        raise cause


def spot(
    hands: Sequence[_Cards],
    line: str = "",
    rules: Rules | None = None,
    stacks: Sequence[int] | None = None,
) -> View:
    """The view of the seat to act after a line such as "c f r".

    The hands are listed clockwise, each with the cards that it got: ["(A4)Q", "(xx)9", "(xx)6"].
    With no `stacks`, nobody can be all-in. For `advise_range`, the actor's hole cards may be "xx".
    """
    return _core.spot(hands, line, rules, stacks)


def advise(
    view: View,
    players: Player | Sequence[Player] = "expert",
    *,
    ranges: Mapping[int, str] | None = None,
    prizes: Sequence[float] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Value each action of the view's seat, which is to act, from what it knows alone.

    `players`, one for all or one for each seat, say how everyone has played and will, the viewer
    too. `ranges={seat: "8-8-!"}` puts your own read in place of what a seat's betting implies.
    `samples` is 20,000 by default, or fewer with slow players. With a tournament's `prizes`, from
    first place, the values are in those: by `icm`, with the table taken as everyone who is left.
    """
    request = Request.of(view, players, ranges, prizes, samples, seed, threads, progress)
    found = _core.advise(request)
    found["best"] = Action(found["best"])
    found["close"] = tuple(action for action in Action if found["close"][action])
    found["ranges"] = tuple(chances if any(chances) else None for chances in found["ranges"])
    return Advice(players=request.names, caveats=caveats_at(view, request.players), **found)


def advise_range(
    view: View,
    players: Player | Sequence[Player] = "expert",
    *,
    ranges: Mapping[int, str] | None = None,
    prizes: Sequence[float] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RangeAdvice:
    """As `advise`, for every two hole cards of the seat that is to act, up to sixth street.

    The view may be anyone's, since no down card in it is used. `samples` is for each holding: by
    default 1,600, or fewer with slow players.
    """
    import numpy as np

    request = Request.of(view, players, ranges, prizes, samples, seed, threads, progress)
    found = _core.advise_range(request)
    found |= {name: np.array(found[name], kind) for name, kind in _ARRAYS.items()}
    return RangeAdvice(players=request.names, caveats=caveats_at(view, request.players), **found)
