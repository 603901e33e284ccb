"""The solver on the whole of fifth street's tree."""

import sys

import pytest

import razz
from shell import run
from solve_oracle import Spot, all_checks
from solved_spots import NARROW, confirm

HANDS = ["(xx)5 K 7", "(xx)6 8 Q"]


def test_a_plain_best_response_under_the_default_rules():
    spot = Spot(NARROW, ("5K7", "68Q"), 5)
    assert confirm(spot, spot.solve()).exploitability <= 1.02e-3 * spot.pot


def test_with_only_checks_the_values_are_the_equities():
    solution = razz.solve(HANDS, pot=84, lock=all_checks(5))
    assert solution.values == pytest.approx([84 * e for e in razz.equity(HANDS).equity], abs=2e-4)


def test_full_ranges_take_the_memory_stated():
    code = f"""
import razz
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
before = peak()
razz.solve({HANDS}, pot=84, accuracy=1)
print(peak() - before)
"""
    used = 1024 * int(run(sys.executable, "-c", code))
    assert used == pytest.approx(razz.tree_size(HANDS, pot=84).memory, rel=0.05)
