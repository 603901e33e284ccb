"""Studies on the command line, and spots from histories."""

import json
import re
import shlex
from dataclasses import asdict

import numpy as np
import pytest
from matplotlib.image import imread

import razz
from column_players import by_lowest_card
from paths import ROOT
from razz import HOLES, Rules
from reviewed import played, records_of, session, text_of, with_a_blunder

TABLE = ("simulate", "expert", "tight", "loose", "--hands", 3000, "--seed", 1)


def study(**options):
    return razz.simulate(["expert", "tight", "loose"], 3000, seed=1, **options)


def test_groups_as_json_and_as_a_table(run):
    options = ("--cards", "0=(8-8-)x", "--cards", " 2 = A23", "--by", "Door, lower-doors")
    right = study(cards={0: "(8-8-)x", 2: "A23"}, by=["door", "lower_doors"])
    fields = json.loads(run(*TABLE, *options, "--json")[1])
    assert (fields["cards"], fields["by"]) == (["(8-8-)x", None, "A23"], ["door", "lower_doors"])
    key, group = list(right.groups.items())[-1]
    assert (len(fields["groups"]), key[0]) == (len(right.groups), 13)
    assert fields["groups"][-1] == {"key": list(key), **asdict(group)}
    last = run(*TABLE, *options)[1].splitlines()[-1].split()
    assert last[:4] == ["K", str(key[1]), f"{group.hands:,}", f"{group.big_bets_per_100:+.2f}"]


def test_a_repeated_by_adds_its_names(run):
    assert run(*TABLE, "--by", "door", "--by", "low")[1] == run(*TABLE, "--by", "door,low")[1]


def test_by_a_function(run):
    fields = json.loads(run(*TABLE, "--by", "column_players:by_lowest_card", "--json")[1])
    right = study(by=by_lowest_card)
    assert fields["by"] == right.by == "column_players:by_lowest_card"
    assert {one["key"]: one["net"] for one in fields["groups"]} == {
        key: group.net for key, group in right.groups.items()
    }


