"""A file's lines, whatever its encoding and line ends, in bounded memory."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, Any

import chardet

from razz._base.types import HistoryError, RazzError

MAX_LINE = MAX_HAND = 256 * 1024  # characters

# What stands in a line for that which is no text. No decoder gives half a surrogate pair.
_NOT_DECODED, _TOO_LONG = "\udcff", "\udcfe"
UNREADABLE = re.compile(f"[{_NOT_DECODED}{_TOO_LONG}]")
NOT_DECODED = (
    "some bytes here do not decode: the file is damaged, the encoding changes within it, or it "
    "must be named, with encoding= or --encoding"
)
codecs.register_error("razz.mark", lambda error: (_NOT_DECODED, getattr(error, "end", 0)))

_BLOCK = 2**15  # characters
_MOST_SKIPPED = 2**27  # characters of one line, which may be endless
_KEPT = 1000  # from the end of a line that is too long, where a header may have been joined on
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)


class Rejoined(io.RawIOBase):
    """A file with its first bytes put back. Closing this leaves the file open."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def check_encoding(encoding: object) -> None:
    if not isinstance(encoding, str | None):
        raise TypeError(f"encoding must be a name or None, not {type(encoding).__name__}")
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        raise RazzError(
            f"there is no encoding {str(encoding)[:40]!r}: name one such as 'utf-8' or 'cp1251'"
        ) from None


def encoding_of(start: bytes) -> str:
    """Of a file that starts with these bytes."""
    padding = (len(start) - len(start.rstrip(b"\0"))) // 4 * 4  # as a crash can leave
    sample = start[: len(start) - padding]
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)
    # ASCII is UTF-8 too. So is read what is no text, which then matches no format.
    name = found["encoding"]
    return "utf-8" if name in (None, "ascii") else codecs.lookup(str(name)).name


def fault_in(line: str, number: int) -> str | None:
    if line.isascii() or not (found := UNREADABLE.search(line)):
        return None
    return (
        f"line {number} is over {MAX_LINE:,} characters" if found[0] == _TOO_LONG else NOT_DECODED
    )


def as_bytes(text: str, encoding: str) -> bytes:
    """With what was no text as zeros, which read back as that."""
    return UNREADABLE.sub("?\0?", text).encode(encoding, "replace")


def read_lines(file: io.RawIOBase, path: str, encoding: str) -> Iterator[str]:
    """Each line without its end. One that is no text is marked, for `fault_in` to find."""
    with io.TextIOWrapper(io.BufferedReader(file), encoding, "razz.mark") as text:
        try:
            while block := text.read(_BLOCK) + text.readline(MAX_LINE + 1):
                lines = block.removesuffix("\n").split("\n")
                is_plain = not any(mark in block for mark in "\0\x1a\ufeff")
                if len(lines[-1]) > MAX_LINE:
                    lines[-1] = _TOO_LONG + _end_of_line(block, text, path)
                yield from lines if is_plain else map(_cleaned, lines)
        except UnicodeError as error:
            raise HistoryError(f"it is not in that encoding: {error}", path) from None


def _end_of_line(begun: str, text: IO[str], path: str) -> str:
    for _ in range(_MOST_SKIPPED // MAX_LINE):
        if begun.endswith("\n") or not (more := text.readline(MAX_LINE)):
            return begun[-_KEPT:].removesuffix("\n")
        begun = begun[-_KEPT:] + more
    raise HistoryError(f"a line is over {_MOST_SKIPPED:,} characters, so no more is read", path)


def _cleaned(line: str) -> str:
    """Joining files leaves their marks in the middle, DOS ends one with Ctrl-Z, and a crash can pad
    one with zeros."""
    return line.strip("\0").removeprefix("\ufeff").rstrip("\x1a").replace("\0", _NOT_DECODED)
