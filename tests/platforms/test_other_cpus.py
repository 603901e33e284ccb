"""Other CPUs, under emulation, and another compiler."""

import platform

import pytest

import razz
from all_hands import check
from embedding import build_example, expected_of_c
from paths import ROOT
from shell import need, run

ON_ARM = platform.machine() in ("aarch64", "arm64")


def build(folder, *options):
    source = ROOT / "tests" / "cpp"
    run("cmake", "-GNinja", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", *options)
    run("cmake", "--build", folder, "--target", "all_hands", "charts", "lanes")
    return folder / "all_hands"


def emulated(folder, cpu):
    """The command that runs a build for this kind of CPU under QEMU."""
    compiler = f"{cpu}-linux-gnu-g++"
    need(compiler, f"g++-{cpu.replace('_', '-')}-linux-gnu")
    need(f"qemu-{cpu}", "qemu-user")
    program = build(
        folder,
        "-DCMAKE_SYSTEM_NAME=Linux",
        f"-DCMAKE_CXX_COMPILER={compiler}",
        "-DCMAKE_EXE_LINKER_FLAGS=-static",
        "-DRAZZ_WERROR=ON",
    )
    return f"qemu-{cpu}", program


def test_the_other_architecture(tmp_path):
    cpu, backend = ("x86_64", "avx2") if ON_ARM else ("aarch64", "neon")
    qemu, program = emulated(tmp_path, cpu)
    assert check(run(qemu, program, QEMU_CPU="max", RAZZ_BACKEND=backend)) == backend
    assert f"agree on {backend}" in run(qemu, tmp_path / "lanes", 1_000_000, 2500, QEMU_CPU="max")
    assert f"agree on {backend}" in run(qemu, tmp_path / "charts", 2_000_000, 2000, QEMU_CPU="max")


def test_x86_without_avx2(tmp_path):
    assert check(run(*emulated(tmp_path, "x86_64"), QEMU_CPU="Nehalem")) == "scalar"


@pytest.mark.skipif(ON_ARM, reason="runs this machine's own library")
def test_the_installed_c_library_without_avx2(tmp_path):
    program = build_example("c", tmp_path, f"-Drazz_DIR={razz.get_cmake_dir()}")
    assert run("qemu-x86_64", "-cpu", "Nehalem", program) == expected_of_c()


def test_clang(tmp_path):
    need("clang++", "clang")
    assert check(run(build(tmp_path, "-DCMAKE_CXX_COMPILER=clang++"))) == razz.backend()
    assert f"agree on {razz.backend()}" in run(tmp_path / "lanes", 2_000_000, 2500)
    assert f"agree on {razz.backend()}" in run(tmp_path / "charts", 5_000_000, 2000)


def test_the_avx512_kernel_on_emulated_intrinsics(tmp_path):
    need("/usr/include/simde/x86/avx512.h", "libsimde-dev")
    check(run(build(tmp_path, "-DEMULATE_AVX512=ON")))
