"""The public surface, and what users store with it."""

import ast
import copy
import ctypes
import inspect
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import razz
from column_players import short_policy
from own_players import batch_caller
from paths import DATA, SUPPORT
from phh_sample import RECORD
from tables import play_out


def stored_things():
    rules = razz.Rules(small_bet=20, odd_chip="seat", rake_bps=500, rake_cap=9)
    hand = razz.play_hand(["caller"] * 8, rules=rules, seed=1, number=2)
    return {
        "rules": rules,
        "result": razz.simulate(["caller"] * 2, 100, rules=rules, seed=1),
        "view": razz.Hand(rules, [90, 80], seed=1).view(0),
        "last view": hand.view(None),
        "events": hand.events,
        "pots": hand.pots,
        "action": razz.Action.RAISE,
        "record": RECORD,
        "equity": razz.equity(["A23456K", "A23457K"]),
        "next card": razz.next_card(["A23456", "KKKQQQ"], method="sample", samples=8, seed=1),
        "chart": razz.chart("A234", "KKKQQQ", method="sample", samples=8, seed=1),
    }


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_pickle(protocol):
    things = stored_things()
    pickled = pickle.dumps(things, protocol)
    assert pickle.loads(pickled) == things
    assert b"razz." not in pickled  # no private module is named


def comparison():
    return razz.compare(["tight", "loose"], 100, against=["caller"], seed=1)


def one_of_each_class():
    things = stored_things()
    tables, columns = razz.VectorEnv(2, seed=1), []
    razz.simulate([razz.ColumnPolicy(lambda t: columns.append(t) or t.choose())] * 2, 1)
    compiled = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)(min)
    hands = ["(A2)5 K 7 2 (x)", "(A3)6 8 Q 3 (x)"]
    solution = razz.solve(hands, pot=84)
    report = pickle.loads((DATA / "report-version-1.pickle").read_bytes())
    return [
        *things.values(),
        *(things[name][0] for name in ("events", "pots")),
        *(razz.EventKind.BET, razz.OddChip.SEAT, razz.TieBreak.SEAT),
        *(razz.RazzError("why"), razz.IllegalAction("why")),
        *(razz.PlayerError("why", 0, 1, 2), razz.HistoryError("why", "path", 3)),
        *(razz.Hand(razz.Rules(), [9, 9], seed=1), batch_caller, tables, tables.reset()),
        *(short_policy, columns[0], razz.NativePlayer(compiled), comparison()),
        *(solution, solution.at("r"), razz.tree_size(hands, pot=84), razz.lows("A234")),
        razz.Strategy.load(DATA / "strategy-version-1.strategy"),
        razz.exploitability("caller", street=7, hands=1, seed=1),
        razz.Table(razz.Rules()),
        razz.Style(noise=0.5),
        razz.spot(["(A4)Q", "(xx)9"]).options[0],
        razz.review(razz.read_hands(DATA.parents[1] / "examples" / "session.txt"), "Hero").leaks[0],
        razz.advise(razz.spot(["(A4)Q", "(xx)9"]), "tight", samples=2),
        razz.advise_range(razz.spot(["(xx)Q", "(xx)9"]), "tight", samples=2),
        razz.simulate(["tight"] * 2, 50, by="position").groups[0],
        *(report, report.by_street[3], report.rates, report.totals["chips"], report.decisions[0]),
        razz.tournament(["random"] * 2, 2, stack=9, levels=[razz.Rules()], hands_per_level=1),
    ]


def try_every_copy():
    """In a process of its own, since a failure here has been known to abort."""
    things = one_of_each_class()
    assert set(map(type, things)) >= set(
        filter(inspect.isclass, (getattr(razz, n) for n in dir(razz)))
    )
    for thing in things:
        assert [repr(way(thing)) for way in (copy.copy, copy.deepcopy)] == [repr(thing)] * 2
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            if isinstance(thing, razz.VectorEnv | razz.Columns | razz.NativePlayer):
                for part in (thing, getattr(thing, "_tables", getattr(thing, "_native", thing))):
                    with pytest.raises(TypeError, match="cannot pickle"):
                        pickle.dumps(part, protocol)
            else:
                assert repr(pickle.loads(pickle.dumps(thing, protocol))) == repr(thing)


def test_every_public_class_with_every_protocol_and_with_copy():
    code = "import test_package; test_package.try_every_copy()"
    subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parent,
        env=os.environ | {"PYTHONPATH": str(SUPPORT)},
        check=True,
    )


def test_pickles_of_version_1_still_open():
    assert pickle.loads((DATA / "version-1.pickle").read_bytes()) == stored_things()


def test_a_pickled_hand_of_version_1_plays_on():
    hand = pickle.loads((DATA / "hand-version-1.pickle").read_bytes())
    twin = razz.Hand(stored_things()["rules"], [90, 80, 300], seed=1)
    twin.act(razz.Action.RAISE)
    assert (hand.actor, hand.view(0).random) == (twin.actor, twin.view(0).random)
    assert play_out(hand).events == play_out(twin).events


def test_a_pickled_comparison_and_column_policy_of_version_1_still_open():
    stored = pickle.loads((DATA / "comparison-version-1.pickle").read_bytes())
    assert stored == (comparison(), short_policy)


def test_a_pickled_batch_policy_of_version_1_still_plays():
    policy = pickle.loads((DATA / "batch-policy-version-1.pickle").read_bytes())
    assert policy == batch_caller
    ours, callers = (razz.simulate([one, "tight"], 500, seed=1) for one in (policy, "caller"))
    assert ours.net == callers.net


@pytest.mark.parametrize("name", ["rules", "result", "view", "record"])
def test_a_pickle_from_a_later_release_is_refused(name):
    thing = stored_things()[name]
    state = thing.__getstate__()
    if isinstance(state, dict):
        state["version"] += 1
    else:
        state = ast.literal_eval(repr(state).replace('"version":5', '"version":6'))
    with pytest.raises(razz.RazzError, match="later release"):
        type(thing).__new__(type(thing)).__setstate__(state)


def test_a_pickle_holds_the_same_json():
    hand = razz.Hand(razz.Rules(), [9, 9])
    for thing in (hand, hand.view(0), razz.Table(hand.rules)):
        assert thing.to_json().encode() in pickle.dumps(thing)


@pytest.mark.parametrize(
    ("name", "field"), [("rules", "ante"), ("result", "net"), ("view", "pot"), ("record", "id")]
)
def test_results_are_immutable_and_readable(name, field):
    thing = stored_things()[name]
    with pytest.raises(AttributeError):
        setattr(thing, field, 0)
    assert field in repr(thing)


def test_import_loads_neither_the_terminal_library_nor_the_parsers():
    code = "import sys, razz; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "razz._core" in loaded
    assert not loaded & {
        "rich",
        "chardet",
        "tomllib",
        "argparse",
        "matplotlib",
        "pyarrow",
        "distributed",
        "razz._policy.train",
        "zoneinfo",
    }


def test_the_expert_is_loaded_only_when_it_plays():
    code = """
import sys, razz
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
for players in (["tight", "loose"], ["expert", "solver"], ["expert", "tight"]):
    razz.simulate(players, 1)
    print(sum(name.endswith("expert.strategy") for name in opened))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == list("011")
