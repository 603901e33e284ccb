"""Strategies in vectors, beside the last commit that played them one decision at a time."""

import os
import subprocess
import sys

import pytest

import razz
import strategy_work
from backends import each_backend, on, target
from paths import ROOT
from released import built
from strategy_work import WORK

BASELINE = "693ce68aa3743298948492b820385f4db61b4afb"
TARGETS = {
    "short against expert": (4, 3),
    "short among seven experts": (6, 4),
    "eight experts": (6, 4),
    "six experts, raked": (6, 4),
    "two experts": (6, 4),
    "six experts, stacks of 40": (3, 2.5),
    "six experts, stacks of 100": (3, 2.5),
    "tournaments of eight experts": (3, 2.5),
}


@pytest.fixture(scope="module")
def baseline():
    """baseline(backend, name) does the work in that build, and gives its outcome as text."""
    path = os.pathsep.join(map(str, [built(BASELINE) / "site", ROOT / "tests" / "support"]))
    with subprocess.Popen(
        [sys.executable, strategy_work.__file__],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def do(backend, name):
            print(backend, name, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield do


def test_a_style(compare):
    """It is slight, so that the hands are as long."""

    def table_of(player):
        return lambda: razz.simulate([player] * 6, 200_000, seed=1, threads=1)

    styled = razz.expert().with_style(noise=[0.01, 0.02, 0.01, 0.02, 0.01])
    peers = {"no style": (table_of("expert"), 200_000, 0.9)}
    compare("six experts in a style", "hands", (table_of(styled), 200_000), peers, rounds=15)


@each_backend
@pytest.mark.parametrize("name", WORK)
def test_beside_the_baseline(compare, baseline, backend, name):
    unit, count, work = WORK[name]
    outcomes, earlier = set(), set()
    ours = on(backend, lambda: outcomes.add(str(work())))
    goal = target(backend, *TARGETS.get(name, (2.5, 2)))
    peers = {BASELINE[:7]: (lambda: earlier.add(baseline(backend, name)), count, goal)}
    compare(f"{name}, {backend}", unit, (ours, count), peers, rounds=5)
    assert len(outcomes) == len(earlier) == 1  # each has its own expert
