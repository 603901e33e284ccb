"""JavaScript gives what Python does, under Python's names in camel case."""

import json
import math
import re
import shutil
from collections import Counter
from pathlib import Path

import razz
from driven_tables import Room
from paths import DATA
from razz import _core
from shell import run

ACTIONS = ["fold", "call", "raise"]


def camel(name):
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def card(number):
    return razz.format_cards([number]) if isinstance(number, int) else number


def rules_in_js(rules):
    return {camel(name): value for name, value in _core.rules_fields(rules).items()}


def view_in_js(view):
    fields = {camel(name): value for name, value in json.loads(view.to_json()).items()}
    del fields["version"]
    return fields | {
        "rules": rules_in_js(view.rules),
        "hole": list(map(card, view.hole)),
        "boards": [list(map(card, board)) for board in view.boards],
        "community": card(view.community),
        "legalActions": [ACTIONS[action] for action in view.legal_actions],
        "options": [
            {"action": ACTIONS[action], "verb": verb, "cost": cost, "allIn": all_in}
            for action, verb, cost, all_in in view.options
        ],
        "events": [e._asdict() | {"cards": list(map(card, e.cards))} for e in view.events],
    }


def arguments_in_js(name, arguments):
    """None if JavaScript could not be given them."""
    given = list(arguments)
    while given and given[-1] is None and (name != "deal" or len(given) > 1):
        given.pop()
    if any(isinstance(value, int) and not 0 <= value < 2**53 for value in given):
        return None
    if name == "act":
        return [ACTIONS[given[0]], *given[1:]] if given[0] < 3 else None
    if name == "deal":
        given[0] = card(given[0])
    elif name == "show" and given[1:2] not in ([], [None]):
        given[1] = list(map(card, given[1]))
    elif name == "start_hand":
        given = list(map(rules_in_js, given))
    return given


class Recorded(Room):
    def __init__(self, seed):
        super().__init__(seed, Counter())
        self.first, self.calls, self.seen = self.saved, [], []

    def call(self, name, *arguments, **options):
        given = arguments_in_js(name, (*arguments, *options.values()))
        try:
            result = getattr(razz.Table.from_json(self.saved), name)(*arguments, **options)
        except razz.RazzError as error:
            result = error.code
        try:
            super().call(name, *arguments, **options)
        finally:
            if given is not None:
                self.note(name, given, result)

    def note(self, name, given, result):
        table, viewer = self.table, self.rng.choice([None, *range(self.seats)])
        self.calls.append({"name": camel(name), "args": given, "viewer": viewer})
        names = ["stacks", "sitting_out", "dealt_in", "busted", "hand_number", "payoffs"]
        wait = table.waiting_for and dict(zip(("kind", "seat"), table.waiting_for, strict=True))
        state = {camel(name): getattr(table, name) for name in names} | {
            "waitingFor": wait and wait | {"turn": table.turn},
            "pots": [pot._asdict() for pot in table.pots],
        }
        view = table.view(viewer)
        seen = {"result": result, "table": state, "saved": table.to_json(), "random": view.random}
        seen |= {"views": [view_in_js(view)] * 2, "json": view.to_json()}
        self.seen.append(json.loads(json.dumps(seen)))


def test_tables_under_every_call(project):
    rooms = [Recorded(seed) for seed in range(60)]
    for room in rooms:
        for _ in range(250):
            room.step()
    script = [{"saved": room.first, "calls": room.calls} for room in rooms]
    (project / "calls.json").write_text(json.dumps(script))
    shutil.copy(Path(__file__).with_name("replay_calls.mjs"), project)
    lines = run("node", "replay_calls.mjs", "calls.json", cwd=project).splitlines()
    expected = [seen for room in rooms for seen in room.seen]
    for line, seen in zip(lines, expected, strict=True):
        assert json.loads(line) == seen
    assert len({seen["result"] for seen in expected if isinstance(seen["result"], str)}) == 10


