"""These need `make js`, which `make test-js` runs first."""

import shutil

import pytest

from paths import ROOT
from shell import run


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A user's folder, outside the checkout, with the package installed from its tarball."""
    folder = tmp_path_factory.mktemp("a user's projéct")
    offline = ("--offline", "--no-audit", "--no-fund", "--no-update-notifier")
    run("npm", "pack", *offline, "--pack-destination", folder, cwd=ROOT / "js")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", *offline, next(folder.glob("razz-*.tgz")), cwd=folder)
    shutil.copytree(ROOT / "js" / "test", folder / "test")
    return folder
