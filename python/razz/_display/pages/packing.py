"""A betting round's decisions in few bytes. `unpack` in solution.js is the reverse."""

from __future__ import annotations

import base64
import json
import math
import zlib
from typing import TYPE_CHECKING

import numpy as np

from razz import _core
from razz._base.types import Action

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from razz._display.decision import Decision

_NOT_HELD = 255


def pack(decisions: dict[str, Decision]) -> str:
    """Deflated: a line of JSON, and then planes of bytes. The keys are the decisions' lines."""
    each = list(decisions.values())
    street = each[0].node.street
    step, zero, codes = _value_codes(each)
    planes = [plane for pair in zip(each, codes, strict=True) for plane in _planes_of(*pair)]
    ranges = [_percents(weights) for decision in each for weights in decision.node.ranges]
    lows = np.zeros((2, len(each[0].lows)), "<u2")
    for decision in each:
        lows[decision.node.actor] = decision.lows

    table, places = np.array(planes, np.uint8), np.arange(0)
    if street == 7:  # most rows are like two others, which have the same cards in another order
        _, firsts, places = np.unique(table, axis=1, return_index=True, return_inverse=True)
        table, places = table[:, np.sort(firsts)], firsts.argsort().argsort()[places.ravel()]
    heading = {
        "street": street,
        "step": step,
        "zero": zero,
        "width": table.shape[1],
        "lows": {int(low): _core.describe(low) for low in np.unique(lows) if low},
        "decisions": {line: _heading_of(decision) for line, decision in decisions.items()},
    }
    arrays = (table, np.array(ranges), places.astype("<u2"), lows)
    text = json.dumps(heading, separators=(",", ":")) + "\n"
    packed = zlib.compress(text.encode() + b"".join(array.tobytes() for array in arrays), 9)
    return base64.b64encode(packed).decode()


def _value_codes(decisions: list[Decision]) -> tuple[float, int, NDArray[np.uint16]]:
    """Values as steps of a power of ten, about a thousandth of the pot. The code of NaN is 0."""
    values = np.array([each.node.action_values.reshape(-1, 3) for each in decisions], float)
    known = values[~np.isnan(values)]
    least, most = known.min(initial=0), known.max(initial=0)
    fine = math.floor(math.log10(decisions[0].node.pot / 800))
    step = 10.0 ** max(fine, math.ceil(math.log10((1 + most - least) / 65_000)))
    zero = 1 - math.floor(least / step)
    return step, zero, np.nan_to_num(np.rint(values / step) + zero).astype(np.uint16)


def _planes_of(decision: Decision, codes: NDArray[np.uint16]) -> list[NDArray[np.uint8]]:
    planes = []
    for action in decision.names:
        planes.append(np.nan_to_num(np.rint(100 * decision.rows[:, action]), nan=_NOT_HELD))
        if action != Action.FOLD:
            # A raise is worth much what a call is, so the difference packs better.
            code = codes[:, action] - codes[:, Action.CALL] * (action == Action.RAISE) + 128
            planes += [code % 256, code // 256]
    return [plane.astype(np.uint8) for plane in planes]


def _heading_of(decision: Decision) -> list[object]:
    node, mix = decision.node, decision.mix()
    actions = [
        [action, name, round(mix[action], 4), decision.next_streets[action]]
        for action, name in decision.names.items()
    ]
    by_low = [
        [kind, round(share, 3), *(round(100 * float(chance)) for chance in own)]
        for kind, (share, own) in (decision.by_low() if node.street == 7 else {}).items()
    ]
    return [node.actor, node.pot, decision.to_call, int(decision.is_rare), actions, by_low]


def _percents(weights: NDArray[np.float64]) -> NDArray[np.uint8]:
    percents: NDArray[np.float64] = np.rint(weights.ravel() / (weights.max() or 1) * 100)
    return percents.astype(np.uint8)
