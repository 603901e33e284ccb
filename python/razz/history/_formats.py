"""Finds a file's format by its content, and reads it."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import IO

from razz._base.types import HistoryError
from razz.history import _archives
from razz.history._mail import NEEDS_DECODING, parts_of
from razz.history._record import Cuts, Found, Record, Skipped, Unread, read_each
from razz.history._text import MAX_HAND, Rejoined, encoding_of, read_lines
from razz.history._unread import is_a_tournaments_summary, why_not_read
from razz.history.phh._reader import looks_like_a_hand, read_hand
from razz.history.phh._toml import split_tables
from razz.history.rooms._hand import read_room_hand
from razz.history.rooms._header import header_within
from razz.history.rooms._lines import is_header
from razz.history.rooms._split import follows_a_header, split_hands

_PHH_FIELD = re.compile(r"""\s*+["']?(?:variant|actions|antes)["']?\s*+=""")
_SAMPLE = 16 * 2**20  # bytes: far more than any room puts in one file
_DEEPEST_MAIL = 2  # one may be joined on to another, or pasted into it
_NOT_A_HISTORY = "no Razz hands: the file is empty, or is not PHH, PokerStars, Full Tilt or Winamax"


@dataclass(frozen=True)
class Source:
    """What is known of a file from outside it."""

    path: str
    encoding: str | None = None
    is_among_others: bool = False  # in a folder or an archive, where it need be no history
    is_packed: bool = False
    mails_deep: int = 0
    is_prose: bool = False  # an e-mail's own text, which may well talk of a hand


def scan_file(file: IO[bytes], source: Source) -> Cuts:
    """A file that is no history gives one error, which has no line. Among others it is skipped."""
    head = file.read(_archives.HEAD)
    if not _archives.is_archive(head):
        yield from _scan_text(io.BufferedReader(Rejoined(head, file)), source)
    elif source.is_packed:
        yield _passed_over("an archive inside another is not read: unpack it first", source)
    elif not _archives.can_be_read(head):
        yield _passed_over("only zip and gzip archives are read: unpack this one first", source)
    else:
        is_seekable = getattr(file, "seekable", bool)() and file.seek(-len(head), io.SEEK_CUR) >= 0
        whole = file if is_seekable else io.BufferedReader(Rejoined(head, file))
        for member in _archives.members_of(whole, head, source.path):
            if isinstance(member, HistoryError):
                yield member
                continue
            name, unpacked = member
            is_one_of_many = source.is_among_others or name != source.path
            inner = replace(source, path=name, is_among_others=is_one_of_many, is_packed=True)
            yield from scan_file(unpacked, inner)


def _passed_over(cause: str, source: Source) -> Found:
    """A file that may hold hands is always named."""
    if not source.is_among_others:
        return HistoryError(cause, source.path)
    warnings.warn(f"{source.path}: {cause}", stacklevel=1)
    return Skipped.OTHER_FILE


def _scan_text(file: IO[bytes], source: Source) -> Cuts:
    start = file.read(_SAMPLE)
    encoding = source.encoding or encoding_of(start)
    lines = read_lines(Rejoined(start, file), source.path, encoding)
    is_history = False
    try:
        for found in _hands(lines, source):
            if not is_history and encoding == "cp1252" and source.encoding is None:
                warnings.warn(
                    f"{source.path} is read as Windows-1252; if its names come out wrong, give its "
                    "own encoding, with encoding= or --encoding",
                    stacklevel=1,
                )
            is_history = True
            yield found
    except HistoryError as error:
        yield error if is_history else _passed_over(error.cause, source)
        return
    if is_history:
        return
    if is_a_tournaments_summary(start, encoding):
        yield Skipped.OTHER_FILE
    elif not source.is_prose and (cause := why_not_read(start, encoding)):
        yield _passed_over(cause, source)
    elif source.is_among_others and not source.path.lower().endswith((".phh", ".phhs")):
        yield Skipped.OTHER_FILE
    else:
        yield HistoryError(_NOT_A_HISTORY, source.path)


def _hands(lines: Iterator[str], source: Source) -> Iterator[Found | Unread]:
    path = source.path
    opening, size, is_mail = [], 0, False
    for line in lines:
        opening.append(line)
        size += len(line) + 1
        is_mail = source.mails_deep < _DEEPEST_MAIL and NEEDS_DECODING.match(line) is not None
        if is_mail or _PHH_FIELD.match(line) or is_header(line) or size > MAX_HAND:
            break
    whole, last = chain(opening, lines), "".join(opening[-1:])
    if is_mail:
        yield from _mail_hands(whole, source)
    elif is_header(last) or (not _PHH_FIELD.match(last) and _holds_a_header(opening)):
        yield from (Unread(read_room_hand, (hand, path)) for hand in split_hands(whole))
    else:
        yield from _phh_hands(whole, path)


def _mail_hands(lines: Iterator[str], source: Source) -> Iterator[Found]:
    ids: set[str] = set()
    # Its parts are found among bytes, so the text goes back into any encoding that was named.
    named = source.encoding if source.encoding and "a".encode(source.encoding) == b"a" else None
    inner = replace(source, encoding=named, is_among_others=True, mails_deep=source.mails_deep + 1)
    for body, is_a_copy, is_attached in parts_of(list(lines), source.path, named or "utf-8"):
        repeats, part = is_a_copy and bool(ids), replace(inner, is_prose=not is_attached)
        for found in read_each(scan_file(io.BytesIO(body), part)):
            if isinstance(found, Record):
                if not (repeats and found.id in ids):
                    yield found
                ids.add(found.id)
            # A part may well be no history, such as a picture.
            elif not repeats and found is not Skipped.OTHER_FILE:
                yield found


def _holds_a_header(lines: list[str]) -> bool:
    pairs = pairwise(filter(None, map(str.strip, lines)))
    return any(follows_a_header(after) and header_within(line) is not None for line, after in pairs)


def _phh_hands(lines: Iterator[str], path: str) -> Iterator[Found | Unread]:
    # Until one table looks like a hand, the file may be something else altogether.
    is_history = False
    strays: list[HistoryError] = []
    for table in split_tables(path, lines):
        if not is_history and not looks_like_a_hand(table):
            if table.name is not None and len(strays) < 100:
                strays.append(table.error("this table holds no hand"))
            continue
        is_history = True
        yield from strays
        strays.clear()
        yield Unread(read_hand, (table,))
