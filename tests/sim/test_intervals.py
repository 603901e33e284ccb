"""A 95% interval holds the true figure nine times in ten or more, however few the hands."""

import numpy as np
import pytest

import razz
from reviewed import records_of, session, text_of


def coverage(true, results):
    return np.mean([abs(found - true) <= width for found, width in results])


@pytest.mark.parametrize("hands", [2, 10, 50, 200, 1000])
@pytest.mark.parametrize("others", [["loose"], ["loose"] * 5, ["random"] * 7], ids=len)
def test_a_simulations(others, hands):
    true = razz.simulate(["tight", *others], 2_000_000, seed=0).big_bets_per_100[0]
    runs = (razz.simulate(["tight", *others], hands, seed=seed) for seed in range(1, 601))
    assert coverage(true, ((run.big_bets_per_100[0], run.ci95[0]) for run in runs)) >= 0.9


def test_a_player_who_seldom_plays():
    def seldom(t):
        plays = (t.low(3) <= 3) & ((t.street > 3) | (t.random < 0.3))
        return t.choose(raises=plays, folds=~plays)

    players = [razz.ColumnPolicy(seldom), *["caller"] * 7]
    true = razz.simulate(players, 2_000_000, seed=0).big_bets_per_100[0]
    runs = (razz.simulate(players, 1000, seed=seed) for seed in range(1, 201))
    assert coverage(true, ((run.big_bets_per_100[0], run.ci95[0]) for run in runs)) >= 0.9


def test_players_who_seldom_differ():
    def with_a_rare_raise(top):
        return razz.ColumnPolicy(lambda t: t.choose(raises=(t.street == 7) & (t.value <= top)))

    def gap(hands, seed):
        found = razz.compare(players, hands, against=["caller"], seed=seed)
        return found.difference[0][1], found.difference_ci95[0][1]

    players = [with_a_rare_raise(2), with_a_rare_raise(1)]
    true = gap(400_000, 0)[0]
    assert true > 0
    assert coverage(true, (gap(200, seed) for seed in range(1, 101))) >= 0.9


def test_a_reviews():
    others = ["loose"] * 5
    true = razz.simulate(["tight", *others], 2_000_000, seed=0).big_bets_per_100[0]
    records = records_of(*map(text_of, session("tight", 1500, others), range(1500)))
    reports = [razz.review(records[n : n + 10], "Hero") for n in range(0, 1500, 10)]
    assert coverage(true, ((one.big_bets_per_100, one.ci95) for one in reports)) >= 0.9


def test_an_exploitabilitys():
    def measure(hands, seed):
        found = razz.exploitability("tight", street=7, hands=hands, seed=seed)
        return found.big_bets_per_100, found.ci95

    assert coverage(measure(20_000, 0)[0], (measure(20, seed) for seed in range(1, 101))) >= 0.9


def test_a_tournaments():
    def measure(runs, seed):
        options = {"stack": 200, "levels": [razz.Rules()], "hands_per_level": 1, "seed": seed}
        found = razz.tournament(["random", "tight"], runs, **options)
        return found.prize[0], found.ci95[0]

    assert coverage(measure(20_000, 0)[0], (measure(5, seed) for seed in range(1, 201))) >= 0.9


def test_advices():
    view = razz.spot(["(K9)3 Q T J", "(xx)4 5 6 8"], "r c / r c / r c / r")

    def measure(samples, seed):
        found = razz.advise(view, "caller", samples=samples, seed=seed, threads=1)
        return found.values[1], found.ci95[1]

    assert coverage(measure(50_000, 0)[0], (measure(5, seed) for seed in range(1, 101))) >= 0.9
