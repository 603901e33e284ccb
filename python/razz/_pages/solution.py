"""The page on which a solution is explored. It holds as many betting rounds as fit."""

from __future__ import annotations

import base64
import json
import math
import zlib
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from razz import _core
from razz._decision import Decision
from razz._pages import page
from razz._types import Action

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from razz._files import FilePath
    from razz._progress import Progress
    from razz._solve import Solution

_NOT_HELD = 255


class _Full(Exception):
    pass


class _Rounds:
    """Packed betting rounds, each by its sixth-street cards and the line that leads to it."""

    def __init__(self, solution: Solution, room: int, progress: Progress | None) -> None:
        self._solution, self._room, self._progress = solution, room, progress
        self._used = 0
        self._next: dict[str, list[str]] = {}
        self.packed: dict[str, str] = {}

    def add(self, cards: str, line: str) -> list[str]:
        """Returns the lines with which the round leads to another."""
        key = f"{cards}:{line}"
        if key not in self.packed:
            decisions = dict(self._decisions(cards, line))
            packed = base64.b64encode(zlib.compress(_bytes_of(decisions), 9)).decode()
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

    def add_all(self, cards: str, lines: list[str]) -> None:
        """These rounds, and then those that follow from them."""
        waiting = deque(lines)
        while waiting:
            waiting += self.add(cards, waiting.popleft())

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
    """It opens at `line`. From fifth street, it holds seventh street for `cards` before any other."""
    spot = solution._solved.spot()
    start = Decision(solution, line, cards)
    deals = sorted(spot["deals"], key=lambda deal: -spot["deals"][deal])
    if chosen := "".join(card[0] for card in _core.card_names(cards or "")):
        deals.sort(key=lambda deal: deal != chosen)
    data = {
        **{name: spot[name] for name in ("hands", "boards", "street", "pot", "dead", "locks")},
        "words": [_core.hand_in_words(hand) for hand in spot["hands"]],
        "bet": spot["rules"].big_bet,
        "stacks": None if spot["are_deep"] else spot["stacks"],
        "values": solution.values,
        "exploitability": solution.exploitability,
        "ranks": _core.RANKS,
        "holes": _core.HOLES,
        "deals": deals,
        "start": [start.cards, start.line.replace("/", "").replace(" ", "")],
    }
    title = f"Razz: {' against '.join(spot['hands'])}"
    room = page.MOST_BYTES - len(page.text_of("solution", title, data).encode()) - 10_000
    rounds, held = _Rounds(solution, room, progress), {}
    try:
        # The rounds on the way to where it opens come first.
        opening = data["start"][1]
        first = lines = rounds.add("", "")
        while lines := [each for each in lines if opening.startswith(each)]:
            lines = rounds.add(start.cards, lines[0])
        for deal in deals[:1] or [""]:
            rounds.add_all(deal, first)
            held[deal] = 7
        for deal in deals[1:]:
            for each in first:
                rounds.add(deal, each)
            held[deal] = 6
        for deal in deals[1:]:
            rounds.add_all(deal, first)
            held[deal] = 7
    except _Full:
        pass
    page.write(
        path, page.text_of("solution", title, {**data, "held": held, "rounds": rounds.packed})
    )


def _bytes_of(decisions: dict[str, Decision]) -> bytes:
    """A line of JSON, and then planes of bytes, which solution.js reads in the same order."""
    first = next(iter(decisions.values()))
    values = np.array(
        [each.node.action_values.reshape(-1, 3) for each in decisions.values()], float
    )
    known = values[~np.isnan(values)]
    least, most = known.min(initial=0), known.max(initial=0)
    step = 10.0 ** max(
        math.floor(math.log10(first.node.pot / 8)) - 2,
        math.ceil(math.log10(1e-9 + (most - least) / 65_000)),
    )
    zero = 1 - math.floor(least / step)
    codes = np.nan_to_num(np.rint(values / step) + zero).astype("<u2")

    planes, ranges, headings = [], [], {}
    lows = np.zeros((2, len(first.lows)), "<u2")
    for (line, decision), own in zip(decisions.items(), codes, strict=True):
        node, names = decision.node, decision.names
        for action in names:
            planes.append(np.nan_to_num(np.rint(100 * decision.rows[:, action]), nan=_NOT_HELD))
            if action != Action.FOLD:
                # A raise is worth much what a call is, so the difference packs better.
                code = own[:, action] - own[:, action - 1] * (action == Action.RAISE) + 128
                planes += [code % 256, code // 256]
        ranges += [_percents(weights.ravel()) for weights in node.ranges]
        lows[node.actor] = decision.lows
        actions = [
            [action, name, round(decision.mix[action], 4), decision.next_streets[action]]
            for action, name in names.items()
        ]
        kinds = decision.by_low() if node.street == 7 else {}
        by_low = [
            [kind, round(share, 3), *np.rint(100 * mix).astype(int).tolist()]
            for kind, (share, mix) in kinds.items()
        ]
        headings[line] = [node.actor, node.pot, decision.to_call, actions, by_low]

    # On seventh street most rows are like two others, which have the same cards in another order.
    table = np.array(planes, np.uint8)
    places = np.arange(0)
    if first.node.street == 7:
        _, firsts, places = np.unique(table, axis=1, return_index=True, return_inverse=True)
        table, places = table[:, np.sort(firsts)], firsts.argsort().argsort()[places.ravel()]
    heading = {
        "street": first.node.street,
        "step": step,
        "zero": zero,
        "width": table.shape[1],
        "lows": {int(low): _core.describe(low) for low in np.unique(lows) if low},
        "decisions": headings,
    }
    arrays = (table, np.array(ranges), places.astype("<u2"), lows)
    text = json.dumps(heading, separators=(",", ":")) + "\n"
    return text.encode() + b"".join(array.tobytes() for array in arrays)


def _percents(weights: NDArray[np.float64]) -> NDArray[np.uint8]:
    return np.rint(weights / (weights.max() or 1) * 100).astype(np.uint8)
