"""`razz solve`. tests/slow/test_page.py opens its page in a browser."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

import razz
from oracle import RANKS
from razz._display.pages import page
from solve_oracle import Judge
from solved_spots import FIFTH, SIXTH

HANDS = ("(xx)5 K 7 2", "(T-x,KK)6 8 Q 3")
SPOT = (*HANDS, "--pot", "84")
FROM_FIFTH = (*FIFTH.hands(), "--pot", "84", "--dead", FIFTH.dead, "--max-bets", "2")


def test_json_has_the_solution_s_fields(run):
    options = ("--dead", "K", "--dead", "9", "--stacks", "70/90", "--rake-bps", "300")
    status, output, errors = run(
        "solve", *SPOT, *options, "--accuracy", "0.5%", "--line", "bc/k", "--json"
    )
    solution = razz.solve(
        HANDS, pot=84, dead="K9", stacks=[70, 90], rules=razz.Rules(rake_bps=300), accuracy=0.005
    )
    found, node = json.loads(output, parse_constant=pytest.fail), solution.at("rcc")
    assert (status, errors) == (0, "")
    assert (*found["values"], found["iterations"]) == (*solution.values, solution.iterations)
    assert found["exploitability"] == solution.exploitability
    for name, value in vars(node).items():
        np.testing.assert_array_equal(np.array(found["node"][name], float), value)


@pytest.mark.parametrize(("line", "last"), [("", None), ("r", None), ("c r", None), ("rc r", "4")])
def test_the_chart_shows_each_holding_s_mix(run, line, last):
    output = run("solve", *SPOT, "--line", line, *(("--last", last) if last else ()))[1]
    node = razz.solve(HANDS, pot=84).at(line)
    weights = node.ranges[node.actor] / node.ranges[node.actor].max()
    grid = node.strategy
    if last:
        grid, weights = grid[:, RANKS.index(last)], weights[:, RANKS.index(last)]
    letters = "fcr" if razz.Action.FOLD in node.legal_actions else "fcb"
    rows = output.split("\n\n")[-2].splitlines()[:13]
    cells = {
        low + row[0]: cell
        for row in rows
        for low, cell in zip(RANKS, row.split()[1:], strict=False)
    }
    for hole, mix, weight in zip(razz.HOLES, grid, weights, strict=True):
        if cells[hole] in "-.":
            assert np.isnan(mix[0]) if cells[hole] == "-" else weight < 0.005
            continue
        first, percent, second = re.fullmatch(r"(\w)(\d*)(\w?)", cells[hole]).groups()
        assert first.lower() == letters[mix.argmax()]
        assert 100 * mix.max() == pytest.approx(int(percent or 99), abs=0.5 if percent else 1.5)
        assert second in ("", letters[mix.argsort()[1]])


@pytest.mark.parametrize("line", ["r", "rcr"])
def test_how_often_the_whole_range_takes_each_action(run, line):
    output = run("solve", *SIXTH.hands(), "--pot", "84", "--line", line)[1]
    solution = SIXTH.solve()
    judge, node = Judge(SIXTH, solution), solution.at(line)
    reaches = judge.decisions[line, ""][1]
    chances = (judge.chances(node.street, "") * np.outer(*reaches)).sum(axis=1 - node.actor)
    mixes = np.nan_to_num(node.strategy.reshape(-1, 3)[judge.rows(node.actor, node.street)[0]])
    fold, call, more = chances @ mixes / chances.sum()
    assert f"fold {fold:.1%}, call {call:.1%}, raise {more:.1%}." in output

    if node.street == 7:
        output = run("solve", *SIXTH.hands(), "--pot", "84", "--line", line, "--last", "4")[1]
        chances *= judge.rows(node.actor, 7)[0] % 13 == 3
        fold, call, more = chances @ mixes / chances.sum()
        assert f"With that card: fold {fold:.1%}, call {call:.1%}, raise {more:.1%}." in output


def test_a_rare_line_is_said_to_be_rough(run):
    solution = SIXTH.solve()
    judge, said = Judge(SIXTH, solution), set()
    for (line, _), (_, reaches, _) in list(judge.decisions.items())[::7]:
        chances = judge.chances(solution.at(line).street, "")
        chance = (chances * np.outer(*reaches)).sum() / chances.sum()
        output = run("solve", *SIXTH.hands(), "--pot", "84", "--line", line)[1]
        assert ("is rough" in output) == (chance < 0.001)
        said.add("is rough" in output)
    assert said == {False, True}


def test_named_down_cards_are_said_to_be_known(run):
    assert "names a down card" not in run("solve", *SPOT)[1]
    assert "Hand 1 names a down card" in run("solve", "(A3)5 K 7 2", HANDS[1], "--pot", "84")[1]


def test_saving_and_loading(run, tmp_path):
    path, view = tmp_path / "spot.razz", ("--line", "r c / r", "--cards", "A 2")
    first = run("solve", *FROM_FIFTH, *view, "--accuracy", "0.01", "--save", path)[1]
    assert "Sixth street, after r c / r, with A and 2 dealt" in first
    respelled = (
        *(hand.lower().replace(")", ") ") for hand in FIFTH.hands()),
        "--dead",
        FIFTH.dead[::-1],
    )
    for again in ((), FROM_FIFTH, respelled):
        assert run("solve", *again, *view, "--load", path) == (0, first.split("\n\n", 1)[1], "")
    for change in (("--pot", "90"), ("--max-bets", "3"), ("--free-fold",), ("--ante", "0"), HANDS):
        status, output, errors = run("solve", "--load", path, *change)
        assert (status, output) == (2, "")
        assert "was solved with" in errors
    assert "not that accurate" in run("solve", "--load", path, "--accuracy", "0.01%")[2]
    path.write_bytes(path.read_bytes()[:-1])
    assert run("solve", "--load", path)[::2] == (
        2,
        f"razz: {path}: cannot load the solution: it is cut short\n",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (HANDS, "give two hands and --pot"),
        ((*SPOT, "--accuracy", "0,5"), "is not a part such as"),
        ((*SPOT, "--line", "rrrrr"), "action 5 is illegal"),
        ((*SPOT, "--last", "4"), "--last is for a --line that reaches seventh street"),
        ((*SPOT, "--line", "cc", "--last", "44"), "is not one card"),
        ((*SPOT, "--save", "a", "--load", "b"), "not allowed with"),
        ((*SPOT, "--save", "no/such/file"), "No such file"),
        ((*SPOT, "--html", "no/such/file"), "No such file"),
        ((*SPOT, "--plot", "chart.gif"), ".png, .svg or .pdf"),
        ((*SPOT, "--stacks", "0", "--line", "c"), "all-in from the start"),
        (("xx5K7", "xx68Q", "--pot", "84", "--line", "rc"), "needs cards"),
        (("xx5K7", "xx68Q", "xx234", "--pot", "84"), "two hands, not 3"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, arguments, cause):
    status, output, errors = run("solve", *arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


@pytest.mark.parametrize("option", ["--save", "--html"])
def test_a_folder_is_refused_before_any_work(run, option, tmp_path):
    assert run("solve", *SPOT, option, tmp_path)[:2] == (2, "")


def test_the_page_may_not_replace_the_solution(run, tmp_path):
    path = tmp_path / "spot"
    assert run("solve", *SPOT, "--save", path)[0] == 0
    for option in ("--save", "--load"):
        assert (
            "the same file"
            in run("solve", *SPOT, option, path, "--html", tmp_path / "." / "spot")[2]
        )
    assert razz.Solution.load(path).iterations > 0


def test_the_size_comes_before_a_refusal(run):
    status, output, errors = run("solve", "xx5K7", "xx68Q", "--pot", "84", "--max-bets", "100")
    assert (status, "1,386,071,278 decisions" in output, "lower the cap" in errors) == (
        2,
        True,
        True,
    )


def test_with_a_player_all_in_there_are_only_values(run):
    status, output, _ = run("solve", *SPOT, "--stacks", "0/50")
    assert (status, f"{84 * razz.equity(HANDS).equity[0]:.2f}" in output) == (0, True)
    assert json.loads(run("solve", *SPOT, "--stacks", "0/50", "--json")[1])["node"] is None


@pytest.mark.parametrize(
    "view", [("--line", "r"), ("--line", "rcr"), ("--line", "rcr", "--last", "K")]
)
def test_the_plot(run, tmp_path, view):
    output = run("solve", *SPOT, *view, "--plot", tmp_path / "chart.svg")[1]
    picture = (tmp_path / "chart.svg").read_text()
    assert f"<!-- call {float(re.search('call ([0-9.]+)%', output)[1]):.0f}% -->" in picture
    assert ("<!-- 7-5 " in picture) == (len(view) == 2 and view[1] == "rcr")


def page_data(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text("utf-8"))[1])


def test_the_page_keeps_to_its_size_and_says_what_it_holds(run, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_BYTES", 150_000)
    path = tmp_path / "page.html"
    assert run("solve", *FROM_FIFTH, "--cards", "8 3", "--accuracy", "0.01", "--html", path)[0] == 0
    data = page_data(path)
    assert 130_000 < path.stat().st_size <= 150_000
    assert [cards for cards, street in data["held"].items() if street == 7] == ["83"]
    assert 1 < len(data["held"]) < len(data["deals"])
    for cards, street in data["held"].items():
        assert sum(key.startswith(cards) for key in data["rounds"]) == {6: 5, 7: 30}[street]
    assert not re.search(r"https?:|<link(?! rel=.icon. href=.data:)|src=", path.read_text("utf-8"))


def test_text_on_a_page_stays_text():
    evil = "</script><script>alert(1)</script><!--"
    text = page.text_of("solution", evil, {"hands": [evil]})
    assert (text.count("<script"), text.count("<!--")) == (2, 0)


def test_solving_needs_no_extra(tmp_path):
    code = (
        "import sys, razz.cli; razz.cli.main(sys.argv[1:]); assert 'matplotlib' not in sys.modules"
    )
    command = [sys.executable, "-c", code, "solve", *SPOT, "--html", tmp_path / "page.html"]
    subprocess.run(command, check=True, capture_output=True)
    assert len(page_data(tmp_path / "page.html")["rounds"]) == 10


AFTER = ("(xx)K", "(A3)5 7", "(8-8-)6 8", "--after", "c r c f / r", "--accuracy", "5%")


def test_after_a_line_it_shows_the_decision_that_is_waiting(run, tmp_path):
    status, output, _ = run("solve", *AFTER, "--json", "--save", path := tmp_path / "spot.razz")
    view = razz.spot(["(xx)K", "(xx)5 7", "(xx)6 8"], "c r c f / r")
    solution = razz.solve(view, ranges={1: "A3", 2: "8-8-"}, accuracy=0.05)
    found = json.loads(output)
    assert (status, found["method"], found["exploitability"]) == (0, "network", None)
    assert (*found["values"], found["node"]["pot"]) == (*solution.values, view.pot)
    assert "Fourth street, after r: hand 2 to act" in run("solve", "--load", path)[1]
    later = run("solve", "--load", path, "--line", "r c / r c", "--cards", "4K 22")[1]
    assert "Sixth street, after r c / r c /, with 4 and K, then 2 and 2 dealt" in later


def test_the_actors_own_cards_get_their_row_and_change_nothing_else(run):
    unnamed, named = (
        run("solve", "(xx)K", "(xx)5 7", f"({hole})6 8", *AFTER[3:])[1] for hole in ("xx", "3A")
    )
    node = razz.solve(razz.spot(["(xx)K", "(xx)5 7", "(xx)6 8"], AFTER[4]), accuracy=0.05).at("r")
    mix, value = (grid[razz.HOLES.index("A3"), 1] for grid in (node.strategy, node.action_values))
    assert re.search(rf"\ncall +{mix:.0%} +{value:.2f}\n", named.removeprefix(unnamed))


def test_an_opponents_named_cards_are_said_to_be_known(run):
    output = run("solve", *AFTER)[1]
    assert "Hand 1 names a down card" in output
    assert "its betting implies" not in output


@pytest.mark.parametrize("stacks", ["5/100", "100/3"])
def test_a_bring_in_that_is_the_only_choice(run, tmp_path, stacks):
    files = ("--plot", tmp_path / "chart.png", "--html", tmp_path / "page.html")
    status, output, _ = run("solve", "(xx)8", "(xx)5", "--pot", "4", "--stacks", stacks, *files)
    assert (status, "Its whole range: bring in 100.0%." in output) == (0, True)


def test_a_page_past_a_networks_street_is_refused_before_anything_is_written(run, tmp_path):
    files = ("--save", tmp_path / "spot.razz", "--html", tmp_path / "page.html")
    errors = run("solve", *AFTER, "--line", "r c", "--cards", "4K", *files)[2]
    assert ("holds its own street alone" in errors, list(tmp_path.iterdir())) == (True, [])


def test_after_a_line_to_seventh_street_no_down_card_is_needed(run):
    hands = ("(xx)K 2 3 4 (x)", "(xx)5 6 7 8 (x)", "(xx)6 9 9 T (x)")
    assert "Seventh street: hand 1" in run("solve", *hands, "--after", "ccc/ccc/ccc/ccc/rf")[1]


def test_third_street_s_actions_have_their_own_names(run):
    spot = ("solve", "(xx)8", "(xx)5", "--pot", "0", "--accuracy", "50%")
    assert re.search(r"whole range: bring in \S+ complete", run(*spot)[1])
    assert re.search(r"whole range: fold \S+ call \S+ complete", run(*spot, "--line", "c")[1])
    assert re.search(r"whole range: fold \S+ call \S+ raise", run(*spot, "--line", "cr")[1])


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--pot", "9"), "--after works out the pot"),
        (("--method", "exact"), "the exact method begins on fifth street"),
        (("--load", "any"), "--after is for solving"),
    ],
)
def test_what_does_not_go_with_after(run, more, cause):
    status, _, errors = run("solve", *AFTER, *more)
    assert status != 0
    assert cause in errors
