"""Ranges as weights, and the short spellings."""

from collections import Counter
from math import comb

import numpy as np
import pytest
from hypothesis import given, strategies as st

import razz
from oracle import RANKS
from razz import HOLES, RazzError, format_range, parse_range


def held(text, door=None):
    weights = parse_range(text, door=door)
    return {hole: weight for hole, weight in zip(HOLES, weights, strict=True) if weight}


def test_the_order_of_the_holes():
    assert list(HOLES) == [a + b for i, a in enumerate(RANKS) for b in RANKS[i:]]
    assert (parse_range("xx").dtype, parse_range("xx").shape) == (np.float64, (91,))


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("2A", {"A2": 1}),
        ("(a2, kk@.5)", {"A2": 1, "KK": 0.5}),
        ("2-2-", {"AA": 1, "A2": 1, "22": 1}),
        ("K2-", {"AK": 1, "2K": 1}),
        ("2- K", {"AK": 1, "2K": 1}),
        ("10 2-", {"AT": 1, "2T": 1}),
        ("A-A-", {"AA": 1}),
        ("4-3-!@50%", {"A2": 0.5, "A4": 0.5, "24": 0.5}),
        ("A2@ 12.5 %, A3@100%, A4@250%", {"A2": 0.125, "A3": 1, "A4": 2.5}),
        ("xx@0", {}),
    ],
)
def test_spellings(text, weights):
    assert held(text, "3") == weights


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("(8-8-!)5", "([A-8][A-8]!)5"),
        ("(8-x)5", "([A-8]x)5"),
        ("(T-7-,KK@25%)5", "([A-T][A-7],KK@0.25)5"),
        ("（８－８－）５", "([A-8][A-8])5"),
        ("(100%)5", "(xx,xx)5"),
    ],
)
def test_the_short_spellings_in_a_hand(short, long):
    assert razz.equity([short, "679"]) == razz.equity([long, "679"])


@pytest.mark.parametrize("door", "A58K")
def test_a_percentage_is_the_best_starts_by_equity_against_any_hand(door):
    equity = {hole: razz.equity([hole + door, "xxx"]).equity[0] for hole in HOLES}
    left = Counter(4 * RANKS) - Counter(door)
    starts = {h: comb(left[h[0]], 2) if h[0] == h[1] else left[h[0]] * left[h[1]] for h in HOLES}
    for percent in (0.1, 10, 30, 62.5, 99):
        best = held(f"{percent}%", door)
        worst = min(best, key=equity.get)
        assert set(best.values()) == {1}
        assert all(equity[hole] <= equity[worst] for hole in HOLES if hole not in best)
        count = sum(map(starts.get, best))
        assert count - starts[worst] < comb(51, 2) * percent / 100 <= count
    assert (held("0%", door), len(held("100%", door))) == ({}, 91)


def test_a_percentage_goes_with_the_rest_of_the_notation():
    best, unpaired = held("80%", "5"), held("xx!", "5")
    assert held("80 %!@0.5", "5s") == dict.fromkeys(best.keys() & unpaired, 0.5)
    assert held("80%, 10%@0", [12]).keys() == best.keys() - held("10%", "5").keys()
    listed = format_range(parse_range("80%", door="5"))
    assert razz.equity(["(80%)5 K", "678K"]) == razz.equity([f"({listed})5 K", "678K"])


@pytest.mark.parametrize(
    ("text", "door", "cause"),
    [
        ("30%", None, "position 1, a percentage needs the first up-card"),
        ("xx,8-8-!", None, "position 8, '!' needs the first up-card"),
        ("101%", "5", "from 0% to 100%"),
        ("1.2.3%", "5", "from 0% to 100%"),
        ("A2@%", "5", "'@' needs a finite weight"),
        ("30%A", "5", "position 4, expected ',' or the end"),
        ("%", "5", "neither a rank"),
        ("A-8", "5", "'-' is ambiguous"),
        ("8-7", "5", r"'-' is ambiguous.*\(78-\)"),
        ("8-", "5", "an alternative is two slots"),
        ("8--x", "5", "an alternative is two slots"),
        ("", "5", "expected a rank"),
        ("(A2)5", "5", "expected ',' or the end"),
        ("(A2", "5", "expected ',' or the end"),
        ("As2d", "5", "may not have suits"),
        ("xx", "56", "door is one card"),
    ],
)
def test_bad_text(text, door, cause):
    with pytest.raises(RazzError, match=cause):
        parse_range(text, door=door)


def test_a_number_is_not_taken_for_the_door_card():
    with pytest.raises(TypeError, match="door must be text"):
        parse_range("8-8-!", door=5)


@pytest.mark.parametrize("hole", ["xx", "8-8-"])
def test_a_dash_after_a_later_card_is_refused(run, hole):
    for last, message in (("(8-)", "in the first parentheses"), ("8-", "only the two hole cards")):
        status, _, errors = run("equity", f"({hole})5 7 K 7 {last}", "(xx)6 8 Q 9 (x)")
        assert (status, message in errors) == (2, True)
    assert run("equity", f"({hole})5-7-K-7 (8)", "(xx)6 8 Q 9 (x)")[2] == ""


@pytest.mark.parametrize("hand", ["30% 5", "(xx)5 (30%)", "A2 30%"])
def test_a_percentage_outside_the_first_parentheses(hand):
    with pytest.raises(RazzError, match="a range goes in the first parentheses"):
        razz.equity([hand, "678"])


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("xx", "xx"),
        ("[A-8][A-8]", "8-8-"),
        ("KK@0.1,A2", "A2,KK@0.1"),
        ("Kx@20", "KK-@20"),
        ("[A-46]K,[78]Q", "Q[78],K[A-46]"),
        ("A2@0", "xx@0"),
    ],
)
def test_plain_text(text, plain):
    assert format_range(parse_range(text)) == plain


WEIGHTS = st.floats(0, allow_infinity=False)


@given(st.lists(WEIGHTS, min_size=1, max_size=91), st.randoms(use_true_random=False))
def test_any_weights_come_back_exactly(choices, rng):
    weights = [rng.choice([0, *choices]) for _ in HOLES]
    assert parse_range(format_range(weights)).tolist() == weights


@given(st.sets(st.sampled_from(HOLES), min_size=1))
def test_the_text_means_the_same_in_a_hand(holes):
    text = format_range([hole in holes for hole in HOLES])
    listed = ",".join(f"{hole}@1" for hole in holes)
    assert razz.lows(f"({text})5678K").chance == pytest.approx(razz.lows(f"({listed})5678K").chance)


def test_the_longest_text_fits_in_a_hand():
    weights = np.random.default_rng(1).random(91) * 1e-300
    assert razz.equity([f"({format_range(weights)})5", "678"]).exact


@pytest.mark.parametrize(
    ("weights", "error", "cause"),
    [
        ([1] * 90, RazzError, r"shape \(91,\)"),
        (np.ones((91, 13)), RazzError, r"not \(91, 13\)"),
        ([1, -1] + [0] * 89, RazzError, "the weight of A2 must be finite and not negative"),
        ([np.nan] * 91, RazzError, "the weight of AA"),
        ("xx", TypeError, "array of numbers, not str"),
        (["1"] * 91, TypeError, "array of numbers"),
    ],
)
def test_bad_weights(weights, error, cause):
    with pytest.raises(error, match=cause):
        format_range(weights)
