"""`advise_range`."""

import numpy as np
import pytest

import razz
from column_players import short_policy
from razz import HOLES, Action, Hand, RazzError, Rules, advise, advise_range, spot


def with_hole(hands, hole):
    return [hand.replace("??", hole) for hand in hands]


def is_possible(hands, hole):
    return all("".join(with_hole(hands, hole)).count(rank) <= 4 for rank in hole)


@pytest.mark.parametrize(
    ("hands", "line", "options"),
    [
        (["(xx)K", "(??)7", "(xx)4", "(xx)9"], "c", {}),
        (
            ["(??)7 7 K", "(xx)6 7 Q"],
            "c r c / r c / r",
            {"ranges": {1: "8-8-!"}, "players": ["expert", "loose"]},
        ),
        (["(??)Q", "(xx)9", "(xx)6"], "", {"players": ["loose", "tight", "expert"]}),
    ],
)
def test_it_agrees_with_advise_holding_by_holding(hands, line, options):
    chart = advise_range(spot(with_hole(hands, "xx"), line), seed=1, **options)
    assert (chart.method, chart.samples, chart.values.dtype) == ("sampled", 1600, np.float32)
    gaps = []
    for row, hole in enumerate(HOLES):
        if not is_possible(hands, hole):
            assert chart.best[row] == -1
            assert np.isnan([chart.values[row], chart.ci95[row], chart.policy[row]]).all()
            continue
        one = advise(spot(with_hole(hands, hole), line), samples=4000, seed=row + 2, **options)
        assert chart.policy[row] == pytest.approx(one.policy)
        assert np.isnan(chart.values[row]).tolist() == [value is None for value in one.values]
        assert chart.best[row] == one.best or one.close or chart.close[row].any()
        for action in (Action.CALL, Action.RAISE):
            width = np.hypot(chart.ci95[row, action], one.ci95[action])
            gaps.append(abs(chart.values[row, action] - one.values[action]) / width)
    # All the chart's holdings share their luck, so more than one in twenty may be outside.
    assert max(gaps) < 2
    assert np.mean(np.array(gaps) < 1) > 0.85


@pytest.mark.parametrize("players", ["expert", short_policy])
def test_with_the_same_deals_a_row_is_that_holding_s_advice(players):
    hands, options = ["(xx)K", "(??)7", "(xx)4"], {"samples": 60, "seed": 5}
    chart = advise_range(spot(with_hole(hands, "xx"), "c"), players, **options)
    for hole, cards in (("A2", "Ac2c"), ("9Q", "9cQc")):
        one, row = advise(spot(with_hole(hands, cards), "c"), players, **options), HOLES.index(hole)
        assert chart.values[row] == pytest.approx(one.values)
        assert chart.ci95[row] == pytest.approx(one.ci95)
        assert np.flatnonzero(chart.close[row]).tolist() == list(one.close)


@pytest.mark.parametrize("ranges", [None, {1: "7-7-"}, {1: "AA"}])
def test_a_solved_spot(ranges):
    hands, line = ["(??)7 2 K A", "(xx)6 8 Q 3"], "c r c / r c / r c / r"
    chart = advise_range(spot(with_hole(hands, "xx"), line), ranges=ranges)
    assert (chart.method, chart.samples) == ("solved", 0)
    for hole in ("A4", "34", "59", "KK"):
        one, row = advise(spot(with_hole(hands, hole), line), ranges=ranges), HOLES.index(hole)
        assert (abs(chart.values[row] - one.values) <= chart.ci95[row]).all()
    # Two aces of its own would leave the read none to hold.
    assert (chart.best[HOLES.index("AA")] == -1) == (ranges == {1: "AA"})


def test_a_solved_spot_with_a_narrow_read_of_the_actor_s_own():
    hands, line = ["(??)7 2 K 9", "(xx)6 8 Q 3"], "c r c / r c / r c / r"
    chart = advise_range(spot(with_hole(hands, "xx"), line), ranges={0: "A3"})
    for hole in ("A3", "TJ"):
        one, row = advise(spot(with_hole(hands, hole), line), ranges={0: "A3"}), HOLES.index(hole)
        assert (abs(chart.values[row] - one.values) <= chart.ci95[row] + one.ci95).all()


def test_any_view_of_the_moment_gives_the_same_on_any_threads():
    hand = Hand(Rules(), [300, 40, 300], seed=3)
    while hand.street < 4:
        hand.act(Action.CALL)
    charts = [
        advise_range(hand.view(seat), samples=40, seed=1, threads=threads)
        for seat, threads in ((0, 1), (1, 2), (2, 3), (None, None))
    ]
    assert charts == charts[:1] * 4
    assert charts[0] != advise_range(hand.view(0), samples=40, seed=2)
    assert not charts[0].values.flags.writeable


def test_at_a_table_with_empty_seats():
    table = razz.Table(Rules(), 6, seed=1)
    for seat in (1, 4, 5):
        table.sit(seat, 200)
    table.start_hand()
    options = {"samples": 20, "seed": 1}
    chart = advise_range(table.view(None), **options)
    assert chart.values.tobytes() == advise_range(table.hand.view(0), **options).values.tobytes()


def test_progress_ends_at_its_total_and_can_stop_it():
    view, seen = spot(["(xx)Q", "(xx)9"]), []
    advise_range(view, samples=10, progress=lambda *now: seen.append(now))
    assert seen[-1] == (910, 910)
    with pytest.raises(ZeroDivisionError):
        advise_range(view, samples=10**7, progress=lambda *_: 1 / 0)


def test_what_it_refuses():
    hand = Hand(Rules(), [300] * 2, seed=1)
    while hand.street < 7:
        hand.act(Action.CALL)
    with pytest.raises(RazzError, match="no further than sixth street"):
        advise_range(hand.view(0))
    while not hand.is_over:
        hand.act(Action.CALL)
    with pytest.raises(RazzError, match="nobody is to act"):
        advise_range(hand.view(0))
    view = spot(["(xx)Q", "(xx)A", "(xx)A"])
    with pytest.raises(RazzError, match="cannot all be held"):
        advise_range(view, ranges={1: "AA", 2: "AA"}, samples=5)
    with pytest.raises(RazzError, match="no deal fits the range of the hand that shows A"):
        advise_range(spot(["(xx)Q", "(xx)A", "(xx)A", "(xx)A"]), ranges={2: "AA"})
    with pytest.raises(RazzError, match=r"shows Qs, are not given.*advise_range"):
        advise(view)
    with pytest.raises(RazzError, match="hand 1 is to act"):
        spot(["(8-8-)Q", "(xx)9"])