@pytest.mark.parametrize(
    "by", ["position", "hole", "low,hole", "hole,door,outs", "column_players:by_lowest_card"]
)
@pytest.mark.parametrize("hands", [1, 3000])
def test_groups_are_drawn(run, tmp_path, by, hands):
    assert run(*TABLE, "--hands", hands, "--by", by, "--plot", tmp_path / "a.png")[0] == 0
    assert imread(tmp_path / "a.png")[..., :3].std() > 0.02


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--cards", "(A2)3"], "such as '0=(A2)3'"),
        (["--cards", "=A23"], "such as '0=(A2)3'"),
        (["--cards", "0=A23", "--cards", "0=456"], "player 0 twice"),
        (["--cards", "3=A23"], "must be 0 to 2"),
        (["--by", "seat"], "lower_doors"),
        (["--by", ""], "1 to 3"),
        (["--by", "own_players:call_all"], "--by failed: TypeError"),
        (["--by", "own_players:batch_caller"], "not a function"),
        (["--by", "column_players:own_cards"], "--by failed"),
        (["--by", "builtins:repr"], "integers"),
        (["--by", "door", "--by", "a:b"], "the only --by"),
        (["--by", "nowhere:f"], "cannot load the function"),
    ],
)
def test_a_bad_study_gets_one_line(run, options, cause):
    status, out, err = run(*TABLE, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_compare_with_cards(run, tmp_path):
    command = ("compare", "tight", "loose", "--against", "expert", "--cards", "0=(A2)3")
    fields = json.loads(run(*command, "--hands", 999, "--seed", 1, "--json")[1])
    right = razz.compare(["tight", "loose"], 999, against="expert", cards={0: "(A2)3"}, seed=1)
    assert fields["big_bets_per_100"] == list(right.big_bets_per_100)
    assert "duplicate" not in run(*command, "--hands", 999, "--plot", tmp_path / "a.svg")[1]
    assert "seat 0 has (A2)3" in (tmp_path / "a.svg").read_text()


def test_a_tournament_from_unequal_stacks(run):
    command = ("tournament", "tight", "loose", "--runs", 99, "--levels", 10, "--seed", 1)
    right = razz.tournament(
        ["tight", "loose"], 99, stack=[20, 80], levels=[Rules()], hands_per_level=10, seed=1
    )
    assert json.loads(run(*command, "--stack", "20/80", "--json")[1])["prize"] == list(right.prize)
    assert "Stacks of 20 / 80 at" in run(*command, "--stack", "20/80")[1]


CHART = ("advise", "(xx)Q", "(xx)Q", "(xx)Q", "--line", "c r", "--samples", 50, "--seed", 1)


def test_the_chart_of_all_holdings(run, tmp_path):
    right = razz.advise_range(razz.spot(["(xx)Q"] * 3, "c r"), samples=50, seed=1)
    fields = json.loads(run(*CHART, "--json")[1])
    np.testing.assert_array_equal(np.array(fields["values"], np.float32), right.values)
    assert (fields["best"], fields["values"][HOLES.index("QQ")]) == (list(right.best), [None] * 3)

    status, out, _ = run(*CHART, "--plot", tmp_path / "a.png")
    rows = [line.split()[1:] for line in out.splitlines() if re.match(r"[A2-9TJQK]   ", line)]
    for hole, best, close, values in zip(HOLES, right.best, right.close, right.values, strict=True):
        low, high = map("A23456789TJQK".index, hole)
        cell = rows[high][low]
        assert cell[-1] == ("fcr-" if close.any() else "FCR-")[best]
        assert best < 1 or float(cell[:-1]) == pytest.approx(values[best], abs=0.06)
    assert (status, imread(tmp_path / "a.png").shape[2]) == (0, 4)
    assert "write yours as (xx)" in run("advise", "(A2)Q", "(xx)9", "--plot", tmp_path / "b.png")[2]


def test_a_chart_of_small_prizes_keeps_its_figures(run):
    options = ("--line", "c", "--stacks", "5000/6000", "--prizes", 0.5, 0.3, "--seed", 1)
    command = ("advise", "(xx)3", "(xx)K", *options, "--samples", 50)
    out, fields = run(*command)[1], json.loads(run(*command, "--json")[1])
    unit = float(re.search(r"in\s+units\s+of\s+([\d.]+)", out)[1])
    aces = float(re.search(r"^A +([\d.]+)", out, re.MULTILINE)[1])
    assert aces * unit == pytest.approx(max(fields["values"][0]), rel=0.02)


def test_advice_in_prizes(run):
    command = ("advise", "(A4)Q", "(xx)9", "(xx)6", "--line", "c f r", "--seed", 1)
    view = razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r", stacks=[30, 9, 90])
    right = razz.advise(view, prizes=[0.65, 0.35], seed=1)
    out = run(*command, "--stacks", "30/9/90", "--prizes", 0.65, 0.35)[1]
    assert f"{right.values[1]:+.4f} ± {right.ci95[1]:.4f}" in out
    assert "expected prize gained" in out
    assert "real stack" in run(*command, "--prizes", 1)[2]


@pytest.fixture
def history(tmp_path):
    hands = [*session("expert", 3, ["expert"] * 2), with_a_blunder()]
    path = tmp_path / "my hands.txt"
    path.write_text("".join(text_of(hand, number) for number, hand in enumerate(hands, 11)))
    return path


def test_a_spot_from_a_history_is_that_turn_s_view(run, history):
    (*_, record) = razz.read_hands(history)
    views = [view for view, _ in record.views(0)]
    command = ("advise", "--from", history, "--samples", 99, "--seed", 1, "--json")
    for options, view in (((), views[-1]), (("--player", "Hero", "--turn", 1), views[1])):
        fields = json.loads(run(*command, "--hand", "#14", *options)[1])
        assert fields["values"] == list(razz.advise(view, samples=99, seed=1).values)
    # Ann's cards are not given, so she gets a chart.
    fields = json.loads(run(*command, "--hand", 14, "--player", "Ann", "--turn", 0)[1])
    assert len(fields["values"]) == 91


def test_cards_that_were_shown_at_the_end_count_and_unseen_ones_stop_at_sixth_street(run):
    path = ROOT / "examples" / "session.txt"
    command = ("advise", "--from", path, "--hand", 2021, "--samples", 50, "--player")
    out = run(*command, "Ann")[1]
    assert "Ann's: (Ad 5c) Kh Td Qd 7d (9s)." in out
    assert "Hero's: (?? ??)" in out
    status, _, err = run(*command, "Bob")
    assert (status, err.endswith("stops at sixth street: try --turn 3\n")) == (2, True)
    assert "Each two hole cards" in run(*command, "Bob", "--turn", 3)[1]


def test_a_history_that_stops_at_the_player_s_turn(run, tmp_path):
    hand = razz.Hand(Rules(), [90, 90], seed=1)
    hand.act(1)
    razz.write_hands(tmp_path / "a.phh", [hand])
    (record,) = razz.read_hands(tmp_path / "a.phh")
    options = ("--player", record.players[hand.actor], "--seed", 1, "--json")
    fields = json.loads(run("advise", "--from", tmp_path / "a.phh", *options)[1])
    assert fields["values"] == list(razz.advise(hand.view(hand.actor), seed=1).values)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--from needs --hand, with the hand's number: it has '11', '12'"),
        (["--hand", 99], "there is no hand '99'"),
        (["--hand", 14, "--player", "Zed"], "it has Hero, Ann"),
        (["--hand", 14, "--ante", 0], "leave those out"),
        (["--hand", 14, "(A2)3", "(xx)4"], "leave those out"),
    ],
)
def test_a_bad_spot_from_a_history(run, history, options, cause):
    status, out, err = run("advise", "--from", history, *options)
    assert (status, out, cause in err) == (2, "", True)


