"""What to do at one decision."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn, cast

from razz import _core
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._base.types import Action, public
from razz._core import Rules, View
from razz._formats.pickling import Versioned
from razz._sim.players import Player, Players, named

if TYPE_CHECKING:
    from razz._core import _Cards


@public
@dataclass(frozen=True, kw_only=True)
class Advice(Versioned):
    """`values`, `ci95` and `policy` are by action, and `ranges` by seat.

    A value is the chips that the action gains over giving up now, if everyone plays as `players`
    do; an illegal action has None. `close` has any other actions that may be as good as `best`.
    `policy` is how the viewer's own player would mix. A range is the chance of each of `HOLES`.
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


class _Request(NamedTuple):
    view: View
    players: tuple[Player, ...]
    ranges: dict[int, str]
    samples: int | None
    seed: int
    threads: int | None
    progress: Progress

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
    With no `stacks`, nobody can be all-in.
    """
    return _core.spot(hands, line, rules, stacks)


def advise(
    view: View,
    players: Player | Sequence[Player] = "expert",
    *,
    ranges: Mapping[int, str] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Value each action of the view's seat, which is to act, from what it knows alone.

    `players`, one for all or one for each seat, say how everyone has played and will, the viewer
    too. `ranges={seat: "8-8-!"}` puts your own read in place of what a seat's betting implies.
    `samples` is 20,000 by default, or fewer with slow players.
    """
    is_several = isinstance(players, Sequence) and not isinstance(players, str)
    seated, names = named(cast("Players", players if is_several else [players]))
    if ranges is not None and not isinstance(ranges, Mapping):
        raise TypeError(f"ranges must be a dict from seat to text, not {type(ranges).__name__}")
    check_progress(progress)
    reads, seed = dict(ranges or {}), seed_or_new(seed)
    found = _core.advise(_Request(view, seated, reads, samples, seed, threads, progress or max))
    found["best"] = Action(found["best"])
    found["close"] = tuple(action for action in Action if found["close"][action])
    found["ranges"] = tuple(chances if any(chances) else None for chances in found["ranges"])
    return Advice(players=names * len(found["ranges"]) if len(names) == 1 else names, **found)
