import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from multiprocessing import get_context
from statistics import NormalDist

import numpy as np
import pytest

import razz
from column_players import short_policy
from own_players import mix
from razz import ColumnPolicy, PlayerError, RazzError, Rules, compare, play_hand, simulate

RAKED = Rules(rake_bps=500)
PLAYERS = {"short": short_policy, "mix": mix, "loose": "loose"}
DEALS = 60


@cache
def by_deal(*table):
    """Each player's result in each deal, in big bets per 100 hands, from the hands one by one."""
    count, players = len(table), [PLAYERS.get(name, name) for name in table]
    results = np.zeros((DEALS, count))
    for deal, shift in product(range(DEALS), range(count)):
        hand = play_hand(players, seed=4, number=deal * count + shift, rules=RAKED, duplicate=True)
        results[deal] += np.roll(hand.payoffs, -shift)
    return results.T * 100 / (RAKED.big_bet * count)


def rate_and_interval(results):
    width = NormalDist().inv_cdf(0.975) * results.std(ddof=1) / len(results) ** 0.5
    return pytest.approx((results.mean(), width))


def test_against_opponents_deal_by_deal(backend):
    found = compare(PLAYERS, 3 * DEALS, against=["tight", "caller"], rules=RAKED, seed=4)
    assert (found.names, found.against) == (tuple(PLAYERS), ("tight", "caller"))
    own = [by_deal(name, "tight", "caller")[0] for name in PLAYERS]
    for i, j in product(range(3), repeat=2):
        assert (found.big_bets_per_100[i], found.ci95[i]) == rate_and_interval(own[i])
        gap = (found.difference[i][j], found.difference_ci95[i][j])
        assert gap == rate_and_interval(own[i] - own[j])


def test_every_two_meet_heads_up(backend):
    found, names = compare(PLAYERS, 2 * DEALS, rules=RAKED, seed=4), list(PLAYERS)
    wins = np.zeros((3, 3, DEALS))
    for i, j in [(0, 1), (0, 2), (1, 2)]:
        wins[i, j], wins[j, i] = by_deal(names[i], names[j])
    for i, j in product(range(3), repeat=2):
        assert (found.big_bets_per_100[i], found.ci95[i]) == rate_and_interval(wins[i].sum(0) / 2)
        gap = (found.difference[i][j], found.difference_ci95[i][j])
        assert gap == rate_and_interval(wins[i, j])


def test_each_plays_the_run_that_simulate_would():
    reports, options = [], {"seed": 1, "stacks": [90, 200, 400]}
    found = compare(
        ["tight", "random"],
        against=["loose"] * 2,
        progress=lambda *at: reports.append(at),
        **options,
    )
    for i, name in enumerate(found.names):
        alone = simulate([name, "loose", "loose"], 999_999, duplicate=True, **options)
        assert found.big_bets_per_100[i] == alone.big_bets_per_100[0]
        assert found.ci95[i] == alone.ci95[0]
    assert reports == sorted(set(reports))
    assert reports[-1] == (2 * 999_999, 2 * 999_999)


def test_one_answer_on_any_threads_or_processes():
    def on(**options):
        return compare([short_policy, "tight", "tight"], 30_000, seed=1, **options)

    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        found = on(executor=pool)
    assert found == on(threads=1) == on(threads=3) == pickle.loads(pickle.dumps(found))
    assert found.names == ("column_players:short", "tight 1", "tight 2")
    assert (found.difference[1][2], found.difference_ci95[1][2]) == (0, 0)


def test_a_drawn_seed_repeats_and_one_opponent_needs_no_list():
    found = compare(["loose"], 1000, against="tight")
    assert found == compare(["loose"], 1000, against={"tight": "tight"}, seed=found.seed)


