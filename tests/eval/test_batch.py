import sys
import threading
import tracemalloc

import numpy as np
import pytest

import oracle
from razz import RazzError, evaluate_batch
from tables import random_rows

IDS = random_rows(5000, 7)
LOWS = np.array([oracle.value(row) for row in IDS.tolist()], np.uint16)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", ">u2"])
def test_any_integer_type(dtype):
    lows = evaluate_batch(IDS.astype(dtype))
    assert lows.dtype == np.uint16
    assert np.array_equal(lows, LOWS)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_any_layout(dtype):
    ids = IDS.astype(dtype)
    unaligned = np.zeros(ids.nbytes + 1, np.uint8)[1:].view(dtype).reshape(ids.shape)
    unaligned[:] = ids
    for same in (np.asfortranarray(ids), ids[:, ::-1], np.hstack([ids, ids])[:, 7:], unaligned):
        assert np.array_equal(evaluate_batch(same), LOWS)
    assert np.array_equal(evaluate_batch(ids[::-3]), LOWS[::-3])
    assert np.array_equal(evaluate_batch(np.broadcast_to(ids[0], (99, 7))), [LOWS[0]] * 99)


def test_lists():
    assert np.array_equal(evaluate_batch(IDS[:9].tolist()), LOWS[:9])


@pytest.mark.parametrize("empty", [[], np.empty((0, 5), np.uint8), np.empty((0, 7))])
def test_empty(empty):
    lows = evaluate_batch(empty)
    assert (lows.shape, lows.dtype) == ((0,), np.uint16)


@pytest.mark.parametrize(
    ("dtype", "bad"),
    [("i1", -1), ("i2", 300), ("i2", 256), ("i4", -256), ("i8", 2**32), ("u8", 2**64 - 1)],
)
def test_nothing_wraps(dtype, bad):
    ids = IDS.astype(dtype)
    ids[4321, 3] = bad
    with pytest.raises(RazzError, match=f"^row 4321: card id {bad} is out of range"):
        evaluate_batch(ids)


@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_threads_agree_on_the_lows_and_on_the_first_bad_row(threads):
    ids = np.tile(IDS, (200, 1))
    assert np.array_equal(evaluate_batch(ids, threads=threads), np.tile(LOWS, 200))
    # The end of one thread's share, then the very start of the next ones'.
    ids[[2**17 - 1, 2**17, 2**18], 0] = 99
    with pytest.raises(RazzError, match=f"^row {2**17 - 1}:"):
        evaluate_batch(ids, threads=threads)


def test_out_in_any_layout():
    for out in (np.zeros(5000, np.uint16), np.zeros(10_000, np.uint16)[::2]):
        assert evaluate_batch(IDS, out=out) is out
        assert np.array_equal(out, LOWS)


def test_out_may_overlap_the_input():
    ids = IDS.copy()
    assert np.array_equal(evaluate_batch(ids, out=ids.reshape(-1).view(np.uint16)[-5000:]), LOWS)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"array": IDS.astype(float)}, TypeError, "not float64"),
        ({"array": IDS > 9}, TypeError, "not bool"),
        ({"array": ["As2d3c4h5s"]}, TypeError, "parse_cards"),
        ({"array": IDS[0]}, RazzError, r"not \[7\]"),
        ({"array": IDS[:, :4]}, RazzError, r"not \[5000, 4\]"),
        ({"array": [[0, 4, 8, 12, 16], [0]]}, RazzError, "same length"),
        ({"array": np.ma.masked_equal(IDS, 3)}, RazzError, "masked"),
        ({"out": np.zeros(5000, np.int16)}, TypeError, "uint16, not int16"),
        ({"out": [0] * 5000}, TypeError, "not list"),
        ({"out": np.zeros(4999, np.uint16)}, RazzError, r"shaped \[5000\]"),
        ({"out": np.broadcast_to(np.uint16(0), 5000)}, RazzError, "read-only"),
        ({"threads": 0}, RazzError, "threads must be 1 to 1024, not 0"),
        ({"threads": 1.0}, TypeError, "threads"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        evaluate_batch(**{"array": IDS, **arguments})


def test_the_input_is_not_copied():
    ids, out = np.tile(IDS, (200, 1)), np.empty(1_000_000, np.uint16)
    tracemalloc.start()
    evaluate_batch(ids, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000


def test_other_threads_run_meanwhile():
    ids = np.broadcast_to(IDS[0], (30_000_000, 7))
    out = np.zeros(len(ids), np.uint16)
    worker = threading.Thread(target=evaluate_batch, args=[ids], kwargs={"out": out, "threads": 1})
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    worker.start()
    seen_half_done = False
    while worker.is_alive():
        seen_half_done |= bool(out[0] and not out[-1])
    sys.setswitchinterval(interval)
    assert seen_half_done


def test_a_list_of_masked_rows_is_refused():
    row = np.ma.array(range(7), mask=[False] * 6 + [True])
    with pytest.raises(RazzError, match="masked"):
        evaluate_batch([row, row])
