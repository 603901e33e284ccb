"""`icm`, and advice in prizes."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

import razz
from razz import HOLES, Action, RazzError, Rules, advise, icm, spot


def test_values_worked_by_hand():
    assert icm([75, 25], [70, 30]) == pytest.approx((60, 40))
    # The leader is second with 0.3 * 5/7 + 0.2 * 5/8 = 19/56, and third with 9/56.
    # The next is second with 0.5 * 3/5 + 0.2 * 3/8 = 3/8, and third with 13/40.
    first, second = 25 + 30 * 19 / 56 + 20 * 9 / 56, 15 + 30 * 3 / 8 + 20 * 13 / 40
    assert icm([5000, 3000, 2000], [50, 30, 20]) == pytest.approx(
        (first, second, 100 - first - second)
    )
    assert icm([1, 2, 5], [8]) == pytest.approx((1, 2, 5))
    assert icm([0, 9, 0], [50, 30, 20]) == (25, 50, 25)
    assert icm([0, 9, 3, 0], [50, 30, 20]) == pytest.approx((10, 45, 35, 10))
    assert icm([7] * 16, [10] * 8) == pytest.approx([5] * 16)
    assert icm([4], [9]) == (9,)


@pytest.mark.parametrize("seed", range(25))
def test_beside_every_order_of_finishing(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, 10 ** rng.randint(1, 12)) for _ in range(rng.randint(2, 6))]
    prizes = [rng.randint(0, 100) for _ in range(rng.randint(1, len(stacks)))]
    expected = [Fraction()] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[other] for other in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, prizes) == pytest.approx(list(map(float, expected)), rel=1e-12)


@pytest.mark.parametrize(
    ("stacks", "prizes", "cause"),
    [
        ([], [1], "number of stacks"),
        ([1] * 17, [1], "stacks"),
        ([5, -1], [1], "a stack"),
        ([0, 0], [1], "somebody must have chips"),
        ([5, 5], [], "prizes is empty"),
        ([5, 5], [3, 2, 1], "number of prizes"),
        ([5, 5], [float("nan")], "a prize"),
        ([5, 5], [-1], "a prize"),
    ],
)
def test_what_icm_refuses(stacks, prizes, cause):
    with pytest.raises(RazzError, match=cause):
        icm(stacks, prizes)


# Two are paid alike, and the third has one chip left. A call puts the viewer all-in.
RULES = Rules(small_bet=400, ante=100, bring_in=100)
BUBBLE = spot(["(xx)6", "(A4)K", "(xx)9"], "c f r", RULES, [2000, 500, 101])


def test_on_the_bubble_a_call_gains_chips_and_loses_prizes():
    options = {"ranges": {0: "xx", 2: "xx"}, "seed": 1}
    in_chips, in_prizes = advise(BUBBLE, **options), advise(BUBBLE, prizes=[50, 50], **options)
    assert (in_chips.best, in_prizes.best) == (Action.CALL, Action.FOLD)

    exact = razz.equity(["(A4)K", "(xx)6"], dead="9", method="exact")
    ends = ([1500, 1100, 1], [2050, 550, 1], [2600, 0, 1])
    chances = (exact.win[0], exact.tie[0], exact.win[1])
    called = sum(c * icm(end, [50, 50])[1] for c, end in zip(chances, ends, strict=True))
    gain = called - icm([2300, 300, 1], [50, 50])[1]
    assert gain < -25
    assert in_prizes.values[Action.FOLD] == 0
    assert abs(in_prizes.values[Action.CALL] - gain) < 2 * in_prizes.ci95[Action.CALL] < 1.5


@pytest.mark.parametrize(
    ("hands", "line"),
    [
        (["(A4)Q", "(xx)9", "(xx)6"], ""),  # it must bring in
        (["(xx)Q", "(A4)9", "(xx)6"], "c"),
        (["(xx)Q 5", "(A4)9 2", "(xx)6 K"], "c c c"),  # it may check
    ],
)
def test_where_the_winner_takes_all_a_prize_is_a_share_of_the_chips(backend, hands, line):
    view, options = spot(hands, line, stacks=[60, 100, 40]), {"samples": 2000, "seed": 1}
    in_chips, in_prizes = advise(view, **options), advise(view, prizes=[1000], **options)
    for chips, prize in zip(in_chips.values, in_prizes.values, strict=True):
        assert prize == (None if chips is None else pytest.approx(chips * 1000 / 200))


def test_a_spot_that_would_be_solved_in_chips_is_sampled():
    hands, line = ["(A4)7 2 K 9", "(xx)6 8 Q 3"], "c r c / r c / r c / r"
    view = spot(hands, line, stacks=[200, 150])
    assert advise(view, prizes=[65, 35], samples=50).method == "sampled"


def test_a_player_who_sits_out_is_among_those_left():
    table = razz.Table(Rules(), 4, seed=1)
    for seat, chips in ((0, 100), (1, 200), (3, 100)):
        table.sit(seat, chips)
    table.sit_out(1)
    table.start_hand()
    view, options = table.view(table.waiting_for[1]), {"samples": 500, "seed": 1}
    options["players"] = "tight"  # so that both are sampled
    in_chips, in_prizes = advise(view, **options), advise(view, prizes=[400, 0, 0], **options)
    assert in_prizes.values[Action.RAISE] == pytest.approx(in_chips.values[Action.RAISE])


def test_a_chart_in_prizes():
    chart = razz.advise_range(BUBBLE, prizes=[50, 50], seed=1)
    assert set(chart.best) == {Action.FOLD}
    assert razz.advise_range(BUBBLE, seed=1).best[HOLES.index("A4")] == Action.CALL


def test_what_advice_refuses():
    with pytest.raises(RazzError, match="real stack"):
        advise(spot(["(A4)Q", "(xx)9"]), prizes=[1])
    with pytest.raises(RazzError, match="number of prizes must be 1 to 3"):
        advise(BUBBLE, prizes=[4, 3, 2, 1])
    with pytest.raises(RazzError, match="prizes is empty"):
        advise(BUBBLE, prizes=[])
    with pytest.raises(TypeError, match="a prize"):
        advise(BUBBLE, prizes=["50"])
