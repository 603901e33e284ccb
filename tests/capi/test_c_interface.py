"""The C library through ctypes alone, against what Python gives."""

import ctypes as c
import json
import random
import threading
from pathlib import Path

import numpy as np
import pytest

import c_library as lib
import razz
from c_arguments import c_rules, cards, seats
from c_library import BAD_ARGUMENT, ILLEGAL_ACTION, OK
from own_players import mix
from paths import DATA
from tables import random_rows, random_rules, random_rules_with_a_chip, random_stacks

LIBRARY = Path(razz.get_cmake_dir()).parents[1] / "librazz.so.1"


def new_hand(library, rules=None, stacks=(99, 99), seed=1):
    options = lib.HandOptions(stacks=tuple(stacks), players=len(stacks), seeded=1, seed=seed)
    return library.handle("hand_new", c_rules(rules or razz.Rules()), options)


def test_ranking(library):
    assert library.status("version").decode() == razz.__version__
    ids = (c.c_uint8 * 7)()
    assert library.call("parse_cards", "A♠ 2d 10h 4c 4d".encode(), ids, 7, c.c_size_t()).value == 5
    assert library.text("format_cards", ids, 5) == "As 2d Th 4c 4d"
    low = library.call("evaluate", ids, 5, c.c_uint16()).value
    assert (low, library.text("describe", low)) == (razz.evaluate("A2T44"), "4-4-T-2-A")
    assert library.call("evaluate_board", ids, 3, c.c_uint32()).value == razz.evaluate_board("A2T")

    rows, lows = random_rows(100_000, 7), np.zeros(100_000, np.uint16)
    library.call("evaluate_batch", rows.ctypes.data, len(rows), 7, lows.ctypes.data, 0)
    assert np.array_equal(lows, razz.evaluate_batch(rows))


def test_default_rules(library):
    rules = library.call("default_rules", 50, lib.Rules())
    assert bytes(rules) == bytes(c_rules(razz.Rules(small_bet=50)))


def test_rules_are_read_and_written_only_as_far_as_their_size(library):
    first_size = lib.Rules.chip.offset
    rules = library.call("default_rules", 50, lib.Rules(size=first_size, chip=-77))
    assert (rules.size, rules.ante, rules.chip) == (first_size, 10, -77)
    options = lib.HandOptions(stacks=(99, 99), players=2)
    for given in (rules, lib.Rules.from_buffer_copy(bytes(c_rules(razz.Rules()))[:-8] + bytes(8))):
        hand = library.handle("hand_new", given, options)
        assert library.call("hand_rules", hand, lib.Rules()).chip == 1

    with_a_chip = new_hand(library, razz.Rules(chip=5))
    assert library.status("hand_rules", with_a_chip, rules) == BAD_ARGUMENT
    second = lib.Rules(size=lib.Rules.passed_bring_in.offset, passed_bring_in=-77)
    assert library.call("hand_rules", with_a_chip, second).chip == 5
    optional = new_hand(library, razz.Rules(passed_bring_in="optional"))
    assert library.status("hand_rules", optional, second) == BAD_ARGUMENT
    assert library.call("hand_rules", optional, lib.Rules()).passed_bring_in == 1
    assert b"too small to hold" in library.status("last_error")
    assert library.status("default_rules", 50, lib.Rules(size=first_size + 4)) == BAD_ARGUMENT


