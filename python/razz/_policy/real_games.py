"""The spread of rules and stacks that the expert is trained on."""

from __future__ import annotations

from itertools import product

from razz._core import Rules

# In hundredths of the small bet.
_ANTES = (0, 2, 4, 7, 9, 11, 14, 16, 19, 21, 24, 26, 29, 31, 33, 35)
_BRING_INS = (20, 25, 30, 33, 36, 42, 48, 50)
_SHORT_STACKS = (
    *(10, 15, 20, 25, 30, 35, 40, 45, 55, 65, 80, 95, 110, 125, 140, 160, 180, 200, 225),
    *(250, 280, 310, 340, 380, 420, 470, 520, 580, 640, 710, 790, 880, 1000),
)
_DEEP = 10_000
# Five in a hundred, under ever higher caps. Two games in three have no rake.
_RAKE_CAPS = (None, None, 10, None, None, 30, None, None, 100)


def rules() -> list[Rules]:
    games = []
    for number, (ante, bring_in) in enumerate(product(_ANTES, _BRING_INS)):
        cap = _RAKE_CAPS[number % len(_RAKE_CAPS)]
        rake = 0 if cap is None else 500
        games.append(
            Rules(small_bet=100, ante=ante, bring_in=bring_in, rake_bps=rake, rake_cap=cap)
        )
    return games


def stacks() -> list[list[int]]:
    """One deal in three has short stacks: the first player's, and from none to all of the rest."""
    count = len(_SHORT_STACKS)
    short = [
        [
            _SHORT_STACKS[(first + player * (stride + 2)) % count]
            if player % stride == 0
            else _DEEP
            for player in range(8)
        ]
        for first, stride in product(range(count), (1, 2, 3, 8))
    ]
    return short + [[_DEEP]] * 2 * len(short)
