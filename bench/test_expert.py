"""The expert's speed. docs/expert.md has the commands that measure its strength."""

import razz
from backends import each_backend, on
from column_players import short_policy


def playing(players, hands):
    return lambda: razz.simulate(players, hands, seed=1, threads=1)


def scalar_yardstick():
    return on("scalar", playing(["tight", "loose"], 500_000)), 500_000


@each_backend
def test_a_column_policy_against_the_expert(compare, backend):
    ours = on(backend, playing([short_policy, "expert"], 200_000)), 200_000
    peers = {"tight and loose, scalar": (*scalar_yardstick(), 0.25)}
    compare(f"a ColumnPolicy against expert, {backend}", "hands", ours, peers)


def test_six_experts(compare):
    peers = {"tight and loose, scalar": (*scalar_yardstick(), None)}
    compare("expert, six-handed", "hands", (playing(["expert"] * 6, 50_000), 50_000), peers)


def test_the_solver(compare):
    peers = {"tight and loose, scalar": (*scalar_yardstick(), None)}
    compare("solver against expert", "hands", (playing(["solver", "expert"], 500), 500), peers, 5)
