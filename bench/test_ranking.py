import numpy as np
import poker_equity
import pytest

import razz
from backends import each_backend, on, target
from razz import _core
from tables import random_rows

ROWS = 1_000_000
TARGETS = {"avx512": 3.5, "avx2": 2, "neon": 2}


@pytest.mark.parametrize("backend", _core.backends())
def test_batch(compare, backend):
    ids, out = random_rows(ROWS, 7), np.empty(ROWS, np.uint16)

    def kernel(name):
        return lambda: _core.evaluate_rows(ids, out, 1, name)

    peers = {"array.max()": (ids.max, ROWS, None)}
    if backend != "scalar":
        peers = {"scalar": (kernel("scalar"), ROWS, TARGETS[backend]), **peers}
    compare(f"evaluate_batch, {backend}", "rows", (kernel(backend), ROWS), peers, rounds=200)


@each_backend
def test_batch_from_memory(compare, backend):
    """Too many rows for a core's own caches, so that reading them is the limit."""
    ids, out = np.tile(random_rows(ROWS, 7), (16, 1)), np.empty(16 * ROWS, np.uint16)
    ours = (on(backend, lambda: razz.evaluate_batch(ids, out=out, threads=1)), len(ids))
    peers = {"array.max()": (ids.max, len(ids), target(backend, 0.6, None))}
    compare(f"evaluate_batch, {backend}, 16 M rows", "rows", ours, peers, rounds=50)


def test_one_call(compare):
    hands = [razz.format_cards(row).replace(" ", "") for row in random_rows(20_000, 7)]

    def ours(evaluate=razz.evaluate):
        for hand in hands:
            evaluate(hand)

    def theirs(score_batch=poker_equity.score_batch):
        for hand in hands:
            score_batch("low_a5", [hand])

    peers = {"poker-equity": (theirs, len(hands), 1.5)}
    compare("evaluate, one call", "calls", (ours, len(hands)), peers, rounds=50)
