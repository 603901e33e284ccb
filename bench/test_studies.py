"""What each option of a study costs, beside the same work without it."""

import pytest

import razz

TABLES = {
    "eight experts": (["expert"] * 8, 100_000),
    "eight simple players": (["tight", "loose"] * 4, 1_000_000),
    "two simple players": (["tight", "loose"], 3_000_000),
}
each_table = pytest.mark.parametrize("table", TABLES)


def playing(players, hands, **options):
    options = {"seed": 1, "threads": 1, **options}
    return lambda: razz.simulate(players, hands, **options), hands


def by_lowest_two(t):
    return 15 * t.low(1) + t.low(2)


@each_table
@pytest.mark.parametrize(
    "cards", [{0: "(A2)3"}, {0: "(8-8-)5", 1: "(9-9-)7"}], ids=["(A2)3", "two ranges"]
)
def test_cards(compare, table, cards):
    peers = {"any cards": (*playing(*TABLES[table]), 0.5)}
    label = f"{table}, with {' '.join(cards.values())}"
    compare(label, "hands", playing(*TABLES[table], cards=cards), peers)


@each_table
@pytest.mark.parametrize("by", [["position"], ["hole", "door", "position"], by_lowest_two])
def test_groups(compare, table, by):
    players, hands = TABLES[table]
    peers = {"no groups": (*playing(players, 10 * hands), 0.8)}
    label = f"{table}, by {'a function' if callable(by) else ', '.join(by)}"
    compare(label, "hands", playing(players, 10 * hands, by=by), peers, rounds=5)


@pytest.mark.parametrize(("asking", "seats"), [(1, 2), (2, 2), (1, 8), (8, 8)])
def test_deciding_as_the_expert(compare, asking, seats):
    players = [razz.ColumnPolicy(lambda t: t.decide("expert"))] * asking
    players += ["expert"] * (seats - asking)
    peers = {"the expert itself": (*playing(["expert"] * seats, 300_000), 0.5)}
    compare(f"t.decide in {asking} of {seats} seats", "hands", playing(players, 300_000), peers, 7)


@pytest.mark.parametrize(
    ("name", "others", "hand", "line"),
    [
        ("third street, six-handed", ["(xx)4", "(xx)9", "(xx)6", "(xx)J", "(xx)K"], "7", "c"),
        ("fifth street, solved", ["(xx)6 8 Q"], "7 2 K", "c r c / r c / r"),
        ("sixth street, solved", ["(xx)6 8 Q 3"], "7 2 K 9", "c r c / r c / r c / r"),
    ],
)
def test_advice_for_every_holding(compare, name, others, hand, line):
    view, options = razz.spot([f"(A4){hand}", *others], line), {"seed": 1, "threads": 1}
    peers = {"advise": (lambda: razz.advise(view, **options), 1, 0.1)}
    ours = lambda: razz.advise_range(view, **options), 1
    compare(f"advise_range, {name}", "answers", ours, peers, rounds=5)
