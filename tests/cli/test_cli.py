import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import razz
from phh_sample import HOLDEM, SAMPLE, TEXT

RAZZ = [sys.executable, "-m", "razz"]
SCRIPT = Path(sysconfig.get_path("scripts")) / "razz"


def rows(output):
    return [line.split() for line in output.splitlines()]


def test_version_by_either_name():
    for command in (RAZZ, [SCRIPT]):
        output = subprocess.check_output([*command, "--version"], text=True)
        assert output == f"razz {razz.__version__}\n"


def test_eval_names_lows_and_winners(run):
    status, output, _ = run("eval", "[As 2d 3c 4h 7s]", "2346789", "a2347kk")
    assert status == 0
    assert [row[-3:-1] for row in rows(output)[2:]] == [
        ["7-4-3-2-A", "ties"],
        ["2346789", "7-6-4-3-2"],
        ["7-4-3-2-A", "ties"],
    ]
    assert json.loads(run("eval", "KKKKQ", "A2345", "--json")[1]) == {
        "hands": ["KKKKQ", "A2345"],
        "values": [6175, 1],
        "lows": ["K-K-K-K-Q", "5-4-3-2-A"],
        "winners": [1],
    }


def test_simulate_gives_the_figures_of_the_api(run):
    rules = razz.Rules(small_bet=50, rake_bps=500, free_fold=True, odd_chip="seat")
    result = razz.simulate(["tight", "random"], 5000, seed=1, rules=rules, stacks=[300, 300])
    options = "--hands 5k --seed 1 --small-bet 50 --rake-bps 500 --free-fold --odd-chip seat"
    arguments = ["simulate", "tight", "random", *options.split(), "--stacks", 300]

    fields = json.loads(run(*arguments, "--json")[1])
    assert fields == json.loads(json.dumps({name: getattr(result, name) for name in fields}))
    assert {"hands", "seed", "net", "ci95", "entered", "reached_showdown", "won"} < set(fields)
    assert rows(run(*arguments)[1])[-1] == [
        "1",
        "random",
        f"{result.big_bets_per_100[1]:+.2f}",
        f"±{result.ci95[1]:.2f}",
        *(f"{n[1] / 50:.1f}%" for n in (result.entered, result.reached_showdown, result.won)),
    ]


@pytest.mark.parametrize("count", ["1500", "1,500", "1_500", "1.5k", "1.5K", "0.0015M", "1.5e3"])
def test_counts_as_people_type_them(run, count):
    output = run("simulate", "caller", "caller", "--json", "--hands", count)[1]
    assert json.loads(output)["hands"] == 1500


def test_json_has_no_infinity(run):
    assert '"ci95": [null, null]' in run("simulate", "caller", "caller", "--json", "--hands", 1)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "COMMAND"),
        ("deal", "invalid choice"),
        ("eval A2345 A234", "hand 2: a hand has 5 to 7 cards"),
        ("eval As 2d 3c 4h 5s", "put quotes round"),
        ("eval A234\x1b[2J", "U+001B"),
        ("simulate tight", "2 to 8"),
        ("simulate tight tite", "'tite'"),
        ("simulate tight loose --hands 1.500", "not a whole number"),
        ("simulate tight loose --hands 1,5M", "not a whole number"),
        ("simulate tight loose --hands 0", "hands must be"),
        ("simulate tight loose --hands 1e99", "out of range"),
        ("simulate tight loose --bring-in 10", "bring_in must be 1 to 9"),
        ("simulate tight loose --stacks 1/2/3", "2 players but 3 stacks"),
        ("simulate tight loose --stacks 100,200", "100/200 for two"),
        ("equity A23 --next-card", "2 to 8"),
        ("equity A23 (x8", "at position 1"),
        ("equity A23 456 --next-card --community 7", "not allowed with"),
        ("chart --up 5", "--against"),
        ("replay nowhere.phh", "nowhere.phh: No such file"),
        (f"replay {os.devnull}", "empty"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, arguments, message):
    status, output, error = run(*arguments.split())
    assert (status, output) == (2, "")
    assert error.startswith("razz: ")
    assert error[:-1].isprintable()
    assert message in error


def test_replay_json(run):
    status, output, _ = run("replay", SAMPLE, SAMPLE, "--json")
    hand = {"id": "7", "players": ["Zoë", "North", "East", "South"], "payoffs": [12, 47, -57, -2]}
    assert status == 0
    assert list(map(json.loads, output.splitlines())) == [{**hand, "rake": 0, "unit": "1"}] * 2