@pytest.mark.parametrize("seed", range(30))
def test_a_whole_hand(library, seed):
    rng = random.Random(seed)
    rules = (random_rules if seed < 22 else random_rules_with_a_chip)(rng)
    stacks = random_stacks(rng, rules)
    players, count = rng.choices(range(5), k=len(stacks)), len(stacks)
    hand, handle = razz.Hand(rules, stacks, seed=seed), new_hand(library, rules, stacks, seed)
    assert bytes(library.call("hand_rules", handle, lib.Rules())) == bytes(c_rules(rules))
    while True:
        seat = rng.randrange(-1, count)
        ours, view = (
            library.call("hand_view", handle, seat, lib.View()),
            hand.view(None if seat < 0 else seat),
        )
        assert library.text("hand_view_json", handle, seat) == view.to_json()
        assert (ours.pot, ours.to_call, ours.raise_to or None) == (
            view.pot,
            view.to_call,
            view.raise_to,
        )
        assert (ours.street, ours.random, ours.seat, ours.players) == (
            view.street,
            view.random,
            seat,
            count,
        )
        assert (seats(ours.legal_actions), cards(ours.hole)) == (view.legal_actions, view.hole)
        assert tuple(map(cards, ours.boards)) == view.boards + ((),) * (8 - count)
        for name in ("stacks", "bets", "live"):
            assert tuple(getattr(ours, name)[:count]) == getattr(view, name)

        sample = library.handle("hand_sample", handle, seat, seed)
        assert library.text("hand_save", sample) == view.sample(seed).to_json()
        saved = library.text("hand_save", handle).encode()
        assert saved == hand.to_json().encode()
        restored = library.handle("hand_restore", saved, len(saved))
        spent, handle = (handle, sample, restored), library.handle("hand_copy", restored)
        for each in spent:
            library.status("hand_free", each)
        if ours.actor < 0:
            break
        action = library.call("hand_decide", handle, players[ours.actor], c.c_int32()).value
        library.call("hand_act", handle, ours.actor, action)
        hand.act(action, ours.actor)

    names = [("caller", "random", "tight", "loose", "equity")[player] for player in players]
    assert (
        hand.events == razz.play_hand(names, seed=seed, number=0, rules=rules, stacks=stacks).events
    )
    for viewer, events in (
        (-2, hand.events),
        (-1, hand.view(None).events),
        (1, hand.view(1).events),
    ):
        assert library.call("hand_event_count", handle, c.c_size_t()).value == len(events)
        for index, event in enumerate(events):
            e = library.call("hand_event", handle, viewer, index, lib.Event())
            shown = tuple(None if card == 255 else card for card in e.cards[: e.card_count])
            who = None if e.seat < 0 else e.seat
            assert (list(razz.EventKind)[e.kind], e.street, who, e.amount, shown) == event

    r = library.call("hand_result", handle, lib.Result())
    assert (r.is_over, tuple(r.payoffs[:count]), r.rake) == (1, hand.payoffs, hand.rake)
    pots = zip(
        r.pot_amounts, map(seats, r.pot_seats), map(seats, r.pot_winners), r.pot_rakes, strict=True
    )
    assert tuple(pots)[: r.pot_count] == hand.pots
    assert tuple(r.showdown_order[: r.showdown_count]) == hand.showdown_order
    library.status("hand_free", handle)


def test_a_given_deck_and_no_seed(library):
    options = lib.HandOptions(stacks=(9, 9), players=2, deck=bytes([5, 6, 7]), deck_count=3)
    hands = [library.handle("hand_new", c_rules(razz.Rules()), options) for _ in range(2)]
    one, other = (json.loads(library.text("hand_save", hand))["deck"] for hand in hands)
    assert (one[:3], other[:3], one == other) == ([5, 6, 7], [5, 6, 7], False)


@pytest.mark.parametrize("method", [0, 2])
def test_equity(library, method):
    hands = (c.c_char_p * 2)(b"A23", b"([A-8]x!)8")
    options = lib.EquityOptions(dead=b"KQ7", method=method, samples=9000, seeded=1, seed=4)
    ours = library.call("equity", hands, 2, options, lib.EquityResult())
    how = {"method": "sample" if method else "auto", "samples": 9000, "seed": 4}
    result = razz.equity(["A23", "([A-8]x!)8"], dead="KQ7", **how)
    columns = (ours.equity, ours.win, ours.tie, ours.standard_error)
    assert [tuple(column[:2]) for column in columns] == [
        result.equity,
        result.win,
        result.tie,
        result.stderr,
    ]
    assert (ours.samples or None, ours.seed or None) == (result.samples, result.seed)


def test_ranges_and_lows(library):
    weights = library.call("parse_range", b"30%!, KK@50%", b"5", (c.c_double * 91)())
    assert list(weights) == razz.parse_range("30%!, KK@50%", door="5").tolist()
    assert library.text("format_range", weights) == razz.format_range(list(weights))
    chances, lows = (
        library.call("lows", b"A234", b"5", (c.c_double * 6176)()),
        razz.lows("A234", dead="5"),
    )
    assert tuple(chances[low] for low in lows.lows) == lows.chance
    assert library.call("lows_at_most", chances, b"86", c.c_double()).value == lows.at_most("86")


