"""The value networks beside the exact solver, and the recipe that makes them."""

import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import distributed
import numpy as np
import pytest

import razz
from paths import ROOT
from razz import Rules, _core
from razz._value_training.recipe import train_networks
from razz._value_training.samples import Shard, equity_alone, make_samples, network_of
from razz._value_training.situation import Situation
from shell import run
from street_judge import first_street_of, judge, played_spots, searched_with, solved


@pytest.fixture(scope="module")
def torch():
    run(sys.executable, "-m", "pip", "install", "-r", ROOT / "requirements-training.txt")


def short_stacked_spots(count):
    """With three big bets behind, the judge takes a fifth of the time."""
    return [replace(spot, stack=60) for spot in islice(played_spots(5), count)]


def mean_loss(network, spots):
    return np.mean([judge(spot, searched_with(network, spot)).loss for spot in spots])


def test_a_short_run_of_the_recipe_lowers_the_loss_and_can_be_resumed(torch, tmp_path):
    command = (sys.executable, "-m", "razz._value_training", tmp_path, "--scale", "0.02")
    run(*command)
    file = (tmp_path / "value.networks").read_bytes()
    spots = short_stacked_spots(4)
    trained = _core.load_networks(io.BytesIO(file).read)[2]
    before, after = mean_loss(equity_alone(), spots), mean_loss(trained, spots)
    print(f"the judge's loss fell from {before:.3%} of the pot to {after:.3%}")
    assert after < 0.7 * before

    for name in ("third-end.npy", "third-end-0.npz", "value.networks"):
        (tmp_path / name).unlink()
    assert run(*command).count("making") == 1
    assert (tmp_path / "value.networks").read_bytes() == file
    with pytest.raises(razz.RazzError, match="holds a run with other settings"):
        train_networks(tmp_path, ThreadPoolExecutor(1), scale=0.02, seed=1)


def test_a_cluster_makes_the_same_networks(torch, tmp_path):
    local = {"host": "127.0.0.1", "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    command = (sys.executable, "-m", "razz._value_training", "--scale", "0.0005")
    with distributed.LocalCluster(n_workers=2, processes=True, **local) as cluster:
        run(*command, tmp_path / "there", "--scheduler", cluster.scheduler_address)
    run(*command, tmp_path / "here")
    assert (
        len({(tmp_path / name / "value.networks").read_bytes() for name in ("here", "there")}) == 1
    )


def test_the_core_computes_what_pytorch_fitted(torch):
    """If the two differed, the core's outputs would be no nearer the samples than 0 is."""
    from razz._value_training.fit import fit

    fitted = fit(make_samples(Shard(6, True, 400, (1,), None, None)), 30, None, 0)
    errors = []
    for spot in islice(played_spots(6), 30):
        cards = spot.upcards()
        asked = (*spot.betting(), 1 - cards.opener())
        holdings, _, chances, unit, prize = cards.inputs(*asked)
        values, _ = cards.solve(None, *spot.betting(), 0.002)
        gains = (np.array(values) - prize * holdings[:, 0]) / unit
        outputs, _ = cards.outputs(network_of(fitted.weights), *asked)
        errors.append([np.nansum(chances * np.abs(gains - each)) for each in (outputs, 0)])
    found, of_equity = np.sum(errors, axis=0)
    assert found < 0.4 * of_equity


def test_the_networks_that_ship_by_the_judge():
    spots = list(islice(played_spots(5), 3))
    solutions = [solved(spot, method="network") for spot in spots]
    verdicts = list(map(judge, spots, map(first_street_of, solutions)))
    assert np.mean([verdict.loss for verdict in verdicts]) <= 0.0015
    for spot, solution, verdict in zip(spots, solutions, verdicts, strict=True):
        assert solution.values[0] / spot.pot == pytest.approx(verdict.value, abs=0.005)


def test_the_margins_of_advice_hold_the_exact_values():
    """At the first decision of fifth street, and after the likeliest action there."""
    expert, inside = razz.expert(), []
    hands = (razz.Hand(Rules(), [2000] * 2, seed=seed) for seed in range(1000))
    for hand in hands:
        while hand.actor is not None and hand.street < 5:
            hand.act(razz.decide(expert, hand.view(hand.actor)))
        if hand.actor is None:
            continue
        exact, line = razz.solve(hand.view(None)), ""
        for _ in range(2):
            node, advice = exact.at(line), razz.advise_range(hand.view(hand.actor))
            weights = node.ranges[node.actor] / node.ranges[node.actor].sum()
            is_inside = np.abs(advice.values - node.action_values) <= advice.ci95
            inside += (weights @ is_inside)[1:].tolist()
            likeliest = np.argmax(weights @ np.nan_to_num(node.strategy))
            line += "fcr"[likeliest]
            hand.act(int(likeliest))
        if len(inside) == 16:
            break
    print(f"{np.mean(inside):.0%} of the values are within their margins")
    assert np.mean(inside) > 0.9


@pytest.mark.parametrize(
    ("boards", "first", "second"),
    [(("57", "68"), "A2,34,9T,KK", "A3,24,JQ"), (("5K", "69"), "A2,37,88", "A3,4T,55,QK")],
)
def test_fourth_street_beside_the_exact_solver(boards, first, second):
    """One small bet and one big one are all that is behind."""
    ranges = np.array([razz.parse_range(text) for text in (first, second)])
    spot = Situation(boards, "TTJJQQKK99", ranges, Rules(max_bets=3), 40, 30)
    values, _ = spot.upcards().solve(None, *spot.betting(), 0.001)
    chances = spot.upcards().inputs(*spot.betting(), 0)[2]
    exact, found = np.nansum(chances[0] * values[0]), solved(spot).values[0]
    print(f"exactly {exact:.3f}, and by the network {found:.3f}")
    assert found == pytest.approx(exact, abs=0.01 * spot.pot)


def test_the_commands_that_measure_them():
    """Each takes minutes, so here it is cut short."""
    page = (ROOT / "docs" / "solving.md").read_text("utf-8")
    measures = re.findall(r"^python (bench/strength.py) (\w+)$", page, re.MULTILINE)
    assert len(measures) == 4
    for script, measure in measures:
        count = {"fifth": 1, "endings": 1, "response": 2, "match": 12}[measure]
        output = run(sys.executable, script, measure, "--count", count, cwd=ROOT)
        assert re.search(r"\d(% of the pot| big bets per 100 hands)", output)