def test_replay_goes_on_past_a_damaged_hand_and_exits_1(run, tmp_path):
    path = tmp_path / "some.phhs"
    path.write_text(f"[1]\n{TEXT.replace('347', '348')}[2]\n{HOLDEM}[3]\n{TEXT}", "utf-8")
    status, output, error = run("replay", path)
    assert status == 1
    assert (
        error == f"razz: {path}:44: 'North' finishes with 347 by the rules, but 348 by the record\n"
    )
    assert output.endswith("1 hand replayed, 1 damaged and left out, 1 of other games skipped.\n")


def test_a_file_of_other_games_says_so(run, tmp_path):
    path = tmp_path / "holdem.phh"
    path.write_text(HOLDEM)
    assert run("replay", path) == (2, "", f"razz: {path}: no Razz hands, only 1 of other games\n")
    assert run("replay", path, SAMPLE)[0] == 0


def test_names_stay_text(run, tmp_path):
    path = tmp_path / "names.phh"
    path.write_text(TEXT.replace("North", r"[red]:cat:{0}\u001b[2J\n\u202e"), "utf-8")
    output = run("replay", path)[1]
    assert r"[red]:cat:{0}\x1b[2J\n\u202e" in rows(output)[-6]
    assert output.replace("\n", "").isprintable()


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor")
def test_standard_error_may_be_closed():
    command = [*RAZZ, "simulate", "Tight", "loose", "--hands", "9"]
    output = subprocess.check_output(command, preexec_fn=lambda: os.close(2), text=True)
    assert [row[1] for row in rows(output)[-2:]] == ["tight", "loose"]


def test_a_terminal_that_knows_only_ascii():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert rb"Zo\xeb wins 17" in subprocess.check_output([*RAZZ, "replay", SAMPLE], env=environment)


def replay_into(stream):
    command = [*RAZZ, "replay", SAMPLE]
    done = subprocess.run(command, stdout=stream, stderr=subprocess.PIPE, check=False)
    return done.returncode, done.stderr[:18]


def test_a_pipe_that_has_been_closed():
    reading, writing = os.pipe()
    os.close(reading)
    assert replay_into(writing) == (141, b"")
    os.close(writing)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written():
    with Path("/dev/full").open("w") as full:
        assert replay_into(full) == (2, b"razz: cannot write")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_it():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*RAZZ, "simulate", "tight", "loose", "--hands", "1000B"],
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"Dealing") < 3:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"razz: interrupted" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode == 130
    assert b"Traceback" not in shown


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_players_prints_follow_redirected_output_past_the_progress_bar(tmp_path):
    (tmp_path / "mine.py").write_text("def play(view): return print('thinking') or 1")
    screen, terminal = os.openpty()
    command = [*RAZZ, "simulate", "mine:play", "caller", "--hands", "1", "--seed", "1"]
    environment = {**os.environ, "TERM": "xterm"}
    output = subprocess.check_output(command, stderr=terminal, cwd=tmp_path, env=environment)
    shown = os.read(screen, 2**16)
    os.close(screen), os.close(terminal)
    assert (output.count(b"thinking"), b"Dealing" in shown, b"thinking" in shown) == (
        5,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("mine:fails", "failed in hand 0 of seed 1: KeyError: 'x' ("),
        ("mine.py:folds", "mine:folds, failed in hand 0 of seed 1: IllegalAction: cannot fold"),
        ("mine:quits", "a player called exit ("),
        ("mine:absent", "has no attribute 'absent'"),
        ("mine:Bot", "is a class"),
        ("absent:play", "No module named 'absent'"),
        ("absent.py:play", "there is no file"),
        ("broken:play", "SyntaxError"),
        ("json:play", "rename json.py"),
    ],
)
def test_own_players_that_do_not_work(tmp_path, player, message):
    source = "def fails(view): return {}['x']\ndef folds(view): return 0\nclass Bot: pass\n"
    source += "def quits(view): raise SystemExit(0)\n"
    for name, text in (("mine", source), ("broken", "def"), ("json", "")):
        (tmp_path / f"{name}.py").write_text(text)
    command = [SCRIPT, "simulate", player, player, "--seed", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


def test_a_plot_may_not_overwrite_the_checkpoint(run, tmp_path):
    path = tmp_path / "a.png"
    status, _, error = run("simulate", "tight", "loose", "--checkpoint", path, "--plot", path)
    assert (status, "a file of their own" in error, path.exists()) == (2, True, False)
