"""With the default rules and stacks. Unless a row says otherwise, every side plays `random`."""

import random

import pytest
from pokerkit import Automation

import pokerkit_table
import razz
from backends import each_backend, on, target

FOLD, CALL, RAISE = razz.Action
RULES = razz.Rules()
STACK = 323
TABLES = pytest.mark.parametrize(("table", "seats"), [("heads-up", 2), ("six-handed", 6)])


def pokerkit(seats, goal):
    game, hands = pokerkit_table.game_of(RULES, tuple(Automation)), 200 // seats

    def play():
        random.seed(1)  # PokerKit shuffles with the global generator
        for _ in range(hands):
            state = game([STACK] * seats, seats)
            while state.status:
                roll = random.random()
                if roll < 0.2 and state.can_fold():
                    state.fold()
                elif roll >= 0.75 and state.can_complete_bet_or_raise_to():
                    state.complete_bet_or_raise_to()
                elif state.can_post_bring_in():
                    state.post_bring_in()
                else:
                    state.check_or_call()

    return {"PokerKit": (play, hands, goal)}


def simulation(backend, players, *, threads=1, **options):
    hands = (600_000 if backend == "scalar" else 6_000_000) // len(players)

    def play():
        razz.simulate(players, hands, seed=1, threads=threads, **options)

    return on(backend, play), hands


@each_backend
@TABLES
def test_simulate(compare, backend, table, seats):
    players = ["random"] * seats
    goal = target(backend, 7, 4) if seats == 2 else target(backend, 6, 3)
    peers = {"scalar": (*simulation("scalar", players), goal)}
    peers |= pokerkit(seats, target(backend, 50_000, 25_000))
    compare(f"random, {table}, {backend}", "hands", simulation(backend, players), peers)


@each_backend
@pytest.mark.parametrize(("table", "seats"), [("heads-up duplicate", 2), ("six-handed", 6)])
def test_tight_and_loose(compare, backend, table, seats):
    def on_one(name):
        return simulation(name, ["tight", "loose"] * (seats // 2), duplicate=seats == 2)

    peers = {"scalar": (*on_one("scalar"), target(backend, 4, 2.5))}
    compare(f"tight and loose, {table}, {backend}", "hands", on_one(backend), peers)


@pytest.mark.parametrize("stack", [15, 40, 100])
def test_short_stacks(compare, stack):
    def play():
        razz.simulate(["random"] * 6, 100_000, seed=1, threads=1, stacks=[stack] * 6)

    peers = {"scalar": (on("scalar", play), 100_000, None)}
    compare(f"random, six-handed, stacks of {stack}", "hands", (play, 100_000), peers)


def test_a_short_run(compare):
    def play():
        for seed in range(1000):
            razz.simulate(["tight", "loose"], 100, seed=seed)

    peers = {"scalar": (on("scalar", play), 1000, 1)}
    compare("simulate, 100 hands", "calls", (play, 1000), peers)


def test_two_threads(compare):
    def on_threads(count):
        return simulation(razz.backend(), ["random"] * 6, threads=count)

    peers = {"1 thread": (*on_threads(1), 1.8)}
    compare("random, six-handed, 2 threads", "hands", on_threads(2), peers, rounds=30)


@TABLES
def test_stepping_from_python(compare, table, seats):
    hands, stacks = 30_000 // seats, [STACK] * seats

    def play():
        random.seed(1)
        for seed in range(hands):
            hand = razz.Hand(RULES, stacks, seed=seed)
            while not hand.is_over:
                roll = random.random()
                if roll < 0.2 and FOLD in hand.legal_actions:
                    hand.act(FOLD)
                elif roll >= 0.75 and RAISE in hand.legal_actions:
                    hand.act(RAISE)
                else:
                    hand.act(CALL)

    compare(f"Hand from Python, {table}", "hands", (play, hands), pokerkit(seats, 100))


@pytest.mark.parametrize(
    "players", [["random"] * 2, ["tight", "loose"], ["tight", "loose"] * 3], ids=" ".join
)
def test_tournaments(compare, players):
    """A tournament's table shrinks. The simulator's stays full, and nobody is all-in."""
    levels = [razz.Rules(small_bet=bet) for bet in (20, 30, 40, 60, 80, 120, 160, 240, 320, 480)]
    runs = 10_000 // len(players)

    def play():
        return razz.tournament(
            players, runs, stack=1500, levels=levels, hands_per_level=10, seed=1, threads=1
        )

    peers = {"scalar simulate": (*simulation("scalar", players), 0.5)}
    label = f"tournament, {len(players)} of {' and '.join(dict.fromkeys(players))}"
    compare(label, "hands", (play, play().hands), peers)
