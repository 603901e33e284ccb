"""Other Pythons, compilers and build tools, and shared libraries."""

import os
import shutil
import subprocess

import pytest

from embedding import check_moved_tree, expected_of_c, expected_of_cpp
from paths import EXAMPLES, ROOT
from shell import files_of_tests, installed, lower_bounds, need, run


@pytest.mark.parametrize("version", ["3.12", "3.13"])
def test_an_install_from_git_on_later_pythons(tmp_path, version):
    python = shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], capture_output=True, check=False).returncode:
        pytest.skip(f"python{version} is not on the PATH")
    scripts = installed(tmp_path, f"git+{ROOT.as_uri()}", "pytest", "hypothesis", python=python)
    table = run(scripts / "razz", "simulate", "tight", "random", cwd=tmp_path)
    assert table.startswith("1,000,000 hands")
    names = "hand simulate own_players saved_hands package cli replay play daemon_threads"
    run(scripts / "pytest", "-x", *files_of_tests(f"{names} changed_players"), cwd=ROOT)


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


def test_plain_cmake_installs_shared_libraries_that_can_be_moved(tmp_path):
    no_python = ("-DCMAKE_DISABLE_FIND_PACKAGE_Python=ON", "-DBUILD_SHARED_LIBS=ON")
    run("cmake", "-GNinja", "-S", ROOT, "-B", tmp_path / "build", *no_python)
    run("cmake", "--build", tmp_path / "build")
    run("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "first")
    shutil.rmtree(tmp_path / "build")
    check_moved_tree(tmp_path / "first", is_shared=True)


def test_the_oldest_build_tools(tmp_path):
    to_test = ("pytest", "hypothesis", "pyarrow")
    scripts = installed(tmp_path, *lower_bounds(to_build=True), "cmake", "ninja", *to_test)
    path = f"{scripts}:{os.environ['PATH']}"
    run(scripts / "pip", "install", "--no-build-isolation", ROOT, PATH=path)
    run(
        scripts / "pytest",
        *files_of_tests("hand own_players package columns daemon_threads"),
        cwd=ROOT,
        PATH=path,
    )