def test_each_player_takes_its_stack_to_every_match():
    found = compare(["tight", "loose", "random"], 2000, stacks=[30, 60, 90], seed=1)
    alone = simulate(["loose", "random"], 2000, stacks=[60, 90], seed=1, duplicate=True)
    assert found.difference[1][2] == alone.big_bets_per_100[0]
    assert compare(["tight"] * 3, 100, stacks=[50, 50], seed=1) == (
        compare(["tight"] * 3, 100, stacks=[50] * 3, seed=1)
    )


def test_the_largest_stakes_add_up():
    def at(small):
        rules = Rules(small_bet=small, big_bet=small, ante=small, bring_in=small // 2, max_bets=100)
        return compare(["caller", "random"], 8000, against=["random"] * 7, rules=rules, seed=1)

    assert at(10**9).difference_ci95[0][1] == pytest.approx(at(10**6).difference_ci95[0][1])


@pytest.mark.parametrize(
    ("players", "options", "error", "message"),
    [
        (["tight"], {}, RazzError, "needs two players"),
        ([], {"against": ["tight"]}, RazzError, "needs two players"),
        (["tight"], {"against": []}, RazzError, "1 to 7 opponents, not 0"),
        (["tight"], {"against": ["loose"] * 8}, RazzError, "1 to 7 opponents, not 8"),
        (["tight"], {"against": ["loose"] * 2, "hands": 100}, RazzError, "such as 102"),
        (["tight"] * 257, {}, RazzError, "256"),
        (["tight"] * 3, {"stacks": [10, 20]}, RazzError, "3 players but 2 stacks"),
        (["tight", "tihgt"], {}, RazzError, "tihgt"),
        ("tight", {}, TypeError, "players must be"),
        ({7: "tight", 8: "loose"}, {}, TypeError, "name must be text"),
        (["tight"] * 2, {"progress": 3}, TypeError, "progress must be a function"),
        ({"a": "tight", "b": ColumnPolicy(len)}, {}, PlayerError, "of a, b: player 1, b, failed"),
    ],
)
def test_what_is_refused(players, options, error, message):
    with pytest.raises(error, match=message):
        compare(players, **options)


@pytest.mark.parametrize("against", [(), ("--against", "caller", "random")])
def test_the_command(run, tmp_path, against):
    from matplotlib.image import imread

    command = ("compare", "column_players:short_policy", "tight", *against, "--hands", 600)
    status, out, _ = run(
        *command, "--seed", 1, "--stacks", 90, "--json", "--plot", tmp_path / "a.png"
    )
    fields = json.loads(out)
    players = {"column_players:short_policy": short_policy, "tight": "tight"}
    stacks = [90] * (3 if against else 2)
    found = razz.compare(players, 600, against=against[1:] or None, seed=1, stacks=stacks)
    assert (status, fields) == (0, json.loads(json.dumps(vars(found))))
    assert imread(tmp_path / "a.png").std() > 0.05
    gap = f"{found.difference[0][1]:+.2f} ±{found.difference_ci95[0][1]:.2f}"
    assert gap in run(*command, "--seed", 1, "--stacks", 90)[1]


def test_the_command_with_one_deal_and_with_mistakes(run, tmp_path):
    status, out, _ = run(
        "compare", "tight", "loose", "--hands", 2, "--json", "--plot", tmp_path / "a.svg"
    )
    assert (status, json.loads(out)["ci95"]) == (0, [None, None])
    assert "needs two players" in run("compare", "tight")[2]
    assert "end the name with .png" in run("compare", "tight", "loose", "--plot", "a.txt")[2]
    assert "own_players.py, line" in run("compare", "own_players:hates_kings", "caller")[2]


def test_names_on_a_plot_stay_text(tmp_path):
    from razz._display.plots import comparison, save

    found = compare({r"$\bad{$": "tight", "x" * 200: "loose"}, 100, against={"$^$": "caller"})
    save(comparison(found, str), str(tmp_path / "a.svg"))
    assert r"$\bad{$" in (tmp_path / "a.svg").read_text()
