"""Heads-up. Where decisions are counted, every player calls."""

import random

import numpy as np
import pytest
from pokerkit import Automation

import pokerkit_table
import razz
from backends import each_backend, on, target
from column_players import short_on_views, short_policy

DECISIONS_A_HAND = 10


def pokerkit(goal):
    game, hands = pokerkit_table.game_of(razz.Rules(), tuple(Automation)), 60

    def play():
        random.seed(1)
        for _ in range(hands):
            state = game([323, 323], 2)
            while state.status:
                if state.can_post_bring_in():
                    state.post_bring_in()
                else:
                    state.check_or_call()

    return {"PokerKit": (play, hands * DECISIONS_A_HAND, goal)}


@each_backend
def test_columns(compare, backend):
    def against_tight(player, hands):
        return on(
            backend, lambda: razz.simulate([player, "tight"], hands, seed=1, threads=1)
        ), hands

    peers = {"on views": (*against_tight(short_on_views, 5000), target(backend, 100, 60))}
    ours = against_tight(short_policy, 1_000_000)
    compare(f"a ColumnPolicy against tight, {backend}", "hands", ours, peers)


@each_backend
def test_vector_env(compare, backend):
    made, calls = [], np.ones(4096, np.int64)
    on(backend, lambda: made.append(razz.VectorEnv(4096, seed=1)))()
    made[0].reset()

    def play():
        for _ in range(200):
            made[0].step(calls)

    peers = pokerkit(target(backend, 6000, 4500))
    compare(f"VectorEnv, 4,096 tables, {backend}", "decisions", (play, 200 * 4096), peers)


@pytest.mark.parametrize(
    ("kind", "player", "hands", "goal"),
    [
        ("BatchPolicy", razz.BatchPolicy(lambda _, legal: np.ones(len(legal), int)), 100_000, 500),
        ("callable", lambda view: 1, 10_000, 100),
    ],
)
def test_simulate(compare, kind, player, hands, goal):
    def play():
        assert razz.simulate([player] * 2, hands, seed=1).actions == hands * DECISIONS_A_HAND

    compare(f"simulate, a {kind}", "decisions", (play, hands * DECISIONS_A_HAND), pokerkit(goal))


@pytest.mark.parametrize(("few", "many", "rows"), [("10M", "1B", False), ("1M", "10M", True)])
def test_memory(note, cost, tmp_path, few, many, rows):
    out = ("--out", tmp_path / "rows.parquet") if rows else ()
    command = ("simulate", "random", "random", *out, "--hands")
    small, large = (cost(*command, hands)[1] for hands in (few, many))
    note(
        f"Peak memory{' to Parquet' * rows}: {small:.1f} MB for {few} hands and {large:.1f} MB for "
        f"{many}, {large / small - 1:+.1%} (target: within 10%)"
    )
