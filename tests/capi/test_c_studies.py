"""Fixed cards, groups, prizes and advice for every holding, as C gives them."""

import ctypes as c
from dataclasses import astuple

import numpy as np

import c_library as lib
import razz
from c_arguments import c_rules
from c_library import BAD_ARGUMENT

TIGHT, LOOSE = 2, 3
SEEDED = {"seed": 5, "seeded": 1, "players": 3, "built_in": (TIGHT, LOOSE, TIGHT)}
PLAYERS = ["tight", "loose", "tight"]


def test_cards_and_groups(library):
    found = {}

    def take(pointer, context):
        group = pointer.contents
        assert (group.size, context, tuple(group.key[2:])) == (c.sizeof(lib.Group), 7, (0, 0))
        names = ["hands", "net", "big_bets_per_100", "ci95", "entered", "reached_showdown", "won"]
        found[razz.HOLES[group.key[0]], group.key[1]] = tuple(getattr(group, n) for n in names)

    options = lib.SimulationOptions(hands=5000, cards=(b"(5-5-)x", None, b"A23"), **SEEDED)
    options.by, rules = (1, 4), c_rules(razz.Rules())
    assert library.status("simulate", rules, options, lib.SimulationResult()) == BAD_ARGUMENT
    options.group, options.group_context = lib.TakeGroup(take), 7
    result = library.call("simulate", rules, options, lib.SimulationResult())
    cards = {0: "(5-5-)x", 2: "A23"}
    right = razz.simulate(PLAYERS, 5000, seed=5, cards=cards, by=["hole", "position"])
    assert tuple(result.net[:3]) == right.net
    assert list(found.items()) == [(key, astuple(group)) for key, group in right.groups.items()]


def test_icm(library):
    stacks, prizes = (c.c_int64 * 3)(50, 30, 20), (c.c_double * 2)(70, 30)
    expected = library.call("icm", stacks, 3, prizes, 2, (c.c_double * 3)())
    assert tuple(expected) == razz.icm([50, 30, 20], [70, 30])


def test_a_tournament_from_unequal_stacks(library):
    rules = c_rules(razz.Rules())
    levels = (c.c_void_p * 1)(c.addressof(rules))
    options = lib.TournamentOptions(runs=50, hands_per_level=1, stacks=(20, 90, 40), **SEEDED)
    found = library.call("tournament", levels, 1, options, lib.TournamentResult())
    right = razz.tournament(
        PLAYERS, 50, stack=[20, 90, 40], levels=[razz.Rules()], hands_per_level=1, seed=5
    )
    assert tuple(found.prize[:3]) == right.prize
    options.stack = 50
    assert library.status("tournament", levels, 1, options, found) == BAD_ARGUMENT


def test_advice_for_every_holding_in_prizes(library):
    view = razz.spot(["(xx)Q", "(xx)Q", "(xx)Q"], stacks=[50, 60, 70])
    text, options = view.to_json().encode(), lib.AdviceOptions(samples=30, prizes=(7, 3), **SEEDED)
    found = library.call("advise_range", text, len(text), options, lib.RangeAdvice())
    right = razz.advise_range(view, PLAYERS, prizes=[7, 3], samples=30, seed=5)
    for name in ("values", "ci95", "policy", "best"):
        np.testing.assert_array_equal(np.array(getattr(found, name)), getattr(right, name))
    assert (found.samples, list(found.close)) == (30, (right.close @ [1, 2, 4]).tolist())
    assert -1 in right.best


def test_solving_a_view(library):
    view = razz.spot(["(xx)Q 5", "(xx)9", "(xx)6 K"], "c f r c / r")
    text, table = view.to_json().encode(), lib.AdviceOptions(ranges=(b"8-8-",), **SEEDED)
    solution = library.handle("solve_view", text, len(text), table, lib.SolveOptions(accuracy=0.1))
    result = library.call("solution_result", solution, lib.SolveResult())
    right = razz.solve(view, PLAYERS, ranges={0: "8-8-"}, accuracy=0.1)
    assert (tuple(result.values), result.method) == (right.values, 2)
    assert np.isnan(result.exploitability)
    assert library.text("solution_line", solution) == right.line == "r"
    library.status("solution_free", solution)
    for wrong in (lib.SolveOptions(pot=9), lib.SolveOptions(method=1), lib.SolveOptions(method=3)):
        asked = (text, len(text), table, wrong, c.c_void_p())
        assert library.status("solve_view", *asked) == BAD_ARGUMENT


def test_a_search_from_third_street(library):
    file = razz.expert()._bytes()
    expert = library.handle("strategy_load", file, len(file))
    master = library.handle("strategy_with_search_from", expert, 0, 3)
    saved, length = c.create_string_buffer(len(file) + 1), c.c_size_t()
    library.call("strategy_save", master, saved, len(saved), length)
    assert saved.raw == razz.expert().with_search(street=3)._bytes()
    assert library.status("strategy_with_search_from", expert, 0, 2, c.c_void_p()) == BAD_ARGUMENT
    for strategy in (expert, master):
        library.status("strategy_free", strategy)
