import json
import math
import os
import random
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from itertools import permutations

import poker_equity
import pytest

import razz
from equity_oracle import Player, brute_force, random_spot
from oracle import RANKS
from paths import DATA
from razz import RazzError, equity

CASES = json.loads((DATA / "equity.json").read_text())
EACH_CASE = pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["hands"]))


def assert_exact(result, shares, win, tie):
    assert (result.exact, set(result.stderr), result.samples, result.seed) == (
        True,
        {0},
        None,
        None,
    )
    for found, expected in ((result.equity, shares), (result.win, win), (result.tie, tie)):
        assert found == pytest.approx(expected, abs=1e-9, rel=0)


def assert_near(result, shares, errors=4):
    assert not result.exact
    for found, expected, error in zip(result.equity, shares, result.stderr, strict=True):
        assert abs(found - expected) <= errors * error


@EACH_CASE
def test_worked_cases_are_exact(case):
    assert_exact(equity(case["hands"], dead=case["dead"]), case["equity"], case["win"], case["tie"])


@EACH_CASE
def test_worked_cases_sampled(case):
    result = equity(case["hands"], dead=case["dead"], method="sample", seed=1)
    assert (result.samples, result.seed) == (1_000_000, 1)
    assert_near(result, case["equity"])
    assert result.win + result.tie == pytest.approx(case["win"] + case["tie"], abs=0.002)


def test_random_spots_agree_with_brute_force():
    rng, met = random.Random(1), Counter()
    for seed in range(400):
        players, dead = random_spot(rng)
        hands, expected = [player.text() for player in players], brute_force(players, dead)
        if expected is None:
            met["no deal"] += 1
            for method in ("exact", "sample"):
                with pytest.raises(RazzError, match="no deal fits"):
                    equity(hands, dead=dead, method=method)
            continue
        assert_exact(equity(hands, dead=dead, method="exact"), *expected)
        sampled = equity(hands, dead=dead, method="sample", samples=20_000, seed=seed)
        assert_near(sampled, expected[0], errors=4.5)  # of some 1,000 figures

        met["third street"] += len(players[0].known) + players[0].unseen == 3
        met["two ranges"] += sum(bool(player.weights) for player in players) > 1
        met["community card"] += 52 - len(dead) < 7 * len(players)
        met["five players or more"] += len(players) > 4
        met["ties"] += any(expected[2])
    assert min(met.values()) >= 10, met


@pytest.mark.parametrize(
    ("hands", "live"),
    [
        (["AAA", "222"], "A2345"),
        (["AA2", "A23"], "A234"),
        (["A2", "A2", "34"], "A23456"),
        (["KKK", "QQQ", "JJJ"], "89TJQK"),
        (["AAA2", "3344", "A22"], "A234567"),
    ],
)
def test_deals_in_which_everyone_ends_paired(hands, live):
    cards = max(3, *map(len, hands))
    players = [Player(hand, cards - len(hand)) for hand in hands]
    dead = "".join(rank * 4 for rank in RANKS if rank not in live)
    result = equity([player.text() for player in players], dead=dead)
    assert_exact(result, *brute_force(players, dead))


def test_random_spots_agree_with_poker_equity():
    rng = random.Random(1)
    for players, cards in [(2, 5)] * 8 + [(2, 6), (3, 6), (4, 6), (5, 7)] * 8:
        deck = rng.sample(range(52), 52)
        hands = [
            razz.format_cards(deck[cards * p :][:cards]).replace(" ", "") for p in range(players)
        ]
        dead = razz.format_cards(deck[52 - rng.randint(0, 12) :])
        theirs = poker_equity.exact_from_text("razz", hands, dead=dead)["players"]
        columns = ([player[name] for player in theirs] for name in ("equity", "win", "tie"))
        assert_exact(equity(hands, dead=dead), *columns)


