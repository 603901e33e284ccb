"""Finds a file's format by its content, and reads it."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from razz._types import HistoryError
from razz.history._mail import NEEDS_DECODING, parts_of
from razz.history._record import Cuts, Found, Record, Skipped, Unread, read_each
from razz.history._text import ENCODING_CHANGES, MAX_HAND
from razz.history.phh._reader import looks_like_a_hand, read_hand
from razz.history.phh._toml import split_tables
from razz.history.rooms._hand import read_room_hand
from razz.history.rooms._header import header_within
from razz.history.rooms._lines import is_header
from razz.history.rooms._split import follows_a_header, split_hands

_PHH_FIELD = re.compile(r"""\s*+["']?(?:variant|actions|antes)["']?\s*+=""")
_DEEPEST_MAIL = 2  # one may be joined on to another, or pasted into it
_NOT_A_HISTORY = "no Razz hands: the file is empty, or is not PHH, PokerStars, Full Tilt or Winamax"


def scan_lines(lines: Iterator[str], path: str, mails_deep: int = 0) -> Cuts:
    """A file that is no history gives one error, which has no line."""
    is_history = False
    try:
        for found in _hands(lines, path, mails_deep):
            is_history = True
            yield found
    except HistoryError as error:
        holds_hands = is_history or error.cause == ENCODING_CHANGES
        yield error if holds_hands else HistoryError(error.cause, path)
        return
    if not is_history:
        yield HistoryError(_NOT_A_HISTORY, path)


def _hands(lines: Iterator[str], path: str, mails_deep: int) -> Iterator[Found | Unread]:
    opening, size, is_mail = [], 0, False
    for line in lines:
        opening.append(line)
        size += len(line) + 1
        is_mail = mails_deep < _DEEPEST_MAIL and NEEDS_DECODING.match(line) is not None
        if is_mail or _PHH_FIELD.match(line) or is_header(line) or size > MAX_HAND:
            break
    whole, last = chain(opening, lines), "".join(opening[-1:])
    if is_mail:
        yield from _mail_hands(whole, path, mails_deep + 1)
    elif is_header(last) or (not _PHH_FIELD.match(last) and _holds_a_header(opening)):
        yield from (Unread(read_room_hand, (hand, path)) for hand in split_hands(whole))
    else:
        yield from _phh_hands(whole, path)


def _mail_hands(lines: Iterator[str], path: str, mails_deep: int) -> Iterator[Found]:
    whole: list[str] = []
    try:
        whole.extend(lines)
    except HistoryError:  # what came before a line that cannot be read still counts
        yield from _mail_hands(iter(whole), path, mails_deep)
        raise
    ids: set[str] = set()
    for text, is_a_copy in parts_of(whole, path):
        repeats = is_a_copy and bool(ids)
        for found in read_each(scan_lines(text, path, mails_deep)):
            if isinstance(found, Record):
                if not (repeats and found.id in ids):
                    yield found
                ids.add(found.id)
            # An error with no line is that of a part which is no history, such as a picture.
            elif not repeats and (isinstance(found, Skipped) or found.line is not None):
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
