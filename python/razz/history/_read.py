from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import BinaryIO

from razz._base.files import FilePath
from razz._base.types import HistoryError
from razz.history._record import Cuts, Record, Skipped, read_each

OnError = Callable[[HistoryError], object]


def read_hands(
    path: FilePath | BinaryIO, on_error: OnError | None = None, *, encoding: str | None = None
) -> Iterator[Record]:
    """Yield the Razz hands of a file or folder, each checked by the rules engine.

    It reads PHH, PHHS, PokerStars, Full Tilt and Winamax, whatever the file is called, and inside
    zip and gzip files; `path` may also be a file open in binary mode. `encoding` is detected unless
    it is given. Other games are skipped, with a warning if there is nothing else. A damaged hand,
    or a file that is no hand history, raises HistoryError; with `on_error`, that is called with
    the error instead, and the hands after it are still read.
    """
    # Imported late: a program that reads no histories should not wait for the parsers.
    from razz.history._formats import Source, scan_file
    from razz.history._text import check_encoding

    check_encoding(encoding)
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a function, not {type(on_error).__name__}")
    if isinstance(path, io.TextIOBase):
        raise TypeError("open the file in binary mode, 'rb', so that its encoding can be found")
    if isinstance(path, str | bytes | os.PathLike):
        return _razz_hands(os.fsdecode(path), scan(os.fsdecode(path), encoding), on_error)
    if not hasattr(path, "read"):
        raise TypeError(f"path must be a path or an open file, not {type(path).__name__}")
    name = str(getattr(path, "name", "the file"))
    return _razz_hands(name, scan_file(path, Source(name, encoding)), on_error)


def _razz_hands(name: str, cuts: Cuts, on_error: OnError | None) -> Iterator[Record]:
    only_skipped = True
    with closing(read_each(cuts)) as finds:  # an error's traceback would keep the file open
        for found in finds:
            only_skipped = only_skipped and isinstance(found, Skipped)
            if isinstance(found, Record):
                yield found
            elif isinstance(found, HistoryError):
                if on_error is None:
                    raise found
                on_error(found)
    if only_skipped:
        warnings.warn(f"{name} holds no Razz hands, only other games or files", stacklevel=2)


def scan(path: str, encoding: str | None, *, is_in_a_folder: bool = False) -> Cuts:
    """Yield each hand of a file or folder, or an error. An error with no line is a file's."""
    from pathlib import Path

    from razz.history._formats import Source, scan_file

    if not Path(path).is_dir():
        with Path(path).open("rb") as file:
            yield from scan_file(file, Source(path, encoding, is_in_a_folder))
        return
    for entry in sorted(Path(path).iterdir()):
        if entry.name.startswith(".") or not (entry.is_file() or entry.is_dir()):
            continue
        if entry.is_dir() and entry.is_symlink():  # it might lead back here
            continue
        try:
            yield from scan(str(entry), encoding, is_in_a_folder=True)
        except OSError as error:
            yield HistoryError(error.strerror or str(error), str(entry))
