import random

import numpy as np
import pytest
from hypothesis import given, strategies as st

import razz
from razz import RazzError

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def test_ids_are_four_times_rank_plus_suit():
    assert razz.parse_cards("".join(NAMES)) == tuple(range(52))
    assert razz.format_cards(range(52)) == " ".join(NAMES)


@pytest.mark.parametrize(
    "cards",
    [
        "AsKdTh",
        "as kd th",
        "AS KD 10H",
        "A♠ K♦ 10♥",
        "A♠\ufe0fK♦\ufe0fT♥\ufe0f",
        "A♤ K♢ T♡",
        "[As, Kd, Th]",
        "['As', 'Kd', '10h']",
        "(As Kd) Th",
        "As-Kd-Th",
        "As–Kd—Th",
        "\ufeff As\xa0Kd\tTh\r\n",
        "\u0410s \u041ad Th",
        "\u0391s \u039ad Th",
        "\u0430s \u043ad Th",
        "Ａｓ Ｋｄ １０ｈ",
        ["As", "Kd", "10h"],
        (51, 45, 34),
        [51, "Kd", np.uint8(34)],
        np.array([51, 45, 34], np.int16),
        np.array(["As", "Kd", "Th"]),
    ],
)
def test_cards_as_people_give_them(cards):
    assert razz.parse_cards(cards) == (51, 45, 34)


@pytest.mark.parametrize("text", ["A-2-3-4-5", "a2345", "A 2 3 4 5", "As2345", "A2c3c45AcAd"])
def test_suits_may_be_left_out_where_they_cannot_matter(text):
    assert razz.evaluate(text) == 1


def test_a_bare_rank_never_takes_a_suit_named_later():
    assert razz.describe(razz.evaluate("K K Kc Kd Q")) == "K-K-K-K-Q"


@pytest.mark.parametrize(
    "call",
    [razz.parse_cards, razz.best_five, lambda text: razz.Hand(razz.Rules(), [9, 9], deck=text)],
)
def test_suits_are_needed_where_they_matter(call):
    with pytest.raises(RazzError, match="the 3 needs a suit"):
        call("As 2d 3 4c 5c")


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As As 2 3 4", "As is repeated"),
        ([0, 1, 2, 3, 0], "2c is repeated"),
        ("AAAAA", "fifth A"),
        ("Kc Kd Kh Ks K", "fifth K"),
        ("Ax2x3x4x5x", "'x' at position 2 is ambiguous.*'A23'"),
        ("A234?", "ambiguous"),
        ("A234*", "ambiguous"),
        ("A234\u0422", "Cyrillic letter .*U\\+0422.* ace or a ten"),
        ("12345", "write A for an ace"),
        ("A234Z", "'Z' at position 5"),
        ("A2345ss", "the suit 's' at position 7 follows no rank"),
        ("A234\x1b", "<U\\+001B>"),
        ("A234\0", "<U\\+0000>"),
        ("A234\udc80", "valid Unicode"),
        (["A2", "3", "4", "5"], "'A2' is not one card"),
        ([0, 4, 8, 12, 52], "id 52 is out of range"),
        ([0, 4, 8, 12, -1], "id -1 is out of range"),
        ([0, 4, 8, 12, 256 + 16], "id 272 is out of range"),
        ([0, 4, 8, 12, 2**64 + 16], "out of range"),
        pytest.param([0, 4, 8, 12, 10**5000], "out of range", id="huge id"),
        (range(10**12), "at most 52"),
        pytest.param(" " * 5000, "limit is 4096 bytes", id="long text"),
        ("A234", "5 to 7 cards, not 4"),
        ("", "5 to 7 cards, not 0"),
        ("A2345678", "5 to 7 cards, not 8"),
    ],
)
def test_bad_cards_are_named(cards, message):
    with pytest.raises(RazzError, match=message):
        razz.evaluate(cards)


@pytest.mark.parametrize(
    "cards",
    [
        None,
        5,
        b"01230",
        {0: 1},
        {0, 4, 8, 12, 16},
        [0.0] * 5,
        [True] * 5,
        [None],
        np.eye(5, 5, 0, int),
    ],
)
def test_wrong_types(cards):
    with pytest.raises(TypeError, match=r"card.* must be"):
        razz.evaluate(cards)


def test_unseen_cards_format():
    assert razz.format_cards((None, 51, None)) == "?? As ??"


def test_any_text_is_read_or_refused():
    """Each text is at most one slip away from a good one, so that both outcomes are common."""
    rng, read = random.Random(1), 0
    for _ in range(2000):
        cards = rng.sample(range(52), rng.randint(1, 7))
        words = razz.format_cards(cards).split()
        at, slip = rng.randrange(len(words) + 1), rng.choice(" ,[]\ufe0f1x?Z♠\0\ud800")
        try:
            found = razz.parse_cards(" ".join([*words[:at], slip, *words[at:]]))
        except RazzError:
            assert slip not in " ,[]\ufe0f"
        else:
            read += 1
            assert found == tuple(cards)
    assert 400 <= read <= 1600  # neither outcome may be rare


@given(st.text())
def test_arbitrary_text_gives_cards_or_a_printable_reason(text):
    try:
        outcome = razz.format_cards(razz.parse_cards(text))
    except RazzError as error:
        outcome = str(error)
    assert not any(ord(character) < 0x20 for character in outcome)
