"""The style that explains how someone played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from razz import _core
from razz._base.progress import Progress, check_progress
from razz._base.types import RazzError
from razz._policy.strategy import Strategy, expert
from razz._review.games import Games
from razz._review.names import Names
from razz.history._record import Record, checked_records, has_sorted_down_cards, unseen_in
from razz.history._repeats import Repeats, marks_of
from razz.history._zones import timestamp_of

_MOST_HANDS = 20_000  # more would change a style by less than its last place
_NO_HANDS = "there are no hands to fit a style to"


class Fitted(NamedTuple):
    strategy: Strategy
    hands: int  # that told of it, counting one for each player


class Sample:
    """Distinct hands, evenly thinned once there are too many. Of copies, it keeps the fullest."""

    def __init__(self) -> None:
        self.repeats = Repeats()
        self._kept: dict[int, Record] = {}
        self._stride = 1

    def add(self, record: Record) -> None:
        place = self.repeats.place_of(marks_of(record, record.replay(), timestamp_of(record)))
        if place % self._stride:
            return
        self._kept[place] = min(self._kept.get(place, record), record, key=unseen_in)
        if len(self._kept) > _MOST_HANDS:
            self._stride *= 2
            self._kept = {n: one for n, one in self._kept.items() if n % self._stride == 0}

    @property
    def records(self) -> list[Record]:
        return list(self._kept.values())


def fit(
    records: Iterable[Record],
    player: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Strategy:
    """The expert, in the style that best explains the player's actions, or else everyone's.

    It counts every holding that they might have had, so their cards need not be shown. With few
    hands it stays near the expert. `progress(done, total)` counts the hands that are studied.
    """
    return fitted_to(records, player, threads, progress).strategy


def fitted_to(
    records: Iterable[Record], player: str | None, threads: int | None, progress: Progress | None
) -> Fitted:
    hands = checked_records(records)
    if player is not None and not isinstance(player, str):
        raise TypeError(f"player must be a name or None, not {type(player).__name__}")
    check_progress(progress)
    _core.check_seed_and_threads(0, threads)
    sample, others = Sample(), Names()
    for record in hands:
        if player is None or record.players.count(player) == 1:
            sample.add(record)
        else:
            others.add(name for name in record.players if name != player)
    if not sample.records:
        raise RazzError(others.lack(player) if others and player is not None else _NO_HANDS)
    games = Games(sample.records)
    found = _fitted(
        sample.records, games, lambda name: player in (None, name), None, threads, progress
    )
    if not found.hands:
        who = "anyone" if player is None else repr(player[:100])
        raise RazzError(f"these hands give no decision by {who} with every up-card known")
    return found


def opponents_in(records: list[Record], games: Games, player: str, threads: int | None) -> Strategy:
    """One style for all of the player's opponents in these distinct hands, by what they saw."""
    some = records[:: -(-len(records) // _MOST_HANDS)]
    return _fitted(some, games, lambda name: name != player, player, threads, None).strategy


def _fitted(
    records: list[Record],
    games: Games,
    is_studied: Callable[[str], bool],
    viewer: str | None,
    threads: int | None,
    progress: Progress | None,
) -> Fitted:
    hands = tuple(
        (
            games.completed(record).replay(),
            [seat for seat, name in enumerate(record.players) if is_studied(name)],
            has_sorted_down_cards(record),
            None if viewer is None else record.players.index(viewer),
        )
        for record in records
    )
    native, count = _core.fit(hands, expert()._native, threads, progress or max)
    if progress is not None:
        progress(len(hands), len(hands))
    return Fitted(Strategy._of(native, "expert"), count)
