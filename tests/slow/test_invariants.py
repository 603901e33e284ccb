"""RAZZ_HANDS hands over random options, with the engine's assertions on."""

from paths import ROOT
from shell import HANDS, run


def test_many_hands(tmp_path):
    run("cmake", "-GNinja", "-S", ROOT / "tests" / "cpp", "-B", tmp_path, "-DCMAKE_CXX_FLAGS=-O2")
    run("cmake", "--build", tmp_path, "--target", "invariants")
    assert int(run(tmp_path / "invariants", HANDS).split()[0]) >= HANDS