def test_a_known_community_card_plays_in_every_hand():
    players = [Player("A234KK", 0), Player("A2Q6", 2)]
    expected = brute_force([Player(p.known + "5", p.unseen) for p in players], dead="")
    # The brute force took two fives from the deck, and so does a dead one.
    for community in ("5", "5h", 14, ["5h"]):
        assert_exact(equity(["A234KK", "xxA2Q6"], community=community, dead="5"), *expected)


COMPETING = ["(A2,A3,23@4)K", "(A2,AA,4x@0.1)Q", "([A-3][A-3])J"]


@pytest.mark.parametrize("hands", [["A23", "678"], COMPETING])
def test_the_interval_covers_the_truth_95_times_in_100(hands):
    truth = equity(hands, dead="A2").equity[0]
    results = [equity(hands, dead="A2", method="sample", samples=2000, seed=n) for n in range(1000)]
    assert 930 <= sum(abs(r.equity[0] - truth) <= 1.96 * r.stderr[0] for r in results) <= 970


def test_ranges_that_need_every_last_card_are_sampled_evenly():
    result = equity(["([A-4][A-4])K"] * 4 + ["([A-4][A-4])Q"] * 4, samples=50_000, seed=1)
    kings = sum(result.equity[:4]) / 4
    assert_near(result, [kings] * 4 + [0.25 - kings] * 4)


@pytest.mark.parametrize("hands", [["A23", "456", "278", "39T", "xxK"], COMPETING])
def test_one_seed_gives_one_answer_on_any_threads(hands):
    options = {"method": "sample", "samples": 200_001}
    results = {equity(hands, seed=7, threads=n, **options) for n in (1, 2, 7, None)}
    assert len(results) == 1
    assert equity(hands, seed=8, **options).equity != results.pop().equity
    unseeded = equity(hands, **options)
    assert equity(hands, seed=unseeded.seed, **options) == unseeded


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_order_and_suits_change_nothing(method):
    def by_hand(hands, dead="KQ7"):
        result = equity(hands, dead=dead, method=method, samples=5000, seed=1)
        return list(zip(result.equity, result.win, result.tie, result.stderr, strict=True))

    hands = ["A23", "([A-8]x!)5", "(A4,A5)5", "7 x 2"]
    first = by_hand(hands)
    for order in list(permutations(range(4)))[::5]:
        assert by_hand([hands[i] for i in order]) == [first[i] for i in order]
    assert by_hand(["As2s3s", "([A-8]x!)5h", "(A4,A5)5c", "7d x 2c"], "7s Qs Kc") == first


def test_auto_is_exact_heads_up_and_for_four_known_hands():
    rng = random.Random(1)
    every = [a + b for i, a in enumerate(RANKS) for b in RANKS[i:]]
    uneven = "(" + ",".join(f"{hole}@{rng.random():.3f}" for hole in every) + ")x"
    spots = [
        [uneven, uneven],
        ["KKQ", "JJT", "998", "776"],
        ["KQJ"] * 4,
        ["AK7", "2Q8", "3J9", "4T5"],
    ]
    for players, cards in [(4, 3)] * 5 + [(5, 4), (6, 5), (8, 5), (7, 6), (8, 6)]:
        deck = "".join(rng.sample(RANKS * 4, 52))
        spots.append([deck[cards * p :][:cards] for p in range(players)])
    for hands in spots:
        result = equity(hands)
        assert result.exact, hands
        assert sum(result.equity) == pytest.approx(1)
        assert_near(equity(hands, method="sample", samples=100_000, seed=1), result.equity)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_auto_gives_up_a_count_that_outgrows_its_estimate():
    code = """
import re, razz
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1000
before = peak()
print(razz.equity(["xKKxQ", "xTKTJ", "QQ9JK", "JQT8x", "9988T", "97J78"]).exact, peak() - before)
"""
    exact, megabytes = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert exact == "False"
    assert int(megabytes) < 100  # counting it to the end takes over 200


