"""Reads the histories that a command names, and reports and counts what is no good hand."""

import argparse
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from razz import HistoryError, RazzError, Record
from razz.cli._output import BAD_INPUT, DAMAGED_HAND, complain, warn
from razz.cli._workers import Cut, End, shared_out, summary_of
from razz.history._read import scan
from razz.history._record import Skipped

_Summary = TypeVar("_Summary")
_STANDARD_INPUT = "-"


def add_files(parser: argparse.ArgumentParser) -> None:
    about = (
        "PHH, PokerStars, Full Tilt or Winamax; a folder, zip or gzip file; or - for standard input"
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help=about)
    add_encoding(parser)


def add_encoding(parser: argparse._ActionsContainer) -> None:
    about = "that of the files, such as utf-8 or cp1251 (default: it is detected)"
    parser.add_argument("--encoding", metavar="NAME", help=about)


def repeats_in_words(count: int) -> list[str]:
    return [f"{count:,} of them repeated and counted once"] if count else []


@contextmanager
def telling_warnings() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("always", module="razz")
        warnings.showwarning = lambda message, *_, **__: warn(str(message))
        yield


class Reading:
    def __init__(self, files: list[str], encoding: str | None, command: str) -> None:
        if not files and (sys.stdin is None or sys.stdin.isatty()):
            raise RazzError(f"name a file or folder to {command} (see 'razz {command} --help')")
        from razz.history._text import check_encoding

        check_encoding(encoding)
        self._encoding = encoding
        self.paths = files or [_STANDARD_INPUT]
        self._paths_done = 0
        self.seen: Counter[str | Skipped] = Counter()

    @property
    def path(self) -> str | None:
        """The one of `paths` that the last hand came from, unless that was standard input."""
        path = self.paths[self._paths_done]
        return None if path == _STANDARD_INPUT else path

    def records(self) -> Iterator[Record]:
        return self._good(summary_of(cut, lambda record: record) for cut in self._cuts())

    def summaries(
        self, summarise: Callable[[Record], _Summary], workers: int
    ) -> Iterator[_Summary]:
        """What `summarise` makes of each record, in order. Other processes may call it."""
        return self._good(shared_out(self._cuts(), summarise, workers))

    def _cuts(self) -> Iterator[Cut]:
        from razz.history._formats import Source, scan_file

        for path in self.paths:
            piped = path == _STANDARD_INPUT and sys.stdin is not None
            name = "standard input" if piped else path
            cuts = (
                scan_file(sys.stdin.buffer, Source(name, self._encoding))
                if piped
                else scan(name, self._encoding)
            )
            try:
                yield from cuts
            except OSError as error:
                yield HistoryError(error.strerror or str(error), name)
            yield End(name)

    def _good(self, finds: Iterator[_Summary | HistoryError | Skipped | End]) -> Iterator[_Summary]:
        here: Counter[str | Skipped] = Counter()
        for found in finds:
            if isinstance(found, End):
                if all(isinstance(kind, Skipped) for kind in here):
                    others = " and ".join(
                        kind.counted(here[kind]) for kind in Skipped if here[kind]
                    )
                    complain(f"{found.path}: no Razz hands" + f", only {others}" * bool(others))
                self.seen.update(here)
                here.clear()
                self._paths_done += 1
            elif isinstance(found, HistoryError):
                here["bad files" if found.line is None else "damaged"] += 1
                complain(str(found))
            elif isinstance(found, Skipped):
                here[found] += 1
            else:
                here["hands"] += 1
                yield found

    def counts(self, done: str, *more: str) -> str:
        seen = self.seen
        parts = [f"{seen['hands']:,} hand{'s' * (seen['hands'] != 1)} {done}", *more]
        if seen["damaged"]:
            parts.append(f"{seen['damaged']:,} damaged and left out")
        if seen["unfit"]:
            parts.append(f"{seen['unfit']:,} left out")
        parts += [f"{kind.counted(seen[kind])} skipped" for kind in Skipped if seen[kind]]
        return ", ".join(parts) + "."

    def status(self) -> int:
        seen = self.seen
        if seen["bad files"] or not (seen["hands"] or seen["damaged"] or seen["unfit"]):
            return BAD_INPUT
        return DAMAGED_HAND if seen["damaged"] or seen["unfit"] else 0
