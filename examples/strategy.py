"""Write a strategy on columns, and find the best value of its parameter.

Run this file, or: razz compare examples/strategy.py:boards loose --against tight
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

import razz


def play(t: razz.Columns, start: int) -> NDArray[np.uint8]:
    """Compare our low with the best that an opponent's board allows, at many tables at once.

    Each of t's columns has a row for each table. `start` is the highest card to begin with.
    """
    cards = min(t.street, 5)
    mine = t.low(cards)  # 8 for an eight low; 14 if pairs leave too few ranks
    theirs = np.maximum(t.threat(cards - 2), 7)  # as if they had two good cards in the hole

    ahead = mine <= theirs
    bluffs = (t.wagers == 0) & (t.shown(cards - 2) < theirs) & (t.random < 0.5)
    if t.street == 3:
        stays = ahead | (mine <= start)
    else:
        drawing = (t.street < 7) & (t.low(cards - 1) <= theirs) & (t.outs(theirs) >= 10)
        stays = (mine <= theirs + 2) | drawing
    return t.choose(raises=(ahead & (t.wagers < 2)) | bluffs, folds=~stays)


boards = razz.ColumnPolicy(partial(play, start=9))

if __name__ == "__main__":
    sweep = {f"start {top}": razz.ColumnPolicy(partial(play, start=top)) for top in range(6, 14)}
    found = razz.compare(sweep, 1_000_000, against=["tight"], seed=1)
    best = int(np.argmax(found.big_bets_per_100))
    for row, name in enumerate(found.names):
        rate = f"{found.big_bets_per_100[row]:+.2f} ± {found.ci95[row]:.2f}"
        gap = f"{found.difference[row][best]:+.2f} ± {found.difference_ci95[row][best]:.2f}"
        print(f"{name:8}  {rate} big bets per 100 against tight, {gap} beside the best")
