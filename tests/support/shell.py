"""Commands, builds and environments for the slow tests."""

import os
import shutil
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest

from paths import ROOT

# The length of the long runs. From a billion on, as before a release, nothing is cut short.
HANDS = int(os.environ.get("RAZZ_HANDS", 20_000_000))
IN_FULL = HANDS >= 10**9


def run(*command, cwd=None, **environment):
    """The command's output. A failure shows all that it printed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


def need(what, package):
    """Fail, not skip: these tests are run on purpose, and silence would pass for success."""
    if not (shutil.which(what) or Path(what).is_file()):
        pytest.fail(f"{what} is missing; on Debian: apt-get install {package}", pytrace=False)


def conda_packages(name, *packages, platform=None):
    """The folder of these packages from conda-forge. It is kept for the next run."""
    folder = ROOT / ".venv" / "tools" / name
    if not (folder / "whole").exists():
        if not shutil.which("micromamba"):
            pytest.fail(f"micromamba is missing, and would fetch {packages}", pytrace=False)
        shutil.rmtree(folder, ignore_errors=True)
        options = ["--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", *options, *["--platform", platform] * bool(platform), *packages)
        (folder / "whole").touch()
    return folder


def installed(folder, *requirements, python=sys.executable):
    """The scripts folder of a new environment."""
    run(python, "-m", "venv", folder / "env")
    run(folder / "env" / "bin" / "pip", "install", *requirements)
    return folder / "env" / "bin"


def lower_bounds(*, to_build):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    needed = [*project["dependencies"], *chain(*project["optional-dependencies"].values())]
    needed = settings["build-system"]["requires"] if to_build else needed
    assert [requirement for requirement in needed if ">=" not in requirement] == []
    return [requirement.replace(">=", "==") for requirement in needed]


def files_of_tests(names):
    found = [ROOT.glob(f"tests/*/test_{name}.py") for name in names.split()]
    return [next(path for path in paths if path.parent.name != "slow") for paths in found]
