"""`simulate(cards=...)`."""

import json
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pyarrow.parquet as pq
import pytest

import razz
from backends_in_turn import on_each_backend
from column_players import short_policy
from own_players import batch_caller, call
from paths import DATA
from razz import RazzError, Rules, simulate

SURE = 4.5  # standard errors


def rows_of(tmp_path, players, hands, **options):
    """By hand: each player's cards."""
    simulate(players, hands, seed=1, out=tmp_path / "rows.parquet", **options)
    cards = [text.split() for text in pq.read_table(tmp_path / "rows.parquet")["cards"].to_pylist()]
    return [cards[first : first + len(players)] for first in range(0, len(cards), len(players))]


def assert_as_likely(counts, weights):
    hands, total = sum(counts.values()), sum(weights.values())
    assert counts.keys() <= {key for key, weight in weights.items() if weight}
    for key, weight in weights.items():
        chance = weight / total
        assert abs(counts[key] - hands * chance) <= SURE * math.sqrt(hands * chance * (1 - chance))


def assert_callers_get(equities, cards, hands):
    """Each puts in 7 chips: the ante and the bring-in."""
    result = simulate(["caller"] * len(cards), hands, cards=dict(enumerate(cards)), seed=1)
    pot = 7 * len(cards)
    for net, ci95, equity in zip(result.net, result.ci95, equities, strict=True):
        error = ci95 / 1.96 * 20 / 100 / pot
        assert abs((net / hands + 7) / pot - equity) < SURE * error + 1e-4  # and odd chips


@pytest.mark.parametrize(
    "case",
    [case for case in json.loads((DATA / "equity.json").read_text()) if not case.get("dead")],
    ids=lambda case: " ".join(case["hands"]),
)
def test_callers_get_the_equity_that_was_worked_out(case):
    assert_callers_get(case["equity"], case["hands"], 1_000_000)


@pytest.mark.parametrize(
    ("cards", "as_for_equity"),
    [
        (["(8-8-!)5", "(7-7-)4 K"], ["(8-8-!)5 x", "(7-7-)4 K"]),
        (["(A2,33@0.2)4", "(A3,A2)2", "(5-5-)A"], None),
        (["As2s3s", "x x 4 x 5 x K"], ["A23xxxx", "x x 4 x 5 x K"]),
    ],
)
def test_callers_get_the_exact_equity_of_ranges_and_of_unequal_hands(cards, as_for_equity):
    exact = razz.equity(as_for_equity or cards, method="exact")
    assert_callers_get(exact.equity, cards, 2_000_000)


def test_ranges_that_compete_for_cards_come_as_often_as_counting_says(backend, tmp_path):
    ranges = [{"AA": 1, "A2": 0.5}, {"AA": 1, "22": 1, "A3": 0.25}]
    texts = ["(AA,A2@0.5)A", "(AA,22,A3@0.25)2"]
    weights = {}
    for first, second in product(*ranges):
        left, weight = {"A": 3, "2": 3, "3": 4}, ranges[0][first] * ranges[1][second]
        for hole in (first, second):
            for rank, count in Counter(hole).items():
                weight *= math.comb(left[rank], count)
                left[rank] = max(left[rank] - count, 0)
        weights[first, second] = weight

    hands = rows_of(tmp_path, ["caller"] * 2, 30_000, cards=dict(enumerate(texts)))
    holes = [[one[0][0] + one[1][0] for one in hand] for hand in hands]
    in_order = (tuple("".join(sorted(one, key="A23".index)) for one in hand) for hand in holes)
    assert_as_likely(Counter(in_order), weights)
    assert_as_likely(Counter(one for one, _ in holes if one != "AA"), {"A2": 1, "2A": 1})


