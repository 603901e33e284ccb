import json
from collections import Counter

import pytest

import oracle
import razz
from equity_oracle import Player, draws
from oracle import RANKS

# The published counts of seven-card hands, by their best low's top card.
PUBLISHED = [781_824, 3_151_360, 7_426_560, 13_171_200, 19_174_400, 23_675_904, 24_837_120]


def brute_force(player, dead):
    left, ways = Counter(dict.fromkeys(range(13), 4)), Counter()
    left.subtract(map(RANKS.index, dead + player.known))
    for hole, count, rest in draws(left, 2 if player.weights else 0):
        cards = (*hole, *map(RANKS.index, player.known))
        if weight := count * (player.weights.get(hole, 0) if player.weights else 1):
            for more, count, _ in draws(rest, 7 - len(cards)):
                ways[oracle.values(7)[tuple(sorted(cards + more))]] += weight * count
    return {low: count / ways.total() for low, count in sorted(ways.items())}


@pytest.mark.parametrize(
    ("player", "dead"),
    [
        (Player("A234"), ""),
        (Player("KKK"), "QQ23"),
        (Player("A5", 1), "5"),
        (Player("5K7", 2), "A2A2"),
        (Player("A2345KK"), ""),
        (Player("5K", 0, {(0, 1): 1, (0, 0): 3, (12, 12): 0.25, (6, 6): 9}), "777"),
    ],
)
def test_against_brute_force(player, dead):
    result, expected = razz.lows(player.text(), dead=dead), brute_force(player, dead)
    assert result.lows == tuple(expected)
    assert result.chance == pytest.approx(tuple(expected.values()), rel=1e-12)


def test_against_the_published_counts():
    result = razz.lows("xxx")
    for place, top in enumerate("56789TJ"):
        assert result.at_most(top) == pytest.approx(sum(PUBLISHED[: place + 1]) / 133_784_560)
    assert round(razz.lows("A234").at_most("8"), 3) == 0.713


@pytest.mark.parametrize(
    ("text", "worst"),
    [
        ("8", "87654"),
        ("86", "86543"),
        ("8-6-4", "86432"),
        ("7 5 4 2 a", "7542A"),
        ("K", "KQJT9"),
        ("10 8", "T8765"),
        ("33", "33KQJ"),
        ("KK", "KKQJT"),
        ("22A", "22AAK"),
    ],
)
def test_at_most(text, worst):
    result = razz.lows("xxx")
    chances = zip(result.lows, result.chance, strict=True)
    assert result.at_most(text) == pytest.approx(
        sum(c for low, c in chances if low <= razz.evaluate(worst))
    )


@pytest.mark.parametrize("text", ["", "4", "68", "83", "876543"])
def test_what_begins_no_low(text):
    with pytest.raises(razz.RazzError, match="no low begins"):
        razz.lows("A234").at_most(text)


@pytest.mark.parametrize(
    ("hand", "dead", "cause"),
    [
        ("A2", "", "cards in the hand must be 3 to 7"),
        ("AA2", "AAA", "a fifth A"),
        ("(AA,AA)2", "AAA", "no deal fits the range"),
        ("xxx", (RANKS * 4)[:46], "one deck cannot finish"),
    ],
)
def test_a_bad_hand(hand, dead, cause):
    with pytest.raises(razz.RazzError, match=cause):
        razz.lows(hand, dead=dead)


def test_the_command(run):
    status, output, _ = run("equity", "A234", "--dead", "55", "--json")
    result = razz.lows(["A", "2", "3", "4"], dead="55")
    assert (status, json.loads(output)) == (0, {"lows": [*result.lows], "chance": [*result.chance]})
    assert run("equity", "A234", "--method", "sample")[0] == 2
    assert run("equity", "A234", "--next-card")[0] == 2
