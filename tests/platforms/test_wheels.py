"""A wheel for older Linux, the libraries for macOS, and the settings that build every wheel."""

import json
import os
import platform
import re
import struct
import sys

import pytest

from paths import ROOT, SUPPORT
from shell import conda_packages, installed, run
from signature import signature


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    wanted = "auditwheel", "patchelf", "cibuildwheel==4.4.0", "ziglang==0.17.1"
    return installed(tmp_path_factory.mktemp("tools"), *wanted)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="its compiler is for x86-64")
def test_the_quick_tests_pass_on_a_manylinux_2_28_wheel(tools, tmp_path):
    # No newer than the compiler of the tests that link its C++ library.
    gcc = conda_packages("manylinux", "gxx_linux-64=12", "sysroot_linux-64=2.28") / "bin"
    build = (sys.executable, "-m", "build", "--outdir", tmp_path / "built", ROOT)
    # That Linux has too old a C++ library of its own.
    flags = "-static-libstdc++ -Wl,--exclude-libs,ALL"
    run(*build, CXX=str(gcc / "x86_64-conda-linux-gnu-g++"), LDFLAGS=flags)
    repair = ("repair", "--only-plat", "--plat", "manylinux_2_28_x86_64", "-w", tmp_path)
    path = f"{tools}:{os.environ['PATH']}"
    run(tools / "auditwheel", *repair, *tmp_path.glob("built/*.whl"), PATH=path)
    (wheel,) = tmp_path.glob("*-manylinux_2_28_x86_64.whl")
    shown = " ".join(run(tools / "auditwheel", "show", wheel).split())
    assert int(re.search(r'platform tag: "manylinux_2_(\d+)_x86_64"', shown)[1]) <= 28

    scripts = installed(tmp_path, wheel, "-r", ROOT / "requirements-test.txt")
    path = f"{scripts}:{os.environ['PATH']}"
    report = run(scripts / "pytest", "-n", "2", ROOT / "tests", cwd=tmp_path, PATH=path)
    assert int(re.search(r"(\d+) passed", report)[1]) > 3000


@pytest.mark.parametrize(("cpu", "mach_o_type"), [("aarch64", 0x0100000C), ("x86_64", 0x01000007)])
def test_the_libraries_compile_and_link_for_macos(tools, tmp_path, cpu, mach_o_type):
    for name, command in (("c++", f"c++ -target {cpu}-macos.11.0"), ("ar", "ar"), ("ranlib",) * 2):
        (tmp_path / name).write_text(f'#!/bin/sh\n"{tools}/python" -m ziglang {command} "$@"\n')
        (tmp_path / name).chmod(0o755)
    options = {
        "CMAKE_SYSTEM_NAME": "Darwin",
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_CXX_COMPILER": tmp_path / "c++",
        "CMAKE_AR": tmp_path / "ar",
        "CMAKE_RANLIB": tmp_path / "ranlib",
        "CMAKE_INSTALL_NAME_TOOL": "false",
        # So that these iterators are not pointers, as they are not in Microsoft's library.
        "CMAKE_CXX_FLAGS": "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY "
        "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW",
    }
    defines = (f"-D{name}={value}" for name, value in options.items())
    run("cmake", "-GNinja", "-S", ROOT / "tests" / "cpp", "-B", tmp_path / "b", *defines)
    run("cmake", "--build", tmp_path / "b", "--target", "razz_c", "own_player")
    for file, kind in (("razz/librazz.1.dylib", 6), ("own_player", 2)):
        start = struct.unpack("<4I", (tmp_path / "b" / file).read_bytes()[:16])
        assert (start[0], start[1], start[3]) == (0xFEEDFACF, mach_o_type, kind)


def test_threads_with_the_small_stacks_of_macos():
    limited = ("sh", "-c", 'ulimit -s 512 && exec "$@"', "sh")
    assert json.loads(run(*limited, sys.executable, SUPPORT / "signature.py")) == signature()


@pytest.mark.parametrize("system", ["linux", "macos", "windows"])
def test_cibuildwheel_reads_its_settings(tools, system):
    only = ("--print-build-identifiers", "--platform", system, "--archs", "all")
    builds = run(tools / "cibuildwheel", *only, cwd=ROOT).split()
    assert {build.partition("-")[0] for build in builds} == {"cp311", "cp312", "cp313"}
