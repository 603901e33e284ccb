"""How a Strategy plays, wherever it is seated."""

import io
import os
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import razz
from column_players import short_on_views, short_policy
from oracle import RANKS
from razz import Action, Hand, Rules
from strategies import EXPERT, SOLVER, played_to
from strategy_files import folder_from
from tables import random_hand, random_rules, random_rules_with_a_chip, random_style


def on_views(view, strategy=EXPERT):
    return razz.decide(strategy, view)


def totals(result):
    return result.net, result.actions, result.entered, result.reached_showdown, result.rake


def row_of(view):
    ranks = [
        RANKS.index(razz.format_cards([card])[0]) for card in (*view.hole, view.community or 0)
    ]
    hole = razz.HOLES.index("".join(RANKS[rank] for rank in sorted(ranks[:2])))
    return (hole, ranks[2]) if view.street == 7 else hole


@pytest.mark.parametrize(("strategy", "hands"), [(EXPERT, 150), (SOLVER, 40)])
def test_any_table_rules_and_stacks(strategy, hands):
    """The hands are played at random, so most of their lines are none that it would take."""
    rng, streets = random.Random(1), Counter()
    for number in range(hands):
        hand = random_hand(rng, random_rules if number % 4 else random_rules_with_a_chip)[0]
        style = random_style(rng)
        while not hand.is_over:
            view = hand.view(hand.actor)
            policy = strategy.policy(view)
            assert sum(policy) == pytest.approx(1)
            assert {action for action in Action if policy[action]} <= set(view.legal_actions)
            assert policy[razz.decide(strategy, view)] > 0
            grid = strategy.grid(hand.view(None))
            assert grid.shape == ((91, 13, 3) if view.street == 7 else (91, 3))
            assert tuple(grid[row_of(view)]) == policy
            streets[view.street] += 1
            hand.act(style(hand.legal_actions))
    assert min(streets[street] for street in range(3, 8)) > hands / 5


def test_hidden_cards_and_the_viewer_change_nothing():
    rng = random.Random(2)
    for strategy in (EXPERT, SOLVER) * 4:
        hand = Hand(Rules(), [999] * rng.choice([2, 2, 5]), seed=rng.randrange(999))
        while not hand.is_over:
            view = hand.view(hand.actor)
            other = view.sample(seed=1)
            assert strategy.policy(other.view(hand.actor)) == strategy.policy(view)
            grid = strategy.grid(view)
            for seen in (other.view(0), other.view(1), razz.View.from_json(view.to_json())):
                assert np.array_equal(strategy.grid(seen), grid, equal_nan=True)
            hand.act(Action.CALL)


def test_cards_that_cannot_be_held_have_nan():
    hand = played_to(4, "2c 3c 4c 5c Ac Ad  Ah Kc")
    is_nan = np.isnan(EXPERT.grid(hand.view(0)))
    assert [razz.HOLES[row] for row in np.flatnonzero(is_nan.all(1))] == ["AA"]
    assert is_nan.sum() == 3

    shared = played_to(7, range(52), players=8).view(None)
    lasts = np.flatnonzero(~np.isnan(EXPERT.grid(shared)).all(axis=(0, 2)))
    assert [RANKS[last] for last in lasts] == [razz.format_cards([shared.community])[0]]


def test_it_mixes_as_its_policy_says():
    hands = (played_to(5, random.Random(seed).sample(range(52), 52)) for seed in range(99))
    views = (hand.view(hand.actor) for hand in hands)
    view = next(view for view in views if 0.2 < EXPERT.policy(view)[1] < 0.8)
    taken = Counter(razz.decide("expert", view, random=step / 500) for step in range(500))
    assert [taken[action] / 500 for action in Action] == pytest.approx(
        EXPERT.policy(view), abs=0.003
    )


