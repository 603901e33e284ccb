"""A Razz engine: ranking, exact equity, rules that are right to the chip, and a fast simulator."""

import lazy_loader

from razz import _core  # noqa: F401  (so that a broken install fails here)

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
