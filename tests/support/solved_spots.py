"""Spots to solve, and the check of a solution by the oracle."""

import pytest

from razz import Rules
from solve_oracle import Judge, Spot

NARROW = ({"A2": 1, "34": 0.5, "55": 2, "8K": 1}, {"A3": 1, "24": 1, "AA": 1, "TJ": 0.25})
SEVENTH = Spot((None, None), ("5K72", "68Q3"), 7, 124)
SIXTH = Spot(NARROW, ("5K72", "68Q3"), 6)
# Only seven ranks are left, so a plain walk of it is quick.
FIFTH = Spot(NARROW, ("5K7", "68Q"), 5, dead="9999TTTTJJJJQQQKKK666", rules=Rules(max_bets=2))


def confirm(spot, solution, **options):
    judge = Judge(spot, solution, **options)
    assert solution.values == pytest.approx(judge.values, abs=2e-5 * spot.pot)
    assert solution.exploitability == pytest.approx(judge.exploitability, abs=2e-5 * spot.pot)
    return judge