def test_suits_and_the_other_cards_come_evenly_from_what_is_left(backend, tmp_path):
    hands = rows_of(tmp_path, ["caller"] * 2, 30_000, cards={0: "As A 3 x Kd"})
    assert {(own[0], own[1][0], own[2][0], own[4]) for own, _ in hands} == {("As", "A", "3", "Kd")}
    assert_as_likely(Counter(own[1] + own[2] for own, _ in hands), {
        f"A{a}3{b}": 1 for a in "cdh" for b in "cdhs"
    })  # fmt: skip
    left = {f"{rank}{suit}": 1 for rank in "A23456789TJQK" for suit in "cdhs"}
    left |= {"As": 0, "Kd": 0} | {f"A{s}": 2 / 3 for s in "cdh"} | {f"3{s}": 3 / 4 for s in "cdhs"}
    for place in ((0, 3), (1, 0), (1, 6)):
        assert_as_likely(Counter(hand[place[0]][place[1]] for hand in hands), left)
    assert all(len({*first, *second}) == 14 for first, second in hands)


def test_a_later_card_stays_out_of_the_deck_when_its_player_folds(backend, tmp_path):
    hands = rows_of(tmp_path, ["tight", *["caller"] * 3], 3000, cards={0: "(KK)8 As"})
    assert sum(len(hand[0]) == 3 for hand in hands) > 1000
    assert not any("As" in cards for hand in hands for cards in hand[1:])


def test_eight_players_who_run_the_deck_out_get_the_cards_that_folded_seats_never_got(tmp_path):
    cards = {0: "(KK)Q As Ah Ad"}
    hands = rows_of(tmp_path, ["tight", *["caller"] * 7], 2000, cards=cards)
    folded = [[card for own in hand for card in own] for hand in hands if len(hand[0]) == 3]
    assert len(folded) > 500
    assert all(len(set(dealt)) == len(dealt) == 52 for dealt in folded)


def test_it_agrees_with_the_matching_group_of_a_free_run():
    players = ["expert", "tight", "expert"]
    free = simulate(players, 6_000_000, by=["hole", "door"], seed=1).groups
    for hole, door, text in (("A2", 3, "(A2)3"), ("48", 13, "(48)K"), ("55", 6, "(55)6")):
        fixed, group = simulate(players, 300_000, cards={0: text}, seed=2), free[hole, door]
        noise = math.hypot(fixed.ci95[0], group.ci95) / 1.96
        assert abs(fixed.big_bets_per_100[0] - group.big_bets_per_100) < SURE * noise
        for name in ("entered", "reached_showdown", "won"):
            share = getattr(fixed, name)[0] / fixed.hands
            error = math.sqrt(share * (1 - share) / group.hands) + 1 / group.hands
            assert abs(getattr(group, name) / group.hands - share) < SURE * error


STUDY = {"cards": {0: "(A2)3", 2: "(8-8-)x 5s"}, "seed": 3}


@pytest.mark.parametrize("stacks", [None, [30, 50, 400]])
def test_every_kind_of_player_and_back_end_is_dealt_alike(stacks):
    nets = on_each_backend(
        lambda: [
            simulate([one, "expert", "loose"], 3000, stacks=stacks, **STUDY).net
            for one in ("caller", call, batch_caller, razz.ColumnPolicy(lambda t: t.choose()))
        ]
    )
    assert len({net for found in nets for net in found}) == 1


def test_threads_executors_checkpoints_and_sums_change_nothing(tmp_path):
    players = ["expert", "tight", "expert"]
    whole = simulate(players, 30_000, threads=1, **STUDY)
    assert whole.cards == ("(A2)3", None, "(8-8-)x 5s")
    with ThreadPoolExecutor(2) as executor:
        assert simulate(players, 30_000, executor=executor, **STUDY) == whole
    first = simulate(players, 11_111, checkpoint=tmp_path / "run", threads=3, **STUDY)
    assert first + simulate(players, 18_889, first_hand=11_111, **STUDY) == whole
    assert simulate(players, 30_000, checkpoint=tmp_path / "run", **STUDY) == whole

    for other in (None, {0: "(A2)4"}):
        with pytest.raises(RazzError, match="of another run, with cards"):
            simulate(players, 40_000, checkpoint=tmp_path / "run", cards=other)
        with pytest.raises(RazzError, match="they differ in cards"):
            first + simulate(players, 5, first_hand=11_111, seed=3, cards=other)


