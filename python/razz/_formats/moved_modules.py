"""A pickle names a function by its module. These are where 0.1 had some of the public ones."""

import sys

_MOVED = "advice batch embedding equity exploit lows ranges solve strategy study tournament train"


def register() -> None:
    for name in _MOVED.split():
        sys.modules[f"razz._{name}"] = sys.modules["razz"]
