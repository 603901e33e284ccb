"""A new kind of policy needs no edit to anything else."""

import sys

import pytest

from embedding import compile_cpp, output_of
from paths import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
def test_one_in_a_file_of_its_own(tmp_path):
    program = compile_cpp(ROOT / "tests" / "cpp" / "new_policy.cpp", tmp_path)
    assert output_of(program) == "simulated, advised with and measured\n"