def test_solving(library, tmp_path):
    hands, rules = ["(A2,34,KK)5 K 7", "(A3,44)6 8 Q"], razz.Rules(max_bets=2, rake_bps=200)
    grid = np.tile(np.float32([0, 0.25, 0.75]), (91, 1))
    spot = {"pot": 84, "dead": "TTTTJJJJ", "stacks": (90, 70), "rules": rules}
    lock = {("r c", "A2"): grid}
    expected = razz.solve(hands, **spot, accuracy=0.01, lock=lock)

    calls = []
    options = lib.SolveOptions(
        pot=84,
        dead=b"TTTTJJJJ",
        stacks=(90, 70),
        accuracy=0.01,
        locks=c.pointer(lib.Lock(b"r c", b"A2", grid.ctypes.data, 91)),
        lock_count=1,
        progress=lib.Progress(lambda done, total, _: calls.append((done, total)) or 0),
    )
    asked = (c.c_char_p * 2)(*map(str.encode, hands)), c_rules(rules), options
    decisions, memory = c.c_int64(), c.c_int64()
    library.call("tree_size", *asked, decisions, memory)
    size = razz.tree_size(hands, **spot, lock=lock)
    assert (decisions.value, memory.value) == (size.decisions, size.memory)
    solution = library.handle("solve", *asked)
    assert calls[-1] == (expected.iterations, expected.iterations)

    length = c.c_size_t()
    assert library.status("solution_save", solution, None, 0, length) == lib.TOO_SMALL
    saved = c.create_string_buffer(length.value)
    assert library.status("solution_save", solution, saved, len(saved) - 1, length) == lib.TOO_SMALL
    library.call("solution_save", solution, saved, len(saved), length)
    library.status("solution_free", solution)
    expected.save(tmp_path / "saved")
    assert saved.raw == (tmp_path / "saved").read_bytes()

    solution = library.handle("solution_load", saved, len(saved))
    result = library.call("solution_result", solution, lib.SolveResult())
    assert (*result.values, result.exploitability) == (*expected.values, expected.exploitability)
    for line in ("", "rc", "rc cc r"):
        node = library.call("solution_at", solution, line.encode(), b"A2", lib.SolutionNode())
        own = expected.at(line, "A2")
        assert (node.actor, node.street, node.pot) == (own.actor, own.street, own.pot)
        assert seats(node.legal_actions) == own.legal_actions
        for name in ("strategy", "action_values"):
            found = np.ctypeslib.as_array(getattr(node, name))[: node.rows]
            np.testing.assert_array_equal(found, getattr(own, name).reshape(-1, 3))
        found = np.ctypeslib.as_array(node.ranges)[:, : node.rows]
        np.testing.assert_array_equal(found, own.ranges.reshape(2, -1))

    options.progress = lib.Progress(lambda done, *_: done == 2)
    assert library.status("solve", *asked, c.c_void_p()) == lib.STOPPED


def simulation(library, **fields):
    options = lib.SimulationOptions(**{"players": 3, "built_in": (2, 3, 1), "seeded": 1} | fields)
    result = lib.SimulationResult()
    return library.status("simulate", c_rules(razz.Rules(rake_bps=500)), options, result), result


@pytest.mark.parametrize("own", [False, True])
def test_simulation(library, own):
    @lib.Decide
    def decide(view, context):
        wish = (view[0].random >= 0.2) + (view[0].random >= 0.75)
        return wish if view[0].legal_actions >> wish & 1 and context == 77 else 1

    set_up = {
        "hands": 3000,
        "first_hand": 30,
        "seed": 5,
        "duplicate": True,
        "stacks": (50, 99, 400),
    }
    guests = {"decide": (lib.Decide(), decide), "context": (0, 77)} if own else {}
    status, ours = simulation(library, **set_up, **guests)
    players = ["tight", mix if own else "loose", "random"]
    result = razz.simulate(players, rules=razz.Rules(rake_bps=500), **set_up)
    assert status == OK
    for name in ("hands", "seed", "actions", "showdowns", "rake"):
        assert getattr(ours, name) == getattr(result, name)
    for name in ("net", "big_bets_per_100", "ci95", "entered", "reached_showdown", "won"):
        assert getattr(ours, name)[:3] == list(getattr(result, name))


