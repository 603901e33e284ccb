"""Tells a changed player from the same one: by what it does, and by its source."""

from __future__ import annotations

import ast
import hashlib
import inspect
import math
import zlib
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import TypeAlias

from razz import _core
from razz._formats.migrations import strategy_digest
from razz._policy.strategy import Strategy, as_strategy
from razz._sim.match import Match, failure_of
from razz._sim.native import NativePlayer
from razz._sim.players import BatchPolicy, ColumnPolicy, Player
from razz._sim.result import SimulationResult

# A digest for each part that is known. A stored one may have other parts, which say nothing here.
Fingerprint: TypeAlias = dict[str, str]

HOW_TO_GO_ON = (
    "name another file or, to go on regardless, pass allow_changed_players=True or "
    "--allow-changed-players"
)

_DECISIONS, _SOURCE = "its decisions", "its source"
_OURS = {"strategy", "built-in player"}
_UNKNOWN = ""
# A strategy's file does not say how it searches. Raise this when a search would play otherwise.
_SEARCH_REVISION = 2
# Stored digests depend on these. The opponents play alike in every release.
_OPPONENTS = ("loose", "random", "caller")
_SEED = 0x7A22
_HANDS_IN_BATCHES, _HANDS_ONE_BY_ONE = 21_000, 1050
_LONGEST_REPLAY = 50  # times those
_SURE = 6  # standard errors


def fingerprint(match: Match, place: int) -> Fingerprint:
    player, name = match.players[place], match.names[place]
    if (strategy := as_strategy(player)) is not None:  # a later release may ship a better one
        accuracy, street = strategy._native.search()
        search = f", search {_SEARCH_REVISION}" * (accuracy > 0)
        if accuracy > 0 and street < 6:
            networks = _core.write_networks(*map(_core.ValueNetwork.built_in, (3, 4, 5)))
            search += f", networks {zlib.crc32(networks[:-4]):08x}"
        return {"strategy": strategy_digest(strategy._bytes()) + search}
    if isinstance(player, str):
        return {} if name == player else {"built-in player": _digest(player)}
    source = _source_of(player)
    found = {} if source is None else {_SOURCE: _digest(source)}
    return found | {_DECISIONS: _decisions_of(match, place)}


def fingerprints_of(match: Match) -> list[Fingerprint]:
    return [fingerprint(match, place) for place in range(len(match.players))]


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


def has_decisions(one: Fingerprint) -> bool:
    return _DECISIONS in one


def could_have_played(match: Match, saved: SimulationResult) -> bool:
    """For totals that were stored with no digest of decisions. Their hands are played again: all,
    which must give the same totals, or else enough to compare each player's frequencies."""
    most = _LONGEST_REPLAY * min(map(_hands_for, match.players))
    now = _played(match, saved.first_hand, min(saved.hands, most))
    if now is None or now.hands == saved.hands:
        return now == saved
    deals = now.hands / match.hands_per_deal
    for name in ("entered", "reached_showdown", "won"):
        for then, count in zip(getattr(saved, name), getattr(now, name), strict=True):
            rate = then / saved.hands
            error = math.sqrt(rate * (1 - rate) / deals) + 1 / deals
            if abs(count / now.hands - rate) > _SURE * error:
                return False
    return True


def _hands_for(player: Player) -> int:
    is_quick = isinstance(player, BatchPolicy | ColumnPolicy | NativePlayer | Strategy | str)
    return _HANDS_IN_BATCHES if is_quick else _HANDS_ONE_BY_ONE


def _played(match: Match, first: int, hands: int) -> SimulationResult | None:
    """None if a player fails."""
    try:
        return match.play(first, hands - hands % match.hands_per_deal, 1, None).result
    except BaseException as stop:
        if isinstance(stop, KeyboardInterrupt) or failure_of(stop) is None:
            raise
        return None


def _decisions_of(match: Match, place: int) -> str:
    """The totals of fixed deals, which all but a very rare change of decision alters. The player
    keeps its seat, and meets each opponent in every other."""
    player, seats, kinds = match.players[place], range(len(match.players)), len(_OPPONENTS)
    totals = []
    for turn in range(kinds):
        players = [player if seat == place else _OPPONENTS[(seat + turn) % kinds] for seat in seats]
        fixed = Match.checked(players, match.rules, match.stacks, _SEED + turn, match.duplicate)
        fixed = replace(fixed, cards=match.cards)
        if (run := _played(fixed, 0, _hands_for(player) // kinds)) is None:
            return _UNKNOWN
        totals.append((run.actions, run.net, run._net_squared, run.entered, run.won))
    return _digest(str(totals))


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