def test_a_turn_past_the_last(run, history):
    (*_, record) = razz.read_hands(history)
    turns = len(list(record.views(0)))
    status, _, err = run("advise", "--from", history, "--hand", 14, "--turn", turns)
    assert (status, f"--turn must be 0 to {turns - 1} for Hero" in err) == (2, True)


def test_two_hands_of_one_number_are_not_guessed_between(run, history):
    history.with_name("copy.txt").write_text(history.read_text())
    command = ("advise", "--from", history.parent, "--hand", 14, "--samples", 9)
    assert run(*command)[0] == 0
    other = played("Ks 6d 2s 7d Qs 8d", "c r f", [500, 500])
    history.with_name("other.txt").write_text(text_of(other, 14))
    assert "2 different hands are called 14" in run(*command)[2]
    assert "--hand goes with --from" in run("advise", "(A2)K", "(xx)4", "--hand", 14)[2]


def test_replay_picks_hands(run, history, tmp_path):
    status, out, _ = run("replay", history, "--hand", 14, "--hand", "#12", "--json")
    assert (status, [json.loads(line)["id"] for line in out.splitlines()]) == (0, ["12", "14"])
    assert run("replay", history, "--hand", 12)[1].endswith("1 hand replayed.\n")
    status, _, err = run("replay", history, "--hand", 12, "--hand", 5, "--out", tmp_path / "a.phhs")
    assert (status, err) == (2, "razz: there is no hand '5' among those read\n")
    assert not (tmp_path / "a.phhs").exists()


@pytest.mark.parametrize("name", ["Hero", "-it's $me"])
def test_a_review_s_commands_show_its_mistakes(run, history, name):
    history.with_name("a.txt").write_text(text_of(session("expert", 1, seed=9)[0], 5))
    history.write_text(text_of(with_a_blunder(), 14, players=[name, "Ann"]))
    files = history.with_name("a.txt"), history
    out = run("review", *files, f"--player={name}", "--grade", "--seed", 1)[1]
    command = shlex.split(out.partition("To see each in full:\n")[2].splitlines()[0])
    assert command[:4] == ["razz", "advise", "--from", str(history)]
    report = razz.review(
        records_of(*(file.read_text() for file in files)), name, grade=True, seed=1
    )
    worst, fields = report.decisions[0], json.loads(run(*command[1:], "--json")[1])
    assert (fields["values"][worst.best] - fields["values"][worst.action]) / 20 == pytest.approx(
        worst.loss
    )
