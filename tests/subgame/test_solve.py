"""The solver's answers, against worked cases, exact equity and a plain best response."""

import json
import random
import sys
from itertools import product

import numpy as np
import pytest

import razz
from embedding import compile_cpp, output_of
from oracle import RANKS
from paths import DATA, ROOT
from razz import Rules, _core
from solve_oracle import Judge, Spot, all_checks, grid_of
from solved_spots import FIFTH, NARROW, SEVENTH, SIXTH, confirm
from tables import random_rules, random_rules_with_a_chip

CASES = json.loads((DATA / "solves.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: " v ".join(case["hands"]))
def test_worked_cases(case):
    options = {name: case[name] for name in ("pot", "dead", "stacks")}
    solution = razz.solve(case["hands"], rules=Rules(**case["rules"]), **options)
    margin = 0.002 * case["pot"]
    assert case["least"] - margin <= solution.values[0] <= case["most"] + margin
    assert solution.exploitability <= 0.001 * case["pot"]
    assert sum(solution.values) == pytest.approx(case["pot"], abs=1e-9)
    assert solution.at().street == case["street"]

    close = razz.solve(case["hands"], rules=Rules(**case["rules"]), accuracy=2e-5, **options)
    assert case["least"] - margin / 50 <= close.values[0] <= case["most"] + margin / 50


@pytest.mark.parametrize(
    "spot",
    [
        SEVENTH,
        SEVENTH._replace(boards=("A234", "432A"), dead="55567"),
        SEVENTH._replace(boards=("KKQQ", "JJJ9"), pot=14),
        SEVENTH._replace(street=6, pot=84),
        SIXTH._replace(boards=("2468", "2467"), stacks=(75, 200)),
        FIFTH,
        Spot(({"A2": 1, "KK": 1}, {"A2": 1, "34": 1}), ("457", "547"), 5, rules=Rules(max_bets=1)),
    ],
    ids=lambda spot: f"{spot.street}-{'-'.join(spot.boards)}",
)
def test_a_plain_best_response_confirms_the_exploitability(spot):
    solution = spot.solve()
    assert 1e-4 * spot.pot < confirm(spot, solution).exploitability <= 1.02e-3 * spot.pot


def random_spot(rng, street):
    """With few ranks left, which makes for ties and for card removal."""
    ranks = rng.sample(RANKS, 6 if street == 5 else rng.randint(6, 13))
    deck = rng.sample(ranks * 4, 4 * len(ranks))
    up = min(street - 2, 4)
    holes = [hole for hole in razz.HOLES if set(hole) <= set(ranks)]
    rules = rng.choice([random_rules, random_rules_with_a_chip])(rng)
    fields = _core.rules_fields(rules) | {"uncapped_heads_up": False}
    rules = Rules(**fields | {"max_bets": min(rules.max_bets, street - 3)})
    return Spot(
        tuple({h: rng.choice([1, 1, 0.1, 3]) for h in rng.sample(holes, 9)} for _ in "12"),
        ("".join(deck[:up]), "".join(deck[up : 2 * up])),
        street,
        rng.randint(rules.big_bet, 9 * rules.big_bet),
        "".join(rank * 4 for rank in RANKS if rank not in ranks),
        rules,
        tuple(rng.randint(0, rng.choice([2, 5, 30]) * rules.big_bet) for _ in "12"),
    )


@pytest.mark.filterwarnings("ignore:the exploitability stopped falling")
@pytest.mark.parametrize(("street", "spots"), [(7, 150), (6, 60), (5, 6)])
def test_any_rules_rake_and_stacks(street, spots):
    rng = random.Random(street)
    for _ in range(spots):
        spot = random_spot(rng, street)
        confirm(spot, spot.solve(accuracy=0.01))


@pytest.mark.parametrize("spot", [SEVENTH._replace(ranges=NARROW), SIXTH, FIFTH], ids="765")
def test_the_values_and_ranges_at_each_decision(spot):
    solution = spot.solve(accuracy=0.01)
    judge, compared = Judge(spot, solution), 0
    decisions = list(judge.decisions.items())
    for (line, cards), (after, reaches, paid) in (
        decisions[:: 1 + len(decisions) // 300] + decisions[-9:]
    ):
        node = solution.at(line, cards or None)
        chances = judge.chances(node.street, cards)
        for player in (0, 1):
            places = judge.rows(player, node.street)[0]
            weights = judge.weights[player][places // (13 if node.street == 7 else 1)]
            expected = np.zeros(node.ranges[player].size)
            expected[places] = weights * reaches[player] * chances.any(axis=1 - player)
            np.testing.assert_allclose(node.ranges[player].ravel(), expected, rtol=1e-9)

        met = (chances.T if node.actor else chances) @ reaches[1 - node.actor]
        values = node.action_values.reshape(-1, 3)[judge.rows(node.actor, node.street)[0]]
        assert np.isnan(values[:, [a for a in range(3) if a not in after]]).all()
        assert np.isnan(values[met == 0]).all()
        clear = met > 0.01 * met.max()
        for action, worth in after.items():
            expected = worth.followed[node.actor][clear] / met[clear] + paid
            np.testing.assert_allclose(values[clear, action], expected, atol=0.01)
            compared += clear.sum()
    assert compared > 100


@pytest.mark.parametrize(
    ("hands", "dead"),
    [
        (["(xx)5 K 7 2 (x)", "(xx)6 8 Q 3 (x)"], ""),
        (["(A2)5 K 7 2 (x)", "(8-8-!)6 8 Q 3 (4)"], "44"),
        (["(xx)5 K 7 2", "(xx)6 8 Q 3"], ""),
        (["(Ax)2 3 4 5", "(xx@1%,30%,AA@9)2 3 4 5"], "A66"),
        (["(xx)5 K 7", "(xx)6 8 Q"], "K9"),
        (["(8-8-!)2 3 4", "(x5)4 3 2"], "A55"),
    ],
)
def test_with_only_checks_the_values_are_the_equities(hands, dead):
    expected = [85 * share for share in razz.equity(hands, dead=dead).equity]
    all_in = razz.solve(hands, pot=85, dead=dead, stacks=[0, 500])
    assert all_in.values == pytest.approx(expected, abs=2e-4)

    rules = Rules(max_bets=1)
    street = razz.solve(hands, pot=85, dead=dead, stacks=[1, 1], accuracy=1).at().street
    checked = razz.solve(hands, pot=85, dead=dead, rules=rules, lock=all_checks(street))
    assert checked.values == pytest.approx(expected, abs=2e-4)
    assert checked.exploitability < 2e-4


def calling_station(spot, player):
    """Locks that have one player check or call, whatever the other does."""
    free = spot.solve(accuracy=1)
    nodes = {key: free.at(key[0], key[1] or None) for key in Judge(spot, free).decisions}
    return {
        (key if key[1] else key[0]): grid_of(node.street, [0, 1, 0])
        for key, node in nodes.items()
        if node.actor == player
    }


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(
    "spot", [SEVENTH, SIXTH, FIFTH._replace(rules=Rules(max_bets=1))], ids="765"
)
def test_a_locked_player_meets_the_best_response(spot, player):
    solution = spot.solve(lock=calling_station(spot, player), accuracy=1e-4)
    judge, other = Judge(spot, solution), 1 - player
    assert solution.values[other] == pytest.approx(judge.best[other], abs=2.2e-4 * spot.pot)
    assert solution.values[other] > spot.solve().values[other] + 0.01 * spot.pot
    for line, cards in judge.decisions:
        if (node := solution.at(line, cards or None)).actor == player:
            assert np.nanmin(node.strategy[..., 1]) == 1


@pytest.mark.parametrize("spot", [SEVENTH, SIXTH._replace(ranges=(None, NARROW[1]))], ids="76")
def test_a_lock_may_leave_rows_free_and_tell_the_last_card_from_the_hole_cards(spot):
    rng, before = np.random.default_rng(1), "cc" * (7 - spot.street)
    lock = {before: grid_of(7, [0, 0, 0]), before + "r": grid_of(7, [0, 0, 0])}
    lock[before][..., 1:] = rng.dirichlet([1, 1], (91, 13))
    lock[before + "r"][:] = rng.dirichlet([1, 1, 1], (91, 13))
    for grid in lock.values():
        grid[rng.random((91, 13)) < 0.6] = np.nan

    solution = spot.solve(lock=lock)
    frozen = {line: ~np.isnan(grid[..., 0]) for line, grid in lock.items()}
    judge = confirm(spot, solution, frozen=lambda line, _: frozen.get(line))
    assert judge.exploitability <= 1.02e-3 * spot.pot
    for line, grid in lock.items():
        strategy = solution.at(line).strategy
        rows = frozen[line] & ~np.isnan(strategy[..., 0])
        assert rows.sum() > 15
        assert strategy[rows] == pytest.approx(grid[rows], abs=1e-6)


def test_a_line_past_fifth_street_is_locked_for_every_card_unless_they_are_named():
    lock = {("c c", "A2"): grid_of(6, [0, 0.25, 0.75]), "k k /": grid_of(6, [0, 0.5, 0.5])}
    solution = FIFTH.solve(lock=lock, accuracy=0.01)
    nodes = {a + b: solution.at("cc", a + b) for a, b in product("A234", "A238")}
    assert {node.actor for node in nodes.values()} == {0, 1}
    for cards, node in nodes.items():
        assert {*node.strategy[:, 2][node.ranges[node.actor] > 0]} == {
            0.75 if cards == "A2" else 0.5
        }


@pytest.mark.parametrize(
    ("boards", "tie_break", "opener"),
    [
        (("5 K 7 2", "6 8 Q 3"), "low_suit", 1),
        (("2 2 3 4", "K Q J T"), "low_suit", 1),
        (("8 4 3 2", "2 3 4 8"), "high_suit", 0),
        (("8s 4 3 2", "2 3 4 8c"), "low_suit", 1),
        (("8s 4 3 2", "2 3 4 8c"), "high_suit", 0),
        (("8c 4 3 2", "2 3 4 8s"), "high_suit", 1),
        (("8s 4 3 2", "2 3 4 8c"), "seat", 0),
        (("8s 4s 3 2", "2 3 4c 8"), "low_suit", 0),
    ],
)
def test_who_opens(boards, tie_break, opener):
    solution = razz.solve([f"(A5){b}" for b in boards], pot=84, rules=Rules(tie_break=tie_break))
    assert solution.at().actor == solution.at("c c").actor == opener


def test_the_sixth_street_cards_decide_who_opens_it():
    solution = razz.solve(["(A5)8s 4 3", "(A6)8c 3 2"], pot=84, rules=Rules(max_bets=1), accuracy=1)
    openers = {cards: solution.at("cc", cards).actor for cards in ("K5", "5K", "24", "53")}
    assert openers == {"K5": 1, "5K": 0, "24": 1, "53": 0}


@pytest.mark.parametrize("spot", [SEVENTH, SEVENTH._replace(street=6), FIFTH], ids="765")
def test_one_answer_on_any_threads_and_cpu(spot, backend, tmp_path):
    def saved(threads):
        spot.solve(threads=threads, accuracy=0.01).save(tmp_path / "file")
        return (tmp_path / "file").read_bytes()

    here = saved(3)
    _core.use_backend("scalar")
    assert here == saved(1)


def test_a_high_cap_is_solved_where_it_fits():
    spot = SEVENTH._replace(ranges=NARROW, rules=Rules(uncapped_heads_up=True))
    solution = spot.solve()
    confirm(spot, solution)
    assert solution.at("r" * 100).legal_actions == (razz.Action.FOLD, razz.Action.CALL)
    deep = SIXTH._replace(rules=Rules(max_bets=9))
    confirm(deep, deep.solve(accuracy=0.01, threads=2))


def test_scaling_the_chips_or_the_weights_changes_nothing():
    plain = razz.solve(["(8-8-,KK@0.5)5K72", "(xx)68Q3"], pot=84)
    scaled = razz.solve(
        ["(8-8-@2e200,KK@1e200)5K72", "(xx@1e-200)68Q3"],
        pot=84 * 2**24,
        rules=Rules(small_bet=10 * 2**24),
    )
    assert scaled.values[0] == pytest.approx(plain.values[0] * 2**24, rel=1e-6)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
def test_kuhn_poker(tmp_path):
    """Kuhn (1950): the first player loses 1/18, and the second has one best strategy."""
    program = compile_cpp(ROOT / "tests" / "cpp" / "kuhn.cpp", tmp_path)
    value, exploitability, *bets = map(float, output_of(program).split())
    assert exploitability <= 2e-5
    assert value - 1 == pytest.approx(-1 / 18, abs=5e-5)
    first, after_a_check, calls = bets[:3], bets[3:6], bets[6:]  # each by king, queen and jack
    assert first == pytest.approx([3 * first[2], 0, first[2]], abs=0.01)
    assert after_a_check == pytest.approx([1, 0, 1 / 3], abs=0.01)
    assert calls == pytest.approx([1, 1 / 3, 0], abs=0.01)
