"""Work on a chosen back end, and the targets for each."""

import pytest

import razz
from razz import _core

VECTORS = [name for name in _core.backends() if name != "scalar"]
each_backend = pytest.mark.parametrize("backend", VECTORS or ["scalar"])


def on(backend, work):
    def run():
        before = razz.backend()
        _core.use_backend(backend)
        try:
            work()
        finally:
            _core.use_backend(before)

    return run


def target(backend, avx512, avx2):
    return {"avx512": avx512, "avx2": avx2}.get(backend)
