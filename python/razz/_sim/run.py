from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from razz import _core
from razz._base.files import FilePath
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._base.types import RazzError
from razz._core import Hand, Rules
from razz._sim.groups import checked_by
from razz._sim.match import Keep, Match, Shard
from razz._sim.players import Players, told_apart
from razz._sim.provenance import Provenance, are_copies, has_own_players
from razz._sim.result import SimulationResult
from razz._sim.shards import Sharder, play_here, play_on

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from razz._sim.fingerprint import Fingerprint
    from razz._sim.groups import By
    from razz._sim.match import Cards

_Writer = AbstractContextManager[Callable[[Shard], None]]
_OPENING_HANDS = 8400  # whole deals at any table


class Run:
    """A simulation, which keeps what is finished of it however it stops."""

    def __init__(
        self,
        players: Players,
        hands: int,
        *,
        rules: Rules | None,
        stacks: Sequence[int] | None,
        seed: int | None,
        threads: int | None,
        first_hand: int,
        duplicate: bool,
        checkpoint: FilePath | None,
        out: FilePath | None,
        allow_changed_players: bool,
        cards: Cards | None,
        by: By | None,
        names: Sequence[str] | None = None,
    ) -> None:
        if checkpoint is not None and out is not None:
            raise RazzError(
                "a checkpoint cannot go with out, since a half-written file cannot be resumed: "
                "write each range of hands to a file of its own, using first_hand"
            )
        self._checkpoint = None
        if checkpoint is not None:
            from razz._sim.checkpoint import Checkpoint

            self._checkpoint = Checkpoint(checkpoint, allow_changed_players=allow_changed_players)
            seed = self._checkpoint.seed if seed is None else seed
        match = Match.checked(players, rules, stacks, seed_or_new(seed), duplicate, cards, by)
        self._match = match if names is None else replace(match, names=tuple(names))
        first, count = _core.check_run(match, first_hand, hands, threads)
        self._hands = range(first, first + count)
        self._threads = threads
        self._keep: Keep = None
        self._writer: _Writer | None = None
        if out is not None:
            self._keep, self._writer = _writer_for(out, self._match)
        self._reported = 0
        self._checks_players = not allow_changed_players
        self._opening: SimulationResult | None = None
        self.result: SimulationResult | None = None

    def play(
        self,
        executor: Executor | None = None,
        progress: Progress | None = None,
        on_result: Callable[[SimulationResult], object] | None = None,
        most_in_a_shard: int | None = None,
    ) -> SimulationResult:
        def report(in_this_shard: int = 0) -> None:
            done = self._done + in_this_shard
            if progress is not None and done > self._reported:
                self._reported = done
                progress(done, len(self._hands))

        if not (executor or self._checkpoint or self._writer or on_result):
            is_cut = has_own_players(self._match) and len(self._hands) > 4 * _OPENING_HANDS
            cut = _OPENING_HANDS if is_cut else len(self._hands)
            for hands in filter(None, (self._hands[:cut], self._hands[cut:])):
                self._add(self._match.play(hands.start, len(hands), self._threads, None, report))
        else:
            with ExitStack() as stack:
                if self._checkpoint is not None:
                    resumed = self._checkpoint.resumed(self._match, self._hands)
                    self.result = stack.enter_context(resumed)
                if left := self._hands[self._done :]:
                    sharder = Sharder(self._match, left, self._keep, most_in_a_shard or len(left))
                    self._play_shards(sharder, executor, report, on_result)
        report()
        assert self.result is not None
        copies = self._match.duplicate and are_copies(*self._match.players)
        return replace(self.result, _played_by=self._played_by(), _are_copies=copies)

    def _played_by(self) -> Provenance | list[Fingerprint] | None:
        if not self._checks_players:
            return None
        if self._checkpoint is not None:
            return self._checkpoint.fingerprints
        assert self._opening is not None
        return Provenance(self._match, self._opening)

    def _add(self, shard: Shard) -> SimulationResult:
        self._opening = self._opening or shard.result
        self.result = shard.result if self.result is None else self.result._joined_to(shard.result)
        return self.result

    @property
    def _done(self) -> int:
        return 0 if self.result is None else self.result.hands

    def _play_shards(
        self,
        sharder: Sharder[Shard],
        executor: Executor | None,
        report: Callable[[int], None],
        on_result: Callable[[SimulationResult], object] | None,
    ) -> None:
        if executor is None:
            shards = play_here(sharder, self._threads, report)
        else:
            shards = play_on(executor, sharder, self._threads)
        try:
            with ExitStack() as stack:
                write = stack.enter_context(self._writer) if self._writer else None
                for shard in stack.enter_context(closing(shards)):
                    if write is not None:
                        write(shard)
                    so_far = self._add(shard)
                    del shard  # or its rows would stay while the next are made
                    if self._checkpoint is not None:
                        self._checkpoint.save(so_far, only_if_due=True)
                    if on_result is not None:
                        on_result(so_far)
                    report(0)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(self._what_is_left())
            raise
        finally:
            if self._checkpoint is not None:
                self._checkpoint.save(self.result)

    def _what_is_left(self) -> str:
        finished = f"{self._done:,} of {len(self._hands):,} hands were finished"
        if self._checkpoint is not None:
            return f"{finished} and saved in {self._checkpoint.path}; run it again to go on"
        return finished + ("; no file of them was written" if self._writer else "")


