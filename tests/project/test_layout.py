"""The core's folders, each of which uses only those before it."""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest

import razz
from embedding import output_of
from paths import ROOT

CPP = ROOT / "cpp"
LAYERS = re.search(r"foreach\(folder ([\w\s]+)", (ROOT / "CMakeLists.txt").read_text())[1].split()
PUBLIC = {
    "system": "error.hpp razz.h",
    "cards": "card.hpp",
    "eval": "batch.hpp eval.hpp",
    "game": "action.hpp event.hpp hand.hpp pot.hpp rules.hpp seats.hpp view.hpp",
    "equity": "equity.hpp ranges.hpp",
    "subgame": "solve.hpp",
    "policy": "players.hpp strategy.hpp style.hpp",
    "agent": "any_player.hpp",
    "sim": "group.hpp simulate.hpp",
    "train": "train.hpp",
    "analysis": "advice.hpp exploitability.hpp icm.hpp",
    "table": "table.hpp tournament.hpp",
    "capi": "razz.hpp",
}


def files_in(*folders):
    return [path for folder in folders for path in (CPP / folder).rglob("*.[ch]*")]


def includes(path):
    return re.findall(r'^#include "(.+?)"', path.read_text("utf-8"), re.MULTILINE)


def layer_of(path):
    if path.parent.name in ("razz", "include"):
        return next(LAYERS.index(layer) for layer in PUBLIC if path.name in PUBLIC[layer].split())
    return next(LAYERS.index(part) for part in reversed(path.parts) if part in LAYERS)


def reached_from(paths):
    found, waiting = set(), list(paths)
    while waiting:
        new = {CPP / "include" / name for name in includes(waiting.pop())} - found
        found |= new
        waiting += new
    return found


def test_no_folder_uses_a_later_one():
    uses = [(path, Path(name)) for path in files_in("include", "src") for name in includes(path)]
    assert {layer_of(user) for user, _ in uses} == set(range(len(LAYERS)))
    assert [(user, used) for user, used in uses if layer_of(used) > layer_of(user)] == []


def test_detail_holds_only_what_the_public_headers_need():
    needed = reached_from((CPP / "include" / "razz").glob("*.hpp"))
    assert set(files_in("include/razz/detail")) - needed == set()


def test_the_betting_knows_of_no_boards_and_no_ranking():
    reached = reached_from([CPP / "src" / "game" / "betting.cpp"])
    assert {"betting.hpp"} == {path.name for path in reached} & {
        "betting.hpp",
        "boards.hpp",
        "eval.hpp",
    }


def test_no_two_headers_define_one_type():
    """No compiler need say so, and the linker would keep either one's inline functions."""
    types = Counter()
    for path in files_in("include", "src"):
        namespace = ""
        for line in path.read_text("utf-8").splitlines() if path.suffix == ".hpp" else ():
            if found := re.match(r"namespace (razz\S*)", line):
                namespace = found[1]
            elif found := re.match(r"(?:struct|class|enum class) (\w+) [{:]", line):
                types[namespace, found[1]] += 1
    assert len(types) > 100
    assert [name for name, count in types.items() if count > 1] == []


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
def test_no_folder_calls_a_later_one():
    """A header could not show a function that is declared early and defined late."""
    library = Path(razz.get_cmake_dir()).parents[1] / "librazz++.a"
    defined, used = {}, []
    for line in output_of("nm", "-A", "-g", library).splitlines():
        if found := re.search(r":unity_(\w+)_cxx[^:]*:.* ([TU]) (\S*razz\S*)", line):
            layer, kind, symbol = LAYERS.index(found[1]), found[2], found[3]
            defined.setdefault(symbol, layer) if kind == "T" else used.append((symbol, layer))
    assert len(used) > 100
    assert [symbol for symbol, layer in used if defined.get(symbol, 0) > layer] == []


def test_each_folder_lists_its_own_sources():
    for folder in (*(CPP / "src").iterdir(), CPP / "bindings"):
        listed = re.findall(r"[\w/.]+\.cpp", (folder / "CMakeLists.txt").read_text())
        assert set(listed) == {path.name for path in folder.glob("*.cpp")}


def test_no_test_imports_another_and_no_module_is_loose():
    tests = list(ROOT.glob("tests/*/*.py"))
    imports = re.compile(r"^(?:from|import) test_", re.MULTILINE)
    assert [path.name for path in tests if imports.search(path.read_text("utf-8"))] == []
    assert [path.name for path in ROOT.glob("tests/*.py")] == ["conftest.py"]
    assert {path.stem for path in ROOT.glob("python/razz/*.py")} == {"__init__", "__main__"}
