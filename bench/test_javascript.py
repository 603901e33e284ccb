"""The npm package in Node, beside native code that does the same work on the same core."""

import gzip
import json
import os
import subprocess
from contextlib import contextmanager

import pytest

import razz
from backends import on
from embedding import compile_cpp
from paths import ROOT

DIST = ROOT / "js" / "dist"
pytestmark = pytest.mark.skipif(not DIST.is_dir(), reason="needs `make js`")


@contextmanager
def answering(*command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def ask(question):
            print(json.dumps(question), file=process.stdin, flush=True)
            return int(process.stdout.readline())

        yield ask


@pytest.fixture(scope="module")
def node():
    """Node's compiler and collector get no core of their own."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with answering("node", ROOT / "bench" / "javascript.mjs") as ask:
        yield lambda *question: ask(question)
    os.sched_setaffinity(0, cores)


@pytest.mark.parametrize(
    ("table", "players", "hands"),
    [
        ("random, heads-up", ["random"] * 2, 1_000_000),
        ("random, six-handed", ["random"] * 6, 400_000),
        ("tight and loose, six-handed", ["tight", "loose"] * 3, 400_000),
        ("six experts", ["expert"] * 6, 100_000),
    ],
)
def test_simulate(compare, node, table, players, hands):
    def native():
        return razz.simulate(players, hands, seed=1, threads=1).actions

    assert node("simulate", players, hands) == native()
    peers = {"scalar": (on("scalar", native), hands, 2), razz.backend(): (native, hands, None)}
    compare(f"Node, {table}", "hands", (lambda: node("simulate", players, hands), hands), peers)


def test_a_step_at_a_table(compare, node, tmp_path):
    program, steps = compile_cpp(ROOT / "bench" / "table_steps.cpp", tmp_path, "-O3"), 50_000
    with answering(program, ROOT / "data" / "expert.strategy") as native:
        assert node("step", steps) == native(steps)
        peers = {"C++": (lambda: native(steps), steps, 0.1)}
        compare("Node, a table's step", "steps", (lambda: node("step", steps), steps), peers)


def test_advise(compare, node):
    spot = ["(A4)Q", "(xx)9", "(xx)6"], "c f r"
    peer = lambda: razz.advise(razz.spot(*spot), seed=1, threads=1), 1, None
    ours = lambda: node("advise", *spot), 1
    compare("Node, advise", "answers", ours, {razz.backend(): peer})


def test_solve(compare, node):
    sixth = ["(xx)5 K 7 2", "(xx)6 8 Q 3"]
    peer = lambda: razz.solve(sixth, pot=84, threads=1), 1, None
    ours = lambda: node("solve", sixth, 84), 1
    compare("Node, sixth street", "solves", ours, {razz.backend(): peer})


def test_sizes(note):
    for names in (["razz.wasm", "index.js", "razz-worker.js"], ["expert.strategy"]):
        size = sum(len(gzip.compress((DIST / name).read_bytes())) for name in names)
        note(f"{', '.join(names)}: {size / 1000:,.0f} kB gzipped")
