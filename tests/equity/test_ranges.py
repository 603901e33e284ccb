"""The notation of one hand: each form is compared with its hole cards listed in full."""

import random
import re
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import razz
from oracle import RANKS
from razz import RazzError, equity


def value_of(hand, against="479"):
    return equity([hand, against]).equity[0]


def listed(keep):
    holes = combinations_with_replacement(RANKS, 2)
    return "(" + ",".join(a + b for a, b in holes if keep(a, b)) + ")5"


@pytest.mark.parametrize(
    ("hand", "same"),
    [
        ("(xx)5", listed(lambda a, b: True)),
        ("([A-K]*)5", "xx5"),
        ("([A-8][A-8])5", listed(lambda a, b: b in "A2345678")),
        ("([8-A] [8–a])5", "([A-8][A-8])5"),
        ("([A-8][A-8]!)5", listed(lambda a, b: a != b and {a, b} < set("A234678"))),
        ("(xx!)5", listed(lambda a, b: len({a, b, "5"}) == 3)),
        ("([A-46]K)5", "(AK,2K,3K,4K,6K)5"),
        ("([A, 2, 10-Q]K)5", "(AK,2K,TK,JK,QK)5"),
        ("([A2]x)5", listed(lambda a, b: a in "A2")),
        ("(Ax,2x)5", listed(lambda a, b: a in "A2")),
        ("(2A,3A)5", "(A2, A3) 5"),
        ("(A2,A2,KK)5", "(A2,KK)5"),
        ("([A2][A2]@9,KK,2A@0.5)5", "(AA@18,22@18,A2,KK@2)5"),
        ("([A-3][A-3],AA@0,22@0,33@0)5", "([A-3][A-3]!)5"),
        ("(A2@10,KK@100)5", "(A2 @ .1,KK@1.0e0)5"),
        ("(A2@0.5)5", "A25"),
        ("(55!,A2)5", "A25"),
        ("(Ax)5", "A5 x"),
    ],
)
def test_ranges(hand, same):
    assert value_of(hand) == pytest.approx(value_of(same), abs=1e-12)
    assert value_of(hand) != pytest.approx(value_of("(Q2,J3)5"), abs=1e-6)


@pytest.mark.parametrize(
    "hand",
    [
        "(A2)T",
        "a 2 10",
        "A-2-T",
        "A, 2, T",
        "As2dTh",
        "(As 2d) Th",
        "(As, 2d) Th",
        "([As 2d]) Th",
        "[As 2d] [Th]",
        "[As, 2d, Th]",
        "（А♠ 2♦）T♥",
        [51, 1, 34],
        ["A", "2d", 34],
        np.array([51, 1, 34]),
    ],
)
def test_known_cards_as_people_write_them(hand):
    assert value_of(hand) == value_of("A2T")


@pytest.mark.parametrize("hand", ["(Ax)5678(x)", "Ax5678x", "A*5678*", "[Ac X 5h 6h 7h 8h] [X]"])
def test_unseen_cards_anywhere(hand):
    by_items = ["A", None, "5", "6", "7", "8", None]
    assert value_of(hand, "2347KQJ") == value_of(by_items, "2347KQJ")


