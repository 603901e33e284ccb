"""Tells a changed player from the same one: by what it does, and by its source."""

from __future__ import annotations

import ast
import hashlib
import inspect
from functools import partial
from types import FunctionType
from typing import TypeAlias

from razz._core import Rules
from razz._sim.match import Match, failure_of
from razz._sim.native import NativePlayer
from razz._sim.players import BatchPolicy, ColumnPolicy, Player
from razz._strategy import SHIPPED, Strategy, shipped

# A digest for each part that is known. A stored one may have other parts, which say nothing here.
Fingerprint: TypeAlias = dict[str, str]

_DECISIONS, _SOURCE = "its decisions", "its source"
_OURS = {"strategy", "built-in player"}
_UNKNOWN = ""
# Stored digests depend on these. The opponents play alike in every release.
_OPPONENTS = ("loose", "random", "caller")
_SEED = 0x7A22
_HANDS_IN_BATCHES, _HANDS_ONE_BY_ONE = 20_000, 1000


def fingerprint(player: Player, name: str, rules: Rules, stacks: tuple[int, ...]) -> Fingerprint:
    """`stacks` are those of its table, with its own first."""
    if isinstance(player, str) and player in SHIPPED:  # a later release may have a better one
        player = shipped(player)
    if isinstance(player, Strategy):
        return {"strategy": hashlib.sha256(player._bytes()).hexdigest()}
    if isinstance(player, str):
        return {} if name == player else {"built-in player": _digest(player)}
    source = _source_of(player)
    found = {} if source is None else {_SOURCE: _digest(source)}
    return found | {_DECISIONS: _decisions_of(player, rules, stacks)}


def fingerprints_of(match: Match) -> list[Fingerprint]:
    return [
        fingerprint(player, name, match.rules, match.stacks[seat:] + match.stacks[:seat])
        for seat, (player, name) in enumerate(zip(match.players, match.names, strict=True))
    ]


def unknown() -> Fingerprint:
    """One that agrees with no other."""
    return {_DECISIONS: _UNKNOWN}


def is_unknown(one: Fingerprint) -> bool:
    return one.get(_DECISIONS) == _UNKNOWN


def difference(then: Fingerprint, now: Fingerprint) -> str | None:
    """Why they cannot be taken for one player, if there is a reason."""
    if is_unknown(then) or is_unknown(now):
        return "cannot be checked, since it fails or does not decide alike twice"
    if bool(then) != bool(now) or then.keys() & _OURS != now.keys() & _OURS:
        return "has changed (in its kind)"
    part = next((part for part in now if then.get(part, now[part]) != now[part]), None)
    return None if part is None else f"has changed (in {part})"


def _decisions_of(player: Player, rules: Rules, stacks: tuple[int, ...]) -> str:
    """The totals of fixed deals, which all but a very rare change of decision alters."""
    opponents = [_OPPONENTS[seat % len(_OPPONENTS)] for seat in range(len(stacks) - 1)]
    match = Match.checked([player, *opponents], rules, stacks, _SEED, duplicate=False)
    in_batches = isinstance(player, BatchPolicy | ColumnPolicy | NativePlayer)
    try:
        run = match.play(0, _HANDS_IN_BATCHES if in_batches else _HANDS_ONE_BY_ONE, 1, None).result
    except BaseException as stop:
        if isinstance(stop, KeyboardInterrupt) or failure_of(stop) is None:
            raise
        return _UNKNOWN
    return _digest(str((run.actions, run.net, run._net_squared, run.entered, run.won)))


def _source_of(player: object) -> str | None:
    """Of the function that it calls, with no comment, docstring or layout."""
    while not isinstance(player, FunctionType):
        if isinstance(player, BatchPolicy | ColumnPolicy):
            player = player.f
        elif isinstance(player, NativePlayer):
            player = getattr(player.function, "__wrapped__", None)
        elif isinstance(player, partial):
            player = player.func
        elif inspect.ismethod(player):
            player = player.__func__
        elif callable(player) and inspect.isfunction(call := type(player).__call__):
            player = call
        else:
            return None
    try:
        function = inspect.unwrap(player)
        tree = ast.parse("".join(inspect.findsource(function)[0]))
        code = function.__code__
    except (OSError, TypeError, ValueError, SyntaxError, AttributeError):
        return None
    found: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            found += [node] * (node.lineno == code.co_firstlineno)
        elif isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            node.body = node.body[ast.get_docstring(node) is not None :]
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            found += [node] * (first == code.co_firstlineno)
    # Two lambdas on one line cannot be told apart.
    return ast.unparse(found[0]) if len(found) == 1 else None


def _digest(text: str) -> str:
    return hashlib.sha256(f"{text}\0".encode(errors="surrogatepass")).hexdigest()[:16]
