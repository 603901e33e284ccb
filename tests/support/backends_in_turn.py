"""Work on each back end that this CPU has."""

import razz
from razz import _core

VECTORS = [name for name in _core.backends() if name != "scalar"]


def on_each_backend(work):
    """What the scalar back end gives, and then each of the others."""
    before = razz.backend()
    try:
        return [_core.use_backend(name) or work() for name in ("scalar", *VECTORS)]
    finally:
        _core.use_backend(before)