@pytest.mark.skipif(os.name != "posix", reason="sets a timer's signal")
def test_exact_work_comes_back_for_the_gil_only_now_and_then():
    """Each visit finds a signal waiting, so the handler counts them. A slow machine adds none."""
    visits = []
    previous = signal.signal(signal.SIGALRM, lambda *_: visits.append(None))
    started = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    try:
        razz._core.hole_cards("5", ["(xx)8", "A23"], None, ("exact", None, 0, 1))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    # Twenty a second, and a few in the Python round the call.
    assert len(visits) <= (time.monotonic() - started) / 0.045 + 5


def test_too_much_work_is_sampled_or_refused():
    hands = ["A23", "456", "278", "39T", "5JQ", "xxK"]
    assert not equity(hands, samples=1000).exact
    with pytest.raises(RazzError, match="over a minute or 2 GB"):
        equity(hands, method="exact")


@pytest.mark.parametrize("options", [{"method": "exact"}, {"method": "sample", "samples": 10**15}])
def test_ctrl_c_stops_the_work_within_it(options):
    """A second signal shows that the first was handled inside the call, and not after it."""
    handled = []

    def handler(*_):
        handled.append(True)
        if len(handled) == 2:
            raise KeyboardInterrupt
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()

    previous = signal.signal(signal.SIGINT, handler)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        equity(["KKQ", "JJT", "998", "776", "A55"], **options)
    signal.signal(signal.SIGINT, previous)


def test_extreme_weights():
    assert equity(["A23", "(45@1e300,KK@1e300)7"]) == equity(["A23", "(45,KK)7"])
    forced = equity(["AAA", "(AA,KQ@1e-300)7"]).equity
    assert forced == pytest.approx(equity(["AAA", "KQ7"]).equity)


def test_no_sample_claims_certainty():
    result = equity(["A2345", "KKQQJ"], method="sample", samples=100)
    assert (result.equity, result.stderr) == ((1, 0), (0.01, 0.01))
    assert all(map(math.isfinite, equity(["A23", "456"], method="sample", samples=1).stderr))


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["A23"], {}, "hands must be 2 to 8, not 1"),
        (["xxx"] * 9, {}, "at most 8"),
        (["A2", "34"], {}, "cards in hand 1 must be 3 to 7, not 2"),
        (["A23", "4567"], {}, "different streets: hand 1 has 3 cards and hand 2 has 4"),
        (["AAA", "AA2"], {}, "fifth A"),
        (["AA2", "A23"], {"dead": "AA"}, "fifth A"),
        (["As23", "456"], {"dead": "As"}, "As is repeated"),
        (["AAA", "(AA,A2@0)3"], {}, "no deal fits the range of hand 2"),
        (["AA2", "([A]x)3", "([A]x)4", "([A]x)5"], {}, "no deal fits all the ranges"),
        ([f"([A2]x){up}" for up in "2456789T"], {}, "no deal fits all the ranges"),
        (["xxxxxxx"] * 8, {}, "one deck cannot finish 8 hands"),
        (["xxx"] * 8, {"dead": "A234"}, "8 hands with 4 cards dead"),
        (["A23", "456"], {"community": "7"}, "six cards for each hand"),
        (["A23456"] * 2, {"community": "78"}, "one card"),
        (["A23", "456"], {"method": "fast"}, "auto, exact, sample"),
        (["A23", "456"], {"samples": 0}, "samples must be 1 to"),
        (["A23", "456"], {"threads": 0}, "threads"),
        (["A23", "456"], {"seed": -1}, "seed"),
    ],
)
def test_bad_questions(hands, options, message):
    with pytest.raises(RazzError, match=message):
        equity(hands, **options)


@pytest.mark.parametrize("hands", ["A23 456", ["A23", 5], ["A23", [1.5, 2, 3]], None])
def test_wrong_types(hands):
    with pytest.raises(TypeError):
        equity(hands)
