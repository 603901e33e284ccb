"""The manual's shell examples. tests/project/test_docs.py runs its other ones."""

import re
import shlex
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest

from embedding import expected_of_cpp
from paths import ROOT
from shell import run

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
BLOCKS = {page.name: re.findall(r"```sh\n([^`]*)```", page.read_text("utf-8")) for page in PAGES}


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, tmp_path / "razz")
    return tmp_path / "razz"


def test_no_example_goes_untried():
    counts = {name: len(blocks) for name, blocks in BLOCKS.items() if blocks}
    assert counts == {"README.md": 1, "embedding.md": 2, "large-runs.md": 1, "expert.md": 3}


def test_the_demo(clone):
    demo, tests = BLOCKS["README.md"][0].splitlines()
    assert "10,000,000 hands" in run("sh", "-c", demo, cwd=clone)
    assert tests.partition("#")[0].strip() in (clone / ".ci" / "run").read_text().splitlines()


def test_the_libraries(clone, tmp_path):
    for block in BLOCKS["embedding.md"]:
        run("sh", "-c", block, cwd=clone, HOME=str(tmp_path), CMAKE_GENERATOR="Ninja")
    assert (tmp_path / ".local" / "include" / "razz.h").is_file()
    run("cmake", "--build", "build/example", cwd=clone)
    assert run(clone / "build" / "example" / "own_player") == expected_of_cpp()


def test_the_experts_commands_with_fewer_deals_and_hands(tmp_path):
    """In full they take most of an hour."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "data").mkdir()
    for line in "".join(BLOCKS["expert.md"]).splitlines():
        command = shlex.split(line, comments=True)
        hands = {"train": "--deals 500", "exploit": "--hands 8", "examples/rivals.py": "4000"}
        assert run(*command, *hands.get(command[1], "--hands 1200").split(), cwd=tmp_path)
    assert (tmp_path / "data" / "expert.strategy").is_file()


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
