"""The places in a saved form that can be damaged, and a hand played again."""

import razz
from phh_writer import phh


def replayed(tmp_path, stacks, actions, **fields):
    (tmp_path / "hand.phh").write_text(phh(stacks, actions, **fields))
    return next(razz.read_hands(tmp_path / "hand.phh")).replay()


def places(value):
    """Each list or dict within a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])
