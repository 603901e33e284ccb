"""Advice at its default settings, beside the time that poker-equity takes to sample."""

import time

import poker_equity
import pytest

import razz
from reviewed import records_of, session, text_of

SAMPLES = 1_000_000
SPOTS = {
    "third street, solved": (["(A4)Q", "(xx)9", "(xx)6"], "c f r"),
    "third street, eight players": (["(xx)K", "(A2)3", *(f"(xx){r}" for r in "456789")], "c"),
    "seventh street, four players": (
        ["(xx)2 3 K 9 x", "(xx)4 5 Q T x", "(xx)6 7 J Q x", "(A4)8 2 J K 5"],
        "r c c c / r c c c / c c c c / c c c c / r c",
    ),
    "sixth street, solved": (["(A4)7 2 K 9", "(xx)6 8 Q 3"], "c r c / r c / r c / r"),
}


@pytest.mark.parametrize("name", SPOTS)
def test_advise(compare, note, name):
    view, seconds = razz.spot(*SPOTS[name]), []

    def ours():
        start = time.perf_counter()
        razz.advise(view, seed=1, threads=1)
        seconds.append(time.perf_counter() - start)

    def theirs():
        poker_equity.chunk_from_text(
            "razz", ["Ac2c3c", "4d5d6d"], samples=SAMPLES, seed=1, threads=1
        )

    peers = {f"poker-equity, {SAMPLES:,} samples": (theirs, 1, None)}
    compare(f"advise, {name}", "answers", (ours, 1), peers, rounds=7)
    note(f"Advice on {name} took at most {max(seconds[1:]):.2f} s (target: about 1 s)")


def test_grading(compare):
    records = records_of(*map(text_of, session("expert", 300, ["expert"] * 5), range(300)))

    def on(threads):
        return lambda: razz.review(records, "Hero", grade=True, seed=1, threads=threads)

    compare("grading, 2 threads", "hands", (on(2), 300), {"1 thread": (on(1), 300, None)}, rounds=3)


@pytest.mark.parametrize("players", [2, 6])
def test_the_time_to_grade_a_hand(note, players):
    hands = session("expert", 100, ["expert"] * (players - 1))
    records, start = records_of(*map(text_of, hands, range(100))), time.perf_counter()
    razz.review(records, "Hero", grade=True, seed=1, threads=1)
    seconds = (time.perf_counter() - start) / len(records)
    note(f"Grading took {seconds:.3f} s a hand at a table of {players} (target: under 0.1 s)")
