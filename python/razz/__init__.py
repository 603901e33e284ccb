"""A Razz engine: ranking, exact equity, rules that are right to the chip, and a fast simulator."""

import lazy_loader

from razz import _core  # noqa: F401  (so that a broken install fails here)
from razz._formats import moved_modules as _moved_modules

_moved_modules.register()
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
