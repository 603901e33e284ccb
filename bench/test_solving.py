"""Beside the time that poker-equity takes to sample A23 against 456."""

import time

import poker_equity
import pytest

import razz
from backends import each_backend, on

HANDS = {
    7: ["(xx)5 K 7 2 (x)", "(xx)6 8 Q 3 (x)"],
    6: ["(xx)5 K 7 2", "(xx)6 8 Q 3"],
    5: ["(xx)5 K 7", "(xx)6 8 Q"],
}
ACCURACY = {7: 0.001, 6: 0.001, 5: 0.005}
SAMPLES = {7: 30_000, 6: 300_000, 5: 150_000_000}


def solver(street, threads=1):
    def work():
        solution = razz.solve(HANDS[street], pot=84, accuracy=ACCURACY[street], threads=threads)
        assert solution.exploitability <= 84 * ACCURACY[street]

    return work


def sampler(in_all):
    """Its time is in proportion to the samples, so of 150 million it takes a tenth."""
    samples = min(in_all, 15_000_000)

    def work():
        poker_equity.chunk_from_text(
            "razz", ["Ac2c3c", "4d5d6d"], samples=samples, seed=1, threads=1
        )

    return {f"poker-equity, {in_all:,} samples": (work, samples / in_all, 1)}


@each_backend
@pytest.mark.parametrize("street", [7, 6])
def test_the_last_two_streets(compare, backend, street):
    ours = (on(backend, solver(street)), 1)
    compare(f"solve street {street}, {backend}", "spots", ours, sampler(SAMPLES[street]), rounds=40)


@each_backend
def test_fifth_street(compare, backend):
    compare(
        f"solve street 5, {backend}",
        "spots",
        (on(backend, solver(5)), 1),
        sampler(SAMPLES[5]),
        rounds=3,
    )


@each_backend
@pytest.mark.parametrize(
    ("street", "pot", "samples"), [(5, 84, 400_000), (4, 24, 800_000), (3, 4, 800_000)]
)
def test_by_a_network(compare, backend, street, pot, samples):
    hands = [hand[: 2 * street - 1] for hand in HANDS[5]]
    ours = (on(backend, lambda: razz.solve(hands, pot=pot, method="network", threads=1)), 1)
    compare(f"solve street {street} by a network, {backend}", "spots", ours, sampler(samples))


def test_two_threads(compare):
    compare(
        "solve street 5, 2 threads",
        "spots",
        (solver(5, 2), 1),
        {"1 thread": (solver(5), 1, 1.7)},
        3,
    )


def test_memory(cost, note, tmp_path):
    path = tmp_path / "spot.razz"
    _, megabytes = cost("solve", *HANDS[5], "--pot", "84", "--accuracy", "0.5%", "--save", path)
    note(f"solving and saving fifth street peaked at {megabytes:.0f} MB (target: 1,000 MB)")
    start = time.perf_counter()
    razz.Solution.load(path)
    seconds = time.perf_counter() - start
    note(f"its file of {path.stat().st_size / 1e6:.0f} MB loaded in {seconds:.1f} s")