def test_the_standard_deviation(library):
    _, ours = simulation(library, hands=3000, seed=5)
    result = razz.simulate(
        ["tight", "loose", "random"], 3000, rules=razz.Rules(rake_bps=500), seed=5
    )
    assert ours.std_dev[:3] == list(result.std_dev)


@pytest.mark.parametrize("size", [lib.Rules.big_bet.offset, c.sizeof(lib.Rules)])
def test_a_stake_that_is_zero_or_not_covered_takes_its_default(library, size):
    beyond = {"big_bet": 77, "max_bets": 9} if size < c.sizeof(lib.Rules) else {}
    given = lib.Rules(size=size, small_bet=50, **beyond)
    hand = library.handle("hand_new", given, lib.HandOptions(stacks=(99, 99), players=2))
    rules = library.call("hand_rules", hand, lib.Rules())
    assert (rules.big_bet, rules.bring_in, rules.max_bets, rules.chip) == (100, 25, 4, 1)
    assert rules.ante == 0


def test_a_view_has_the_betting_so_far_unless_its_size_stops_short(library):
    hand, view, taken = new_hand(library), lib.View(), []
    for action in (2, 1, 1, 2):
        assert library.status("hand_view", hand, -1, view) == OK
        assert [list(step) for step in view.decisions[: view.decision_count]] == taken
        taken.append([view.street, view.actor, action])
        assert library.status("hand_act", hand, -1, action) == OK
    old = lib.View(size=lib.View.decisions.offset, decision_count=77)
    assert library.status("hand_view", hand, -1, old) == OK
    assert (old.pot > view.pot, old.decision_count) == (True, 77)


def test_a_style_and_a_start(library):
    def saved(strategy):
        room, length = c.create_string_buffer(10**7), c.c_size_t()
        library.call("strategy_save", strategy, room, len(room), length)
        return room.raw[: length.value]

    file = razz.expert()._bytes()
    expert, noise = library.handle("strategy_load", file, len(file)), [0, 0.5, 0, 0, 1]
    five = c.c_double * 5
    styled = library.handle("strategy_with_style", expert, five(*[0.3] * 5), None, five(*noise))
    ours = razz.expert().with_style(looseness=0.3, noise=noise)
    assert saved(styled) == ours._bytes()
    status = library.status("strategy_with_style", expert, None, five(2), None, c.c_void_p())
    assert status == BAD_ARGUMENT
    options = lib.TrainOptions(deals=5, seeded=1, start=styled, stack=40)
    trained = library.handle("train", c_rules(razz.Rules()), options)
    assert saved(trained) == razz.train(deals=5, start=ours, stacks=40, seed=0)._bytes()


def test_a_strategy(library):
    file = (LIBRARY.parents[1] / "share" / "razz" / "expert.strategy").read_bytes()
    expert = library.handle("strategy_load", file, len(file))
    solver = library.handle("strategy_with_search", expert, 0)
    hand, twin = new_hand(library), razz.Hand(razz.Rules(), (99, 99), seed=1)
    ours, grid = razz.expert().with_search(), np.zeros((1183, 3), np.float32)
    while not twin.is_over:
        view = twin.view(twin.actor)
        assert library.call("strategy_decide", solver, hand, c.c_int32()).value == razz.decide(
            ours, view
        )
        assert tuple(
            library.call("strategy_policy", solver, hand, (c.c_float * 3)())
        ) == ours.policy(view)
        rows = library.call("strategy_grid", solver, hand, grid.ctypes.data, c.c_size_t()).value
        assert np.array_equal(grid[:rows], ours.grid(view).reshape(-1, 3), equal_nan=True)
        library.call("hand_act", hand, -1, 1)
        twin.act(1)
    assert library.status("strategy_decide", solver, hand, c.c_int32()) == BAD_ARGUMENT

    rules = c_rules(razz.Rules())
    options = lib.SimulationOptions(
        players=2, hands=999, seeded=1, built_in=(0, 2), strategy=(expert,)
    )
    for size, first in (
        (options.size, "expert"),
        (lib.SimulationOptions.strategy.offset, "caller"),
    ):
        options.size = size
        result = library.call("simulate", rules, options, lib.SimulationResult())
        assert result.net[0] == razz.simulate([first, "tight"], 999, seed=0).net[0]

    how = lib.ExploitOptions(hands=50, seeded=1)
    found = library.call("exploitability", expert, rules, how, lib.ExploitResult())
    expected = razz.exploitability("expert", hands=50, seed=0)
    assert all(getattr(found, name) == getattr(expected, name) for name, _ in found._fields_[1:])
    for fields, against in (
        ({}, None),
        ({"has_opponent": 1, "built_in": 3}, "loose"),
        ({"has_opponent": 1, "strategy": expert}, "expert"),
        ({"has_opponent": 1, "decide": lib.Decide(lambda *_: 1)}, "caller"),
    ):
        options = lib.TrainOptions(deals=5, seeded=1, players=(2, 4), **fields)
        saved = razz.train([2, 4], 5, against=against, seed=0)._bytes()
        room = c.create_string_buffer(len(saved))
        library.call(
            "strategy_save", library.handle("train", rules, options), room, len(room), c.c_size_t()
        )
        assert room.raw == saved
    stopping = lib.TrainOptions(progress=lib.Progress(lambda *_: 1))
    assert library.status("train", rules, stopping, c.c_void_p()) == lib.STOPPED