def test_play_hand_and_the_files_give_the_run_s_own_hands(tmp_path):
    players = ["expert", "tight", "expert"]
    hands = [razz.play_hand(players, number=number, **STUDY) for number in range(60)]
    result = simulate(players, 60, out=tmp_path / "rows.parquet", **STUDY)
    assert tuple(map(sum, zip(*(hand.payoffs for hand in hands), strict=True))) == result.net
    stored = json.loads(pq.read_schema(tmp_path / "rows.parquet").metadata[b"razz"])
    assert stored["cards"] == list(result.cards)
    simulate(players, 60, out=tmp_path / "hands.phhs", **STUDY)
    read = razz.read_hands(tmp_path / "hands.phhs")
    assert [record.replay().payoffs for record in read] == [hand.payoffs for hand in hands]


def test_compare_plays_each_candidate_in_seat_0_on_the_same_deals():
    candidates, against = ["tight", short_policy, "tight"], ["expert", "loose"]
    found = razz.compare(candidates, 5001, against=against, **STUDY)
    alone = [simulate([one, *against], 5001, **STUDY).big_bets_per_100[0] for one in candidates]
    assert found.big_bets_per_100 == pytest.approx(alone)
    assert found.difference[1][0] == pytest.approx(alone[1] - alone[0])
    assert 0 == found.difference_ci95[0][2] < found.difference_ci95[0][1] < sum(found.ci95[:2])
    with pytest.raises(RazzError, match="cards need against"):
        razz.compare(candidates, 10, **STUDY)


def test_no_cards_and_unseen_cards_deal_as_a_free_run():
    free = simulate(["tight"] * 2, 500, seed=1)
    assert simulate(["tight"] * 2, 500, seed=1, cards={}) == free
    assert simulate(["tight"] * 2, 500, seed=1, cards={1: "xxx"}).net == free.net


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ({0: "As23", 1: "As45"}, {}, "As is repeated"),
        ({0: "AAA", 1: "AA5"}, {}, "a fifth A"),
        ({0: "AAA", 1: "(AA)5"}, {}, "a fifth A"),
        ({0: "AAA", 1: "(AA,KK@0)5"}, {}, "no deal fits the range of player 1"),
        ({0: "(AA,A2)2", 1: "(AA,A2)2", 2: "(AA,A2)2"}, {}, "cannot all be held"),
        ({0: "(AA,22,KK@1e-9)A", 1: "(AA,22,KK@1e-9)2", 2: "(AA,22)5", 3: "K"}, {}, "hardly"),
        ({8: "A23"}, {}, "a player in cards must be 0 to 7, not 8"),
        ({-1: "A23"}, {}, "a player in cards"),
        ({0: "A2?!"}, {}, "cannot read the cards of player 0"),
        ({0: ""}, {}, "player 0"),
        ({0: "A2345678"}, {}, "player 0"),
        ({3: "A234567"}, {}, "community card, so player 3"),
        ({0: "A23"}, {"duplicate": True}, "do not go with duplicate"),
    ],
)
def test_cards_that_cannot_be_dealt_are_refused_before_any_work(tmp_path, cards, options, cause):
    with pytest.raises(RazzError, match=cause):
        simulate(["caller"] * 8, 8 * 10**15, cards=cards, checkpoint=tmp_path / "run", **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("cards", ["(A2)3", ["(A2)3"], {"0": "A23"}, {0: 5.5}])
def test_a_wrong_type(cards):
    with pytest.raises(TypeError):
        simulate(["caller"] * 2, 8, cards=cards, rules=Rules())
