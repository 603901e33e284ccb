"""Draw how the expert plays third street, at two antes. It needs the `plot` extra.

python examples/third_street.py FILE.png
"""

import sys

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

import razz

RANKS = "A23456789TJQK"
COLOURS = {"fold": "#d5d7db", "call": "#56b4e9", "complete or raise": "#e8890c"}
# By title: the door cards from seat 0, and the betting so far.
SPOTS = {
    "Heads-up: a 9 that brought in, facing a 4's completion": ("9d 4c", "cr"),
    "Eight-handed: a 7, first in, with A, 4 and 6 behind": ("Kc 7d Ac Jd 4h Qs 6c Td", "c"),
    "Eight-handed: a 7, with only a 5, J and K left": ("Kc Ac Qs 9c Td 7d 5h Jd", "cffff"),
}
GAMES = {
    "15/30, with an ante of 1": razz.Rules(small_bet=15, ante=1, bring_in=5),
    "15/30, with an ante of 5": razz.Rules(small_bet=15, ante=5, bring_in=5),
}


def view_of(rules: razz.Rules, doors: str, line: str) -> razz.View:
    """A grid is for every two hole cards, so any will do for the deal."""
    up = razz.parse_cards(doors)
    down = [card for card in range(52) if card not in up][: 2 * len(up)]
    hand = razz.Hand(rules, [1000] * len(up), deck=[*down, *up])
    for letter in line:
        hand.act("fcr".index(letter))
    return hand.view(None)


def draw(axes: Axes, view: razz.View) -> None:
    mixes = np.nan_to_num(razz.expert().grid(view)) * 0.92
    lower, higher = np.array([[RANKS.index(rank) for rank in hole] for hole in razz.HOLES]).T
    left = lower - 0.46
    for widths, colour in zip(mixes.T, COLOURS.values(), strict=True):
        axes.barh(higher, widths, 0.92, left, color=colour)
        left = left + widths
    for x, y, hole in zip(lower, higher, razz.HOLES, strict=True):
        axes.annotate(hole, (x, y), ha="center", va="center", fontsize="x-small")
    axes.invert_yaxis()
    axes.set_axis_off()


if __name__ == "__main__":
    figure = Figure(figsize=(13.2, 8.8), layout="constrained")
    for row, (game, rules) in zip(figure.subplots(2, 3), GAMES.items(), strict=True):
        for axes, (title, spot) in zip(row, SPOTS.items(), strict=True):
            draw(axes, view_of(rules, *spot))
            axes.set_title(title, fontsize="medium", loc="left")
            axes.annotate(game, (0.95, 0.8), xycoords="axes fraction", ha="right", weight="bold")
    keys = [Patch(color=colour, label=name) for name, colour in COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(sys.argv[1], dpi=100)
