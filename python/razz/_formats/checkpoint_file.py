"""The file that a simulation or a training run is saved in, whatever its contents."""

from __future__ import annotations

import errno
import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NoReturn, TypeVar

import filelock

from razz._base.files import FilePath, is_read_only, naming, replacing
from razz._base.types import RazzError

_Contents = TypeVar("_Contents")


class CheckpointFile:
    def __init__(self, path: FilePath) -> None:
        self.path = os.fspath(path)
        self._file = Path(os.path.realpath(self.path))  # wherever the process moves to

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs off. The system frees the lock however the process ends."""
        # It is on a file beside this one, since each save puts a new file in this one's place.
        digest = hashlib.sha256(os.fsencode(self._file.name)).hexdigest()[:12]
        beside = self._file.with_name(f".razz-{digest}.lock")
        lock = filelock.FileLock(beside, blocking=False, thread_local=False, fallback_to_soft=False)
        with naming(self.path):
            beside.parent.stat()  # or the lock would make the folder
            try:
                lock.acquire()
            except filelock.Timeout:
                self.refuse("another run is using it; wait for that one, or name another file")
            except OSError as error:
                if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
                    raise  # but go on where a cluster's file system has no locks
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses, and there the release removes it
                beside.unlink()
            lock.release()

    def read(self, parse: Callable[[BinaryIO], _Contents]) -> _Contents | None:
        """None if there is no file yet. A RazzError from `parse` is a clause that says why not."""
        with naming(self.path):
            if not self._file.exists():
                return None
            if not self._file.is_file():
                self.refuse("it is not a file")
            with self._file.open("rb") as file:
                try:
                    return parse(file)
                except RazzError as error:
                    self.refuse(str(error))

    def is_read_only(self) -> bool:
        return is_read_only(self._file)

    def write(self, contents: bytes) -> None:
        with naming(self.path), replacing(self._file) as file:
            file.write(contents)

    def check_run(
        self, saved: Mapping[str, object], ours: Mapping[str, object], show: Callable[[object], str]
    ) -> None:
        """Refuses a file whose settings are not ours, by the first that differs."""
        for name, value in ours.items():
            if saved.get(name) != value:
                shown = f"{name} {show(saved.get(name)):.200}, not {show(value)}"
                self.refuse(f"it is of another run, with {shown}; name another file")

    def refuse(self, why: str) -> NoReturn:
        message = f"cannot resume from the checkpoint {self.path}: {why}"
        raise RazzError(message, code="bad_save") from None
