"""How well the value networks and `master` play. docs/solving.md has the figures."""

import argparse
import os
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core has a process

import numpy as np

import razz
import whole_ranges

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
import street_judge as judge


def fifth_street(spot):
    solution = judge.solved(spot, method="network")
    verdict = judge.judge(spot, judge.first_street_of(solution), threads=1)
    return verdict.loss, abs(solution.values[0] / spot.pot - verdict.value)


def measure_fifth(executor, count):
    kinds = {
        "the default rules": judge.played_spots(5),
        "real games": judge.played_spots(5, judge.REAL_GAMES, seed=2028),
        "any two cards": map(
            judge.with_any_two, judge.played_spots(5, [None, *judge.REAL_GAMES], 2029)
        ),
    }
    for name, spots in kinds.items():
        losses, errors = np.array(list(executor.map(fifth_street, islice(spots, count or 6)))).T
        print(
            f"{name}: the loss is {summary(losses)}; the value is out by {summary(errors)}",
            flush=True,
        )


def ending(asked):
    spot, line = asked
    ended = judge.ending_of(spot, line)
    return abs(judge.network_value(ended) - judge.mean_of_next_street(ended))


def measure_endings(executor, count):
    """Every other spot has any two cards. The lines are a bet and a call, and then no bet."""
    for street, lines in ((4, ("rc", "rc", "cc", "cc")), (3, ("crc", "crc", "cc", "cc"))):
        asked = [
            (judge.with_any_two(spot) if number % 2 == 0 else spot, lines[number % 4])
            for number, spot in enumerate(islice(judge.played_spots(street), count or 32))
        ]
        errors = list(executor.map(ending, asked))
        print(f"an ending of street {street} is out by {summary(errors)}", flush=True)


def deals_of_match(deals):
    players = [razz.expert().with_search(street=3), razz.expert()]
    return whole_ranges.match(players, deals, seed=1)


def measure_match(executor, count):
    parts = np.array_split(np.arange(count or 9600), 12)
    results = np.concatenate(list(executor.map(deals_of_match, parts)))
    print(f"master wins {rate_of(results)} from expert")


def response(seed):
    found = razz.exploitability("master", street=5, hands=1, seed=seed, threads=1)
    return found.big_bets_per_100, found.reached


def measure_response(executor, count):
    """Hand by hand, for the interval of their own spread. `razz exploit` allows for far more."""
    results, reached = zip(*executor.map(response, range(count or 200)), strict=True)
    print(f"master loses {rate_of(results)}; {sum(reached)} hands got to fifth street")


def rate_of(results):
    ci95 = 1.96 * statistics.stdev(results) / len(results) ** 0.5
    return f"{np.mean(results):.2f} ± {ci95:.2f} big bets per 100 hands"


def summary(parts):
    return f"{np.mean(parts):.3%} of the pot on average, and at most {max(parts):.3%}"


if __name__ == "__main__":
    measures = {
        "fifth": measure_fifth,
        "endings": measure_endings,
        "match": measure_match,
        "response": measure_response,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--count", type=int, help="of spots of each kind, or of hands")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        measures[options.measure](pool, options.count)
