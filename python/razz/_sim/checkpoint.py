"""A run's set-up and its totals so far, as JSON with a checksum."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO, TypeGuard

from razz import _core
from razz._base.files import FilePath
from razz._base.types import RazzError
from razz._formats import migrations
from razz._formats.checkpoint_file import CheckpointFile
from razz._sim.fingerprint import (
    HOW_TO_GO_ON,
    Fingerprint,
    could_have_played,
    difference,
    fingerprints_of,
    has_decisions,
)
from razz._sim.groups import MOST_KEYS, Sums
from razz._sim.match import Match
from razz._sim.result import TOTALS, TOTALS_BY_PLAYER, SimulationResult

_FORMAT = "razz checkpoint"
_MOST_BYTES = 2**24  # room for every key of a run with groups
_SECONDS_BETWEEN_SAVES = 1.0


def _checksum(fields: dict[str, Any]) -> str:
    """Of the values, so that a file saved again with other spacing or line ends still opens."""
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def _is_count(value: object, least: int = 0) -> TypeGuard[int]:
    return type(value) is int and least <= value < 2**192


def _is_possible(result: SimulationResult, hands_per_deal: int) -> bool:
    deals, over = divmod(result.hands, hands_per_deal)
    counts = (result.showdowns, *result.entered, *result.reached_showdown, *result.won)
    return (
        all(len(getattr(result, name)) == len(result.players) for name in TOTALS_BY_PLAYER)
        and (deals > 0 and over == 0)
        and all(0 <= count <= result.hands for count in counts)
        and (result.actions >= 0 and result.rake == -sum(result.net) >= 0)
        and all(n**2 <= s * deals for n, s in zip(result.net, result._net_squared, strict=True))
        and _groups_add_up(result)
    )


def _groups_add_up(result: SimulationResult) -> bool:
    if result._groups is None:
        return True
    rows = result._groups.values()
    hands, net, _, *counts = (sum(row[place] for row in rows) for place in range(6))
    own = [
        column[0] for column in (result.net, result.entered, result.reached_showdown, result.won)
    ]
    return [hands, net, *counts] == [result.hands, *own] and all(
        size > 0 and won**2 <= squares * size and all(0 <= count <= size for count in rest)
        for size, won, squares, *rest in rows
    )


def _parse(file: BinaryIO) -> dict[str, Any]:
    if not (data := file.read(_MOST_BYTES + 1)):
        raise RazzError("it is empty; delete it to start afresh")
    try:
        fields = json.loads(data) if len(data) <= _MOST_BYTES else None
        is_whole = isinstance(fields, dict) and fields.pop("sha256", None) == _checksum(fields)
    except (ValueError, RecursionError):
        raise RazzError("it is damaged, or some other kind of file") from None
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
        raise RazzError("it is some other kind of file")
    if _is_count(version := fields.get("version"), 1) and version > _core.FORMAT_VERSION:
        raise RazzError("it comes from a later release of razz")
    if not is_whole:
        raise RazzError("it is damaged, or comes from a later release of razz")
    if not (isinstance(fields.get("run"), dict) and _is_count(fields["run"].get("seed"))):
        raise RazzError("it is damaged")
    return migrations.run_checkpoint(fields)


def _flat(run: dict[str, Any]) -> dict[str, object]:
    rules = run.get("rules")
    others = {name: value for name, value in run.items() if name != "rules"}
    return {"players": run.get("players")} | (rules if isinstance(rules, dict) else {}) | others


class Checkpoint:
    def __init__(self, path: FilePath, *, allow_changed_players: bool) -> None:
        self._file = CheckpointFile(path)
        self.path = self._file.path
        self._allow_changed_players = allow_changed_players
        self._saved = self._file.read(_parse)
        self._run: dict[str, Any] = {}
        self.fingerprints: list[Fingerprint] = []
        self._saved_hands = 0
        self._saved_at = time.monotonic()

    @property
    def seed(self) -> int | None:
        return None if self._saved is None else int(self._saved["run"]["seed"])

    @contextmanager
    def resumed(self, match: Match, hands: range) -> Iterator[SimulationResult | None]:
        """Gives what is finished of this run, and keeps other runs off until the block ends."""
        with ExitStack() as stack:
            unwritable = None
            try:
                stack.enter_context(self._file.locked())
            except OSError as error:
                unwritable = error
            self._saved = self._file.read(_parse)
            result = self._resume(match, hands)
            # A finished run is only read, so it may be kept anywhere.
            if self._saved_hands < len(hands):
                if unwritable is not None:
                    raise unwritable
                if self._file.is_read_only():
                    self._file.refuse("it is read-only, so no further hand could be saved")
                if self._saved is None:
                    self._write(None)  # to fix the seed
            yield result

    def _resume(self, match: Match, hands: range) -> SimulationResult | None:
        self._match = match
        self._run = {
            "players": list(match.names),
            "rules": _core.rules_fields(match.rules),
            "stacks": list(match.stacks),
            "seed": match.seed,
            "duplicate": match.duplicate,
            "first_hand": hands.start,
            **json.loads(json.dumps(match.study)),  # with lists, as they will be read back
        }
        if match.by_digest is not None:
            self._run["by_digest"] = match.by_digest
        self.fingerprints = fingerprints_of(match)
        if self._saved is None:
            return None
        self._file.check_run(_flat(self._saved["run"]), _flat(self._run), json.dumps)
        result = self._result(match, hands.start)
        if result is not None:
            self._saved_hands = result.hands
            if result.hands > len(hands):
                self._file.refuse(
                    f"it has {result.hands:,} hands already; ask for that many or more"
                )
            if not self._allow_changed_players:
                unknown: list[Fingerprint] = [{} for _ in match.players]
                self._check_players(self._saved.get("fingerprints", unknown), result)
        return result

    def _check_players(self, saved: object, result: SimulationResult) -> None:
        if not isinstance(saved, list) or [type(one) for one in saved] != [dict] * len(
            self.fingerprints
        ):
            self._file.refuse("it is damaged")
        doubtful = []  # 0.1 stored no digest of decisions
        for place, (theirs, ours) in enumerate(zip(saved, self.fingerprints, strict=True)):
            player = f"player {place}, {self._match.names[place]}"
            if has_decisions(ours) and not has_decisions(theirs):
                doubtful.append(player)
            elif why := difference(theirs, ours):
                self._file.refuse(f"{player}, {why}; {HOW_TO_GO_ON}")
        if doubtful and not could_have_played(self._match, result):
            players = ", or ".join(doubtful)
            self._file.refuse(f"{players}, has changed (in its decisions); {HOW_TO_GO_ON}")

    def save(self, result: SimulationResult | None, *, only_if_due: bool = False) -> None:
        if result is None:
            return
        if only_if_due and time.monotonic() - self._saved_at < _SECONDS_BETWEEN_SAVES:
            return
        if result.hands == self._saved_hands:
            return
        names = (*TOTALS, *TOTALS_BY_PLAYER)
        totals = {name.lstrip("_"): getattr(result, name) for name in names}
        if result._groups is not None:
            totals["groups"] = sorted(result._groups.items())
        self._write(totals)
        self._saved_hands, self._saved_at = result.hands, time.monotonic()

    def _write(self, totals: dict[str, Any] | None) -> None:
        version = _core.FORMAT_VERSION
        fields = {"format": _FORMAT, "version": version, "run": self._run, "totals": totals}
        if any(self.fingerprints):
            fields["fingerprints"] = self.fingerprints
        text = json.dumps({**fields, "sha256": _checksum(fields)})
        self._file.write(f"{text}\n".encode())

    def _result(self, match: Match, first: int) -> SimulationResult | None:
        assert self._saved is not None
        saved = self._saved.get("totals", ())
        if saved is None:
            return None
        try:
            totals = {name: saved[name] for name in TOTALS}
            by_player = {name: tuple(saved[name.lstrip("_")]) for name in TOTALS_BY_PLAYER}
        except (KeyError, TypeError):
            self._file.refuse("it is damaged")
        numbers = [*totals.values(), *(n for column in by_player.values() for n in column)]
        if not all(_is_count(n, -(2**191)) for n in numbers):
            self._file.refuse("it is damaged")
        groups = None if match.by is None else self._groups(saved.get("groups"), match)
        result = match.result(first_hand=first, _groups=groups, **totals, **by_player)
        if not _is_possible(result, match.hands_per_deal):
            self._file.refuse("it is damaged")
        return result

    def _groups(self, saved: Any, match: Match) -> Sums:
        try:
            groups = {tuple(key): tuple(sums) for key, sums in saved}
        except (TypeError, ValueError):
            self._file.refuse("it is damaged")
        names = match.by if isinstance(match.by, tuple) else (match.by,)
        ends = [len(_core.HOLES) if name == "hole" else MOST_KEYS for name in names]
        for key, sums in groups.items():
            if (len(key), len(sums)) != (len(ends), 6) or not (
                all(_is_count(part) and part < end for part, end in zip(key, ends, strict=True))
                and all(_is_count(n, -(2**191)) for n in sums)
            ):
                self._file.refuse("it is damaged")
        return groups
