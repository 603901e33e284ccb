"""`solve` of a view, beside the same spot given by hand."""

import pickle

import numpy as np
import pytest

import razz
from razz import HOLES, Action, Hand, RazzError, Rules, View

EXPERT = razz.expert()
DECK = "Ac 2c 3c  4d 5d 9d  7h 8h Kh  2s 3s Ks  Ts 7s Qs  5c Jc 6c  4c 9c Kd"


def played(line, rules=None, stacks=(999, 300, 999)):
    """And the weights that the expert's betting puts on each seat's hole cards."""
    hand, ranges = Hand(rules or Rules(), stacks, deck=DECK), np.ones((3, 91))
    for letter in line.replace(" ", ""):
        if hand.street < 7:
            chances = EXPERT.grid(hand.view(None))[:, "fcr".index(letter)]
            ranges[hand.actor] *= np.maximum(np.nan_to_num(chances).astype(float), 1e-4)
        hand.act("fcr".index(letter))
    return hand, np.maximum(ranges / ranges.max(axis=1, keepdims=True), 1e-6)


@pytest.mark.parametrize(("before", "since"), [("crcf", "r r"), ("crcf rc rc", "c"), ("crcf", "")])
def test_it_is_the_spot_at_the_start_of_the_street(before, since):
    start, ranges = played(before)
    view = start.view(None)
    hands = [f"({razz.format_range(ranges[s])}){razz.format_cards(view.boards[s])}" for s in (0, 1)]
    expected = razz.solve(hands, pot=view.pot, dead="Kh", stacks=view.stacks[:2], accuracy=0.005)

    hand, _ = played(before + since)
    for viewer in (None, 0, 2):
        solution = razz.solve(hand.view(viewer), accuracy=0.005)
        assert (solution.line, solution.method) == (since, expected.method)
        assert solution.values == pytest.approx(expected.values, abs=0.02)
    node = solution.at(solution.line)
    assert (node.actor, node.pot, node.legal_actions) == (hand.actor, hand.pot, hand.legal_actions)


@pytest.mark.parametrize(
    ("before", "since"),
    [
        ("c r f", "r"),
        ("c f", ""),
        ("ccc rr f", "r r"),
        ("ccc ccc ccc r f", "r"),
        ("ccc ccc ccc ccc r f", ""),
    ],
)
def test_it_begins_where_the_pot_became_heads_up(before, since):
    (start, ranges), (hand, _) = played(before), played(before + since)
    solution = razz.solve(hand.view(None), accuracy=0.02)
    live = np.flatnonzero(start.view(None).live).tolist()
    first, now = solution.at(), solution.at(solution.line)
    assert (live[first.actor], first.pot) == (start.actor, start.pot)
    assert (live[now.actor], now.pot, now.legal_actions) == (
        hand.actor,
        hand.pot,
        hand.legal_actions,
    )
    if hand.street < 7:
        held = first.ranges > 0
        np.testing.assert_allclose(first.ranges[held], ranges[live][held], rtol=1e-4)
    again = pickle.loads(pickle.dumps(solution))
    assert (again.line, again.values, again.at(since)) == (since, solution.values, now)


def test_a_last_card_that_has_been_bet_on_is_in_the_range():
    hand, _ = played("ccc ccc ccc ccc r f")

    def by_last_card(**options):
        node = razz.solve(hand.view(None), accuracy=0.1, **options).at()
        return node.ranges[0][HOLES.index("4K")]

    plain = by_last_card()
    assert plain.max() > 1.5 * plain[plain > 0].min()
    # A read is of the hole cards, and says nothing of the last one.
    with_read = by_last_card(ranges={0: "4K,A2"})
    np.testing.assert_allclose(with_read / with_read.max(), plain / plain.max(), rtol=1e-3)


def test_solved_advice_keeps_that_beside_a_read():
    """Prizes make it sample, and so take the range from the betting alone."""
    hand, _ = played("ccc ccc ccc ccc r f")
    view, reads = hand.view(2), {0: "KK,JK,TT,JJ"}
    solved = razz.advise(view, ranges=reads)
    sampled = razz.advise(view, ranges=reads, prizes=[1], samples=2, seed=1)
    assert (solved.method, sampled.method) == ("solved", "sampled")
    assert 0.05 < solved.equity < 0.95
    assert solved.equity == pytest.approx(sampled.equity, abs=1e-4)


def test_players_and_reads_set_the_ranges():
    view = played("crcf")[0].view(None)
    plain = razz.solve(view, "caller", ranges={1: "A2,A3@0.5"}, accuracy=1).at()
    assert set(plain.ranges[0]) <= {0, 1}
    assert razz.format_range(plain.ranges[1]) == razz.format_range(razz.parse_range("A2,A3@0.5"))
    tight = razz.solve(view, ["tight", lambda _: Action.CALL, "expert"], accuracy=1).at()
    assert tight.ranges[0][HOLES.index("QK")] < 0.001


def test_ranges_may_take_long_to_work_out():
    """Those of `master` take searches, during which Python is asked about signals."""
    view = played("crcf rc rc")[0].view(None)
    assert razz.solve(view, EXPERT.with_search(street=3), accuracy=1).method == "exact"


def test_a_tables_empty_seats_do_not_count():
    table = razz.Table(Rules(), seats=6, seed=1)
    table.sit(1, 200), table.sit(4, 200), table.start_hand()
    solution = razz.solve(View.from_json(table.view(None).to_json()), ranges={4: "A2"}, accuracy=1)
    assert solution.at().actor == (1, 4).index(table.waiting_for[1])
    assert np.count_nonzero(solution.at().ranges[1]) == 1


def test_what_cannot_be_solved():
    with pytest.raises(RazzError, match="for two players, and 3 are still in"):
        razz.solve(played("c")[0].view(None))
    with pytest.raises(RazzError, match="nobody is to act"):
        razz.solve(played("c r f f")[0].view(None))
    view = played("crcf")[0].view(None)
    with pytest.raises(TypeError, match="a view has its own pot"):
        razz.solve(view, pot=50)
    with pytest.raises(RazzError, match="no deal fits the range"):
        razz.solve(view, ranges={0: "A2@0"})
    with pytest.raises(RazzError, match="a folded seat's down cards"):
        razz.solve(view, ranges={2: "A2"})
    left = played("c")[0]
    left.forfeit((left.actor + 1) % 3)
    with pytest.raises(RazzError, match="a seat left out of turn"):
        razz.solve(left.view(None))
    with pytest.raises(TypeError, match="players and ranges go with a view"):
        razz.solve(["(xx)5", "(xx)6"], 4)
    with pytest.raises(TypeError, match="hands need the pot"):
        razz.solve(["(xx)5", "(xx)6"])