def test_a_player_or_progress_can_stop_a_run(library):
    status, result = simulation(library, decide=(lib.Decide(lambda *_: 256),), seed=9, hands=9)
    assert (status, result.hands) == (lib.PLAYER_FAILED, 0)
    assert b"player 0 failed in hand 0 of seed 9: there is no action 256" in library.status(
        "last_error"
    )
    assert simulation(library, hands=0)[0] == lib.BAD_ARGUMENT
    assert simulation(library, hands=10**15, progress=lib.Progress(lambda *_: 1))[0] == lib.STOPPED


def table_at(step):
    """A table of two, saved where it first waits for this, or with None once a player is broke."""
    table = razz.Table(razz.Rules(), 3, seed=1, dealer="manual" if step == "card" else "auto")
    table.sit(0, 2 if step is None else 99), table.sit(1, 99), table.start_hand()
    while step is None and not table.busted:
        table.time_out() if table.waiting_for else table.start_hand()
    while step is not None and table.waiting_for[0] != step:
        table.act(1, table.waiting_for[1])
    return table


def good_steps(library):
    """For the calls that need a hand or a table to be waiting for them."""
    calls = {}
    for step, name, *more in (
        ("action", "act", 1, -1),
        ("action", "forfeit"),
        ("card", "deal", -1),
        ("show", "show", None, 0, -1),
        ("show", "muck", -1),
    ):
        table = table_at(step)
        for kind, game in (("table", table), ("hand", table.hand)):
            saved = game.to_json().encode()
            handle = library.handle(f"{kind}_restore", saved, len(saved))
            calls[f"{kind}_{name}"] = handle, table.waiting_for[1], *more
    calls["hand_act_at"] = calls.pop("hand_act")
    saved = table_at(None).to_json().encode()
    table, text = (
        library.handle("table_restore", saved, len(saved)),
        (c.create_string_buffer(4096), 4096, c.c_size_t()),
    )
    levels = (c.POINTER(lib.Rules) * 1)(c.pointer(c_rules(razz.Rules())))
    options = lib.TournamentOptions(players=2, runs=1, stack=9, hands_per_level=1)
    empty = library.handle("table_new", c_rules(razz.Rules()), lib.TableOptions())
    library.call("table_sit", empty, 0, 9), library.call("table_sit", empty, 1, 9)
    return calls | {
        "hand_waiting_for": (calls["hand_show"][0], lib.Wait()),
        "table_new": (c_rules(razz.Rules()), lib.TableOptions(), c.c_void_p()),
        "table_sit": (table, 2, 9),
        "table_add_chips": (table, 1, 9),
        "table_sit_out": (table, 1),
        "table_sit_in": (table, 1),
        "table_leave": (table, 1, c.c_int64()),
        "table_start_hand": (empty, c_rules(razz.Rules())),
        "table_start_hand_with_antes": (empty, None, (c.c_int64 * 8)(30)),
        "table_waiting_for": (table, lib.Wait()),
        "table_time_out": (calls["table_act"][0], -1),
        "table_read": (table, lib.TableState()),
        "table_rules": (table, lib.Rules()),
        "table_busted": (table, 0, c.c_uint32()),
        "table_view": (table, 0, lib.View()),
        "table_view_json": (table, 0, *text),
        "table_event": (table, 0, 0, lib.Event()),
        "table_events_json": (table, 0, 0, *text),
        "table_action_options": (table, lib.ActionOptions()),
        "table_result": (table, lib.Result()),
        "table_decide": (*calls["table_act"][:2], lib.DecideOptions(), c.c_int32()),
        "table_hand": (table, c.c_void_p()),
        "table_save": (table, *text),
        "table_restore": (saved, len(saved), c.c_void_p()),
        "tournament": (levels, 1, options, lib.TournamentResult()),
    }


