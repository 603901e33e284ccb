"""`with_search`, beside the solver asked directly."""

import numpy as np
import pytest

import razz
from razz import Action, Hand, Rules
from strategies import EXPERT, SOLVER, played_to
from strategy_files import CHARTS, FIFTH_STREET_BY_BLOCKERS, file_of, loaded

LEAST_CHANCE = 0.0001
THREE_HANDS = "Ac 2c 3c  4d 5d 9d  7h 8h 6h  2s 3s Ks  Ts 7s Qs  5c Jc  4c 9c Kd"


def play(hand, line, strategy=EXPERT):
    """Returns the weights that the strategy's own betting puts on each seat's hole cards."""
    ranges = np.ones((len(hand.stacks), 91))
    for letter in line.replace(" ", ""):
        chances = strategy.grid(hand.view(None))[:, "fcr".index(letter)]
        ranges[hand.actor] *= np.maximum(np.nan_to_num(chances).astype(float), LEAST_CHANCE)
        hand.act("fcr".index(letter))
    return np.maximum(ranges / ranges.max(axis=1, keepdims=True), 1e-6)


def test_a_solution_is_not_reused_where_a_folded_stack_was_another():
    def grid(searcher, stack):
        hand = Hand(Rules(), [999, 999, 999], deck=THREE_HANDS)
        play(hand, "crf")
        stacks = [999 if is_live else stack for is_live in hand.view(None).live]
        hand = Hand(Rules(), stacks, deck=THREE_HANDS, seed=1)
        play(hand, "crfc rc rc")
        return searcher.grid(hand.view(None))

    used = EXPERT.with_search()
    deep, short = grid(used, 999), grid(used, 9)
    assert not np.array_equal(short, deep, equal_nan=True)
    assert np.array_equal(short, grid(EXPERT.with_search(), 9), equal_nan=True)


def solved_directly(hand, ranges, rules):
    view = hand.view(None)
    live = np.flatnonzero(view.live)
    boards = [razz.format_cards(board) for board in view.boards]
    hands = [
        f"({razz.format_range(ranges[seat])}) {boards[seat]}{' x' * (view.street == 7)}"
        for seat in live
    ]
    dead = " ".join(board for seat, board in enumerate(boards) if seat not in live)
    stacks = [view.stacks[seat] for seat in live]
    return razz.solve(hands, pot=view.pot, dead=dead, rules=rules, stacks=stacks, accuracy=0.005)


@pytest.mark.parametrize(
    ("rules", "stacks", "line", "later"),
    [
        (Rules(), [999] * 3, "crcc rcc rcf", ["", "r", "rc", "rcr", "ccc"]),
        (Rules(rake_bps=500, max_bets=2), [999, 95, 999], "crcc rcc rcf", ["", "c", "rcr"]),
        (Rules(), [999] * 3, "crcc rcc rcc rcf", ["", "r", "c"]),
    ],
)
def test_it_follows_the_solution_of_its_own_ranges(rules, stacks, line, later):
    """The weights must match in full: their seventh digit can tip the solver to another mix."""
    hand = Hand(rules, stacks, deck=THREE_HANDS)
    ranges = play(hand, line)
    solution, from_the_charts = solved_directly(hand, ranges, rules), []
    for more in later:
        there = hand.copy()
        for letter in more:
            there.act("fcr".index(letter))
        node, grid = solution.at(more), SOLVER.grid(there.view(None))
        weights = node.ranges[node.actor]
        held = weights > max(1e-3 * weights.max(), LEAST_CHANCE)  # rarer ones play by the charts
        assert held.sum() >= 3
        assert np.abs(grid - node.strategy)[held].max() < 0.01
        from_the_charts.append(np.abs(EXPERT.grid(there.view(None)) - node.strategy)[held].max())
    assert max(from_the_charts) > 0.05  # or the charts alone would pass


