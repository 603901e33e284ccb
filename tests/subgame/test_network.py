"""Solving one street, with a network at its endings."""

import io
import pickle
from itertools import islice

import numpy as np
import pytest

import razz
from backends_in_turn import on_each_backend
from paths import DATA, ROOT
from razz import HOLES, Action, RazzError, Rules, _core
from razz._value_training.situation import Situation
from stopping import stopped_by_ctrl_c
from street_judge import first_street_of, judge, played_spots, searched_with, solved

HANDS = {3: ["(xx)8", "(xx)5"], 4: ["(xx)5 K", "(xx)6 8"], 5: ["(xx)5 K 7", "(xx)6 8 Q"]}
SAMPLE = DATA / "networks-version-1.networks"


def narrow(*texts):
    return np.array([razz.parse_range(text) for text in texts])


@pytest.mark.parametrize("street", [3, 4, 5])
def test_an_all_in_is_worth_its_exact_equity(street):
    boards = ["5K7"[: street - 2], "688"[: street - 2]]
    hands = [f"(8-8-,KK@0.3,55){boards[0]}", f"(A2,3x@0.5,88){boards[1]}"]
    solution = razz.solve(hands, pot=100, dead="AA39", stacks=[0, 50], method="network")
    exact = razz.equity(hands, dead="AA39", method="exact").equity
    assert solution.values == pytest.approx([100 * share for share in exact], abs=2e-4)


@pytest.mark.parametrize("boards", [("5", "K"), ("5K", "55"), ("A27", "68Q"), ("5K72", "68Q3")])
def test_the_first_input_is_each_holdings_equity(boards):
    ranges = narrow("xx", "8-8-,KK@0.3,Ax@0.1")
    inputs = _core.Upcards(*boards, "AA9").inputs(ranges, Rules(), 50, 999, 1)[0]
    for hole in ("A2", "23", "9K", "QQ"):
        hands = [f"({hole}){boards[0]}", f"({razz.format_range(ranges[1])}){boards[1]}"]
        exact = razz.equity(hands, dead="AA9", method="exact").equity[0]
        assert inputs[0, 0, HOLES.index(hole)] == pytest.approx(exact, abs=1e-5)
    assert np.abs(inputs).max() <= 1 + 1e-6  # as training stores them


def test_a_street_that_always_ends_all_in_is_solved_as_the_exact_method_does():
    """The first hand must bet all of its chips, so no network is asked."""
    lock = {"": [[0, 0, 1]] * 91}
    spot = {"pot": 30, "stacks": [20, 20], "lock": lock, "accuracy": 1e-4}
    hands = ["(A2,34,KK,9T)5 K 7", "(A3,44,JQ)6 K Q"]
    by_network, exact = (razz.solve(hands, method=name, **spot) for name in ("network", "exact"))
    assert by_network.values == pytest.approx(exact.values, abs=0.01)
    found, expected = by_network.at("r").action_values, exact.at("r").action_values
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_fifth_street_by_the_judge():
    """Few ranks are left, so that the judge is quick. tests/slow has whole decks."""
    ranges = narrow("9-9-,KK,QQ", "8-x")
    spot = Situation(("5K7", "68Q"), "9999TTTTJJJJKKQQ", ranges, Rules(max_bets=3), 60, 120)
    solution = solved(spot, method="network")
    verdict = judge(spot, first_street_of(solution))
    assert verdict.loss < 0.003
    assert solution.values[0] / spot.pot == pytest.approx(verdict.value, abs=0.01)


def test_the_search_that_training_uses_is_the_one_that_solves():
    for spot in islice(played_spots(4), 2):
        found = searched_with(_core.ValueNetwork.built_in(4), spot)
        expected = first_street_of(solved(spot))
        assert found.keys() == expected.keys()
        assert all(found[line][0] == actor for line, (actor, _) in expected.items())
        np.testing.assert_allclose(found[""][1], expected[""][1], atol=0.02)


def test_the_method_is_exact_where_it_can_be():
    small = {"pot": 84, "rules": Rules(max_bets=3), "stacks": [20, 20], "accuracy": 0.1}
    assert razz.solve(["(A2)5 K 7", "(A3)6 8 Q"], **small).method == "exact"
    solution = razz.solve(HANDS[4], pot=30)
    assert (solution.method, solution.exploitability, solution.converged) == ("network", None, True)
    assert sum(solution.values) == pytest.approx(30)
    assert repr(solution).endswith("by a network>")
    assert razz.tree_size(HANDS[5], pot=84, method="network").decisions == 10


@pytest.mark.parametrize("street", [3, 4, 5])
def test_one_answer_on_any_threads_and_back_end(street):
    def saved(threads=1):
        options = {"pot": 30, "method": "network", "accuracy": 0.05, "threads": threads}
        return pickle.dumps(razz.solve(HANDS[street], **options))

    assert {*on_each_backend(saved), saved(3)} == {saved()}


def test_third_street_begins_with_the_bring_in():
    solution = razz.solve(["(xx)5", "(xx)K"], pot=0, rules=Rules(ante=0), accuracy=0.02)
    first, second = solution.at(), solution.at("c")
    assert (first.actor, first.pot, first.legal_actions) == (1, 0, (Action.CALL, Action.RAISE))
    assert (second.actor, second.pot, len(second.legal_actions)) == (0, 5, 3)
    assert solution.values[0] == pytest.approx(-solution.values[1])
    assert 0 < solution.values[0] < 10