@pytest.mark.parametrize("seed", range(8))
def test_lanes_give_what_single_views_do(backend, seed):
    rng = random.Random(seed)
    rules, seats = random_rules(rng) if seed % 2 else Rules(), min(2 + seed, 8)
    others = [
        rng.choice(["expert", "expert", "random", "loose", "caller"]) for _ in range(seats - 1)
    ]
    stacks = [rng.randint(6, 40) * rules.big_bet for _ in range(seats)] if seed % 3 == 0 else None
    options = {"rules": rules, "stacks": stacks, "seed": seed, "duplicate": seed > 4}
    expected = razz.simulate([on_views, *others], 60 * seats, **options)
    assert totals(razz.simulate([EXPERT, *others], 60 * seats, **options)) == totals(expected)


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_back_ends_and_threads_agree_over_a_longer_run(seats):
    players = ["expert", "random", *["expert", "caller"] * 3][:seats]
    results, before = set(), razz.backend()
    try:
        for threads, name in enumerate(razz._core.backends(), 1):
            razz._core.use_backend(name)
            results.add(totals(razz.simulate(players, 10_000, seed=1, threads=threads)))
    finally:
        razz._core.use_backend(before)
    assert len(results) == 1


@pytest.mark.parametrize(("strategy", "hands"), [("expert", 3000), ("solver", 100)])
def test_beside_a_column_policy(strategy, hands):
    ours, slow = (
        razz.simulate([short, strategy], hands, seed=1) for short in (short_policy, short_on_views)
    )
    assert totals(ours) == totals(slow)


@pytest.mark.parametrize(("tables", "stack"), [(3, None), (200, None), (200, 90)])
def test_in_a_vector_env(backend, tables, stack):
    stacks = stack and [stack] * 3
    env = razz.VectorEnv(tables, lineup=[EXPERT, None, "expert"], stacks=stacks, seed=1)
    step, first = env.reset(), {}
    while len(first) < tables:
        step = env.step(np.ones(tables, int))
        for table in np.flatnonzero(step.done):
            first.setdefault(table, tuple(step.payoffs[table]))
    for table, payoffs in first.items():
        players = ["expert", "caller", "expert"]
        assert payoffs == razz.play_hand(players, stacks=stacks, seed=1, number=table).payoffs


def test_on_other_processes(tmp_path):
    players = [folder_from(tmp_path, 5), "expert", SOLVER]
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        there = razz.simulate(players, 100, seed=1, executor=executor)
    assert there == razz.simulate(players, 100, seed=1)
    assert there.players == ("strategy", "expert", "solver")


@pytest.mark.parametrize("wrap", [lambda one: one, lambda one: partial(on_views, strategy=one)])
def test_a_checkpoint_knows_one_strategy_from_another(tmp_path, wrap):
    def play(strategy, hands):
        players = {"mine": wrap(strategy), "other": "tight"}
        return razz.simulate(players, hands, seed=1, checkpoint=tmp_path / "run.json")

    play(EXPERT, 10)
    assert play(pickle.loads(pickle.dumps(EXPERT)), 20).hands == 20
    with pytest.raises(razz.RazzError, match="has changed"):
        play(folder_from(tmp_path, 5), 30)


def test_a_checkpoint_notices_a_new_expert(tmp_path, monkeypatch):
    razz.simulate(["expert", "tight"], 10, seed=1, checkpoint=tmp_path / "run.json")
    monkeypatch.setattr("razz._policy.strategy.shipped", lambda _: folder_from(tmp_path, 5))
    with pytest.raises(razz.RazzError, match="player 0, expert, has changed"):
        razz.simulate(["expert", "tight"], 20, seed=1, checkpoint=tmp_path / "run.json")


def test_the_expert_beats_the_other_built_in_players():
    found = razz.compare(
        ["tight", "loose", "caller", "random"], 100_000, against=["expert"], seed=1
    )
    assert max(np.add(found.big_bets_per_100, found.ci95)) < -6
    ring = razz.simulate(["tight", *["expert"] * 5], 300_000, seed=1, duplicate=True)
    assert ring.big_bets_per_100[0] + ring.ci95[0] < 0


def test_it_neither_folds_for_free_nor_raises_past_the_cap_that_it_knows():
    rules = Rules(free_fold=True, max_bets=100)
    hand = played_to(5, "Ac Kc 2c Kd 3c Qc  4c Qd  5c Jc", rules=rules)
    hand.act(Action.CALL)
    assert np.nanmax(EXPERT.grid(hand.view(None))[:, Action.FOLD]) == 0
    for wagers in range(8):
        assert (np.nanmax(EXPERT.grid(hand.view(None))[:, Action.RAISE]) > 0) <= (wagers < 4)
        hand.act(Action.RAISE)