def test_a_street_that_began_three_handed_keeps_its_cap():
    """The calls at the cap say nothing of a hand, and each table's rules get their own answer."""
    line, grids = "crrcc rrcc rrcf", []
    for rules in (Rules(max_bets=2, uncapped_heads_up=True), Rules(max_bets=4)):
        hand = Hand(rules, [999] * 3, deck=THREE_HANDS)
        ranges = play(hand, line)
        grids.append(SOLVER.grid(hand.view(None)))
        node = solved_directly(hand, ranges, Rules()).at()
        held = node.ranges[node.actor] > 1e-3
        assert np.abs(grids[-1] - node.strategy)[held].max() < 0.01
    assert np.nanmax(np.abs(grids[0] - grids[1])) > 0.05


def test_it_plays_by_the_book_until_a_late_street_begins_heads_up():
    hand, by_the_book = Hand(Rules(), [999] * 3, seed=1), []
    for letter in "cccccccccrfcr":
        view = hand.view(None)
        by_the_book.append(np.array_equal(SOLVER.grid(view), EXPERT.grid(view), equal_nan=True))
        hand.act("fcr".index(letter))
    assert by_the_book == [True] * 12 + [False]


@pytest.mark.parametrize("rules", [Rules(), Rules(max_bets=100), Rules(uncapped_heads_up=True)])
def test_an_opponent_who_does_the_impossible(rules):
    """Four kings raise and raise again. A wheel never folds to them, and makes them pay."""
    hand = Hand(rules, [3000] * 2, deck="Ac Kc 2c Kd 3c Kh  4c Ks  5c Qc  6c Qd  7c Qh")
    impossible = 0
    while not hand.is_over:
        view = hand.view(hand.actor)
        if hand.actor == 1:
            impossible += np.nanmax(EXPERT.grid(view)[..., hand.legal_actions[-1]]) == 0
            hand.act(hand.legal_actions[-1])
            continue
        assert view.street < 5 or SOLVER.policy(view)[Action.FOLD] < 0.001
        hand.act(razz.decide(SOLVER, view, random=0.5))
    assert impossible > 0
    assert hand.payoffs[0] >= 250


def test_a_maniac_loses_to_it_with_any_cap():
    maniac = razz.ColumnPolicy(lambda t: t.choose(raises=True))
    result = razz.simulate(
        ["solver", maniac], 100, rules=Rules(max_bets=100), seed=1, duplicate=True
    )
    assert result.big_bets_per_100[0] > result.ci95[0]


def test_ranges_that_can_hardly_both_be_held(tmp_path):
    """It raises only with a low card that its rival needs. Both raise, and just one is left."""
    leans = np.zeros((CHARTS, 32, 2), np.int8)
    leans[FIFTH_STREET_BY_BLOCKERS, :, 1] = [-127] * 8 + [127] * 24
    strategy = loaded(tmp_path, file_of(leans))
    deck = "Kc Kd Kh Ks Qc Qd Qh Qs Jc Jd Jh Js Tc Td Th Ts  Ac Ad 4c 4d 4h 4s 5c 5d"
    deck += "  2c 2d 5h 5s 6c 6d 6h 6s  3c 3d 7c 7d 7h 7s 8c 8d  8h 9c"
    hand = played_to(5, deck, players=8)
    ranges = play(hand, "rr ffffff rrc", strategy)
    with pytest.raises(razz.RazzError, match="can hardly both be held"):
        solved_directly(hand, ranges, hand.rules)
    view = hand.view(hand.actor)
    searched = strategy.with_search().policy(view)
    assert sum(searched) == pytest.approx(1)
    assert searched != strategy.policy(view)


def test_master_follows_the_solution_of_the_view_once_the_pot_is_heads_up():
    hand, master = Hand(Rules(), [999] * 3, deck=THREE_HANDS), EXPERT.with_search(street=3)
    for letter in "crf":
        view = hand.view(None)
        assert np.array_equal(master.grid(view), EXPERT.grid(view), equal_nan=True)
        hand.act("fcr".index(letter))
    view = hand.view(None)
    np.testing.assert_array_equal(master.grid(view), razz.solve(view, accuracy=0.005).at().strategy)
    assert np.nanmax(np.abs(master.grid(view) - EXPERT.grid(view))) > 0.05


