"""An earlier commit, built beside this one."""

import shutil
import sys

from paths import ROOT
from shell import run


def built(commit):
    """A folder with its `source`, and the package in `site`. It is kept, since it never changes."""
    folder = ROOT / "build" / f"release-{commit[:7]}"
    if not (folder / "built").exists():
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "source").mkdir(parents=True)
        run("git", "archive", "-o", folder / "source.tar", commit, cwd=ROOT)
        run("tar", "-xf", folder / "source.tar", "-C", folder / "source")
        options = ("--no-build-isolation", "--no-deps", "--target", folder / "site")
        run(sys.executable, "-m", "pip", "install", *options, folder / "source")
        (folder / "built").touch()
    return folder
