"""A player compiled by numba, which runs on every thread. It needs: pip install numba

Run this file, or: razz simulate examples/native.py:player tight --duplicate --hands 10M
"""

from typing import Any

import numba
import numpy as np

import razz

# razz_view and razz_decision, as razz.h declares them. Later releases only add to their ends.
VIEW = np.dtype(
    [
        ("size", np.uintp),
        ("pot", np.int64),
        ("stacks", np.int64, 8),
        ("bets", np.int64, 8),
        ("to_call", np.int64),
        ("raise_to", np.int64),
        ("legal_actions", np.uint32),
        *((name, np.int32) for name in ("actor", "seat", "players", "street", "wagers")),
        ("random", np.float64),
        ("hole", np.uint8, 3),
        ("community", np.uint8),
        ("boards", np.uint8, (8, 4)),
        ("live", np.uint8, 8),
        ("reserved", np.uint8, 4),
        ("decisions", np.uintp),
        ("decision_count", np.uintp),
    ],
    align=True,
)
DECISION = np.dtype([("street", np.uint8), ("seat", np.uint8), ("action", np.uint8)])
FOLD, CALL, RAISE = 0, 1, 2


@numba.extending.intrinsic
def pointer_to(_: Any, address: Any) -> Any:
    """numba has no other way to follow an address that a struct holds."""

    def convert(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return numba.types.voidptr(address), convert


@numba.cfunc("int32(voidptr, voidptr)")
def count_low_cards(view_pointer: Any, context: Any) -> int:
    view = numba.carray(view_pointer, 1, VIEW)[0]
    top = numba.carray(context, 1, np.int64)[0]

    good, held = 0, 0
    for place in range(7):
        card = view.hole[place] if place < 3 else view.boards[view.seat, place - 3]
        rank = (card // 4 + 1) % 13 + 1
        if card != 255 and rank <= top and not held >> rank & 1:
            good, held = good + 1, held | 1 << rank

    raises = 0
    for step in numba.carray(pointer_to(view.decisions), view.decision_count, DECISION):
        raises += step.seat != view.seat and step.action == RAISE

    wish = CALL
    if good >= min(view.street, 5):
        wish = RAISE
    elif good < min(view.street - 1, 4) + (view.street == 3 or raises >= 3):
        wish = FOLD
    return wish if view.legal_actions >> wish & 1 else CALL


player = razz.NativePlayer(count_low_cards, context=np.array([8]))

if __name__ == "__main__":
    result = razz.simulate([player, "tight"], 10_000_000, duplicate=True, seed=1)
    print(
        f"{result.big_bets_per_100[0]:+.2f} ± {result.ci95[0]:.2f} big bets per 100 against tight"
    )
