"""The wheel, as users get it."""

import json
import os
import sys

import pytest

from embedding import build_example, expected_of_cpp
from paths import ROOT
from phh_sample import SAMPLE
from shell import files_of_tests, installed, lower_bounds, run


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, once for all that need one."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_does_the_main_job_elsewhere(wheel, tmp_path):
    scripts = installed(tmp_path, wheel)

    def razz(*arguments):
        return run(scripts / "razz", *arguments, cwd=tmp_path)

    assert json.loads(razz("replay", SAMPLE, "--json"))["payoffs"] == [12, 47, -57, -2]
    table = razz("simulate", "tight", "loose", "random", "--hands", "100M")
    assert table.startswith("100,000,000 hands")
    assert [row.split()[1] for row in table.splitlines()[-3:]] == ["tight", "loose", "random"]
    match = ("simulate", "expert", "tight", "solver", "--hands", "600", "--seed", "1")
    assert razz(*match) == run(sys.executable, "-m", "razz", *match)
    cmake_dir = run(scripts / "python", "-c", "import razz; print(razz.get_cmake_dir(), end='')")
    assert run(build_example("cpp", tmp_path, f"-Drazz_DIR={cmake_dir}")) == expected_of_cpp()


def test_every_dependency_at_its_lower_bound(wheel, tmp_path):
    scripts = installed(tmp_path, *lower_bounds(to_build=False), wheel, "pytest", "hypothesis")
    path = f"{scripts}:{os.environ['PATH']}"
    # Every area that calls a dependency. Old releases warn of their own age, which is no fault.
    areas = "adapters batch changed_players cli data_out executors own_players package phh_files"
    areas += " columns compare review rooms study vector_env write_hands"
    areas += " replay_command advice"
    areas += " lows range_text checkpoints solve_command solve_input"
    run(scripts / "pytest", "-W", "ignore", *files_of_tests(areas), cwd=ROOT, PATH=path)
