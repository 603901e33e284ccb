"""Training a strategy, and the checkpoint that it resumes from."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any, NoReturn

from razz import _core
from razz._base.files import FilePath
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._base.types import RazzError
from razz._core import Rules
from razz._formats.migrations import strategy_digest
from razz._policy.strategy import Strategy, strategy_from
from razz._sim.fingerprint import HOW_TO_GO_ON, Fingerprint, fingerprint, is_unknown
from razz._sim.match import Match, blame
from razz._sim.native import NativePlayer
from razz._sim.players import BatchPolicy, ColumnPolicy, name_of

Opponent = str | Strategy | NativePlayer | ColumnPolicy | BatchPolicy

_SECONDS_BETWEEN_SAVES = 30.0
_LABEL_VERSION = b"\2"
_START_MARK = b"start"


def train(
    players: int | Iterable[int] = 2,
    deals: int = 1_000_000,
    *,
    rules: Rules | Sequence[Rules] | None = None,
    stacks: int | Sequence[int | Sequence[int]] | None = None,
    start: str | Strategy | None = None,
    against: Opponent | None = None,
    seed: int | None = None,
    threads: int | None = None,
    checkpoint: FilePath | None = None,
    progress: Progress | None = None,
    allow_changed_players: bool = False,
) -> Strategy:
    """Learn a strategy from `deals` deals at each size of table in `players`, from 2 to 8.

    It plays itself, and then learns heads-up first. With `against`, it learns to beat that player,
    who takes every other seat. It goes on from `start`, if there is one. `rules` and `stacks` may
    be lists, and each deal draws one of each. `checkpoint` is a file to save the run in and resume
    it from; it refuses an opponent or a start that has changed or cannot be checked, unless
    `allow_changed_players`. `progress(done, total)` is told the deals.
    """
    if against is not None and not isinstance(against, Opponent):
        raise TypeError(
            "against must be a built-in player's name, a razz.Strategy, a razz.ColumnPolicy, a "
            f"razz.BatchPolicy or a razz.NativePlayer, not {type(against).__name__}"
        )
    check_progress(progress)
    first = None if start is None else strategy_from(start, "start")
    sizes = _core.items_of(players, "players", 8) if isinstance(players, Iterable) else (players,)
    name = "" if against is None else name_of(against)

    def fail(_: int, number: int, cause: BaseException) -> NoReturn:
        blame(["", name], training.config()["seed"], 1, number, cause)

    with ExitStack() as stack:
        file = None if checkpoint is None else _Resumable(checkpoint, stack)
        seed = seed_or_new(file.seed if file is not None and seed is None else seed)
        native = None if first is None else first._native
        training = _core.begin_training(sizes, deals, rules, stacks, native, against, seed, threads)
        if file is None:
            training.run(math.inf, progress or max, fail)
        else:
            file.resume(training, against, first, checks_players=not allow_changed_players)
            while training.deals()[0] < training.deals()[1]:
                try:
                    training.run(_SECONDS_BETWEEN_SAVES, progress or max, fail)
                except KeyboardInterrupt as interrupt:
                    interrupt.add_note(
                        "{:,} of {:,} deals were finished".format(*training.deals())
                        + f" and saved in {file.path}; run it again to go on"
                    )
                    raise
                finally:
                    file.save(training)
    if progress is not None:
        progress(*training.deals())
    return Strategy._of(training.strategy())


class _Resumable:
    def __init__(self, path: FilePath, stack: ExitStack) -> None:
        """It keeps other runs off the file until the stack closes."""
        from razz._formats.checkpoint_file import CheckpointFile

        self._file = CheckpointFile(path)
        self.path, self._label = self._file.path, b""
        stack.enter_context(self._file.locked())
        self._saved = self._file.read(lambda file: _core.open_checkpoint(file.read))

    @property
    def seed(self) -> int | None:
        return None if self._saved is None else int(self._saved.config()["seed"])

    def resume(
        self,
        training: _core.Training,
        against: Opponent | None,
        start: Strategy | None,
        *,
        checks_players: bool,
    ) -> None:
        known: Fingerprint = {}
        if against is not None:
            config = training.config()
            players = [against] * max(config["players"])
            # It is to play from every seat, as in a duplicate match.
            match = Match.checked(players, config["rules"][0], None, 0, duplicate=True)
            known = fingerprint(match, 0)
            self._label = _LABEL_VERSION + _digest(known or against)
        if start is not None:
            self._label += _digest(strategy_digest(start._bytes())) + _START_MARK
        if self._saved is None:
            self.save(training)  # to fix the seed, and to find out now if it cannot be written
            return
        self._file.check_run(_flat(self._saved.config()), _flat(training.config()), str)
        if checks_players and (is_unknown(known) or not self._was_against(against)):
            who = (
                "opponent" if start is None else "start" if against is None else "opponent or start"
            )
            why = f"its {who} was another, has changed or cannot be checked"
            self._file.refuse(f"{why}; {HOW_TO_GO_ON}")
        try:
            training.resume(self._saved)
        except RazzError as error:
            self._file.refuse(str(error))

    def _was_against(self, against: Opponent | None) -> bool:
        assert self._saved is not None
        label = self._saved.label()
        if label == self._label or len(label) != hashlib.sha256().digest_size:
            return label == self._label
        # A label with no version knows a user's own player only by a digest of its compiled code.
        if isinstance(against, str | Strategy):
            return _LABEL_VERSION + label == self._label
        return label not in map(_digest, _core.PLAYERS)

    def save(self, training: _core.Training) -> None:
        self._file.write(training.checkpoint(self._label))


def _digest(known: object) -> bytes:
    return hashlib.sha256(json.dumps(known, sort_keys=True).encode()).digest()


def _flat(config: dict[str, Any]) -> dict[str, object]:
    rules, *others = map(_core.rules_fields, config["rules"])
    how = {
        "against": "a player" if config["is_counter"] else "itself",
        "start": "a strategy" if config["has_start"] else "nothing",
        "stacks": _in_brief(config["stacks"]) if config["stacks"] else "deep",
        "further rules": _in_brief(others) if others else "none",
    }
    return how | {name: config[name] for name in ("players", "deals", "seed")} | rules


def _in_brief(items: Sequence[object]) -> str:
    text = str(list(items))
    return text if len(text) < 60 else f"a list of {len(items)} ({_digest(items).hex()[:12]})"
