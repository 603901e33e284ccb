"""Digests of a player's code and settings, which tell a changed player from the same one."""

import dis
import hashlib
import re
import sys
import sysconfig
from argparse import Namespace
from array import array
from collections import ChainMap, UserDict, deque
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from enum import Enum
from functools import cache, partial, partialmethod
from numbers import Number
from pathlib import PurePath
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, TypeAlias

import numpy as np

from razz._core import Rules
from razz._sim.native import NativePlayer
from razz._sim.players import BatchPolicy, ColumnPolicy, name_of
from razz._strategy import SHIPPED, Strategy, shipped

# By the name of each part, such as "play.k".
Fingerprint: TypeAlias = dict[str, str]
_Parts: TypeAlias = list[tuple[str, object]]

_PLAIN = (Number, PurePath, range, date, timedelta, Rules, type(None))
_CONTAINERS = (dict, list, tuple, set, frozenset)
_MOST_NAMED = 500  # parts; further ones count towards the part that holds them
_MOST_KEYS = 50  # of a dict whose items are parts of their own
_MOST_VALUES = 1_000_000  # in one part
_DEEPEST = 40


def fingerprint(player: object, called: str | None = None) -> Fingerprint:
    """Each part has its own digest, so that one which proves to be state can be left out."""
    if isinstance(player, str) and player in SHIPPED:  # a later release may have a better one
        player = shipped(player)
    if isinstance(player, Strategy):
        return {"strategy": hashlib.sha256(player._bytes()).hexdigest()}
    if isinstance(player, str):
        # Its own name says all that there is to say of a built-in player.
        return {} if called in (None, player) else {"built-in player": _digest([player])}
    module, _, name = name_of(player).partition(":")
    reader = _Reader(module.partition(".")[0])
    digests: Fingerprint = {}
    waiting: deque[tuple[str, object]] = deque([(name[-60:], player)])
    opened: dict[int, tuple[str, object]] = {}  # kept alive, so that no id is used twice
    while waiting:
        path, thing = waiting.popleft()
        found = reader.open(thing)
        if found is None or len(digests) + len(waiting) + len(found[1]) > _MOST_NAMED:
            digest = _digest(reader.flatten(thing))
        elif id(thing) in opened:
            # Code is shared as a matter of course. Which object stands in two places is a setting.
            is_code = isinstance(thing, FunctionType | type | Strategy)
            digest = _digest([found[0] if is_code else opened[id(thing)][0]])
        else:
            digest, opened[id(thing)] = _digest([found[0]]), (path, thing)
            waiting += [(f"{path[-100:]}.{part[:40]}", value) for part, value in found[1]]
        digests[path] = _digest([digests[path], digest]) if path in digests else digest
    return digests


