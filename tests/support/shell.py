import os
import shutil
import subprocess
from pathlib import Path

import pytest


def run(*command, cwd=None, **environment):
    """The command's output. A failure shows all that it printed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, **environment},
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
