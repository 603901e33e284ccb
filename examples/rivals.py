"""Six simple strategies, each against a table of experts.

Run this file, or: razz compare examples/rivals.py:SHORT --against expert expert
"""

import sys
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import razz

Actions: TypeAlias = NDArray[np.uint8]


def short(t: razz.Columns) -> Actions:
    """Bets the better low or the better board, and draws when it is close."""
    cards = min(t.street, 5)
    mine, best = t.low(cards), t.threat(cards - 2)
    theirs = np.maximum(best, 7)
    ahead = (mine <= theirs) & ((t.wagers < 2) | (mine <= 6))
    looks_ahead = (t.wagers == 0) & (t.shown(cards - 2) < best)
    if t.street == 3:
        stays = mine <= np.maximum(theirs, 9)
    else:
        stays = (mine <= theirs + 2) | (t.street < 7) & (t.low(cards - 1) <= theirs)
    return t.choose(raises=ahead | looks_ahead, folds=~stays)


def boards(t: razz.Columns) -> Actions:
    """Never looks at its down cards."""
    shown = min(t.street, 5) - 2
    mine, theirs = t.shown(shown), t.threat(shown)
    return t.choose(raises=(mine < theirs) & (t.wagers == 0), folds=mine > theirs + 1)


def rock(t: razz.Columns) -> Actions:
    """Starts only with three cards to a seven, and then sees it through."""
    if t.street == 3:
        return t.choose(raises=t.low(3) <= 7, folds=True)
    cards = min(t.street, 5)
    return t.choose(raises=t.low(cards) <= 7, folds=(t.street >= 5) & (t.low(4) > 9))


def thief(t: razz.Columns) -> Actions:
    """Completes whenever its door card is the lowest, and goes on only with a real hand."""
    cards = min(t.street, 5)
    steals = (t.wagers == 0) & (t.shown(cards - 2) <= t.threat(cards - 2))
    strong = t.low(cards) <= 7
    playable = t.low(min(t.street, 4)) <= 8
    return t.choose(raises=steals | strong, folds=~playable)


def trapper(t: razz.Columns) -> Actions:
    """Calls with good cards on the cheap streets, and raises once the bets double."""
    cards = min(t.street, 5)
    theirs = np.maximum(t.threat(cards - 2), 8)
    made = t.low(cards) <= theirs
    drawing = (3 < t.street < 7) & (t.low(cards - 1) <= theirs)
    return t.choose(raises=(t.street >= 5) & made & (t.wagers < 3), folds=~(made | drawing))


def counter(t: razz.Columns) -> Actions:
    """Counts its live outs, and pays for them only at the right price."""
    cards = min(t.street, 5)
    theirs = np.maximum(t.threat(cards - 2), 8)
    made = t.low(cards) <= theirs
    chance = t.outs(theirs) / 40 * (t.street < 7) * (t.low(cards - 1) <= theirs)
    priced_in = (t.street > 3) & (chance * (t.pot + t.to_call) >= t.to_call)
    return t.choose(raises=made & (t.wagers < 2), folds=~(made | priced_in))


SHORT = razz.ColumnPolicy(short)

if __name__ == "__main__":
    hands = int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000
    print(f"{'':8}" + "".join(f"{f'table of {seats}':>16}" for seats in (2, 5, 8)))
    for play in (short, boards, rock, thief, trapper, counter):
        print(f"{play.__name__:8}", end="")
        for seats in (2, 5, 8):
            table = [razz.ColumnPolicy(play), *["expert"] * (seats - 1)]
            result = razz.simulate(table, hands, seed=1, duplicate=True)
            print(f"{f'{result.big_bets_per_100[0]:+.2f} ± {result.ci95[0]:.2f}':>16}", end="")
        print(flush=True)
