"""The released commit, built beside this one: what worked then must work the same now."""

import re
import shutil
import site
import sys
from pathlib import Path

import pytest

import razz
from paths import ROOT
from released import built
from shell import run

RELEASE = "693ce68aa3743298948492b820385f4db61b4afb"
OLD = ROOT / "build" / f"release-{RELEASE[:7]}"
SAME_EXPERT = ROOT / "tests" / "slow" / "with_the_releases_expert"
NEW_LIBRARIES = Path(razz.get_cmake_dir()).parents[1]
OLD_LIBRARIES = OLD / "site" / "razz" / "lib"


@pytest.fixture(scope="module", autouse=True)
def release():
    assert built(RELEASE) == OLD
    # This helper counts on a private function's leaving out `chip`.
    helper = OLD / "source" / "tests" / "tables.py"
    helper.write_text(helper.read_text().replace("stakes, chip=chip)", 'stakes | {"chip": chip})'))
    where = python("old", "-c", "import razz; print(razz.__file__)")
    assert where.startswith(str(OLD))
    assert python("new", "-c", "import razz; print(razz.__file__)").startswith(
        tuple(site.getsitepackages())
    )


def python(build, *arguments):
    """Both builds get the release's helpers, examples and expert, so only the library differs."""
    folders = [OLD / "site" if build == "old" else SAME_EXPERT, OLD / "source" / "tests"]
    path = ":".join(map(str, folders))
    return run(sys.executable, *arguments, cwd=OLD / "source", PYTHONPATH=path)


def probe(build, *arguments):
    return python(build, ROOT / "tests" / "slow" / "release_probe.py", *arguments).splitlines()


def assert_same(old, new, at_least):
    assert [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]][:3] == []
    assert len(old) >= at_least  # the probe did its work


def test_seeds_give_the_same_results():
    assert_same(probe("old", "results"), probe("new", "results"), at_least=4000)


def test_a_hand_that_was_read_is_read_the_same_or_refused():
    old, new = (dict(line.rsplit(" ", 1) for line in probe(b, "notation")) for b in ("old", "new"))
    kept = old.keys() & new.keys()
    assert len(old) > 10_000  # the probe did its work
    assert len(kept) > 4000
    # Parentheses that do not come first now mark the down cards.
    moved = re.compile(r"[^(]*[^(\s][^(]*\(")
    assert [text for text in kept if old[text] != new[text] and not moved.match(text)][:3] == []
    # What is refused looks like a range, overrides an item, or has parentheses round up-cards.
    may_go = re.compile(r"[-,(]")
    plain = re.compile(r"\(\w\w\)[\w ]+ \S+|[\w ]+ \S+|\w+-\w-\w \S+")
    assert [t for t in old.keys() - kept if plain.fullmatch(t) or not may_go.search(t)][:3] == []


def test_no_name_argument_or_flag_is_gone():
    old = set(probe("old", "names"))
    assert {"Hand.act", "simulate(hands=1000000) 1", "play --rake-cap"} < old
    # A view brings its own pot, so that argument has gained a default.
    old = {re.sub(r"^(solve|tree_size)\(pot=.*\)", r"\1(pot=None)", name) for name in old}
    assert old - set(probe("new", "names")) == set()


def test_what_the_release_stores_opens_and_resumes(tmp_path):
    (tmp_path / "stored").mkdir()
    probe("old", "store", tmp_path / "stored")
    old, new = (
        probe(reader, "open", shutil.copytree(tmp_path / "stored", tmp_path / reader))
        for reader in ("old", "new")
    )
    assert_same(old, new, at_least=400)


@pytest.mark.parametrize(
    "source", ["examples/c/play_hand.c", "examples/c/run_table.c", "tests/slow/release_caller.c"]
)
def test_a_c_program_built_then_runs_on_the_new_library(source, tmp_path):
    folder = OLD / "source" if source.startswith("examples") else ROOT
    program = tmp_path / "program"
    include = f"-I{OLD}/source/cpp/include"
    run("cc", folder / source, include, OLD_LIBRARIES / "librazz.so.1", "-o", program)
    assert str(NEW_LIBRARIES) in run("ldd", program, LD_LIBRARY_PATH=str(NEW_LIBRARIES))
    old, new = (run(program, LD_LIBRARY_PATH=str(path)) for path in (OLD_LIBRARIES, NEW_LIBRARIES))
    assert new == old != ""


@pytest.mark.parametrize(("language", "program"), [("c", "play_hand"), ("cpp", "own_player")])
def test_the_old_examples_build_again(language, program, tmp_path):
    outputs = []
    for name, libraries in (("old", OLD_LIBRARIES), ("new", NEW_LIBRARIES)):
        source, found = OLD / "source" / "examples" / language, f"-Drazz_DIR={libraries}/cmake/razz"
        run("cmake", "-GNinja", "-S", source, "-B", tmp_path / name, found)
        run("cmake", "--build", tmp_path / name)
        # Each loads the expert that came with its library.
        outputs.append(re.sub(r"(expert nets) \d+", r"\1", run(tmp_path / name / program)))
    assert outputs[1] == outputs[0] != ""


@pytest.mark.parametrize("example", ["strategy.py", "learn.py"])
def test_the_old_python_examples(example):
    assert python("new", f"examples/{example}") == python("old", f"examples/{example}") != ""


def test_the_old_manuals_python_examples():
    """But for a message that named the setting that had changed, and one value that is solved."""
    wanted = "python and not large-runs and not README"
    python("new", "-m", "pytest", "-p", "no:cacheprovider", "tests/test_docs.py", "-k", wanted)
    page = (OLD / "source" / "docs" / "large-runs.md").read_text("utf-8")
    (OLD / "large-runs.md").write_text(page.replace("in bluffer.how_often", "..."), "utf-8")
    python("new", "-m", "doctest", OLD / "large-runs.md")
    page = (OLD / "source" / "README.md").read_text("utf-8")
    (OLD / "README.md").write_text(page.replace("[0, 5, -1]", "[0, ...]"), "utf-8")
    python("new", "-m", "doctest", "-o", "ELLIPSIS", OLD / "README.md")
