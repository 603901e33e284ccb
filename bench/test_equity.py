"""Beside poker-equity's sampler, which wants every suit named."""

import random
import subprocess
import sys
import time

import poker_equity
import pytest

import razz
from backends import each_backend, on, target

HANDS = {
    "A23 678": "Ac2c3c 6d7d8d",
    "A23 456 278": "Ac2c3c 4d5d6d 2h7h8h",
    "A23 456 278 39T": "Ac2c3c 4d5d6d 2h7h8h 3s9sTs",
    "A23 456 278 39T 5JQ A4K": "Ac2c3c 4d5d6d 2h7h8h 3s9sTs 5cJcQc Ad4hKd",
}


def sampler(hands, samples):
    suited = HANDS.get(hands, HANDS["A23 678"]).split()
    return lambda: poker_equity.chunk_from_text("razz", suited, samples=samples, seed=1, threads=1)


@pytest.mark.parametrize(
    ("hands", "samples"),
    [
        ("A23 678", 150),
        ("A23 456 278", 20_000),
        ("A23 456 278 39T", 1_000_000),
        ("(xx)5 (xx)8", 200_000),
    ],
)
def test_exact(compare, hands, samples):
    def ours():
        razz.equity(hands.split(), method="exact", threads=1)

    peers = {f"poker-equity, {samples:,} samples": (sampler(hands, samples), 1, 1)}
    rounds = min(200, 5_000_000 // samples)
    compare(f"exact equity, {hands}", "answers", (ours, 1), peers, rounds)


def test_exact_on_a_first_call(compare):
    """A question that is asked again is quicker, since the CPU has learned its branches."""
    draws, deck = random.Random(1), razz.format_cards(range(52)).split()
    deals = [draws.sample(deck, 6) for _ in range(300)]
    matchups = [["".join(cards[:3]), "".join(cards[3:])] for cards in deals]

    def ours():
        for hands in matchups:
            razz.equity(hands, method="exact", threads=1)

    def theirs():
        for hands in matchups:
            poker_equity.chunk_from_text("razz", hands, samples=150, seed=1, threads=1)

    peers = {"poker-equity, 150 samples": (theirs, len(matchups), 1)}
    compare("exact equity, two random hands", "answers", (ours, len(matchups)), peers, 30)


@each_backend
@pytest.mark.parametrize(
    ("kind", "hands", "goals"),
    [
        ("2 players", "A23 678", (80, 55)),
        ("6 players", "A23 456 278 39T 5JQ A4K", (80, 55)),
        ("2 ranges", "([A-8][A-8]!)5 ([A-9][A-9]!)8", (12, 10)),
    ],
)
def test_sampled(compare, backend, kind, hands, goals):
    def ours():
        razz.equity(hands.split(), method="sample", samples=4_000_000, seed=1, threads=1)

    peers = {"poker-equity": (sampler(hands, 100_000), 100_000, target(backend, *goals))}
    compare(f"sampled equity, {kind}, {backend}", "samples", (on(backend, ours), 4_000_000), peers)


def test_chart(note):
    command = [sys.executable, "-m", "razz", "chart", "--up", "5", "--against", "(xx)8"]
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([*command, "--dead", "KQ7"], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    note(f"razz chart took at most {max(times):.2f} s in five tries, from launch (target: 1 s)")
