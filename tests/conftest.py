import sys
from pathlib import Path

import pytest
from hypothesis import settings

import c_library
import razz
from paths import ROOT
from razz import _core
from razz.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def run(capsys):
    """Runs the command in this process, giving its status, output and errors."""

    def razz_command(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return razz_command


@pytest.fixture(params=_core.backends())
def backend(request):
    """Runs the test on each back end that this CPU has."""
    before = razz.backend()
    _core.use_backend(request.param)
    yield request.param
    _core.use_backend(before)


@pytest.fixture(scope="module")
def library():
    names = {"win32": "bin/razz.dll", "darwin": "lib/librazz.1.dylib"}
    name = names.get(sys.platform, "lib/librazz.so.1")
    return c_library.Library(Path(razz.get_include()).parent / name)


@pytest.fixture
def real_hands():
    """Other people's hand histories, which may not be shipped with the project."""
    folder = ROOT.parent / "shared" / "hands"
    if not folder.is_dir():
        pytest.skip("the collection of real hand histories is not beside this checkout")
    return folder
