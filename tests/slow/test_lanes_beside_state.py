"""Long runs in vectors and on State; and faults that the comparison must catch."""

import re
import shutil
import subprocess

import pytest

import razz
from paths import ROOT
from shell import HANDS, run

pytestmark = pytest.mark.skipif(razz.backend() == "scalar", reason="this CPU has no lanes")

# Each is in cpp/src/lanes/, and changes only a few hands.
FAULTS = {
    "an all-in goes unnoticed": ("setup.cpp", "[amount] >= behind", "[amount] > behind"),
    "no card is ever in doubt": ("dealing.hpp", "& 0x00FF'FFC0", "| 64"),
    "the reserve is dealt": ("dealing.hpp", "52 - setup.deck_reserve", "52"),
    "trips beat two pair": ("boards.hpp", "(top | bottom), 32)", "(top | bottom), 16)"),
    "suits never break a tie": ("boards.hpp", "setup.ties_by_suit ? 4 : 3", "3"),
    "an uncalled bet is raked": ("betting.hpp", "min(bet, matched)", "bet"),
    "heads-up stays capped": ("betting.hpp", "cap, kUncapped)", "cap, cap)"),
    "the pot odds are off by one": ("players.hpp", ">= unseen * to_call", "> unseen * to_call"),
    "a large pot wraps round": ("setup.cpp", "<std::int16_t>::max", "<std::int32_t>::max"),
    "a repacked table forgets who entered": ("table_block.cpp", "&tables.entered, ", ""),
    "a fixed card is looked for where it began": ("dealing.hpp", "before < slot;", "before < 0;"),
}
# The same for strategies, in cpp/src/.
FAULTS_IN_CHARTS = {
    "tied boards go by seat": ("policy/simd_features.hpp", "share(best, next)", "best == next"),
    "a pot is rounded to the nearest": ("lanes/describing.hpp", "kShift > capped", "kShift > 127"),
    "a fold posts the bring-in": ("agent/recorder.hpp", "stays << seat", "1 << seat"),
}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lanes")
    for part in ("bench", "cmake", "cpp", "data", "examples", "tests"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    source, build = folder / "tests" / "cpp", folder / "build"
    run("cmake", "-GNinja", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Release")
    return folder


def built(folder, program="lanes"):
    run("cmake", "--build", folder / "build", "--target", program)
    return folder / "build" / program


def test_many_hands(copy):
    assert int(run(built(copy), 10 * HANDS, 2_000_000).split()[0]) >= 10 * HANDS


def test_many_decisions_of_strategies(copy):
    assert int(run(built(copy, "charts"), HANDS, 20_000).split()[0]) >= HANDS


@pytest.mark.parametrize("fault", [*FAULTS, *FAULTS_IN_CHARTS])
def test_a_planted_fault_is_caught(copy, fault):
    """By the very runs that tests/sim/test_lanes.py and tests/policy/test_kernel.py make."""
    name, right, wrong = (FAULTS | FAULTS_IN_CHARTS)[fault]
    path = copy / "cpp" / "src" / ("lanes" if fault in FAULTS else "") / name
    source = path.read_text()
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong))
    try:
        command = (
            [built(copy), "2500000", "2500"]
            if fault in FAULTS
            else [built(copy, "charts"), "5000000", "2000"]
        )
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    finally:
        path.write_text(source)
    assert done.returncode != 0
    assert " differs on " in done.stderr


def test_no_function_is_shared_between_the_kernels_copies(copy):
    """Without optimisation, whatever is not forced inline is emitted."""
    build = copy / "debug"
    run("cmake", "-GNinja", "-S", copy, "-B", build, "-DCMAKE_BUILD_TYPE=Debug")
    for isa in set(razz._core.backends()) - {"scalar"}:
        run("cmake", "--build", build, "--target", f"razz_{isa}")
        symbols = run("nm", "-C", "--defined-only", "-g", *build.glob(f"**/razz_{isa}.dir/**/*.o"))
        functions = re.findall(r"^\w+ [TW] (.*)", symbols, re.MULTILINE)
        assert functions
        assert [name for name in functions if f"razz::detail::{isa}::" not in name] == []
