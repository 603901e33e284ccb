import random
from collections import Counter

import pytest

import oracle
import razz


def suited(ranks, rng):
    counts = Counter(ranks).items()
    cards = [oracle.card_of(rank, suit) for rank, n in counts for suit in rng.sample(range(4), n)]
    rng.shuffle(cards)
    return cards


@pytest.mark.parametrize(
    ("size", "multisets", "classes"), [(5, 6175, 6175), (6, 18395, 6019), (7, 49205, 5083)]
)
def test_every_rank_multiset_agrees_with_brute_force(size, multisets, classes):
    rng = random.Random(size)
    expected = oracle.values(size)
    assert (len(expected), len(set(expected.values()))) == (multisets, classes)
    for ranks, value in expected.items():
        cards = suited(ranks, rng)
        assert razz.evaluate(cards) == value
        assert razz.evaluate("".join(oracle.RANKS[rank] for rank in ranks)) == value
        five = razz.best_five(cards)
        assert len(set(five) & set(cards)) == 5
        assert tuple(map(oracle.rank, five)) == oracle.best(ranks)[1]


def test_describe_names_every_class():
    for (_, ranks), value in oracle.classes().items():
        assert razz.describe(value) == "-".join(oracle.RANKS[rank] for rank in ranks)


@pytest.mark.parametrize(
    ("cards", "low"),
    [("A2457KK", "7-5-4-2-A"), ("3385A", "3-3-8-5-A"), ("KKKKQQQ", "Q-Q-Q-K-K")],
)
def test_known_lows(cards, low):
    assert razz.describe(razz.evaluate(cards)) == low


@pytest.mark.parametrize("value", [0, -1, 6176, 65537, 2**70])
def test_describe_refuses_what_is_no_value(value):
    with pytest.raises(razz.RazzError, match=str(value)):
        razz.describe(value)


def test_best_five_takes_the_lowest_suit_of_a_rank():
    assert razz.format_cards(razz.best_five("As Ad 2h 3c 4c 5s 5h")) == "5h 4c 3c 2h Ad"


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_boards_come_in_the_order_of_brute_force(size):
    rng = random.Random(size)
    boards = sorted(oracle.multisets(size), key=oracle.strength)
    values = [razz.evaluate_board(suited(ranks, rng)) for ranks in boards]
    assert values == sorted(set(values))
    assert values == [razz.evaluate_board(suited(ranks, rng)) for ranks in boards]


def test_a_boards_value_is_not_taken_for_a_hands():
    with pytest.raises(razz.RazzError, match="1 to 6175"):
        razz.describe(razz.evaluate_board("A23"))


@pytest.mark.parametrize("cards", ["", "A2345"])
def test_a_board_has_one_to_four_cards(cards):
    with pytest.raises(razz.RazzError, match="1 to 4"):
        razz.evaluate_board(cards)
