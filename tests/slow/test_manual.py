"""The manual's shell examples. tests/project/test_docs.py runs its other ones."""

import json
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import chain

import numpy as np
import pytest

import razz
from embedding import check_moved_tree, expected_of_cpp
from paths import ROOT
from shell import IN_FULL, run

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
BLOCKS = {page.name: re.findall(r"```sh\n([^`]*)```", page.read_text("utf-8")) for page in PAGES}


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, tmp_path / "razz")
    return tmp_path / "razz"


def test_no_example_goes_untried():
    counts = {name: len(blocks) for name, blocks in BLOCKS.items() if blocks}
    once = dict.fromkeys(("README.md", "large-runs.md", "javascript.md", "page.md"), 1)
    once |= {"solving.md": 1, "contributing.md": 1}  # test_value_networks.py tries these
    assert counts == {**once, "embedding.md": 2, "expert.md": 3}


def test_the_demo(clone):
    demo, tests = BLOCKS["README.md"][0].splitlines()
    # As if typed: a make inside another ends by naming its folder.
    shown = run("sh", "-c", demo, cwd=clone, MAKELEVEL="0", MAKEFLAGS="")
    command = shlex.split(re.search(r"bin/(razz simulate .*)", (clone / "Makefile").read_text())[1])
    assert "10,000,000 hands" in shown
    assert shown.endswith(run(*command))
    assert tests.partition("#")[0].strip() in (clone / ".ci" / "run").read_text().splitlines()


def test_the_libraries(clone, tmp_path):
    for block in BLOCKS["embedding.md"]:
        run("sh", "-c", block, cwd=clone, HOME=str(tmp_path), CMAKE_GENERATOR="Ninja")
    assert (tmp_path / ".local" / "include" / "razz.h").is_file()
    run("cmake", "--build", "build/example", cwd=clone)
    assert run(clone / "build" / "example" / "own_player") == expected_of_cpp()
    shutil.rmtree(clone / "build")
    check_moved_tree(tmp_path / ".local", is_shared=False)


def test_the_npm_package_and_the_page(clone):
    run("sh", "-ec", BLOCKS["javascript.md"][0], cwd=clone)
    (tarball,) = clone.glob("*.tgz")
    assert f"/{tarball.name}`" in (clone / "docs" / "javascript.md").read_text("utf-8")
    build, serve = BLOCKS["page.md"][0].splitlines()
    assert build == BLOCKS["javascript.md"][0].splitlines()[0]
    command = shlex.split(serve.replace("8000", "0").replace(" -m", " -u -m"))
    with subprocess.Popen(command, cwd=clone, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = HTTPConnection(
                "127.0.0.1", re.search(r"port (\d+)", server.stdout.readline())[1]
            )
            page.request("GET", "/")
            assert page.getresponse().read().startswith(b"<!doctype html>")
            page.close()
        finally:
            server.kill()


def rows_of(heading):
    """The figures in the expert's table that begins so, as text, by the first cell of their row."""
    page = (ROOT / "docs" / "expert.md").read_text("utf-8").replace("\N{MINUS SIGN}", "-")
    lines = page.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    cells = [line.strip("| ").split(" | ") for line in lines]
    return {first.strip("`"): figures for first, *figures in cells}


def measured(command, folder, *options):
    """The rate and the interval of each player that the command reports."""
    fields = json.loads(run(*command, *options, "--json", cwd=folder))
    rates, intervals = (np.atleast_1d(fields[name]) for name in ("big_bets_per_100", "ci95"))
    return list(zip(rates, intervals, strict=True))


def shown(rate, ci95):
    return f"{rate:.2f} ± {ci95:.2f}"


def commands_of(block):
    return [shlex.split(line, comments=True) for line in BLOCKS["expert.md"][block].splitlines()]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "data").mkdir()
    return tmp_path


def test_the_experts_strength_heads_up(folder):
    """The longest measure is cut short unless IN_FULL, and then held to its interval."""
    *quick, from_fifth, _ = commands_of(0)
    *figures, fifth_figure = chain(*rows_of("heads-up").values())
    assert [shown(*measured(command, folder)[0]) for command in quick] == figures
    (fifth,) = measured(from_fifth, folder, *["--hands", "100"] * (not IN_FULL))
    if IN_FULL:
        assert shown(*fifth) == fifth_figure
    assert abs(fifth[0] - float(fifth_figure.split()[0])) < fifth[1]


def test_the_rivals_at_each_table(folder):
    lines = run(*commands_of(0)[-1], cwd=folder).splitlines()[1:]
    found = {line.split()[0]: re.findall(r"\S+ ± \S+", line) for line in lines}
    assert found == rows_of("strategy")


@pytest.fixture
def earlier(folder):
    command = BLOCKS["expert.md"][1].splitlines()[0].replace("earlier", f"{folder}/earlier")
    run("sh", "-c", command, cwd=ROOT)


def test_the_expert_in_real_games(folder, earlier):
    """Unless IN_FULL, a twentieth of the hands must agree within twice their intervals."""
    output = run(*commands_of(1)[1], *["600000"] * (not IN_FULL), cwd=folder)
    found = re.findall(r"(\S+) ± (\S+)", output)
    cells = chain(*rows_of("game").values(), *rows_of("probe").values())
    figures = [tuple(cell.split(" ± ")) for cell in cells if "±" in cell]
    assert found == figures or not IN_FULL
    for (rate, ci95), (figure, doubt) in zip(found, figures, strict=True):
        assert abs(float(rate) - float(figure)) <= 2 * (float(ci95) + float(doubt))


@pytest.mark.parametrize("players", [2, 6, 8] if IN_FULL else [6])
def test_the_counter_strategies(folder, earlier, players):
    rows = rows_of("a counter-strategy wins from").values()
    for rival, figures in zip(("expert", "earlier.strategy"), rows, strict=True):
        command = [rival if word == "expert" else word for word in commands_of(1)[2]]
        command += ["--deals", "1M"] * (players == 2)
        (margin,) = json.loads(run(*command, "--players", players, "--json", cwd=folder))["margins"]
        assert (
            shown(margin["big_bets_per_100"], margin["ci95"]) == figures[[2, 6, 8].index(players)]
        )


def test_the_training_commands(folder):
    for command in commands_of(2):
        run(*command, *["--deals", "500"] * (not IN_FULL), cwd=folder)
    six, expert = (
        razz.Strategy.load(folder / f"{name}.strategy") for name in ("six", "data/expert")
    )
    assert "tables of 6:" in repr(six)
    assert "tables of 2, 3, 4, 5, 6, 7, 8:" in repr(expert)
    assert (expert == razz.expert()) == IN_FULL


def test_a_cluster_on_one_machine(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = BLOCKS["large-runs.md"][0].replace("10.0.0.1", "127.0.0.1").replace("8786", str(port))
    scheduler, worker, simulate = (shlex.split(line, comments=True) for line in text.splitlines())
    (tmp_path / "mine.py").write_text("def play(view): return 1")
    local = ["--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        for command in (
            [*scheduler, *local, "--port", str(port)],
            [*worker, *local, "--host", "127.0.0.1", "--no-dashboard"],
        ):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.terminate)
        short = ("--hands", "20k", "--seed", "1")
        shared = run(*simulate, *short, cwd=tmp_path)
    assert shared == run(*simulate[:-2], *short, cwd=tmp_path)
