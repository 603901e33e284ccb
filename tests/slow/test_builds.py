"""Other ways to build and install."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from itertools import chain

import pytest

from embedding import build_example, expected_of_c, expected_of_cpp
from paths import EXAMPLES, ROOT
from phh_sample import SAMPLE
from shell import need, run


def installed(folder, *requirements, python=sys.executable):
    """The scripts folder of a new environment."""
    run(python, "-m", "venv", folder / "env")
    run(folder / "env" / "bin" / "pip", "install", *requirements)
    return folder / "env" / "bin"


def test_a_wheel_from_the_sdist_does_the_main_job_elsewhere(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 5_000_000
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


@pytest.mark.parametrize("version", ["3.12", "3.13"])
def test_an_install_from_git_on_later_pythons(tmp_path, version):
    python = shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], capture_output=True, check=False).returncode:
        pytest.skip(f"python{version} is not on the PATH")
    scripts = installed(tmp_path, f"git+{ROOT.as_uri()}", "pytest", "hypothesis", python=python)
    table = run(scripts / "razz", "simulate", "tight", "random", cwd=tmp_path)
    assert table.startswith("1,000,000 hands")
    areas = ("hand", "simulate", "own_players", "saved_hands", "package", "cli", "replay", "play")
    areas += ("daemon_threads", "changed_players")
    run(scripts / "pytest", "-x", *(f"tests/test_{area}.py" for area in areas), cwd=ROOT)


@pytest.mark.parametrize("shared", ["OFF", "ON"])
def test_plain_cmake_installs_a_tree_that_can_be_moved(tmp_path, shared):
    no_python = ("-DCMAKE_DISABLE_FIND_PACKAGE_Python=ON", f"-DBUILD_SHARED_LIBS={shared}")
    run("cmake", "-GNinja", "-S", ROOT, "-B", tmp_path / "build", *no_python)
    run("cmake", "--build", tmp_path / "build")
    run("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "first")
    shutil.rmtree(tmp_path / "build")
    prefix = (tmp_path / "first").rename(tmp_path / "moved here")
    assert bool(list(prefix.glob("lib*/librazz++.so*"))) == (shared == "ON")
    for language, expected in (("c", expected_of_c), ("cpp", expected_of_cpp)):
        assert run(build_example(language, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")) == expected()


def test_add_subdirectory_with_clang_and_shared_libraries(tmp_path):
    need("clang++", "clang")
    (tmp_path / "CMakeLists.txt").write_text(f"""
cmake_minimum_required(VERSION 3.20)
project(host C CXX)
add_subdirectory("{ROOT}" razz)
add_executable(in_c "{EXAMPLES}/c/play_hand.c")
add_executable(in_cpp "{EXAMPLES}/cpp/own_player.cpp")
target_link_libraries(in_c razz::c)
target_link_libraries(in_cpp razz::razz)
target_compile_definitions(in_cpp PRIVATE EXPERT="${{razz_EXPERT}}")
""")
    options = ("-DBUILD_SHARED_LIBS=ON", "-DRAZZ_WERROR=ON")
    run(
        "cmake",
        "-GNinja",
        "-S",
        tmp_path,
        "-B",
        tmp_path / "b",
        *options,
        CC="clang",
        CXX="clang++",
    )
    run("cmake", "--build", tmp_path / "b")
    assert run(tmp_path / "b" / "in_c") == expected_of_c()
    assert run(tmp_path / "b" / "in_cpp") == expected_of_cpp()


def test_the_suite_passes_with_assertions_and_sanitizers(tmp_path):
    flags = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
    install = (sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps")
    run(
        *install,
        "--target",
        tmp_path,
        "--config-settings=cmake.build-type=Debug",
        ROOT,
        CXXFLAGS=flags,
    )

    libraries = (
        run("c++", f"-print-file-name=lib{name}.so").strip() for name in ("asan", "stdc++")
    )
    environment = {
        "PYTHONPATH": str(tmp_path),
        "LD_PRELOAD": " ".join(libraries),
        # Python keeps memory to the end. It also ends a daemon thread with no word to ASan, which
        # then trips on the guards of the unwound frames unless it keeps those off the real stack.
        "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=1",
    }
    where = run(sys.executable, "-c", "import razz; print(razz.__file__)", **environment)
    assert where.startswith(str(tmp_path))
    # Left out: what measures memory or links a program, and long runs that reach no other code.
    chosen = "not (memory or embedding or perft or outgrows or test_docs or pokerkit or executors"
    chosen += " or test_examples or hand_by_hand or kuhn)"
    run(sys.executable, "-m", "pytest", "-x", "-k", chosen, cwd=ROOT, **environment)


def test_every_dependency_at_its_lower_bound(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    needed = [*settings["build-system"]["requires"], *project["dependencies"]]
    needed += chain(*project["optional-dependencies"].values())
    assert [requirement for requirement in needed if ">=" not in requirement] == []
    oldest = [requirement.replace(">=", "==") for requirement in needed]
    scripts = installed(tmp_path, *oldest, "pytest", "hypothesis", "cmake", "ninja")
    path = f"{scripts}:{os.environ['PATH']}"
    run(scripts / "pip", "install", "--no-build-isolation", "--no-deps", ROOT, PATH=path)

    # Every area that calls a dependency. Old releases warn of their own age, which is no fault.
    areas = "adapters batch changed_players cli data_out executors own_players package phh_files"
    areas += " columns compare review rooms study vector_env write_hands"
    areas += " replay_command advice"
    areas += " lows range_text solve_command solve_input"
    files = [f"tests/test_{area}.py" for area in areas.split()]
    run(scripts / "pytest", "-W", "ignore", *files, cwd=ROOT, PATH=path)