def good_calls(library):
    hand, rules = new_hand(library), c_rules(razz.Rules())
    saved, five = library.text("hand_save", hand).encode(), bytes(range(5))
    text = c.create_string_buffer(4096), 4096, c.c_size_t()
    spot = (c.c_char_p * 2)(b"A25K72 x", b"A368Q3 x"), rules, lib.SolveOptions(pot=84)
    solution, chances = library.handle("solve", *spot), (c.c_double * 6176)()
    room = c.create_string_buffer(4096), 4096, c.c_size_t()
    length = library.call("solution_save", solution, *room).value
    file = razz.Strategy.load(DATA / "strategy-version-1.strategy")._bytes()
    strategy, grid = library.handle("strategy_load", file, len(file)), (c.c_float * 3 * 1183)()
    view = razz.spot(["(A4)Q", "(xx)9"]).to_json().encode()
    late = razz.spot(["(xx)Q 2 3 4", "(xx)9 5 6 7"], "cc cc cc").to_json().encode()
    return good_steps(library) | {
        "spot": ((c.c_char_p * 2)(b"(A4)Q", b"(xx)9"), 2, None, rules, None, *text),
        "advise": (view, len(view), lib.AdviceOptions(players=1, samples=2), lib.Advice()),
        "advise_range": (
            view,
            len(view),
            lib.AdviceOptions(players=1, samples=2),
            lib.RangeAdvice(),
        ),
        "icm": ((c.c_int64 * 2)(5, 9), 2, chances, 1, (c.c_double * 2)()),
        "strategy_load": (file, len(file), c.c_void_p()),
        "strategy_save": (strategy, c.create_string_buffer(len(file)), len(file), c.c_size_t()),
        "strategy_with_search": (strategy, 0.1, c.c_void_p()),
        "strategy_with_search_from": (strategy, 0.1, 3, c.c_void_p()),
        "strategy_with_style": (strategy, None, None, None, c.c_void_p()),
        "strategy_decide": (strategy, hand, c.c_int32()),
        "strategy_policy": (strategy, hand, grid),
        "strategy_grid": (strategy, hand, grid, c.c_size_t()),
        "train": (rules, lib.TrainOptions(deals=1, has_opponent=1), c.c_void_p()),
        "exploitability": (None, rules, lib.ExploitOptions(hands=1), lib.ExploitResult()),
        "view_decide": (view, len(view), lib.DecideOptions(), c.c_int32()),
        "view_migrate": (view, len(view), *text),
        "backend": text,
        "rules_json": (rules, *text),
        "rules_from_json": (b"{}", 2, lib.Rules()),
        "parse_ranks": (b"A", *text),
        "parse_cards": (b"As", *text),
        "format_cards": (five, 5, *text),
        "evaluate": (five, 5, c.c_uint16()),
        "evaluate_board": (five, 4, c.c_uint32()),
        "describe": (1, *text),
        "evaluate_batch": (five, 1, 5, c.c_uint16(), 0),
        "default_rules": (10, lib.Rules()),
        "hand_new": (rules, lib.HandOptions(players=2, stacks=(9, 9)), c.c_void_p()),
        "hand_copy": (hand, c.c_void_p()),
        "hand_rules": (hand, lib.Rules()),
        "hand_act": (hand, -1, 1),
        "hand_view": (hand, 0, lib.View()),
        "hand_view_json": (hand, 0, *text),
        "hand_sample": (hand, 0, 1, c.c_void_p()),
        "hand_event_count": (hand, c.c_size_t()),
        "hand_event": (hand, 0, 0, lib.Event()),
        "hand_events_json": (hand, 0, 0, *text),
        "hand_action_options": (hand, lib.ActionOptions()),
        "hand_result": (hand, lib.Result()),
        "hand_save": (hand, *text),
        "hand_restore": (saved, len(saved), c.c_void_p()),
        "hand_decide": (hand, 0, c.c_int32()),
        "equity": ((c.c_char_p * 2)(b"A23", b"456"), 2, lib.EquityOptions(), lib.EquityResult()),
        "simulate": (rules, lib.SimulationOptions(players=2, hands=9), lib.SimulationResult()),
        "parse_range": (b"xx", None, chances),
        "format_range": (chances, *text),
        "lows": (b"A23", None, chances),
        "lows_at_most": (chances, b"8", c.c_double()),
        "solve": (*spot, c.c_void_p()),
        "tree_size": (*spot, c.c_int64(), c.c_int64()),
        "solution_result": (solution, lib.SolveResult()),
        "solve_view": (
            late,
            len(late),
            lib.AdviceOptions(players=1),
            lib.SolveOptions(accuracy=1),
            c.c_void_p(),
        ),
        "solution_line": (solution, *text),
        "solution_at": (solution, b"r", None, lib.SolutionNode()),
        "solution_save": (solution, *room),
        "solution_load": (room[0].raw, length, c.c_void_p()),
    }


