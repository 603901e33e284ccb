"""The core's folders, each of which uses only those before it."""

import re
from collections import Counter
from pathlib import Path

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
    "policy": "players.hpp strategy.hpp",
    "agent": "any_player.hpp",
    "sim": "simulate.hpp",
    "train": "train.hpp",
    "analysis": "advice.hpp exploitability.hpp",
    "table": "table.hpp tournament.hpp",
    "capi": "razz.hpp",
}


def files_in(*folders):
    return [path for folder in folders for path in (CPP / folder).rglob("*.[ch]*")]


def includes(path):
    return re.findall(r'^#include "(.+?)"', path.read_text(), re.MULTILINE)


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
        for line in path.read_text().splitlines() if path.suffix == ".hpp" else ():
            if found := re.match(r"namespace (razz\S*)", line):
                namespace = found[1]
            elif found := re.match(r"(?:struct|class|enum class) (\w+) [{:]", line):
                types[namespace, found[1]] += 1
    assert len(types) > 100
    assert [name for name, count in types.items() if count > 1] == []
