"""The part of clang-tidy that is too slow for `make lint`."""

from paths import ROOT
from shell import run


def test_it_finds_nothing():
    assert "warning:" not in run("sh", "tools/lint-cpp.sh", "--analyse", cwd=ROOT)
