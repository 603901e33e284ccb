"""All that Python knows of earlier versions. The core's formats/migrations.cpp has the rest."""

from __future__ import annotations

import hashlib
import json
import struct
import zlib
from typing import Any, NamedTuple, NoReturn

from razz import _core
from razz._base.types import EventKind, RazzError

# The options that came after version 1, with the first version to hold each.
_ADDED = {name: version for name, *_, version in _core.RULES_FIELDS if version > 1}
_ACTIONS = {
    *(EventKind.FOLD, EventKind.BRING_IN, EventKind.CHECK, EventKind.CALL),
    *(EventKind.BET, EventKind.COMPLETE, EventKind.RAISE),
}


def refuse_pickle() -> NoReturn:
    raise RazzError(
        "this pickle is damaged, or comes from a later release of razz", code="bad_save"
    )


def rules_pickle(state: Any) -> str:
    """Before version 5 it held a dict, and not JSON."""
    if isinstance(state, str):
        return state
    if state.get("version") not in range(1, 5):
        refuse_pickle()
    rules = _core.rules_fields(_core.Rules(**state["fields"]))
    return json.dumps({"version": _core.FORMAT_VERSION, "rules": rules})


def view_pickle(state: Any) -> tuple[str, float | None]:
    """Before version 5 it held a dict, with versions of its own: 2 added a table's fields."""
    if isinstance(state, tuple):
        return state
    if state.get("version") not in (1, 2) or ("turn" in state) != (state["version"] == 2):
        refuse_pickle()
    fields = dict(state)
    random = fields.pop("random")
    has_random, absent = fields.pop("has_random", True), fields.pop("not_dealt_in", ())
    events = state["events"]
    steps = (len(e.cards) if e.kind == EventKind.DEAL else e.kind in _ACTIONS for e in events)
    fields |= {
        "version": _core.FORMAT_VERSION,
        "rules": _core.rules_fields(state["rules"]),
        "events": [event._asdict() for event in events],
        "turn": state.get("turn", sum(steps)),
        "dealt_in": [seat for seat in range(len(state["stacks"])) if seat not in absent],
    }
    return json.dumps(fields), random if has_random else None


def record_pickle(state: dict[str, Any], ante_kind_at: int) -> dict[str, Any]:
    """Version 1 said only whether the antes were trimmed."""
    if state.get("version") != 1:
        return state
    transcript = list(state["fields"]["_transcript"])
    transcript[ante_kind_at] = "trimmed" if transcript[ante_kind_at] else "untrimmed"
    return {"version": 2, "fields": state["fields"] | {"_transcript": tuple(transcript)}}


def run_checkpoint(fields: dict[str, Any]) -> dict[str, Any]:
    """An earlier version has no field for a later option."""
    run = fields["run"]
    if not isinstance(run.get("rules"), dict):
        return fields
    usual = _core.rules_fields(_core.Rules())
    rules = {name: usual[name] for name in _ADDED} | run["rules"]
    return fields | {"run": run | {"rules": rules}}


class PhhExtensions(NamedTuple):
    """Which of our own additions to PHH a hand may use. Other programs may use the same names."""

    options: tuple[str, ...] = ()
    unasked_shows: bool = False
    forfeits: bool = False
    dead_antes: bool = False


def phh_extensions(version: object) -> PhhExtensions:
    """From a hand's `_razz_version`, or None."""
    if version is None:
        return PhhExtensions()
    if not isinstance(version, int) or version not in range(1, _core.FORMAT_VERSION + 1):
        raise RazzError("this hand was written by a later release of razz")
    options = [
        n for n, kind, *_, since in _core.RULES_FIELDS if kind != "stake" and since <= version
    ]
    return PhhExtensions(tuple(options), True, version >= 3, version >= 4)


def strategy_digest(file: bytes) -> str:
    """Checkpoints know a strategy by this. So that it never changes with the format, it is of the
    file as the first version that could hold the strategy's rules spelt it."""
    signature, start = 20, 36  # with the version; and with two lengths
    end = start + int.from_bytes(file[start - 8 : start], "little")
    rules, usual = json.loads(file[start:end])["rules"], _core.rules_fields(_core.Rules())
    version = max([1, *(since for name, since in _ADDED.items() if rules[name] != usual[name])])
    rules = {name: value for name, value in rules.items() if _ADDED.get(name, 1) <= version}
    text = json.dumps({"version": version, "rules": rules}, separators=(",", ":")).encode()
    rest = file[end:-4]
    whole = (
        file[:signature] + struct.pack("<QQ", 8 + len(text) + len(rest), len(text)) + text + rest
    )
    return hashlib.sha256(whole + struct.pack("<I", zlib.crc32(whole))).hexdigest()