CHECKED = [name for name, arguments in lib.FUNCTIONS.items() if arguments.strip("n")]


@pytest.mark.parametrize("name", CHECKED)
def test_each_null_bad_number_and_bad_size_is_an_error(library, name, capfd):
    good = good_calls(library)[name]
    for place, kind in enumerate(lib.FUNCTIONS[name]):
        bad = {"p": [None], "i": [-9, 2**31 - 1], "l": [-1, 2**63 - 1], "z": [2**63]}
        bad = (bad | {"d": [-1.0, 2.0, float("nan")], "t": [-2, 2**63 - 1]}).get(kind, [])
        if (
            kind == "z"
            and isinstance(good[place - 1], c.Array)
            and name not in ("tournament", "icm")
        ):
            bad = []  # a buffer may be as large as it likes
        if name.endswith("events_json") and place == 2:
            bad = []  # past the last event, the list is empty
        if isinstance(good[place], c.Structure):
            for size in (0, good[place].size + 8):
                bad.append(type(good[place]).from_buffer_copy(good[place]))
                bad[-1].size = size
        for value in bad:
            status = library.status(name, *good[:place], value, *good[place + 1 :])
            is_illegal = (
                kind == "t"
                or (name in ("hand_act", "hand_act_at") and place > 0)
                or (name, place) == ("table_act", 2)
            )
            assert status == (ILLEGAL_ACTION if is_illegal else BAD_ARGUMENT)
            assert library.status("last_error")
    assert library.status(name, *good) == OK
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "name",
    [
        "hand_new",
        "table_new",
        "equity",
        "simulate",
        "tournament",
        "solve",
        "train",
        "exploitability",
        "advise",
        "advise_range",
        "table_decide",
        "view_decide",
    ],
)
def test_each_field_out_of_range_is_an_error(library, name):
    good = good_calls(library)[name]
    inputs = [argument for argument in good[:-1] if isinstance(argument, c.Structure)]
    for struct in inputs:
        for field, kind in struct._fields_:
            if kind in (
                lib.I32,
                lib.I64,
                lib.U64,
                c.c_size_t,
                lib.I32 * 4,
                lib.I32 * 8,
                lib.I64 * 8,
                lib.I64 * 2,
            ):
                before = bytes(struct)
                setattr(struct, field, (-7,) if issubclass(kind, c.Array) else -7)
                assert library.status(name, *good) == BAD_ARGUMENT, field
                c.memmove(c.byref(struct), before, len(before))


def test_a_refused_action_changes_nothing_and_each_thread_has_its_own_message(library):
    hand = new_hand(library)
    before = library.text("hand_save", hand)
    assert library.status("hand_act", hand, -1, 0) == ILLEGAL_ACTION
    thread = threading.Thread(target=library.status, args=("hand_act", None, 0, 0))
    thread.start()
    thread.join()
    assert library.status("last_error") == b"cannot fold instead of the bring-in"
    assert library.text("hand_save", hand) == before
    library.status("hand_free", None)