@pytest.mark.parametrize(
    ("hand", "position", "message"),
    [
        ("Ax2x3x", 2, "ambiguous.*'A23'"),
        ("Ax 2x 3x", 2, "ambiguous"),
        ("As2s3x", 6, "ambiguous"),
        ("(Ax2x)3x", 8, "ambiguous"),
        ("??5", 1, "write x for an unseen card"),
        ("(A2", 1, "not closed"),
        ("A2)3", 3, "out of place"),
        ("(A)23", 1, "two hole cards"),
        ("(A23)", 1, "two hole cards"),
        ("(A2,A)5", 6, "two slots"),
        ("(A2,A34)5", 7, "two slots"),
        ("(A2,)5", 5, "two slots"),
        ("(A2,A3", 7, "expected ',' or"),
        ("([A-][A-8])5", 5, "a rank at each end"),
        ("([]x)5", 3, "expected a rank"),
        ("([A-8x)5", 6, "expected a rank"),
        ("[A-8][A-8]5", 1, "first parentheses"),
        ("(A3)5(A2!)", 6, "first parentheses"),
        ("(xx)5(A2,A3)", 6, "first parentheses"),
        ("(As2,A3)5", 2, "may not have suits"),
        ("(A2@)5", 4, "finite weight"),
        ("(A2@-1)5", 4, "not negative"),
        ("(A2@1e999)5", 4, "finite weight"),
        ("(A2@nan)5", 4, "finite weight"),
        ("(A2@1.2.3)5", 4, "finite weight"),
        ("(xx!)x", 4, "first up-card"),
        ("A2345678", 8, "eighth card"),
        ("A2Z", 3, "neither a rank"),
        ("A2\u0422", 3, "Cyrillic"),
    ],
)
def test_an_error_shows_its_position(hand, position, message):
    with pytest.raises(RazzError, match=message) as raised:
        value_of(hand)
    assert f"at position {position}" in str(raised.value)


SLOTS = {"A": "A", "10": "T", "x": RANKS, "[A-8]": "A2345678", "[K2]": "2K", "[Q-9,3]": "39TJQ"}
ITEMS = st.tuples(
    st.sampled_from(list(SLOTS)),
    st.sampled_from(list(SLOTS)),
    st.sampled_from(["", "!"]),
    st.sampled_from([0.25, 1, 3]),
)


def range_text(items):
    return "(" + ",".join(f"{a}{b}{mark}@{weight}" for a, b, mark, weight in items) + ")5"


@settings(max_examples=300)
@given(st.lists(ITEMS, max_size=4))
def test_any_range_is_its_holdings_listed_in_full(items):
    items = [("[K2]", "x", "", 0.5), *items]  # so that it is never empty
    weights, last, held = {}, {}, []
    for place, (first, second, mark, weight) in enumerate(items):
        pairs = product(SLOTS[first], SLOTS[second])
        held.append({min(a + b, b + a) for a, b in pairs if not mark or len({a, b, "5"}) == 3})
        weights |= dict.fromkeys(held[-1], weight)
        last |= dict.fromkeys(held[-1], place)
    if any(
        place not in last.values() and {weights[hole] for hole in held[place]} - {item[3]}
        for place, item in enumerate(items)
        if (held[place], item[3])
        not in [(held[n], items[n][3]) for n in range(place + 1, len(items))]
    ):
        with pytest.raises(RazzError, match="has no effect"):
            value_of(range_text(items))
        return
    in_full = "(" + ",".join(f"{hole}@{weight}" for hole, weight in weights.items()) + ")5"
    assert value_of(range_text(items)) == pytest.approx(value_of(in_full), abs=1e-12)


def test_any_text_is_read_or_refused():
    """Each text is one slip away from a good one, so that both outcomes are common."""
    rng, read = random.Random(1), 0
    good = [
        "(A2,[3-8]x!@0.5)5",
        "([A-8][A-8])5",
        "A 2 10",
        "(xx)5",
        "[As 2d] Th",
        "8-7-6",
        "(Kx@2)5",
    ]
    for _ in range(1200):
        text = rng.choice(good)
        at = rng.randrange(len(text) + 1)
        slip = rng.choice(["", " ", " ", "-", ",", *"A8xs()[]!@.e"])
        text = text[:at] + slip + text[at + rng.randrange(2) :]
        try:
            share = value_of(text)
        except RazzError:
            continue
        read += 1
        assert share + equity(["479", text]).equity[0] == pytest.approx(1)
        assert 0 < share < 1
    assert 200 <= read <= 800  # neither outcome may be rare


