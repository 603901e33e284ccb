"""A room's lines as it printed them, whatever an e-mail or a word processor has done since."""

import re
from collections.abc import Iterator

from razz._base.types import HistoryError
from razz.history.rooms._header import OPENING

_QUOTE_MARKS = re.compile(r"(?: ?>)+ ?")
_CHARACTERS_AT_ONCE = 8000


def is_header(line: str) -> bool:
    return OPENING.match(_as_printed(line.removeprefix(_quote_marks(line)))) is not None


def restored(lines: Iterator[str]) -> Iterator[str]:
    """Many lines at a time, joined, without their outer spaces.

    A reply puts '> ' before each line that it quotes. A hand's header shows how deeply.
    """
    marks = ""
    for batch in _batches(lines):
        text = "".join(batch)
        if not (marks or ">" in text or "\u00a0" in text or "\u2013" in text):
            yield "\n".join(map(str.strip, batch))
            continue
        for place, line in enumerate(batch):
            if (marks or ">" in line[:2]) and is_header(line):
                marks = _quote_marks(line)
            if marks:
                line = line.removeprefix(marks) if line != marks.rstrip() else ""
            batch[place] = line.strip() if line.isascii() else _as_printed(line)
        yield "\n".join(batch)


def _batches(lines: Iterator[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    try:
        for line in lines:
            batch.append(line)
            if (size := size + len(line) + 1) >= _CHARACTERS_AT_ONCE:
                yield batch
                batch, size = [], 0
    except (HistoryError, OSError):  # what came before a line that cannot be read still counts
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


def _quote_marks(line: str) -> str:
    marks = _QUOTE_MARKS.match(line)
    return marks[0] if marks else ""


def _as_printed(line: str) -> str:
    """Undoes what an e-mail or a word processor does to spaces, and to a header's dashes."""
    line = line.replace("\u00a0", " ").strip()
    return header if OPENING.match(header := line.replace(" \u2013 ", " - ")) else line