def _writer_for(out: FilePath, match: Match) -> tuple[Keep, _Writer]:
    name = os.fspath(out)
    if name.lower().endswith((".phh", ".phhs")):
        return "hands", _history_writer(out, match)
    if not name.lower().endswith(".parquet"):
        raise RazzError(f"cannot write to {name!r}: end the name with .parquet or .phhs")
    from razz._sim.parquet import parquet_writer

    return "rows", parquet_writer(out, match)


@contextmanager
def _history_writer(out: FilePath, match: Match) -> Iterator[Callable[[Shard], None]]:
    from razz.history.phh._writer import fields_of_hand, phh_writer

    names = deque(told_apart(match.names))

    def write_shard(shard: Shard) -> None:
        for number, hand in enumerate(shard.kept, shard.result.first_hand):
            write(fields_of_hand(hand, str(number), tuple(names)))
            names.rotate(match.duplicate)

    with phh_writer(out) as write:
        yield write_shard


def check_helpers(progress: object, executor: object) -> None:
    check_progress(progress)
    if executor is not None:
        from concurrent.futures import Executor

        if not isinstance(executor, Executor):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
                "for Dask, pass client.get_executor()"
            )


def simulate(
    players: Players,
    hands: int = 1_000_000,
    *,
    rules: Rules | None = None,
    stacks: Sequence[int] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    first_hand: int = 0,
    duplicate: bool = False,
    cards: Cards | None = None,
    by: By | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    out: FilePath | None = None,
    allow_changed_players: bool = False,
) -> SimulationResult:
    """Play `hands` hands between 2 to 8 players.

    Each is "caller", "random", "tight", "loose", "equity", "expert", "solver" or "master"; a
    Strategy, a ColumnPolicy, a NativePlayer or a BatchPolicy; or a function from a view to an
    action. A dict gives them names. Player k sits in seat k and starts every hand with `stacks[k]`:
    by default, one chip more than a hand can cost. Hand number i depends only on the seed, i and
    the set-up.

    `cards={0: "(A2)3"}` gives a player those first cards in every hand. `by` sorts player 0's
    results into the result's `groups`: by "hole", "door", "low", "position", "lower_doors" or
    "outs", by a list of up to three of those, or by a function from Columns to whole numbers.

    `duplicate` plays each deal once for every rotation of the players. `executor` plays the run in
    shards, `checkpoint` is a file to save it in and resume it from, and `out` is a file to write
    the hands to. `progress(done, total)` is called on this thread, as it goes and at the end.
    A checkpoint, and the adding of results, refuse a player that has changed or cannot be checked,
    unless `allow_changed_players`.
    """
    if not isinstance(allow_changed_players, bool):
        found = type(allow_changed_players).__name__
        raise TypeError(f"allow_changed_players must be True or False, not {found}")
    check_helpers(progress, executor)
    run = Run(
        players,
        hands,
        rules=rules,
        stacks=stacks,
        seed=seed,
        threads=threads,
        first_hand=first_hand,
        duplicate=duplicate,
        checkpoint=checkpoint,
        out=out,
        allow_changed_players=allow_changed_players,
        cards=cards,
        by=by,
    )
    return run.play(executor, progress)


def play_hand(
    players: Players,
    *,
    seed: int,
    number: int,
    rules: Rules | None = None,
    stacks: Sequence[int] | None = None,
    duplicate: bool = False,
    cards: Cards | None = None,
    by: By | None = None,
) -> Hand:
    """Hand number `number` of the run that `simulate` plays with the same arguments."""
    checked_by(by)  # which changes no hand
    return _core.play_hand(Match.checked(players, rules, stacks, seed, duplicate, cards), number)