def test_a_search_begins_on_its_street():
    hand, first = Hand(Rules(), [999] * 2, seed=1), {}
    searchers = {street: EXPERT.with_search(0.05, street=street) for street in range(3, 8)}
    while not hand.is_over:
        view = hand.view(None)
        for street, searcher in searchers.items():
            if not np.array_equal(searcher.grid(view), EXPERT.grid(view), equal_nan=True):
                first.setdefault(street, hand.street)
        hand.act(Action.CALL)
    assert first == {street: street for street in searchers}


def test_a_later_street_is_solved_between_the_ranges_that_the_search_leaves():
    """Its blueprint acts at random, so by that the betting would say nothing of any hand."""
    blueprint = EXPERT.with_style(noise=1)
    hand, searcher = Hand(Rules(), [999] * 3, deck=THREE_HANDS), blueprint.with_search(street=5)
    play(hand, "crfc rc")
    fifth = razz.solve(hand.view(None), blueprint, method="network", accuracy=0.005)
    play(hand, "rcc")
    view = hand.view(None)
    cards = [razz.format_cards(board[-1:]) for board in view.boards if len(board) == 4]
    node, by_the_blueprint = fifth.at("r c c", cards), razz.solve(view, blueprint).at("c")
    weights = node.ranges[node.actor] / node.ranges[node.actor].sum()

    def regret(grid):
        values = np.nan_to_num(node.action_values)
        return weights @ (values.max(axis=1) - (np.nan_to_num(grid) * values).sum(axis=1))

    assert regret(searcher.grid(view)) < regret(by_the_blueprint.strategy) / 2


def test_what_it_has_kept_changes_no_answer():
    hand, used = Hand(Rules(), [999] * 3, deck=THREE_HANDS), EXPERT.with_search(0.05, street=3)
    for letter in "crfc rc rrc cc r".replace(" ", ""):
        view = hand.view(None)
        fresh = EXPERT.with_search(0.05, street=3)
        np.testing.assert_array_equal(used.grid(view), fresh.grid(view))
        hand.act("fcr".index(letter))


def test_it_plays_by_the_book_where_the_networks_do_not_cover_the_game():
    view = Hand(Rules(max_bets=2), [999] * 2, seed=1).view(None)
    np.testing.assert_array_equal(EXPERT.with_search(street=3).grid(view), EXPERT.grid(view))


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [
        (Rules(uncapped_heads_up=True, rake_bps=500), [400, 23, 61]),
        (Rules(ante=0, free_fold=True, tie_break="seat"), [7, 200]),
    ],
)
def test_master_plays_any_table_alike_on_any_threads(rules, stacks):
    players = [EXPERT.with_search(0.5, street=3), *["random"] * (len(stacks) - 1)]
    one, two = (
        razz.simulate(players, 12, rules=rules, stacks=stacks, seed=1, threads=n) for n in (1, 2)
    )
    assert one.net == two.net


def test_master_is_the_expert_with_search_from_third_street(tmp_path):
    master = EXPERT.with_search(street=3)
    assert razz.simulate([master, "tight"], 3, seed=1) == razz.simulate(
        ["master", "tight"], 3, seed=1
    )
    master.save(tmp_path / "master")
    assert razz.Strategy.load(tmp_path / "master") == master != SOLVER
    assert repr(master.with_style(noise=0.5)).endswith("search to 0.005 from street 3, noise=0.5>")
    for street in (2, 8):
        with pytest.raises(razz.RazzError, match="street must be"):
            EXPERT.with_search(street=street)


def test_a_simulation_can_be_stopped_in_a_search():
    def stop(done, total):
        raise KeyboardInterrupt

    slow = EXPERT.with_search(1e-6, street=3)
    with pytest.raises(KeyboardInterrupt):
        razz.simulate([slow, "caller"], 100, seed=1, progress=stop)
