"""Players that other processes can import, and an observation built from a view in plain Python."""

import sys
from pathlib import Path

import numpy as np

from razz import Action, BatchPolicy
from tables import DECISIONS


def call(view):
    return Action.CALL


def call_all(observations, legal):
    return np.ones(len(legal), np.int8)


def mix(view):
    """What `random` does."""
    wish = Action((view.random >= 0.2) + (view.random >= 0.75))
    return wish if wish in view.legal_actions else Action.CALL


def mix_all(observations, legal):
    roll = observations[:, -1].astype(np.float64)
    wish = (roll >= 0.2).astype(int) + (roll >= 0.75)
    return np.where(legal[np.arange(len(legal)), wish], wish, 1)


def hates_kings(view):
    if view.hole[:2] == (44, 45):
        raise LookupError("two kings")
    return Action.CALL


def hates_kings_all(observations, legal):
    if (observations[:, 5:7] == (44, 45)).all(axis=1).any():
        raise LookupError("two kings")
    return call_all(observations, legal)


batch_caller = BatchPolicy(call_all)


def observation_of(view):
    """By the table in the manual."""

    def padded(cards, places):
        return [*cards, *[255] * (places - len(cards))]

    acts = view.seat == view.actor
    row = [view.street, view.seat, view.pot, view.to_call * acts, (view.raise_to or 0) * acts]
    row += [*padded(view.hole, 3), 255 if view.community is None else view.community]
    for offset in range(len(view.stacks)):
        seat = (view.seat + offset) % len(view.stacks)
        own = [e for e in view.events if e.seat == seat and e.kind in DECISIONS]
        streets = [[e for e in own if e.street == street] for street in range(3, 8)]
        row += [view.live[seat], view.stacks[seat], *padded(view.boards[seat], 4)]
        row += [sum(e.amount for e in turns) for turns in streets]
        row += map(len, streets)
        row += [
            sum((DECISIONS[e.kind] == Action.RAISE) << k for k, e in enumerate(turns[:24]))
            for turns in streets
        ]
    return [*row, view.random]


def leaning(view, by, *, also=0):
    return view.legal_actions[-1] if view.random < by + also else Action.CALL


def quits(view):
    sys.exit(3)


def fails_while(path, view):
    if Path(path).exists():
        raise LookupError("not yet mended")
    return Action.CALL
