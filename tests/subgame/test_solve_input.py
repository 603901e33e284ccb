"""What the solver refuses, and how it behaves while it works."""

import ctypes
import threading
from itertools import pairwise

import numpy as np
import pytest

import c_library
import razz
from cgroup_files import lay_out
from razz import Action, RazzError, Rules, _core
from solve_oracle import Judge, grid_of
from solved_spots import FIFTH, SEVENTH, SIXTH
from stopping import stopped_by_ctrl_c

HANDS = ["(xx)5 K 7 2", "(xx)6 8 Q 3"]
FROM_FIFTH = ["(xx)5 K 7", "(xx)6 8 Q"]
CHECK = grid_of(6, [0, 1, 0])


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["(xx@0)5K72", HANDS[1]], {}, "the range of hand 1 is empty"),
        ([HANDS[0], "(0%)68Q3"], {}, "the range of hand 2 is empty"),
        (["(KK,QQ)5K72", HANDS[1]], {"dead": "KKQQ"}, "no deal fits the range of hand 1"),
        (["(AA,22)5K72", "(A2,A2)68Q3"], {"dead": "AA2"}, "cannot both be held"),
        (["(AA,AA)5K72(A)", "(AA,AA)68Q3(x)"], {}, "cannot both be held"),
        (["(AA,23@1e-6)5K72", "(AA,45@1e-6)68Q3"], {"dead": "A"}, "can hardly both be held"),
        (["xx", "xx"], {}, "hand 1 has 2 cards, but the betting begins with three"),
        (["(xx)5K7", HANDS[1]], {}, "hand 1 has 5 cards and hand 2 has 6"),
        (["(xx)5K72 x 4", HANDS[1]], {}, "an eighth card"),
        (["(xx)5K7 x", HANDS[1]], {}, "card 6 of hand 1 is face up"),
        ([*HANDS, "(xx)9 9 T J"], {}, "two hands, not 3"),
        (HANDS[:1], {}, "two hands, not 1"),
        (HANDS, {"dead": "KKKK"}, "a fifth K"),
        (["(xx)5s K 7 2", "(xx)5s 8 Q 3"], {}, "5s"),
        (["xxAAAA", "xx2222"], {"dead": "".join(4 * r for r in "3456789TJ") + "QQQ"}, "one deck"),
        (HANDS, {"pot": 0}, "pot must be 1 to"),
        (HANDS, {"stacks": [50]}, "stacks must be two"),
        (HANDS, {"stacks": [50, -1]}, "a stack must be 0 to"),
        (HANDS, {"accuracy": 0}, "accuracy is a part of the pot"),
        (HANDS, {"accuracy": float("nan")}, "accuracy is a part of the pot"),
        (HANDS, {"accuracy": 10**400}, "accuracy is far out of range"),
        (HANDS, {"threads": 0}, "threads must be"),
        (FROM_FIFTH, {"rules": Rules(max_bets=100)}, r"decisions and needs [\d.]+ TB"),
        (FROM_FIFTH, {"rules": Rules(uncapped_heads_up=True)}, "lower the cap"),
    ],
)
def test_a_bad_spot(hands, options, cause):
    with pytest.raises(RazzError, match=cause):
        razz.solve(hands, **{"pot": 84} | options)


