"""Measure a strategy at the stakes and stacks of real games, in big bets per 100 hands.

python examples/real_games.py OTHER.strategy [HANDS]

It seats the expert among copies of another strategy, such as an earlier expert, and then probes it.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import razz
from razz import Action, Rules

GAMES = {
    "the default": Rules(),
    "PokerStars, high stakes": Rules(small_bet=400, ante=60, bring_in=120),
    "PokerStars tournaments": Rules(small_bet=50, ante=10, bring_in=15),
    "Winamax": Rules(small_bet=25, ante=5, bring_in=10),
    "WSOP 2023, five-handed": Rules(small_bet=40, ante=10, bring_in=10),
    "WSOP 2023, heads-up": Rules(small_bet=30, ante=10, bring_in=10),
    "Las Vegas 15/30": Rules(small_bet=15, ante=1, bring_in=5),
}
LATE_LEVEL = Rules(small_bet=400, ante=100, bring_in=100)
SHORT_STACKS = (150, 220, 350, 550, 950, 1400, 2200, 3000, 9000)


def never_folds_cheaply(t: razz.Columns) -> NDArray[np.uint8]:
    """The expert, but before seventh street it calls any bet of a twelfth of the pot or less."""
    action = t.decide("expert")
    is_cheap = (t.street < 7) & (12 * t.to_call <= t.pot)
    return t.choose(raises=action == Action.RAISE, folds=(action == Action.FOLD) & ~is_cheap)


def won(
    player: str | razz.ColumnPolicy,
    others: list[razz.Strategy],
    hands: int,
    rules: Rules,
    stacks: list[int] | None = None,
) -> tuple[float, float]:
    hands -= hands % (len(others) + 1)
    table = [player, *others]
    result = razz.simulate(table, hands, rules=rules, stacks=stacks, seed=1, duplicate=True)
    return result.big_bets_per_100[0], result.ci95[0]


def gain_by_not_folding(stacks: list[int], hands: int) -> tuple[float, float]:
    players: dict[str, str | razz.ColumnPolicy] = {
        "changed": razz.ColumnPolicy(never_folds_cheaply),
        "expert": "expert",
    }
    others, hands = ["expert"] * (len(stacks) - 1), hands - hands % len(stacks)
    found = razz.compare(players, hands, against=others, rules=LATE_LEVEL, stacks=stacks, seed=1)
    return found.difference[0][1], found.difference_ci95[0][1]


def show(name: str, *figures: tuple[float, float]) -> None:
    cells = (f"{rate:+z.2f} ± {ci95:.2f}" for rate, ci95 in figures)
    print(f"{name:48}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


if __name__ == "__main__":
    other = razz.Strategy.load(sys.argv[1])
    hands = int(sys.argv[2]) if len(sys.argv) > 2 else 12_000_000
    headings = ("table of 2", "table of 6", "table of 8", "exact response")
    print(f"{'':48}" + "".join(f"{heading:>16}" for heading in headings))
    for name, rules in GAMES.items():
        margins = (won("expert", [other] * (seats - 1), hands, rules) for seats in (2, 6, 8))
        response = razz.exploitability("expert", hands=hands // 300, rules=rules, seed=1)
        show(name, *margins, (response.big_bets_per_100, response.ci95))

    print()
    show("220 chips against 9,000", won("expert", [other], hands, LATE_LEVEL, [220, 9000]))
    experts = [razz.expert()] * 7
    show("tight among seven at 15/30", won("tight", experts, hands, GAMES["Las Vegas 15/30"]))
    tables = [[stack, *[9000] * others] for stack in SHORT_STACKS for others in (1, 5)]
    tables += [[9000, stack] for stack in SHORT_STACKS] + [[stack] * 6 for stack in SHORT_STACKS]
    show("never folding cheaply", max(gain_by_not_folding(one, hands // 20) for one in tables))
