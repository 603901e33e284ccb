"""Builds for Windows with mingw-w64, and runs the results under Wine."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pybind11

from paths import ROOT
from shell import conda_packages, need, run

TRIPLE = "x86_64-w64-mingw32"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# What is kept between runs, so that only changes are compiled.
FOLDER = ROOT / "build" / "windows"
CROSS = (
    "-DCMAKE_SYSTEM_NAME=Windows",
    f"-DCMAKE_C_COMPILER={TRIPLE}-gcc-posix",
    f"-DCMAKE_CXX_COMPILER={TRIPLE}-g++-posix",
    "-DCMAKE_EXE_LINKER_FLAGS=-static",
)
WINE = {
    "WINEPREFIX": str(FOLDER / "wine"),
    "WINEDEBUG": "-all",
    # Without the first, Wine would fetch Mono and Gecko. NumPy needs more than its own C runtime.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
}
# On Windows, Dask waits to read one time twice running. Wine's clock is too fine for that.
COARSE_CLOCK = "import time; time.time = lambda: time.time_ns() // 15_625_000 / 64"


def wine(program, *arguments, cwd=None, **environment):
    need("wine", "wine wine64")
    if not Path(WINE["WINEPREFIX"]).exists():
        run("wine", "winecfg", "-v", "win10", **WINE)
    return run("wine", program, *arguments, cwd=cwd, **WINE, **environment)


def stop_wine():
    subprocess.run(["wineserver", "--kill"], env={**os.environ, **WINE}, check=False)


def python_folder():
    """Python for Windows, with the package's dependencies and what its tests need."""
    folder = conda_packages("windows-python", "python=3.11", platform="win-64")
    packages = folder / "Lib" / "site-packages"
    to_test = re.findall(r"^\w\S*", (ROOT / "requirements-test.txt").read_text(), re.MULTILINE)
    # pip takes markers as Linux's, so it would leave out pytest's colorama.
    # Later releases of rpds-py, for jsonschema, need a DLL that Wine 8 lacks.
    wanted = [*PROJECT["dependencies"], *to_test, "colorama", "distlib", "rpds-py==0.18.0"]
    if not (stamp := packages / "wanted.txt").exists() or stamp.read_text() != str(wanted):
        target = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:")
        run(sys.executable, "-m", "pip", "install", "-U", *target, "--target", packages, *wanted)
        (packages / "sitecustomize.py").write_text(COARSE_CLOCK)
        stamp.write_text(str(wanted))
    return folder


def build(python):
    """The libraries, the extension and the C++ tests, installed as a wheel would be."""
    need(f"{TRIPLE}-g++-posix", "g++-mingw-w64-x86-64-posix")
    options = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_INSTALL_LIBDIR": "lib",
        "RAZZ_INSTALL": "ON",
        "RAZZ_PYTHON": "ON",
        "RAZZ_WERROR": "ON",
        "Python_INCLUDE_DIR": python / "include",
        "Python_LIBRARY": python / "libs" / "python311.lib",
        "pybind11_DIR": pybind11.get_cmake_dir(),
    }
    built, package = FOLDER / "build", python / "Lib" / "site-packages" / "razz"
    defines = (f"-D{name}={value}" for name, value in options.items())
    run("cmake", "-GNinja", "-S", ROOT / "tests" / "cpp", "-B", built, *CROSS, *defines)
    programs = ["all_hands", "charts", "fuzz_c_calls", "invariants", "lanes", "threads"]
    run("cmake", "--build", built, "--target", "_core", "razz_c", *programs)
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "python" / "razz", package)
    run("cmake", "--install", built, "--prefix", package)
    shutil.copy(package / "bin" / "razz.dll", built)
    script = f"make('razz = {PROJECT['scripts']['razz']}')"
    launcher = f"import distlib.scripts as s; s.ScriptMaker(None, 'Scripts').{script}"
    wine(python / "python.exe", "-c", launcher, cwd=python)
    return built, package