def test_a_line_past_its_street_solves_the_next_from_the_ranges_that_get_there():
    solution = razz.solve(HANDS[4], pot=30, dead="K9", accuracy=0.02)
    node = solution.at("r")
    ranges = node.ranges.copy()
    ranges[node.actor] *= np.nan_to_num(node.strategy[:, Action.CALL])
    ending = Situation(("5K", "68"), "K9", ranges, Rules(), 50, 9999)
    later = solution.at("r c / r", "4J")
    expected = solved(ending.dealt("4", "J"), method="network", accuracy=0.02).at("r")
    assert (later.street, later.pot, later.actor) == (5, 70, expected.actor)
    np.testing.assert_allclose(later.action_values, expected.action_values, atol=0.2)
    assert solution.at("rc rc rc r", "4J 22").strategy.shape == (91, 13, 3)


def test_a_player_who_never_bets_is_worse_off():
    free = razz.solve(HANDS[4], pot=30, accuracy=0.01)
    opener = free.at().actor
    meek = razz.solve(HANDS[4], pot=30, accuracy=0.01, lock={"": [[0, 1, 0]] * 91})
    assert np.nanmax(meek.at().strategy[:, Action.RAISE]) == 0
    assert meek.values[opener] < free.values[opener] - 0.5


def test_rake_comes_out_of_the_values():
    plain, raked = (
        razz.solve(HANDS[4], pot=40, rules=Rules(rake_bps=bps), accuracy=0.01) for bps in (0, 500)
    )
    # It is at least 5% of the pot as it stands, and pots seldom grow fourfold.
    assert 2 < sum(plain.values) - sum(raked.values) < 8


@pytest.mark.parametrize(
    ("street", "options", "cause"),
    [
        (4, {"method": "exact"}, "the exact method begins on fifth street"),
        (4, {"method": "guess"}, "method must be"),
        (4, {"rules": Rules(max_bets=2)}, "not trained for a cap of fewer than 3 bets"),
        (4, {"rules": Rules(rake_bps=1001)}, "not trained for a rake above 10%"),
        (4, {"dead": "22223333444499997TT"}, "not trained for more than 18 dead cards"),
        (3, {"rules": Rules(big_bet=50)}, "not trained for a small bet below 40% or above 60%"),
        (4, {"pot": 3}, "not trained for a street that can end with under a fifth"),
        (4, {"lock": {"r c": [[0, 1, 0]] * 91}}, "goes past fourth street"),
    ],
)
def test_what_it_does_not_cover_is_refused(street, options, cause):
    with pytest.raises(RazzError, match=cause):
        razz.solve(HANDS[street], **{"pot": 30, **options})


@pytest.mark.parametrize(
    ("line", "cards", "cause"),
    [
        ("r c", None, "goes past fourth street, so it needs cards"),
        ("r c r c", "23", "goes past fifth street, so it needs cards"),
        ("r c", "2", "cards must be two for each street"),
        ("r c", "KK", "cannot come on fifth street"),
        ("r f c", None, "the hand is over"),
    ],
)
def test_a_line_that_cannot_be_followed(line, cards, cause):
    with pytest.raises(RazzError, match=cause):
        razz.solve(HANDS[4], pot=30, dead="KK", accuracy=1).at(line, cards)


def test_ctrl_c_stops_a_search():
    options = {"pot": 30, "rules": Rules(max_bets=12), "accuracy": 1e-6}
    # `setdefault` runs no Python, so only the solver can notice the signal.
    with stopped_by_ctrl_c(after=0.2):
        razz.solve(HANDS[4], progress=(seen := {}).setdefault, **options)
    assert max(seen, default=0) < 2000  # of 2,457


def test_the_networks_that_ship_are_those_of_their_file():
    file = (ROOT / "data" / "value.networks").read_bytes()
    assert _core.write_networks(*map(_core.ValueNetwork.built_in, (3, 4, 5))) == file
    assert len(file) <= 5_000_000


def test_a_file_of_networks_of_version_1_keeps_its_meaning():
    """These rest on every input and layer. To change any needs a new version."""
    networks = _core.load_networks(io.BytesIO(SAMPLE.read_bytes()).read)
    spot = Situation(("5K", "68"), "A", narrow("8-8-", "xx"), Rules(rake_bps=500), 50, 70)
    gains, _ = spot.upcards().outputs(networks[1], *spot.betting(), 0.3)
    assert gains[:, HOLES.index("A3")].tolist() == [-0.018004070967435837, 0.006835679989308119]


def test_a_file_of_networks_that_is_cut_or_altered_is_refused():
    file = SAMPLE.read_bytes()
    for place in range(0, len(file), 97):
        altered = file[:place] + bytes([file[place] ^ 4]) + file[place + 1 :]
        for damaged in (file[:place], altered):
            with pytest.raises(RazzError, match="cannot load the value networks"):
                _core.load_networks(io.BytesIO(damaged).read)
