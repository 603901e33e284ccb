"""The one rule for the files that commands write, and the stakes that they take."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import razz
from paths import EXAMPLES

SOLVE = ("solve", "(4-4-)5 7 K 7 (x)", "(4-4-)6 8 Q 9 (x)", "--pot", 97)
SIMULATE = ("simulate", "tight", "loose", "--hands", 10)
REVIEW = ("review", EXAMPLES / "pokerstars.txt", "--player", "Ann")
# Each with the name of its file, and whether that can be made again.
WRITERS = [
    ((*SOLVE, "--save"), "a.razz", True),
    ((*SOLVE, "--html"), "a.html", True),
    ((*SOLVE, "--plot"), "a.svg", True),
    ((*SIMULATE, "--out"), "a.parquet", True),
    ((*SIMULATE, "--plot"), "a.png", True),
    ((*SIMULATE, "--out"), "a.phhs", False),
    (("compare", "tight", "loose", "--hands", 10, "--plot"), "a.pdf", True),
    (("chart", "--up", "5KQJ", "--against", "A28765", "--plot"), "a.svg", True),
    (("train", "--deals", 1, "--out"), "a.strategy", False),
    (("replay", EXAMPLES / "side-pot.phh", "--out"), "a.txt", False),
    (("replay", EXAMPLES / "side-pot.phh", "--out"), "a.phh", False),
    ((*REVIEW, "--html"), "a.html", True),
    ((*REVIEW, "--plot"), "a.svg", True),
]


@pytest.mark.parametrize(
    ("command", "name", "can_be_made_again"),
    WRITERS,
    ids=[f"{command[0]} {name}" for command, name, _ in WRITERS],
)
def test_only_what_can_be_made_again_is_replaced(run, tmp_path, command, name, can_be_made_again):
    path = Path(shutil.copy(EXAMPLES / "pokerstars.txt", tmp_path / name))
    history = path.read_bytes()
    status, output, errors = run(*command, path)
    assert (status, output, "add --force" in errors, path.read_bytes()) == (2, "", True, history)
    assert run(*command, path, "--force")[0] == 0
    assert path.read_bytes() != history
    assert run(*command, path)[0] == (0 if can_be_made_again else 2)


def test_one_kind_of_output_does_not_replace_another(run, tmp_path):
    assert run(*SOLVE, "--html", tmp_path / "a")[0] == 0
    assert run(*SOLVE, "--save", tmp_path / "a")[0] == 2


def test_an_input_is_never_replaced(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("hands").mkdir()
    shutil.copy(EXAMPLES / "pokerstars.txt", "hands/a.txt")
    os.link("hands/a.txt", "linked.txt")
    Path("its_helper.py").write_text("def choose(t):\n    return t.choose()\n")
    Path("kept_player.py").write_text(
        "import razz, its_helper\nplay = razz.ColumnPolicy(its_helper.choose)\n"
    )
    run("train", "--deals", 1, "--out", "b.strategy"), run(*SOLVE, "--save", "spot")
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()}
    for command in (
        ("train", "--against", "kept_player.py:play", "--out", "kept_player.py"),
        ("train", "--against", "kept_player.py:play", "--out", "its_helper.py"),
        ("train", "--against", "b.strategy", "--out", "./b.strategy"),
        ("replay", "hands", "--out", "hands/a.txt"),
        ("replay", "hands/a.txt", "--out", "linked.txt"),
        ("solve", "--load", "spot", "--html", "spot"),
    ):
        status, _, errors = run(*command, "--force")
        assert (status, "among the files being read" in errors) == (2, True)
    with Path("linked.txt").open("rb") as piped:
        command = [sys.executable, "-m", "razz", "replay", "--out", "linked.txt", "--force"]
        assert (
            subprocess.run(command, stdin=piped, capture_output=True, check=False).returncode == 2
        )
    assert {path: path.read_bytes() for path in files} == files
    for _ in range(2):  # a page beside the hands is no input
        assert run("review", "hands", "--player", "Ann", "--html", "hands/a.html")[0] == 0


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_pdf_that_does_not_fit_the_disk(tmp_path):
    import resource

    done = subprocess.run(
        [sys.executable, "-m", "razz", *map(str, REVIEW), "--plot", tmp_path / "a.pdf"],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
    )
    assert (done.returncode, "Traceback" in done.stderr, list(tmp_path.iterdir())) == (2, False, [])
    assert done.stderr.endswith("a.pdf: File too large\n")


@pytest.mark.parametrize(
    ("options", "words", "stakes"),
    [
        (["--stakes", "15/30"], "15/30, ante 3, bring-in 7", (15, 30, 3, 7)),
        (["--stakes", "$2/$4"], "$2/$4, ante $0.40, bring-in $1", (200, 400, 40, 100)),
        (["--stakes", "2 € / 5 €"], "€2/€5, ante €0.40, bring-in €1", (200, 500, 40, 100)),
        (["--stakes", "2/4", "--ante", ".25"], "2/4, ante 0.25, bring-in 1", (200, 400, 25, 100)),
        (["--stakes", "1/2"], "1/2, ante 0.20, bring-in 0.50", (100, 200, 20, 50)),
        (["--small-bet", "2"], "2/4, ante 0.40, bring-in 1", (200, 400, 40, 100)),
        (["--small-bet", "2", "--ante", "0"], "2/4, ante 0, bring-in 1", (2, 4, 0, 1)),
        (["--ante", "1.5"], "10/20, ante 1.50, bring-in 5", (1000, 2000, 150, 500)),
        (["--stakes", "1.5k/3k"], "1,500/3,000, ante 300, bring-in 750", (1500, 3000, 300, 750)),
    ],
)
def test_stakes(run, options, words, stakes):
    rules = razz.Rules(
        **dict(zip(("small_bet", "big_bet", "ante", "bring_in"), stakes, strict=True))
    )
    assert f"10 hands at {words}, seed 1" in run(*SIMULATE, "--seed", 1, *options)[1]
    found = json.loads(run(*SIMULATE, "--seed", 1, *options, "--json")[1])
    assert tuple(found["net"]) == razz.simulate(["tight", "loose"], 10, rules=rules, seed=1).net
    assert found.get("unit") == ("0.01" if "." in words else None)


@pytest.mark.parametrize(
    "command",
    [
        ("compare", "tight", "loose", "--hands", 10),
        ("exploit", "tight", "--hands", 2, "--street", 7),
        ("tournament", "random", "loose", "--runs", 2, "--stack", 20),
        ("advise", "(A4)Q", "(xx)9", "--samples", 9),
        ("play", "--hands", 0),
        SOLVE,
    ],
    ids=lambda command: command[0],
)
def test_every_command_takes_stakes_and_prints_them(run, command):
    status, output, _ = run(*command, "--stakes", "$0.50/$1")
    assert (status, "$0.50/$1" in output) == (0, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--stakes", "/"], "in single quotes"),
        (["--stakes", "2"], "not two bets"),
        (["--stakes", "$0.04/$0.08"], "under a cent: give --ante"),
        (["--stakes", "$2/€4"], "two currencies"),
        (["--stakes", "2/4", "--big-bet", "6"], "but not both"),
        (["--ante", "0.125"], "money such as 0.25"),
        (["--ante", "0,25"], "money such as 0.25"),
        (["--stakes", "$2/$1"], "counting in cents"),
    ],
)
def test_bad_stakes(run, options, message):
    status, _, errors = run(*SIMULATE, *options)
    assert (status, message in errors) == (2, True)
