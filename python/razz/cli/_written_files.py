"""The one rule for the files that a command writes, which is checked before the work starts.

An output never replaces one of the command's inputs. Without --force, it replaces only a file of
its own kind that can be made again.
"""

import argparse
import errno
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from razz import RazzError
from razz._base.files import check_not_read_only, naming

_ENOUGH = 2**16  # bytes, at either end of a file


class Output(NamedTuple):
    flag: str
    name: str | None  # as it was typed
    # Whether a file, by its first and last bytes, is of this kind and can be made again.
    is_replaceable: Callable[[bytes, bytes], bool]


def add_force(parser: argparse.ArgumentParser) -> None:
    about = "replace any file that is in the way, unless it is one of the inputs"
    parser.add_argument("--force", action="store_true", help=about)


def plot(name: str | None) -> Output:
    if name is not None:
        from razz._display.plots import format_of

        format_of(name)
    signatures = (b"\x89PNG", b"%PDF", b"<?xml")
    return Output(
        "--plot",
        name,
        lambda head, tail: head.startswith(signatures) and b"Matplotlib" in head + tail,
    )


def page(name: str | None) -> Output:
    def is_a_page(head: bytes, _: bytes) -> bool:
        from razz._display.pages.page import OPENING

        return head.startswith(OPENING.encode())

    return Output("--html", name, is_a_page)


def solution(name: str | None) -> Output:
    return Output("--save", name, lambda head, _: head.startswith(b"\x89razz solution"))


def rows(name: str | None) -> Output:
    # The footer holds the metadata's key, and then its JSON.
    return Output(
        "--out", name, lambda head, tail: head.startswith(b"PAR1") and b"\x04razz\x18" in tail
    )


def precious(name: str | None) -> Output:
    """A history or a strategy."""
    return Output("--out", name, lambda *_: False)


class Outputs:
    """It keeps each one's place, since a player's code may change the folder."""

    def __init__(self, arguments: argparse.Namespace, *outputs: Output) -> None:
        self._force: bool = arguments.force
        self._named = {one: Path(one.name).absolute() for one in outputs if one.name is not None}
        for output in self._named:
            _check_place(str(output.name))
        flags: dict[str, str] = {}
        for output, path in self._named.items():
            if (other := flags.setdefault(os.path.realpath(path), output.flag)) != output.flag:
                raise RazzError(
                    f"{other} and {output.flag} name the same file, so one would replace the other"
                )

    def check(self, inputs: Iterable[str | Path | None] = ()) -> None:
        """The inputs are files or folders, and also standard input and any code that is loaded."""
        given = [Path(os.path.realpath(path)) for path in inputs if path is not None]
        for output, path in self._named.items():
            target = Path(os.path.realpath(path))
            is_input = target in given or (target.is_file() and _is_among(target, given))
            is_in_the_way = not is_input and not _can_be_made_again(output, path)
            if is_input or (is_in_the_way and any(map(target.is_relative_to, given))):
                raise RazzError(
                    f"{output.name} is among the files being read: "
                    f"{output.flag} cannot name the same file"
                )
            if is_in_the_way and not self._force:
                raise RazzError(
                    f"{output.name} exists already, and would be lost: give {output.flag} another "
                    "name, or add --force"
                )


def _check_place(name: str) -> None:
    if not Path(name).parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    if Path(name).is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    check_not_read_only(name)


def _is_among(target: Path, inputs: list[Path]) -> bool:
    """By any of its names."""
    code = [
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    ]
    ours, standard_input = target.stat(), 0
    for source in (*inputs, *filter(None, code), standard_input):
        with suppress(OSError, TypeError, ValueError):
            if os.path.samestat(ours, os.stat(source)):  # noqa: PTH116
                return True
    return False


def _can_be_made_again(output: Output, path: Path) -> bool:
    """Nothing is lost of an empty file, or of a pipe or device."""
    if not path.is_file() or not (size := path.stat().st_size):
        return True
    with naming(str(output.name)), path.open("rb") as file:
        head = file.read(_ENOUGH)
        file.seek(max(size - _ENOUGH, 0))
        return output.is_replaceable(head, file.read(_ENOUGH))