@pytest.mark.parametrize(
    "options",
    [
        {"hands": HANDS[0]},
        {"pot": 84.0},
        {"pot": None},
        {"accuracy": "0.1%"},
        {"accuracy": True},
        {"rules": {}},
        {"dead": 7},
        {"progress": True},
        {"lock": [CHECK]},
        {"lock": {1: CHECK}},
        {"lock": {("r", "c", "c"): CHECK}},
        {"lock": {"": "check"}},
        {"lock": {"": None}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_wrong_type(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        razz.solve(**{"hands": HANDS, "pot": 84} | options)


def with_row(row, grid=CHECK):
    grid = grid.astype(float)
    grid[razz.HOLES.index("A3")] = row
    return grid


@pytest.mark.parametrize(
    ("lock", "cause"),
    [
        ({"": CHECK[1:]}, r"must have the shape \(91, 3\).*not \(90, 3\)"),
        ({"": CHECK.T}, "must have the shape"),
        ({"": [[0, 1, 0], [1]]}, "rows of different lengths"),
        ({"": np.ma.masked_equal(CHECK, 1)}, "masked"),
        ({"": grid_of(7, [0, 1, 0])}, "before seventh street, so its grid is 91 by 3"),
        ({"c c": CHECK}, "lock at 'c c': the line is on seventh street"),
        ({"": with_row([0, 0.5, 0.4])}, "the row for A3 must be three chances that sum to 1"),
        ({"": with_row([0, 0, 0])}, "the row for A3"),
        ({"": with_row([0, 1.5, -0.5])}, "the row for A3"),
        ({"": with_row([np.nan, 1, 0])}, "the row for A3"),
        ({"": with_row([0, 1e300, 0])}, "the row for A3"),
        ({"cc": with_row([0, np.inf, 0], grid_of(7, [0, 1, 0]))}, "the row for A3 with a last A"),
        ({"": with_row([1, 0, 0])}, "a chance to fold, which is illegal there"),
        ({"rrrr": with_row([0, 0, 1])}, "a chance to raise, which is illegal there"),
        ({"rf": CHECK}, "lock at 'rf': .*the hand is over"),
        ({"x": CHECK}, "'x' at position 1 is not an action"),
        ({"c": CHECK, " k": CHECK}, "another lock is for the same decision"),
        ({("c", "4K"): CHECK}, "cards are for a spot that begins on fifth street"),
    ],
)
def test_a_malformed_lock(lock, cause):
    with pytest.raises(RazzError, match=cause):
        razz.solve(HANDS, pot=84, lock=lock)


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        (("c", "A2"), "stays on fifth street, so it takes no cards"),
        (("cc", "A"), "must be the two sixth-street cards"),
        (("cc", "9A"), "'9A' cannot come"),
        ("cc f", "action 3 is illegal"),
    ],
)
def test_a_malformed_lock_from_fifth_street(key, cause):
    with pytest.raises(RazzError, match=cause):
        FIFTH.solve(lock={key: CHECK})


def test_a_lock_takes_a_solution_s_own_grid_and_rounded_chances():
    free = SIXTH.solve()
    lock = {"r": free.at("r").strategy, "c": [[0, 0.333, 0.666]] * 91}
    locked = SIXTH.solve(lock=lock)
    np.testing.assert_allclose(locked.at("r").strategy, lock["r"], atol=1e-6)
    assert np.nanmax(locked.at("c").strategy, axis=0) == pytest.approx([0, 1 / 3, 2 / 3])


def test_where_a_lock_keeps_the_opponent_out_there_are_no_values():
    node = SIXTH.solve(lock={"": CHECK}).at("r")
    assert not node.ranges[1 - node.actor].any()
    assert np.isnan(node.action_values).all()
    assert not np.isnan(node.strategy[node.ranges[node.actor] > 0]).any()


@pytest.mark.parametrize(
    ("spot", "line", "cards", "cause"),
    [
        (SIXTH, "f", None, "action 1 is illegal: hand 2 cannot fold with nothing to call"),
        (SIXTH, "rrrrr", None, "action 5 is illegal: hand 2 cannot raise"),
        (SIXTH, "r f c", None, "the hand is over after action 2"),
        (SIXTH, "cc/cc", None, "goes to a showdown after action 4"),
        (SIXTH, "call", None, "'a' at position 2 is not an action"),
        (SIXTH, "c" * 5000, None, "too long"),
        (SIXTH, "cc", "4K", "cards are for a spot that begins on fifth street"),
        (SIXTH._replace(stacks=(20, 90)), "rc", None, "a player is all-in after action 2"),
        (SIXTH._replace(stacks=(0, 90)), "", None, "all-in from the start"),
        (FIFTH, "r c", None, "goes past fifth street, so it needs cards"),
        (FIFTH, "r c", "A23", "must be the two sixth-street cards"),
        (FIFTH, "r c", "JA", "'JA' cannot come"),
    ],
)
def test_a_line_that_leads_to_no_decision(spot, line, cards, cause):
    with pytest.raises(RazzError, match=cause):
        spot.solve(accuracy=1).at(line, cards)


def test_lines_cards_and_hands_as_people_write_them():
    solution = FIFTH.solve(accuracy=1)
    node = solution.at("r c / c", "A2")
    for line, cards in [("bck", "a 2"), ("B, C / K\n", ["As", "2d"]), ("ｒｃ／ｃ", (48, 0))]:
        assert solution.at(line, cards=cards) == node
    assert node != solution.at("r c / c", "2A")
    assert solution.at("r", "A2") == solution.at("r")

    by_ids = razz.solve([["A", "2", 12, "K", "7", "3"], [None, None, *"68Q3"]], pot=84, dead=[28])
    assert by_ids.values == razz.solve(["A25K73", HANDS[1]], pot=84, dead="9").values


def test_a_node_s_shapes_and_what_cannot_be_held():
    solution = razz.solve(["(8-8-@0.5,KK)5 K 7 2", HANDS[1]], pot=84, dead="KK")
    first, later = solution.at("c"), solution.at("c c")
    assert (first.actor, first.street, first.pot) == (0, 6, 84)
    assert first.legal_actions == (Action.CALL, Action.RAISE)
    assert (first.strategy.dtype, first.strategy.shape) == (np.float32, (91, 3))
    assert later.strategy.shape == later.action_values.shape == (91, 13, 3)
    assert (first.ranges.shape, later.ranges.shape) == ((2, 91), (2, 91, 13))
    assert razz.format_range(first.ranges[0]) == "8-8-@0.5"
    assert np.array_equal(np.isnan(first.strategy).all(axis=1), first.ranges[0] == 0)
    assert np.isnan(later.strategy[razz.HOLES.index("AK"), 12]).all()  # one king is left
    assert not np.isnan(later.strategy[razz.HOLES.index("AK"), 11]).any()
    with pytest.raises(ValueError, match="read-only"):
        first.strategy[0] = 0
    with pytest.raises(AttributeError):
        solution.values = (0, 0)
    with pytest.raises(TypeError, match="comes from razz.solve"):
        razz.Solution()


@pytest.mark.parametrize(
    "spot",
    [SEVENTH._replace(stacks=(50, 30)), SIXTH, FIFTH._replace(rules=Rules(max_bets=1))],
    ids="765",
)
def test_the_size_counts_every_decision(spot):
    size = razz.tree_size(spot.hands(), **spot.options())
    assert size.decisions == len(Judge(spot, spot.solve(accuracy=1)).decisions)


def test_the_size_of_fifth_street_and_of_what_cannot_fit():
    size = razz.tree_size(FROM_FIFTH, pot=84)
    assert size.decisions == 10 + 169 * 9 * (10 + 9 * 10)
    assert 4 * 169 * 81 * 26 * 440 < size.memory < 10**9
    huge = razz.tree_size(FROM_FIFTH, pot=84, rules=Rules(max_bets=100))
    assert huge.decisions == 202 + 169 * 201 * (202 + 201 * 202)


@pytest.mark.parametrize(
    ("groups", "files", "limit"),
    [
        ("0::/", {"memory.max": "1000000"}, 10**6),
        ("0::/a/b", {"a/memory.max": "2000000", "a/b/memory.max": "max"}, 2 * 10**6),
        ("5:memory:/a", {"memory/a/memory.limit_in_bytes": "3000000"}, 3 * 10**6),
        ("5:memory:/", {"memory/memory.limit_in_bytes": "9223372036854771712"}, None),
        ("0::/", {"memory.max": "max"}, None),
    ],
)
def test_a_container_s_limit_on_memory(tmp_path, groups, files, limit):
    whole = _core.usable_memory(str(tmp_path))
    lay_out(tmp_path, {"proc/self/cgroup": groups})
    lay_out(tmp_path / "sys/fs/cgroup", files)
    assert _core.usable_memory(str(tmp_path)) == (limit or whole)
    assert 10**8 < whole < 10**15


def test_bytes_in_words():
    counts = (949_999, 9_960_000, 699_560_576, 999_600_000, 25 * 10**9, 7_630 * 10**9)
    words = ["0.9 MB", "10 MB", "700 MB", "1.0 GB", "25 GB", "7.6 TB"]
    assert list(map(_core.bytes_in_words, counts)) == words


def test_progress_rises_to_the_iterations_on_this_thread():
    calls = []
    solution = razz.solve(
        HANDS,
        pot=84,
        accuracy=1e-5,
        progress=lambda *figures: calls.append((*figures, threading.get_ident())),
    )
    assert calls[-1] == (solution.iterations, solution.iterations, threading.get_ident())
    assert len(calls) > 1
    assert all(a[0] <= b[0] and a[0] < a[1] and a[2] == b[2] for a, b in pairwise(calls))


def test_ctrl_c_stops_it():
    # `setdefault` runs no Python, so only the solver can notice the signal.
    with stopped_by_ctrl_c(after=0.2):
        razz.solve(FROM_FIFTH, pot=84, threads=1, progress=(seen := {}).setdefault)
    assert max(seen, default=0) < 40  # of the hundred or so iterations that it takes


def test_an_error_in_progress_stops_it():
    with pytest.raises(ZeroDivisionError):
        razz.solve(FROM_FIFTH, pot=84, progress=lambda done, total: done < total and 1 / 0)


def test_an_accuracy_out_of_reach_gives_a_warning_and_the_true_figure(library, tmp_path):
    spot = FIFTH._replace(rules=Rules(max_bets=1), stacks=(40, 40))
    with pytest.warns(RuntimeWarning, match="stopped falling at .* short of the accuracy of 1e-06"):
        solution = spot.solve(accuracy=1e-6, threads=1)
    assert 1e-6 * spot.pot < solution.exploitability < 1e-4 * spot.pot
    assert solution.exploitability == pytest.approx(Judge(spot, solution).exploitability, abs=1e-4)
    for one, converged in ((solution, False), (spot.solve(accuracy=0.01), True)):
        one.save(tmp_path / "spot")
        assert one.converged is razz.Solution.load(tmp_path / "spot").converged is converged
        data = (tmp_path / "spot").read_bytes()
        in_c = library.call("solution_load", data, len(data), ctypes.c_void_p()).value
        assert library.call("solution_result", in_c, c_library.SolveResult()).converged == converged
        library.status("solution_free", in_c)
