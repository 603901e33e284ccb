"""Players as the command line names them."""

import importlib
import os
import sys
from functools import reduce
from pathlib import Path

import razz
from razz import _core
from razz._policy.strategy import SHIPPED, as_strategy
from razz._policy.style import SETTINGS, Setting
from razz._sim.players import KINDS, Player

NAMED = (
    "caller, random, tight, loose, equity, expert, solver, master, a strategy's file "
    "or expert:noise=0.2"
)


def without_style(text: str) -> str:
    """A style follows a strategy after a colon. Without an equals sign it may be a function."""
    player, colon, style = text.rpartition(":")
    is_a_function = style.replace(".", "_").isidentifier() and style not in SETTINGS
    is_a_style = "=" in style or (player in SHIPPED and not is_a_function)
    return player if colon and is_a_style and not os.path.isfile(text) else text  # noqa: PTH113


def _styled(player: object, text: str) -> razz.Strategy:
    name, _, style = text.rpartition(":")
    if without_style(name) != name:
        raise razz.RazzError(f"{text[:80]!r} has two styles: put commas between its settings")
    if (strategy := as_strategy(player)) is None:
        raise razz.RazzError(
            f"{name} can have no style: only expert, solver, master and strategies can"
        )
    settings: dict[str, Setting] = {}
    for part in style.lower().split(","):
        setting, _, numbers = map(str.strip, part.partition("="))
        try:
            values = [float(number) for number in numbers.split("/")]
        except ValueError:
            values = []
        if setting not in SETTINGS or setting in settings or not values:
            raise razz.RazzError(
                f"{style[:80]!r} is not a style such as looseness=0.6,aggression=-0.4,noise=0.2"
            )
        settings[setting] = values[0] if len(values) == 1 else values
    return strategy.with_style(**settings)


def _is_file(text: str) -> bool:
    """A built-in player's name is never one: write ./tight for a file of that name."""
    if text.lower() in _core.PLAYERS + SHIPPED:
        return False
    return os.path.isfile(text) or (":" not in text and any(mark in text for mark in "./\\"))  # noqa: PTH113


def load_ours(text: str) -> str | razz.Strategy:
    """A built-in player's name, or a strategy's file, perhaps with a style."""
    if (plain := without_style(text)) != text:
        return _styled(load_ours(plain), text)
    return razz.Strategy.load(text) if _is_file(text) else text.lower()


def load(text: str) -> Player:
    """Either of those, module:name or path/to/file.py:name."""
    if (plain := without_style(text)) != text:
        return _styled(load(plain), text)
    if text.endswith(".py") and ":" not in text:
        raise razz.RazzError(f"name a player in {text}, as in {text}:NAME")
    if ":" not in text or _is_file(text):
        return load_ours(text)
    player = imported(text, "the player")
    wrapped = razz.BatchPolicy | razz.ColumnPolicy | razz.NativePlayer | razz.Strategy
    if isinstance(player, type) or not (callable(player) or isinstance(player, wrapped)):
        found = "a class" if isinstance(player, type) else f"of type {type(player).__name__}"
        raise razz.RazzError(f"the player {text} is {found}: name {KINDS}")
    return player


def imported(text: str, what: str) -> object:
    """From module:name or path/to/file.py:name."""
    place, _, name = text.rpartition(":")
    folder, module_name = Path.cwd(), _module_in(place)
    if place.endswith(".py"):
        if not Path(place).is_file():
            raise razz.RazzError(f"cannot load {what} {text}: there is no file {place}")
        folder = Path(place).resolve().parent
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))

    try:
        module = importlib.import_module(module_name)
        own_file = folder / f"{module_name}.py"
        if own_file.is_file() and Path(module.__file__ or "").resolve() != own_file.resolve():
            raise ImportError(f"another module is called {module_name}; rename {own_file.name}")
        return reduce(getattr, name.split("."), module)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise razz.RazzError(f"cannot load {what} {text}: {cause}") from None


def name_for(text: str) -> str:
    """A player has one name, in checkpoints too, wherever its file is."""
    if (plain := without_style(text)) != text:
        return name_for(plain) + text.removeprefix(plain)
    if _is_file(text):
        return Path(text).name
    place, colon, name = text.rpartition(":")
    return f"{_module_in(place)}:{name}" if colon else text.lower()


def files_among(texts: list[str]) -> list[Path]:
    """The strategies' files."""
    return [Path(text).absolute() for text in map(without_style, texts) if _is_file(text)]


def lone_modules(texts: list[str]) -> list[str]:
    """The loaded players' modules that are one file each, and so can be sent to a cluster."""
    plain = map(without_style, texts)
    names = {_module_in(text.rpartition(":")[0]) for text in plain if not _is_file(text)} - {""}
    return [name for name in names if not sys.modules[name].__package__]


def _module_in(place: str) -> str:
    return Path(place).stem if place.endswith(".py") else place
