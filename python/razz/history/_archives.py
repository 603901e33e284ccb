"""Zip and gzip files, which are read as they are unpacked."""

import gzip
import io
import lzma
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

from razz._base.types import HistoryError

HEAD = 265  # bytes that tell an archive

_ZIP, _GZIP = (b"PK\3\4", b"PK\5\6"), b"\x1f\x8b"
_OTHERS = re.compile(rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar(?:\0|  \0)", re.DOTALL)
# The standard library has no one error for a damaged, encrypted or unsupported archive.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, RuntimeError, ValueError),
)


def is_archive(head: bytes) -> bool:
    return head.startswith((*_ZIP, _GZIP)) or _OTHERS.match(head) is not None


def can_be_read(head: bytes) -> bool:
    return head.startswith((*_ZIP, _GZIP))


class _Member(io.RawIOBase):
    """It ends where the damage begins, so that the hands before that are kept."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file = file
        self.damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = b"" if self.damage else self._file.read1(len(buffer))
        except _DAMAGE as error:
            self.damage, data = error, b""
        buffer[: len(data)] = data
        return len(data)


def members_of(
    file: IO[bytes], head: bytes, path: str
) -> Iterator[tuple[str, IO[bytes]] | HistoryError]:
    """Each file in it, by name. The last is done with when the next is asked for."""
    if head.startswith(_GZIP):
        yield from _unpacked(gzip.GzipFile(fileobj=file), path)
        return
    with ExitStack() as stack:
        if not file.seekable():  # a zip's index is at its end
            shutil.copyfileobj(file, whole := stack.enter_context(tempfile.TemporaryFile()))
            file = whole
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
        except _DAMAGE as error:
            yield _damaged(f"it is cut off or damaged ({error})", path)
            return
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            name = f"{path}/{entry.filename}"
            if entry.is_dir() or re.search(r"(?:^|/)\.(?!\.?/)", entry.filename):
                continue
            try:
                member: Any = archive.open(entry)
            except _DAMAGE as error:
                yield _damaged("it needs a password" if entry.flag_bits & 1 else error, name)
            else:
                yield from _unpacked(member, name)


def _unpacked(file: io.BufferedIOBase, name: str) -> Iterator[tuple[str, IO[bytes]] | HistoryError]:
    with file:
        member = _Member(file)
        yield name, io.BufferedReader(member)
        if member.damage is not None:
            yield _damaged(member.damage, name)


def _damaged(cause: object, path: str) -> HistoryError:
    return HistoryError(f"cannot unpack it: {cause}", path)