def evaluated(project, expression):
    code = 'import { load } from "razz"; import { readFileSync as read } from "node:fs";'
    code += f"const razz = await load(); console.log(JSON.stringify(await ({expression})));"
    return json.loads(run("node", "--input-type=module", "--eval", code, cwd=project))


def by_action(numbers):
    plain = (None if x is None or math.isnan(x) else float(x) for x in numbers)
    return dict(zip(ACTIONS, plain, strict=True))


def test_a_simulation(project):
    call = """razz.simulate(["expert", "loose", "tight"], 9000, {seed: 3, firstHand: 5,
        rules: {smallBet: 20, rakeBps: 300}, stacks: [50, 900, 900], cards: {0: "(A2)3"}})"""
    found, rules = evaluated(project, call), razz.Rules(small_bet=20, rake_bps=300)
    options = {"seed": 3, "first_hand": 5, "stacks": [50, 900, 900], "cards": {0: "(A2)3"}}
    result = razz.simulate(["expert", "loose", "tight"], 9000, rules=rules, **options)
    names = {camel(name): name for name in dir(result)}
    assert found == json.loads(json.dumps({key: getattr(result, names[key]) for key in found}))
    assert len(found) == 12


def test_advice(project):
    spot = '["(A4)Q", "(xx)9", "(xx)6"], "c f r", {stacks: [80, 60, 40]}'
    options = '{seed: 2, samples: 300, players: ["expert", "tight", "loose"], ranges: {2: "8-8-"}'
    options += ", prizes: [7, 3]}"
    view = razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r", stacks=[80, 60, 40])
    same = {"seed": 2, "samples": 300, "ranges": {2: "8-8-"}, "prizes": [7, 3]}
    assert evaluated(project, f"razz.spot({spot})") == json.loads(json.dumps(view_in_js(view)))

    advice = razz.advise(view, ["expert", "tight", "loose"], **same)
    assert evaluated(project, f"razz.advise(razz.spot({spot}), {options})") == {
        **{name: by_action(getattr(advice, name)) for name in ("values", "ci95", "policy")},
        **{name: getattr(advice, name) for name in ("equity", "method", "samples", "seed")},
        "best": ACTIONS[advice.best],
        "close": [ACTIONS[action] for action in advice.close],
        "ranges": [list(chances) for chances in advice.ranges],
    }
    chart = razz.advise_range(view, ["expert", "tight", "loose"], **same)
    found = evaluated(project, f"razz.adviseRange(razz.spot({spot}), {options})")
    for name in ("values", "ci95", "policy"):
        assert found[name] == list(map(by_action, getattr(chart, name)))
    assert found["best"] == [ACTIONS[action] for action in chart.best]
    assert found["close"] == [[ACTIONS[a] for a in range(3) if row[a]] for row in chart.close]
    assert evaluated(project, "razz.HOLES") == list(razz.HOLES)


def test_stored_files_open(project):
    path = DATA / "solution-fifth-version-1.razz"
    found = evaluated(project, f'razz.loadSolution(read("{path}")).at("r")')
    node = razz.Solution.load(path).at("r")
    assert found == {
        **{name: getattr(node, name) for name in ("actor", "street", "pot")},
        "legalActions": [ACTIONS[action] for action in node.legal_actions],
        "strategy": list(map(by_action, node.strategy)),
        "actionValues": list(map(by_action, node.action_values)),
        "ranges": [list(weights) for weights in node.ranges],
    }
    path = DATA / "strategy-version-1.strategy"
    match = f'razz.simulate([razz.loadStrategy(read("{path}")), "loose"], 5000, {{seed: 1}})'
    net = razz.simulate([razz.Strategy.load(path), "loose"], 5000, seed=1).net
    assert evaluated(project, match)["net"] == list(net)
    path = DATA / "view-version-4.json"
    view = json.loads(json.dumps(view_in_js(razz.View.from_json(path.read_text()))))
    assert evaluated(project, f'razz.viewFromJson(read("{path}", "utf8"))') == view
