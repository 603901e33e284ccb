"""The same checks on every kernel that this CPU runs."""

import ctypes
import mmap
import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

import oracle
import razz
from razz import _core
from tables import random_rows

# Seven-card hands by best low. The first nine are the standard published table.
PUBLISHED = {
    "5": 781_824,
    "6": 3_151_360,
    "7": 7_426_560,
    "8": 13_171_200,
    "9": 19_174_400,
    "T": 23_675_904,
    "J": 24_837_120,
    "Q": 21_457_920,
    "K": 13_939_200,
    (2, 1, 1, 1): 5_948_800,
    (2, 2, 1): 219_648,
    (3, 2): 624,
}


@pytest.fixture(params=_core.backends())
def evaluate(request):
    def on_backend(ids):
        out = np.empty(len(ids), np.uint16)
        _core.evaluate_rows(ids, out, None, request.param)
        return out

    return on_backend


def test_all_133_784_560_hands(evaluate):
    # Ordered so that the fives below any card come first; the two highest cards are then added.
    fives = np.fromiter(combinations(range(49, -1, -1), 5), (np.uint8, 5))[::-1]
    hands = np.empty((len(fives), 7), np.uint8)
    hands[:, 1:6] = fives
    counts = np.zeros(6176, np.int64)
    for lower, higher in combinations(range(5, 52), 2):
        rows = hands[: comb(lower, 5)]
        rows[:, 0], rows[:, 6] = higher, lower
        counts += np.bincount(evaluate(rows), minlength=6176)

    by_kind = Counter()
    for (shape, ranks), value in oracle.classes().items():
        by_kind[oracle.RANKS[ranks[0]] if len(shape) == 5 else shape] += int(counts[value])
    assert +by_kind == PUBLISHED
    assert counts.sum() == 133_784_560
    assert counts.tolist() == oracle.hands_by_value(7)


@pytest.mark.parametrize("width", [5, 6, 7])
def test_every_rank_multiset_in_any_order(evaluate, width):
    rng = np.random.default_rng(width)
    values = oracle.values(width)
    ranks = np.array(list(values))
    # Equal ranks lie side by side, so consecutive suits never repeat a card.
    suits = (np.arange(width) + rng.integers(4, size=(len(ranks), 1))) % 4
    ids = rng.permuted((ranks + 12) % 13 * 4 + suits, axis=1).astype(np.uint8)
    order = rng.permutation(len(ids))
    assert np.array_equal(evaluate(ids[order]), np.array(list(values.values()))[order])


@pytest.mark.parametrize("width", [5, 6, 7])
def test_a_repeat_is_found_in_any_row_and_columns(evaluate, width):
    good = random_rows(150, width)
    for row in range(len(good)):
        for a, b in combinations(range(width), 2):
            ids = good.copy()
            ids[row, a] = ids[row, b]
            with pytest.raises(razz.RazzError, match=f"^row {row}: .. is repeated"):
                evaluate(ids)


@pytest.mark.parametrize("width", [5, 6, 7])
def test_every_bad_id_is_found_in_any_column(evaluate, width):
    good = random_rows(150, width)
    for bad in range(52, 256):
        for column in range(width):
            ids, row = good.copy(), (bad + 31 * column) % len(good)
            ids[row, column] = bad
            with pytest.raises(razz.RazzError, match=f"^row {row}: card id {bad} "):
                evaluate(ids)


@pytest.mark.skipif(os.name != "posix", reason="needs mprotect")
@pytest.mark.parametrize("width", [5, 6, 7])
def test_no_length_reads_past_the_end(evaluate, width):
    page = mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, 2 * page), np.uint8)
    guard = ctypes.c_void_p(memory.ctypes.data + page)
    assert ctypes.CDLL(None).mprotect(guard, ctypes.c_size_t(page), 0) == 0
    good = random_rows(200, width)
    expected = [oracle.value(row) for row in good.tolist()]
    for rows in range(len(good)):
        ids = memory[page - rows * width : page].reshape(rows, width)
        ids[:] = good[:rows]
        assert evaluate(ids).tolist() == expected[:rows]


def backend_with(name):
    code = "import razz; print(razz.backend(), razz.evaluate_batch([[48, 0, 4, 8, 12]]))"
    environment = {**os.environ, "RAZZ_BACKEND": name}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", ["", *_core.backends()])
def test_the_environment_selects_a_backend(name):
    assert backend_with(name).stdout == f"{name or _core.backends()[0]} [1]\n"


def test_a_missing_backend_is_an_error_not_a_fallback():
    assert "RazzError: this CPU has no back end 'sse9'" in backend_with("sse9").stderr


@pytest.mark.parametrize(
    "hands",
    [
        "A23 678",
        "A234 A234",
        "KKKQQ QQJJJ",
        "A23 456 278 39T 5JQ A4K 678 9TJ",
        "([A-8][A-8]!)5 ([A-5]x@0.3,KK)2 (AA,23)4 KKQ",
    ],
)
@pytest.mark.parametrize("samples", [1, 63, 129, 40_001])
def test_every_back_end_samples_the_same_deals(backend, hands, samples):
    def sampled():
        return razz.equity(hands.split(), method="sample", samples=samples, seed=samples)

    ours = sampled()
    _core.use_backend("scalar")
    assert ours == sampled()
