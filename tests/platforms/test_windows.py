"""Windows: built with mingw-w64 and run under Wine; and what clang-cl compiles with no SDK."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from types import SimpleNamespace

import pytest

import windows
from all_hands import check
from embedding import build_example, expected_of_a_table, expected_of_c
from paths import ROOT, SUPPORT
from razz import _core
from shell import conda_packages, run
from signature import signature
from stopping import heed_ctrl_c
from windows import wine

SYSTEM_DLLS = {"bcrypt.dll", "kernel32.dll", "msvcrt.dll"}


@pytest.fixture(scope="module")
def built():
    python = windows.python_folder()
    programs, package = windows.build(python)
    yield SimpleNamespace(python=python / "python.exe", programs=programs, package=package)
    windows.stop_wine()


def headers_of(file):
    return run(f"{windows.TRIPLE}-objdump", "-p", file)


def test_the_dlls_need_none_of_the_compilers_and_export_the_header(built):
    def imports(file):
        return set(re.findall(r"dll name: (\S+)", headers_of(file).lower()))

    library = built.package / "bin" / "razz.dll"
    assert imports(library) == SYSTEM_DLLS
    assert imports(built.package / "_core.pyd") == SYSTEM_DLLS | {"python311.dll"}
    header = (built.package / "include" / "razz" / "razz.h").read_text()
    exported = re.findall(r"^\t\[ *\d+\] (\w+)$", headers_of(library), re.MULTILINE)
    assert set(exported) == set(re.findall(r"RAZZ_API [^(\n]* (razz_\w+)\(", header))


def test_the_c_examples(built, tmp_path):
    find = f"-Drazz_DIR={built.package}/lib/cmake/razz"
    folder = build_example("c", tmp_path, *windows.CROSS, find).parent
    shutil.copy(built.package / "bin" / "razz.dll", folder)
    assert wine(folder / "play_hand.exe") == expected_of_c()
    assert wine(folder / "run_table.exe") == expected_of_a_table()


@pytest.mark.parametrize("backend", _core.backends())
def test_the_signature_on_each_back_end(built, backend):
    assert check(wine(built.programs / "all_hands.exe", RAZZ_BACKEND=backend)) == backend
    printed = wine(built.python, SUPPORT / "signature.py", RAZZ_BACKEND=backend)
    assert json.loads(printed) == signature()


def test_the_cpp_tests(built):
    assert "agree on" in wine(built.programs / "lanes.exe", 2_000_000, 2500)
    assert "agree on" in wine(built.programs / "charts.exe", 5_000_000, 2000)
    wine(built.programs / "invariants.exe", 1_000_000)
    wine(built.programs / "threads.exe")
    wine(built.programs / "fuzz_c_calls.exe", 3000)


def test_ctrl_c_saves_a_checkpoint(built, tmp_path):
    """Wine turns SIGINT into the console's event."""
    command = (
        "-m",
        "razz",
        "simulate",
        "tight",
        "loose",
        "--hands",
        "1000B",
        "--checkpoint",
        "run",
    )
    with subprocess.Popen(
        ["wine", built.python, *command],
        cwd=tmp_path,
        env={**os.environ, **windows.WINE},
        preexec_fn=heed_ctrl_c,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    ) as process:
        try:
            while not (tmp_path / "run").exists() and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, b"were finished and saved" in errors) == (130, True)
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


def test_the_quick_tests(built):
    report = wine(built.python, "-m", "pytest", "-n", "2", "-p", "no:cacheprovider", cwd=ROOT)
    assert int(re.search(r"(\d+) passed", report)[1]) > 3000


@pytest.mark.parametrize("version", [17, 21])
def test_clang_cl_is_given_the_vector_kernels_and_compiles_them(tmp_path, version):
    """They use no library. The rest needs Microsoft's headers, which are not to be had here."""
    tools = conda_packages(f"clang-{version}", f"clang={version}", f"llvm-tools={version}") / "bin"
    options = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_CXX_COMPILER": tools / "clang-cl",
        "CMAKE_CXX_FLAGS": "--target=x86_64-pc-windows-msvc /clang:-ffreestanding /WX",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_AR": tools / "llvm-lib",
        "RAZZ_UNITY": "OFF",
    }
    run("cmake", "-GNinja", "-S", ROOT, "-B", tmp_path, *(f"-D{k}={v}" for k, v in options.items()))
    objects = re.findall(
        r"^(\S+\.obj):", run("ninja", "-C", tmp_path, "-t", "targets", "all"), re.M
    )
    kernels = [name for name in objects if re.search("avx|x86", name)]
    assert len(kernels) == 2 * 8 + 3
    run("ninja", "-C", tmp_path, *kernels)
    for name in kernels:
        code = run(tools / "llvm-objdump", "-d", tmp_path / name)
        assert ("%zmm" in code, "vfmadd" in code) == ("avx512" in name, False), name
