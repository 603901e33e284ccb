import copy
import os
import pickle
import struct
import zlib

import numpy as np
import pytest

import razz
from paths import DATA
from razz import RazzError, Rules, Solution
from solve_oracle import Judge, Spot, grid_of
from solved_spots import FIFTH, NARROW, SEVENTH, SIXTH, confirm

START = len(b"\x89razz solution\r\n") + 4 + 8
ODD_LAST_CARDS = grid_of(7, [0, 0.25, 0.75])
ODD_LAST_CARDS[:, ::2] = np.nan

# The samples in data/ hold these. Between them they have each kind of table, rules and lock.
SAMPLES = {
    "sixth": (
        SIXTH._replace(rules=Rules(max_bets=1, chip=2, ante=2, bring_in=4, rake_bps=500)),
        {"c c": ODD_LAST_CARDS},
    ),
    "fifth": (
        Spot(
            ({"A2": 1, "23": 0.5}, {"A3": 1, "44": 1}),
            ("5A4", "425"),
            5,
            dead="".join(4 * rank for rank in "6789TJQK"),
            rules=Rules(max_bets=1),
            stacks=(50, 70),
        ),
        {("r c", "3A"): grid_of(6, [0, 0.5, 0.5])},
    ),
}


def saved(solution, folder):
    solution.save(folder / "saved")
    return (folder / "saved").read_bytes()


def loaded(data, folder):
    (folder / "changed").write_bytes(data)
    return Solution.load(folder / "changed")


def resealed(data):
    contents = data[: START - 8] + struct.pack("<Q", len(data) - START - 4) + data[START:-4]
    return contents + struct.pack("<I", zlib.crc32(contents))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    spot = SEVENTH._replace(ranges=({"A2": 1}, {"A3": 1}), rules=Rules(max_bets=1))
    return saved(spot.solve(), tmp_path_factory.mktemp("small"))


@pytest.mark.parametrize(
    ("spot", "lock"),
    [
        (SEVENTH, None),
        (SIXTH._replace(ranges=(None, NARROW[1])), None),
        (FIFTH, None),
        *SAMPLES.values(),
    ],
)
def test_a_loaded_solution_is_the_same(spot, lock, tmp_path):
    solution = spot.solve(lock=lock, accuracy=0.01)
    data = saved(solution, tmp_path)
    assert resealed(data) == data
    cards = "3A" if spot.street == 5 else None
    lines = ["c" * count for count in range(2 * (8 - spot.street))]
    for twin in (
        loaded(data, tmp_path),
        pickle.loads(pickle.dumps(solution)),
        copy.deepcopy(solution),
    ):
        for name in ("values", "exploitability", "iterations"):
            assert getattr(twin, name) == getattr(solution, name)
        for line in (*lines, *(line + "r" for line in lines)):
            assert twin.at(line, cards) == solution.at(line, cards)
        assert saved(twin, tmp_path) == data


@pytest.mark.parametrize("name", SAMPLES)
def test_files_of_version_1_still_hold_the_strategies_that_they_state(name):
    spot, lock = SAMPLES[name]
    solution = Solution.load(DATA / f"solution-{name}-version-1.razz")
    ((key, grid),) = lock.items()
    place = (key, "") if isinstance(key, str) else key
    rows = {(place[0].replace(" ", ""), place[1]): ~np.isnan(grid[..., 0])}
    judge = confirm(spot, solution, frozen=lambda *key: rows.get(key))
    assert judge.exploitability <= 0.00102 * spot.pot


def test_a_file_of_version_2_opens_to_what_it_held_under_any_networks(tmp_path):
    """It is of a view that became heads-up in mid-street, with a read and a lock."""
    solution = Solution.load(path := DATA / "solution-network-version-2.razz")
    assert (solution.method, solution.exploitability, solution.line) == ("network", None, "")
    assert solution.values == (-5.262548626218914, 26.262548626218912)
    first, second = solution.at(), solution.at("r")
    assert (first.pot, razz.format_range(first.ranges[0])) == (21, "A2,KK,34@0.5")
    assert first.strategy[razz.HOLES.index("A2")].tolist() == [0, 0.5, 0.5]
    values = second.action_values[razz.HOLES.index("A2")]
    assert values == pytest.approx([0.0, 28.068, 31.37], abs=0.001)
    assert (
        saved(solution, tmp_path).partition(b"}}")[2][:-4]
        == path.read_bytes().partition(b"}}")[2][:-4]
    )


def test_pickles_of_version_1_still_open():
    solution, node, size, lows = pickle.loads((DATA / "solution-version-1.pickle").read_bytes())
    assert solution.values == pytest.approx(Judge(SAMPLES["sixth"][0], solution).values, abs=1e-3)
    assert node == solution.at("r")
    assert not node.strategy.flags.writeable
    assert size.decisions == 100
    assert lows == razz.lows("A2345 K")


def test_a_file_cut_anywhere_is_refused(small, tmp_path):
    for length in range(len(small)):
        with pytest.raises(RazzError, match="changed: cannot load .*: it is (cut short|empty)"):
            loaded(small[:length], tmp_path)


def test_a_file_altered_anywhere_is_refused(small, tmp_path):
    for place in range(len(small)):
        altered = bytearray(small)
        altered[place] ^= 1 << place % 8
        with pytest.raises(RazzError, match="damaged|cut short"):
            loaded(altered, tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data + b"\n", "more follows its end"),
        (lambda data: data.replace(b"\r\n", b"\n"), "some other kind of file"),
        (lambda data: b'{"format": "razz hand"}', "some other kind of file"),
        (lambda data: resealed(data[:16] + b"\3" + data[17:]), "a later release"),
        (lambda data: data[:20] + b"\xff" * 8 + data[28:], "too large for the"),
        (lambda data: resealed(data[:-8] + data[-4:]), "strategy does not fit its spot"),
        (lambda data: resealed(data[:-8] + struct.pack("<f", np.nan) + data[-4:]), "out of range"),
        (lambda data: resealed(data[:-8] + struct.pack("<f", -1) + data[-4:]), "out of range"),
        (lambda data: resealed(data[:START] + b"\xff" * 8 + data[START + 8 :]), "runs past"),
        (lambda data: resealed(data.replace(b"5K72", b"5K7?")), "cannot read the cards"),
        (lambda data: resealed(data.replace(b'bets":1', b'bets":0')), "max_bets must be"),
    ],
)
def test_each_fault_is_named(small, tmp_path, change, cause):
    with pytest.raises(RazzError, match=cause):
        loaded(change(small), tmp_path)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    solution, path = SIXTH.solve(), tmp_path / "spot.razz"
    path.write_text("old")

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="spot.razz"):
        solution.save(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("spot.razz", "old")]


def test_what_is_no_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        Solution.load(tmp_path / "missing")
    with pytest.raises(TypeError):
        Solution.load(0)
