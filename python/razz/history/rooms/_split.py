"""Cuts a room's file into hands."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from razz._base.types import HistoryError
from razz.history._text import MAX_HAND, NOT_DECODED, UNREADABLE, fault_in
from razz.history.rooms._header import CLOCK, OPENING, header_within, is_foreign_header
from razz.history.rooms._lines import restored

_PHH = re.compile(r"variant *=")
_FIRST_DEAL = re.compile(
    r"\*\*\* ?(?:3rd street|third|hole cards|pre-flop|dealing hands) ?\*\*\*", re.IGNORECASE
)
_SUMMARY = re.compile(r"\*\*\* ?summary ?\*\*\*", re.IGNORECASE)
_IN_A_NAME = re.compile(
    r'^(?:[^"]*+"[^"]*+")*+[^"]*+"|^[^{]*+\{[^}]*+$'
)  # a quote or brace is open
_SECOND_LINE = re.compile(r"Table:? '|Seat \d\d?: .+ \([^()]*\d")
# Only a line that begins as one of these, or has a clock or a fault in it, can begin or end a hand.
_MAY_PART = re.compile(
    rf"\n(?i:{'|'.join(form.pattern for form in (OPENING, _FIRST_DEAL, _SUMMARY, _PHH))})"
)
_FIRST_CLOCK = re.compile(rf"{CLOCK.pattern}.*")
# No room prints so much with no space or digit. Passed over as a notice, it could hide hands.
_GARBLED = re.compile(r"(?<![^\0-\x7f])[^\0-\x7f]{200}")
_FIRST_FAULT = re.compile(rf"(?:{UNREADABLE.pattern}|{_GARBLED.pattern}).*")
_IN_A_SUMMARY = ("Total pot", "Board", "Seat ")
_ANTE = re.compile(r" (?:antes|posts (?:the )?ante) \S*\s?\d")


@dataclass
class RoomHand:
    """The lines of one hand, without their outer spaces. The first is its header, if it has one."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0
    dealt: bool = False  # it has reached its first deal
    ended: bool = False  # it has reached its summary
    foreign: bool = False  # its second line is in no language or format that can be read here
    fault: tuple[int, str] | None = None  # its first line that is no text, and why

    def add(self, line: str) -> None:
        if self.ended and self.size + len(line) >= MAX_HAND:  # what follows it is no part of it
            return
        self.size += len(line) + 1
        if self.size <= MAX_HAND:
            self.lines.append(line)

    def __reduce__(self) -> tuple[Any, ...]:
        """One text goes to another process far sooner than its lines."""
        return _rebuilt, (
            self.first_line,
            "\n".join(self.lines),
            self.size,
            self.foreign,
            self.fault,
        )


def _rebuilt(
    first_line: int, text: str, size: int, foreign: bool, fault: tuple[int, str] | None
) -> RoomHand:
    return RoomHand(first_line, text.split("\n"), size, foreign=foreign, fault=fault)


def follows_a_header(line: str) -> bool:
    return _SECOND_LINE.match(line) is not None


def split_hands(lines: Iterator[str]) -> Iterator[RoomHand]:
    """Other text, such as an e-mail's, stays with the hand above it or is dropped."""
    hand = before_any = RoomHand(0, dealt=True, ended=True)
    # A line that may hold a header, with its number and where that starts. The next line tells.
    doubt: tuple[int, str, int] | None = None

    def begin(number: int, *, foreign: bool = False) -> Iterator[RoomHand]:
        nonlocal hand
        if hand is not before_any:
            yield hand
        hand = RoomHand(number, foreign=foreign)

    def settle(following: str) -> Iterator[RoomHand]:
        nonlocal doubt
        assert doubt is not None
        (number, line, start), doubt = doubt, None
        # Joining files puts a header after the last words of one that has no last line end.
        sure = follows_a_header(following) or (hand.dealt and _ANTE.search(following))
        # Before the deal, a table's name can look much like a header in another language.
        if (sure and (start or hand.dealt)) or (start and hand.ended and line.startswith("Seat ")):
            hand.add(line[:start].rstrip("\ufeff"))
            yield from begin(number)
            line = line[start:]
            if cause := fault_in(line, number):
                hand.fault = number, cause
        elif hand.ended and is_foreign_header(line):
            yield from begin(number, foreign=True)
        hand.add(line)

    def note(number: int, line: str, cause: str) -> Iterator[RoomHand]:
        """Such a line after a hand spoils nothing of it, but may hide other hands."""
        is_apart = hand.ended and not line.startswith(_IN_A_SUMMARY)
        if OPENING.match(line):
            yield from begin(number)
        elif hand is before_any or (is_apart and hand.fault is None):
            yield from begin(number)
            hand.dealt = hand.ended = True
        hand.fault = hand.fault or (number, cause)

    def takes_run(run: str) -> bool:
        if doubt is not None or hand.size + len(run) >= MAX_HAND:
            return False
        hand.size += len(run) + 1
        hand.lines += run.split("\n")
        return True

    try:
        for number, line in _numbered(restored(lines), takes_run):
            if doubt is not None:
                if not line:
                    continue
                yield from settle(line)
                for _ in range(number - hand.first_line - len(hand.lines)):
                    hand.add("")  # so that each line keeps its number
            is_garbled = hand.ended and not line.isascii() and _GARBLED.search(line)
            if cause := fault_in(line, number) or (NOT_DECODED if is_garbled else None):
                yield from note(number, line, cause)
                if start := header_within(line):  # a hand may have been joined on to it
                    doubt = number, line, start
                continue
            if OPENING.match(line):
                yield from begin(number)
                again = OPENING.search(line, 1)
                if again and not _IN_A_NAME.search(line, 0, again.start()):  # the first was cut off
                    hand.add(line[: again.start()])
                    yield from begin(number)
                    line = line[again.start() :]
            elif (start := header_within(line)) is not None:
                doubt = number, line, start
                continue
            elif line.startswith("***"):
                summary, deal = _SUMMARY.match(line), _FIRST_DEAL.match(line)
                if hand.ended and (summary or deal):  # a hand that has lost its header
                    yield from begin(number)
                hand.dealt, hand.ended = hand.dealt or bool(deal), hand.ended or bool(summary)
            elif hand.ended and (_PHH.match(line) or is_foreign_header(line)):
                yield from begin(number, foreign=True)
            hand.add(line)
    except HistoryError:  # the rest of the file cannot be read
        if hand.ended and hand is not before_any:
            yield hand
        raise
    if doubt is not None:
        yield from settle("")
    yield from begin(0)


def _numbered(texts: Iterable[str], takes_run: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Each line with its number. But a run of lines of which none can begin or end a hand is first
    offered whole to `takes_run`."""
    number = 0
    for text in texts:
        text = f"\n{text}\n"
        starts = {found.start() for found in _MAY_PART.finditer(text)}
        for form in (_FIRST_CLOCK, _FIRST_FAULT)[: 1 + (not text.isascii())]:
            starts.update(text.rfind("\n", 0, found.start()) for found in form.finditer(text))
        done = 0
        for start in (*sorted(starts), len(text) - 1):
            if done < start:
                run = text[done + 1 : start]
                if not takes_run(run):
                    yield from enumerate(run.split("\n"), number + 1)
                number += run.count("\n") + 1
            if (done := text.find("\n", start + 1)) > 0:
                number += 1
                yield number, text[start + 1 : done]
