"""The expert's speed. docs/expert.md has the commands that measure its strength."""

import razz
from backends import on


def playing(players, hands):
    return lambda: razz.simulate(players, hands, seed=1, threads=1)


def scalar_yardstick():
    return on("scalar", playing(["tight", "loose"], 500_000)), 500_000


def test_two_threads(compare):
    def on_threads(count):
        return lambda: razz.simulate(["expert"] * 8, 500_000, seed=1, threads=count), 500_000

    peers = {"1 thread": (*on_threads(1), 1.8)}
    compare("eight experts, 2 threads", "hands", on_threads(2), peers)


def test_memory(note, cost):
    command = ("simulate", *["expert"] * 8, "--by", "door,position", "--hands")
    small, large = (cost(*command, hands)[1] for hands in ("1M", "30M"))
    note(
        f"Peak memory of eight experts, in groups: {small:.1f} MB for 1M hands and {large:.1f} MB "
        f"for 30M, {large / small - 1:+.1%} (target: within 10%)"
    )


def test_the_solver(compare):
    peers = {"tight and loose, scalar": (*scalar_yardstick(), None)}
    compare("solver against expert", "hands", (playing(["solver", "expert"], 500), 500), peers, 5)


def test_the_master(compare):
    peers = {"solver": (playing(["solver", "expert"], 500), 500, None)}

    def ours():  # a new one, which has kept no solutions
        playing([razz.expert().with_search(street=3), "expert"], 30)()

    compare("master against expert", "hands", (ours, 30), peers, 3)
