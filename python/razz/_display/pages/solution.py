"""The page on which a solution is explored. It holds as many betting rounds as fit."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from razz import _core
from razz._base.types import RazzError
from razz._display.decision import Decision, hands_in_words
from razz._display.pages import page
from razz._display.pages.packing import pack

if TYPE_CHECKING:
    from razz._analysis.solve import Solution
    from razz._base.files import FilePath
    from razz._base.progress import Progress

ONE_STREET = "a network's page holds its own street alone: solve the later street itself"


class _Full(Exception):
    pass


class _Rounds:
    """Packed betting rounds, each by its sixth-street cards and the line that leads to it."""

    def __init__(self, solution: Solution, room: int, progress: Progress | None) -> None:
        self._solution, self._room, self._progress = solution, room, progress
        self._used = 0
        self._next: dict[str, list[str]] = {}
        self.packed: dict[str, str] = {}
        # By sixth-street cards: the last street for which every round is here.
        self.held: dict[str, int] = {}

    def fill(self, cards: str, opening: str, deals: list[str]) -> None:
        """Adds rounds, the most wanted first, until one would not fit."""
        first = lines = self._add("", "")
        if self._solution.method == "network":
            return
        while lines := [line for line in lines if opening.startswith(line)]:
            lines = self._add(cards, lines[0])
        self._add_all(deals[0] if deals else "", first)
        for deal in deals[1:]:
            for line in first:
                self._add(deal, line)
            self.held[deal] = 6
        for deal in deals[1:]:
            self._add_all(deal, first)

    def _add(self, cards: str, line: str) -> list[str]:
        """Returns the lines with which the round leads to another."""
        key = f"{cards}:{line}"
        if key not in self.packed:
            decisions = dict(self._decisions(cards, line))
            packed = pack(decisions)
            self._used += len(key) + len(packed) + len('"":"",')
            if self._used > self._room:
                raise _Full
            self.packed[key] = packed
            self._next[key] = [
                own + letter
                for own, decision in decisions.items()
                for letter, street in zip("fcr", decision.next_streets, strict=True)
                if street > decision.node.street
            ]
            if self._progress is not None:
                self._progress(self._used, self._room)
        return self._next[key]

    def _add_all(self, cards: str, lines: list[str]) -> None:
        """These rounds, and then those that follow from them."""
        waiting = deque(lines)
        while waiting:
            waiting += self._add(cards, waiting.popleft())
        self.held[cards] = 7

    def _decisions(self, cards: str, start: str) -> Iterator[tuple[str, Decision]]:
        waiting = deque([start])
        while waiting:
            line = waiting.popleft()
            decision = Decision(self._solution, line, cards)
            yield line, decision
            for letter, street in zip("fcr", decision.next_streets, strict=True):
                if street == decision.node.street:
                    waiting.append(line + letter)


def write_page(
    solution: Solution, path: FilePath, line: str, cards: str | None, progress: Progress | None
) -> None:
    """It opens at `line`. From fifth street, `cards` are the first that it holds to the end."""
    spot = solution._solved.spot()
    start = Decision(solution, line, cards)
    if solution.method == "network" and start.cards:
        raise RazzError(ONE_STREET)
    opening = start.line.replace("/", "").replace(" ", "")
    deals = sorted(spot["deals"], key=lambda deal: -spot["deals"][deal])
    if chosen := "".join(card[0] for card in _core.card_names(cards or "")):
        deals.sort(key=lambda deal: deal != chosen)
    data = {
        **{name: spot[name] for name in ("hands", "boards", "street", "pot", "dead", "locks")},
        "words": hands_in_words(solution),
        "bet": spot["rules"].small_bet if spot["street"] < 5 else spot["rules"].big_bet,
        "stacks": None if spot["are_deep"] else spot["stacks"],
        "values": solution.values,
        "exploitability": solution.exploitability,
        "ranks": _core.RANKS,
        "holes": _core.HOLES,
        "deals": deals,
        "start": [start.cards, opening],
    }
    title = f"Razz: {' against '.join(spot['hands'])}"
    room = page.MOST_BYTES - len(page.text_of("solution", title, data).encode()) - 10_000
    rounds = _Rounds(solution, room, progress)
    with suppress(_Full):
        rounds.fill(start.cards, opening, deals)
    data |= {"held": rounds.held, "rounds": rounds.packed}
    page.write(path, page.text_of("solution", title, data))