def test_more_wagers_than_it_has_met_are_played_as_the_most_that_it_has():
    strategy = razz.train(deals=1000, rules=Rules(max_bets=1), seed=1)
    hand = played_to(5, "Ac Kc 2c Kd 3c 6d  4c 7d  5c 8d")
    hand.act(Action.CALL)
    grids = []
    for _ in range(4):
        hand.act(Action.RAISE)
        grids.append(strategy.grid(hand.view(None)))
    assert np.array_equal(grids[0], grids[2], equal_nan=True)
    assert grids[2][razz.HOLES.index("A2"), Action.CALL] > 0.9


def test_a_table_that_it_has_not_met_is_played_as_the_nearest_that_it_has():
    strategy = razz.train(4, 30_000, against="tight", seed=1)
    for players in (2, 8):
        table = [strategy, *["tight"] * (players - 1)]
        # Play at random would lose about 40 big bets per 100.
        assert razz.simulate(table, 20_000, seed=1).big_bets_per_100[0] > -15


def test_a_history_in_which_an_all_in_player_has_just_been_folded():
    actions = ["d dh p1 7c3hKc", "d dh p2 8s6s5s", "d dh p3 3s2c8h", "p1 pb", "p2 cbr 10", "p3 cc"]
    actions += ["p1 cc", "d dh p1 Qd", "d dh p2 Jh", "d dh p3 6c", "p3 cbr 10", "p1 f"]
    text = "variant='FR'\nantes=[2,2,2]\nbring_in=5\nsmall_bet=10\nbig_bet=20\n"
    text += f"starting_stacks=[12,1000,1000]\nactions={actions}\n"
    (record,) = razz.read_hands(io.BytesIO(text.encode()))
    view = record.replay().view(1)
    assert (view.actor, view.live) == (1, (False, True, True))
    assert view.sample(seed=1).view(1) == view
    assert sum(EXPERT.policy(view)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda hand: EXPERT.policy(hand.view(None)), razz.RazzError, "seat that is to act"),
        (lambda hand: EXPERT.policy(hand.view(1 - hand.actor)), razz.RazzError, "is to act"),
        (lambda hand: EXPERT.policy(hand), TypeError, "razz.View"),
        (
            lambda _: EXPERT.grid(razz.play_hand(["caller"] * 2, seed=1, number=0).view(0)),
            razz.RazzError,
            "nobody is to act",
        ),
        (lambda _: EXPERT.with_search(0), razz.RazzError, "accuracy"),
        (lambda _: EXPERT.with_search(float("nan")), razz.RazzError, "accuracy"),
        (lambda _: EXPERT.with_search("high"), TypeError, "accuracy"),
        (lambda _: razz.Strategy(), TypeError, "razz.train"),
    ],
)
def test_bad_input(ask, error, message):
    with pytest.raises(error, match=message):
        ask(Hand(Rules(), [99, 99], seed=1))


def test_the_commands_take_its_names_and_its_file(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    EXPERT.save("Mine")
    SOLVER.save(odd := "a:b.strategy" if os.name == "posix" else "b.strategy")  # C: has a colon
    (tmp_path / "tight").write_text("no player")
    for command in ("simulate", "compare"):
        options = ("tight", "--hands", 60, "--seed", 1, "--json")
        named = run(command, "expert", "SOLVER", *options)
        from_files = run(command, "Mine", tmp_path / odd, *options)
        assert named[0] == from_files[0] == 0
        assert named[1].replace("expert", "Mine").replace("solver", odd) == from_files[1]
    for name, message in (("./tight", "some other kind of file"), ("no.strategy", "No such file")):
        status, _, errors = run("simulate", name, "tight")
        assert (status, message in errors) == (2, True)


@pytest.mark.parametrize("stacks", [[17, 500], [500, 27]])
def test_a_hand_that_would_raise_calls_when_it_cannot(stacks):
    hands, line = ["(A2)3 4 K K 5", "(xx)6 7 8 Q x"], "cc cc cc cc r"
    assert razz.expert().policy(razz.spot(hands, line)) == (0, 0, 1)
    short = razz.spot(hands, line, stacks=stacks)
    assert razz.expert().policy(short) == (0, 1, 0)
    assert razz.expert().grid(short)[razz.HOLES.index("A2"), 4].tolist() == [0, 1, 0]
