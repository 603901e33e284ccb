from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeAlias, TypeVar

from razz._base.types import RazzError

FilePath: TypeAlias = str | os.PathLike[str]
_Loaded = TypeVar("_Loaded")
_TRIES_TO_REPLACE, _SECONDS_BETWEEN_TRIES = 150, 0.02


def loaded(path: FilePath, load: Callable[[Callable[[int], bytes]], _Loaded]) -> _Loaded:
    """What `load` makes of a file's `read`. Any error names the file."""
    with naming(path), open(os.fspath(path), "rb") as file:  # noqa: PTH123
        try:
            return load(file.read)
        except RazzError as error:
            raise RazzError(f"{os.fsdecode(path)}: {error}", code=error.code) from None


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. Until then any old one stays."""
    from pathlib import Path

    named = Path(path)
    with naming(path):
        mode = named.stat().st_mode if named.exists() else None
        # A pipe or device cannot be replaced, and a folder refuses to be opened.
        in_place = mode is not None and not stat.S_ISREG(mode)
        target = named if in_place else Path(os.path.realpath(named))
        draft = target if in_place else target.with_name(f".razz-{os.urandom(6).hex()}.part")
        check_not_read_only(path)
    file, keep_draft = None, in_place
    try:
        with naming(path):
            file = draft.open("wb" if in_place else "xb")
        if mode is not None and not in_place:
            with suppress(OSError):  # some file systems have no modes
                draft.chmod(stat.S_IMODE(mode))
        yield file
        with naming(path):
            file.flush()
            if not in_place:
                os.fsync(file.fileno())
                file.close()
                if keep_draft := not _moved(draft, target):
                    why = f"another program has it open, so the new file is {draft.name}, beside it"
                    raise PermissionError(errno.EACCES, why)
    finally:
        with suppress(OSError):  # what failed to be written would fail again
            if file is not None:
                file.close()
        if not keep_draft:
            with suppress(OSError):  # it is gone, or was never made
                draft.unlink()


def _moved(draft: os.PathLike[str], target: os.PathLike[str]) -> bool:
    """Windows refuses while the target is open, as a virus scanner often has it for a moment."""
    for _ in range(_TRIES_TO_REPLACE):
        try:
            os.replace(draft, target)  # noqa: PTH105
        except PermissionError:
            if sys.platform != "win32":
                raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
        else:
            return True
    return False


def is_read_only(path: FilePath) -> bool:
    """Moving a new file into its place would succeed, but its owner has said not to."""
    try:
        mode = os.stat(path).st_mode  # noqa: PTH116
    except OSError:
        return False
    return stat.S_ISREG(mode) and not (mode & 0o222 and os.access(path, os.W_OK))


def check_not_read_only(path: FilePath) -> None:
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Make an OSError name the user's file, and not a draft or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