class _Reader:
    """Looks into the user's own code and objects. A library's are known only by their names."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._left = 0
        self._ordering = False
        self._within: set[int] = set()

    def open(self, thing: object) -> tuple[str, _Parts] | None:
        """What it is, and its named parts; or None for a value that has none."""
        if isinstance(thing, BatchPolicy):
            return f"batch {thing.observation_version}", [("f", thing.f)]
        if isinstance(thing, ColumnPolicy):
            return "columns", [("f", thing.f)]
        if isinstance(thing, Strategy):
            return str(fingerprint(thing)), []
        if isinstance(thing, NativePlayer):
            return name_of(thing), [("function", thing.function), ("context", thing._settings())]
        if isinstance(thing, partial | partialmethod):
            bound = [(str(place), value) for place, value in enumerate(thing.args)]
            bound += sorted(thing.keywords.items())
            return f"partial {[name for name, _ in bound]}", [("func", thing.func), *bound]
        if isinstance(thing, MethodType):
            return "method", [("func", thing.__func__), ("self", thing.__self__)]
        if isinstance(thing, property):
            return "property", [("get", thing.fget)]
        if isinstance(thing, staticmethod | classmethod):
            return self.open(thing.__func__)
        if isinstance(thing, FunctionType) and self._is_own(thing.__globals__.get("__name__")):
            return _digest(_instructions(thing.__code__)), self._used_by(thing)
        if isinstance(thing, BuiltinFunctionType) and isinstance(thing.__self__, _CONTAINERS):
            return thing.__name__, [("self", thing.__self__)]
        if type(thing) is dict and len(thing) <= _MOST_KEYS and all(type(k) is str for k in thing):
            return f"dict {sorted(thing)}", sorted(thing.items())  # it may mix settings and state
        if isinstance(thing, Enum | str | ModuleType):
            return None
        if isinstance(thing, type):
            own = [base for base in reversed(thing.__mro__) if self._is_own(base.__module__)]
            members = {name: value for base in own for name, value in vars(base).items()}
            return _name(thing), [item for item in members.items() if _is_behaviour(*item)]
        attributes = _attributes(thing)
        if self._is_own(type(thing).__module__) or isinstance(thing, SimpleNamespace | Namespace):
            held = [
                ("items", kind(thing))
                for kind in (dict, list, tuple, set)
                if isinstance(thing, kind)
            ]
            return _name(type(thing)), [("class", type(thing)), *attributes.items(), *held]
        if "__wrapped__" in attributes:  # a library's decorator, round what may be the user's
            return _name(type(thing)), [("wrapped", attributes["__wrapped__"])]
        return None

    def flatten(self, thing: object) -> Iterator[str]:
        self._left = _MOST_VALUES
        return self._words(thing)

    def _words(self, thing: object) -> Iterator[str]:
        self._left -= 1
        if (word := _word(thing)) is not None:
            yield word
        elif id(thing) not in self._within and len(self._within) < _DEEPEST:
            self._within.add(id(thing))
            head, items = self._contents(thing)
            yield head
            for item in items:
                if self._left <= 0:
                    break
                yield from self._words(item)
            self._within.remove(id(thing))

    def _contents(self, thing: Any) -> tuple[str, Iterable[object]]:
        if found := self.open(thing):
            return found
        if isinstance(thing, dict | MappingProxyType | UserDict | ChainMap):
            # A table's order may follow that of a set, which differs from process to process.
            return f"dict {len(thing)}", sorted(
                thing.items(), key=lambda item: self._order(item[0])
            )
        if isinstance(thing, set | frozenset):
            return f"set {len(thing)}", sorted(thing, key=self._order)
        if isinstance(thing, list | tuple | deque | array):
            return f"list {len(thing)}", list(thing)
        if isinstance(thing, np.ndarray):
            return f"array {thing.shape}", thing.flat
        named = isinstance(thing, FunctionType | BuiltinFunctionType | ModuleType | np.ufunc)
        return thing.__name__ if named else _name(type(thing)), ()

    def _order(self, key: object) -> str:
        if self._ordering:  # a key that holds a set or table is told apart by its other parts
            return _constant(key)
        left, self._left, self._ordering = self._left, _MOST_KEYS, True
        words = "\0".join(self._words(key))
        self._left, self._ordering = left, False
        return words

    def _used_by(self, function: FunctionType) -> _Parts:
        code = function.__code__
        arguments = code.co_varnames[: code.co_argcount]
        parts: _Parts = [*zip(arguments[::-1], (function.__defaults__ or ())[::-1], strict=False)]
        parts += (function.__kwdefaults__ or {}).items()
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                parts.append((name, cell.cell_contents))
            except ValueError:  # it has no value yet
                continue
        steps = [step for inner in _nested(code) for step in dis.get_instructions(inner)]
        names = sorted({step.argval for step in steps if step.opcode in dis.hasname})
        loaded = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        parts += _picked(function.__globals__, [name for name in names if name in loaded])
        for name, value in list(parts):
            if isinstance(value, ModuleType) and self._is_own(value.__name__):
                parts += [(f"{name}.{part}", found) for part, found in _picked(vars(value), names)]
        return parts + _picked(vars(function), list(vars(function)))

    def _is_own(self, module: object) -> bool:
        name = str(module)
        return name.partition(".")[0] in (self._package, "__main__") or not _is_library(name)


@cache
def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    file = PurePath(getattr(sys.modules.get(module), "__file__", None) or "")
    installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    standard = package in sys.stdlib_module_names and (
        not file.name or file.is_relative_to(sysconfig.get_path("stdlib"))
    )
    return package == "razz" or installed or standard


def _word(thing: object) -> str | None:
    """All of a value that holds no other."""
    if isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
        return f"{thing.dtype} {thing.shape} {hashlib.sha256(thing.tobytes()).hexdigest()}"
    if isinstance(thing, np.generic):
        return str(thing) if isinstance(thing.item(), np.generic) else _word(thing.item())
    if isinstance(thing, Enum):
        return f"{_name(type(thing))}.{thing.name}"
    if isinstance(thing, re.Pattern):
        return f"{thing.pattern!r} {thing.flags}"
    if type(thing) is int:
        return hex(thing)  # a decimal has a limit on its digits
    return repr(thing) if isinstance(thing, (str, bytes, bytearray, *_PLAIN)) else None


def _constant(key: object) -> str:
    if isinstance(key, tuple | frozenset):
        parts = map(_constant, key)
        return str(sorted(parts) if isinstance(key, frozenset) else list(parts))
    return _word(key) or ""


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _instructions(code: CodeType) -> Iterator[str]:
    """With no file name, line number, comment or docstring."""
    for inner in _nested(code):
        for step in dis.get_instructions(inner):
            yield f"{step.opname} {_constant(step.argval)}"
            if step.opname == "KW_NAMES" and step.arg is not None:  # Python 3.11 gives no argval
                yield _constant(inner.co_consts[step.arg])


def _attributes(thing: object) -> dict[str, object]:
    """Found without running any of the object's own code."""
    try:
        found = dict(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        found = {}
    for base in type(thing).__mro__:
        for name, slot in vars(base).items() if "__slots__" in vars(base) else ():
            if isinstance(slot, MemberDescriptorType):
                try:
                    found[name] = slot.__get__(thing)
                except AttributeError:  # it has no value yet
                    continue
    return found


def _picked(scope: dict[str, Any], names: list[str]) -> _Parts:
    return [(name, scope[name]) for name in names if name in scope and not name.startswith("__")]


def _is_behaviour(name: str, value: object) -> bool:
    """Not Python's own bookkeeping in a class, such as its module, line and docstring."""
    return isinstance(value, FunctionType) or not name.startswith("__")


def _name(kind: type) -> str:
    return kind.__qualname__


def _digest(words: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for word in words:
        digest.update(f"{word}\0".encode(errors="surrogatepass"))
    return digest.hexdigest()[:16]