@pytest.mark.parametrize("text", ["(A-8)5", "(7-6)5", "(A- 8)5", "(A-8,KK)5", "(A-8!)5"])
def test_a_span_without_its_brackets_is_ambiguous(text):
    with pytest.raises(razz.RazzError, match="position 3, '-' is ambiguous"):
        razz.equity([text, "678"])


def test_a_lone_number_is_not_taken_for_a_card():
    with pytest.raises(TypeError):
        razz.equity(["A23", "456"], dead=7)
    with pytest.raises(TypeError):
        razz.chart(5, "(xx)8")


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("8- 8- 6", "([A-8][A-8])6"),
        ("8- 8- 6s", "([A-8][A-8])6s"),
        ("{8-8-}6", "([A-8][A-8]!)6"),
        ("{xx}6", "(xx!)6"),
        ("A 7\u2013 6", "(A[A-7])6"),
        ("xx8-", "([A-8][A-8])8"),
        ("A-8 A-7 5", "([A-8][A-7])5"),
        ("2-8 2-8 5", "([2-8][2-8])5"),
        ("A26,A36", "(A2,A3)6"),
        ("A26 | A36", "(A2,A3)6"),
        ("A2,A3 6", "(A2,A3)6"),
        ("A2,A3,6", "(A2,A3)6"),
        ("A2,A3 6c", "(A2,A3)6c"),
        ("{8-8-6}", "([A-8][A-8]!)6"),
        ("8{A2}", "(A2)8"),
        ("8c [As 2d]", "(As2d)8c"),
        ("A26,A36,A46", "(A2,A3,A4)6"),
        ("(A2@1,[A-8][A-8]@0.1)6", "([A-8][A-8]@0.1,A2@1)6"),
        ("6(A2@3,Ax,KK@2)", "6(Ax,KK@2,A2@3)"),
    ],
)
def test_a_likely_misreading_is_refused_with_the_right_spelling(run, text, spelling):
    for call in (razz.lows, value_of, lambda hand: razz.spot([hand, "(A2)3"])):
        with pytest.raises(RazzError, match=re.escape(f"'{spelling}'") + "$"):
            call(text)
    assert run("equity", text, "KQJ")[:2] == (2, "")
    assert run("equity", spelling, "KQJ")[::2] == (0, "")


def test_an_overridden_item_is_refused_in_a_range_by_itself():
    with pytest.raises(RazzError, match="'A2@3' has no effect.*write 'Ax,A2@3'"):
        razz.parse_range("A2@3,Ax")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8(A2)", "A28"),
        ("8(A2)5", "A285"),
        ("8 5 (Ax)", "Ax85"),
        ("8(7-7-!)", "(7-7-!)8"),
        ("857K(A29)", "A2857K9"),
        ("(A29)857K", "A2857K9"),
        ("857K(9)(A2)", "A2857K9"),
        ("A2857K(9)", "A2857K9"),
    ],
)
def test_parentheses_mark_the_down_cards(typed, meant):
    assert razz._core.hand_in_words(typed) == razz._core.hand_in_words(meant)


@pytest.mark.parametrize("text", ["(A2)3(7)", "8(A)2", "(A2)(37)", "A2(3)", "(9)A2857K", "8(A29)"])
def test_parentheses_round_what_cannot_be_down_cards(text):
    with pytest.raises(RazzError, match="parentheses hold two hole cards"):
        razz.lows(text)


@pytest.mark.parametrize(
    "text",
    [
        "8-7-6",
        "8 - 7 - 6",
        "A, 2, 6",
        "{A26}",
        "As-2d- 6h",
        "(A2,A2)6",
        "([A-8]x@0.1,A2)6",
        "(xx)8",
    ],
)
def test_an_ordinary_hand_is_read_out(run, text):
    status, output, errors = run("equity", text, "KQJ")
    assert (status, errors, f"\n{text} is read as " in output) == (0, "", True)


def test_an_item_may_be_repeated():
    assert razz.parse_range("Ax@2,Ax@2,A2").tolist() == razz.parse_range("Ax@2,A2").tolist()
