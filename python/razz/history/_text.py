"""A file's lines, whatever its encoding and line ends, in bounded memory."""

import io
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import chardet

from razz._types import HistoryError

MAX_LINE = MAX_HAND = 256 * 1024  # characters

ENCODING_CHANGES = (
    "the encoding changes within the file, as if two were joined; read each by itself"
)

_SAMPLE = 16 * 2**20  # bytes: far more than any room puts in one file
_BLOCK = 2**15  # characters
_WIDE = ("utf-16", "utf-32")
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
_ASCII = re.compile("[\0-\x7f]+")
# Every hand has one of these words. In the wrong encoding it may have zeros between its letters.
_NAMES = re.compile("|".join("\0*".join(word) for word in ("Poker", "POKER", "Tilt", "variant")))


class _Rejoined(io.RawIOBase):
    """A file with its first bytes put back. Closing this leaves the file open."""

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_lines(file: BinaryIO, path: str) -> Iterator[str]:
    """Yield each line without its end."""
    start = file.read(_SAMPLE)
    padding = (len(start) - len(start.rstrip(b"\0"))) // 4 * 4  # as a crash can leave
    sample = start[: len(start) - padding]
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    # ASCII is UTF-8 too. So is read what is no text, which then matches no format.
    encoding = "utf-8" if found in (None, "ascii") else str(found).lower()
    with io.TextIOWrapper(io.BufferedReader(_Rejoined(start, file)), encoding, "replace") as text:
        number = 0
        while block := text.read(_BLOCK) + text.readline(MAX_LINE + 1):
            if _is_plain(block, encoding):
                lines = block.removesuffix("\n").split("\n")
                number += len(lines)
                yield from lines
                continue
            for line in io.StringIO(block, newline="\n"):
                number += 1
                yield _checked(line, encoding, path, number)


def _is_plain(block: str, encoding: str) -> bool:
    """Whether none of its lines needs a closer look."""
    if len(block) > MAX_LINE or any(mark in block for mark in "\0\x1a\ufeff"):
        return False
    return block.isascii() or not encoding.startswith(_WIDE)


def _checked(line: str, encoding: str, path: str, number: int) -> str:
    if ("\0" in line or not line.isascii()) and _is_in_another_encoding(line, encoding):
        raise HistoryError(ENCODING_CHANGES, path, number)
    if len(line) > MAX_LINE:
        raise HistoryError(f"line {number} is over {MAX_LINE:,} characters", path, number)
    # Joining files leaves their marks in the middle, and DOS ends a file with Ctrl-Z.
    return line.removeprefix("\ufeff").rstrip("\n\x1a")


def _is_in_another_encoding(line: str, encoding: str) -> bool:
    """Such text would pass for a notice between hands, and its hands would be lost unseen."""
    if "\0" in line and any("\0" in word for word in _NAMES.findall(line)):
        return True
    if not encoding.startswith(_WIDE):
        return False
    if encoding.startswith("utf-32"):  # in which hardly any other text is valid
        return "\ufffd" * 8 in line
    # Text of one byte a letter, or of two in the other order.
    odd = _ASCII.sub("", line)
    return any(_NAMES.search(odd.encode(f"utf-16-{end}").decode("latin-1")) for end in ("le", "be"))
