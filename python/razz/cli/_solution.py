"""A solution, as text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

import razz
from razz import _core
from razz._display.decision import COLOURS, Decision, hands_in_words
from razz._display.words import STREETS
from razz.cli._output import print_table, print_triangle
from razz.cli._stakes import Money

_RARE = 0.005  # of the heaviest holding's weight
_ALWAYS = 98  # percent


def print_values(solution: razz.Solution, money: Money) -> None:
    spot = solution._solved.spot()
    print(f"The bets are {money.bets(spot['rules'])}, and the pot is {money.whole(spot['pot'])}.\n")
    rows = [
        (
            str(number),
            hand,
            words,
            money.mean(value, 2),
            f"{value / spot['pot']:.1%}" if spot["pot"] else "",
        )
        for number, hand, words, value in zip(
            (1, 2), spot["hands"], hands_in_words(solution), solution.values, strict=True
        )
    ]
    print_table(("", "hand", "read as", "value", "of the pot"), rows, numbers=2)
    if (gain := solution.exploitability) is None:
        print(
            f"\nThis street was solved in {solution.iterations:,} iterations. "
            "What follows it is a network's estimate."
        )
    else:
        print(
            f"\nA best response gains {money.mean(gain, 3)}{' chips' * (not money.in_cents)}, or "
            f"{gain / spot['pot']:.3%} of the pot, after {solution.iterations:,} iterations."
        )
    for number, is_named in enumerate(spot["are_named"], 1):
        if is_named:
            print(
                f"Hand {number} names a down card, so its opponent is taken to know that card. "
                "To keep it hidden, give a range, or x."
            )


def heading_of(decision: Decision, last: str | None, money: Money) -> str:
    node = decision.node
    parts = [f"{STREETS[node.street].capitalize()} street"]
    if decision.line:
        parts.append(f"after {decision.line}")
    if dealt := [f"{pair[0]} and {pair[1]}" for pair in decision.cards.split()]:
        parts.append(f"with {', then '.join(dealt)} dealt")
    price = f", {money.whole(decision.to_call)} to call" if decision.to_call else ""
    card = f" with a last {last}" if last else ""
    pot = money.whole(node.pot)
    return f"{', '.join(parts)}: hand {node.actor + 1} to act{card}, pot {pot}{price}."


def print_decision(decision: Decision, last: str | None, money: Money) -> None:
    print(f"\n{heading_of(decision, last, money)}")
    names = decision.names
    if decision.is_rare:
        print("The solution hardly ever takes this line, so its strategy here is rough.")
    if (mix := decision.mix(last)).any():
        mixes = ", ".join(f"{name} {mix[action]:.1%}" for action, name in names.items())
        print(f"{'With that card' if last else 'Its whole range'}: {mixes}.\n")
    else:
        print(f"It never gets here{' with that card' if last else ''}.\n")
    if decision.node.street == 7 and last is None:
        rows = [
            (kind, f"{share:.1%}", *(f"{mix[action]:.0%}" for action in names))
            for kind, (share, mix) in decision.by_low().items()
        ]
        print_table(("low", "of the range", *names.values()), rows, numbers=1 + len(names))
        return
    cells = dict(zip(razz.HOLES, zip(*decision.by_hole(last), strict=True), strict=True))
    print_triangle(lambda hole: _cell(*cells[hole], names))
    letters = ", ".join(f"{name[0].upper()} {name}" for name in names.values())
    key = f"{letters}: at least {_ALWAYS}% of the time."
    if len(names) > 1:
        *_, second, first = names.values()
        key += f" {first[0].upper()}70{second[0]}: {first} 70%, and otherwise mostly {second}."
    print(f"\n{key}\nA dash is not in the range, and a dot hardly ever gets here.")


def print_own_cards(decision: Decision, down: Sequence[int | None], money: Money) -> None:
    """Nothing unless they are all named. They may be ones that the chart has a dot for."""
    if None in down:
        return
    ranks = [name[0] for name in _core.card_names([card for card in down if card is not None])]
    hole = "".join(sorted(ranks[:2], key=_core.RANKS.index))
    row = (razz.HOLES.index(hole), *map(_core.RANKS.index, ranks[2:]))
    mix, values = decision.node.strategy[row], decision.node.action_values[row]
    rows = [
        (name, f"{mix[action]:.0%}", money.mean(float(values[action]), 2))
        for action, name in decision.names.items()
        if not np.isnan(values[action])
    ]
    print()
    print_table((f"with {' '.join(ranks)}", "how often", "value"), rows, numbers=2)


def _cell(mix: NDArray[np.float32], weight: float, names: dict[razz.Action, str]) -> Text:
    if np.isnan(mix[0]):
        return Text("    -")
    if weight < _RARE:
        return Text("    .")
    first, *others = sorted(names, key=lambda action: -mix[action])
    percent = round(100 * float(mix[first]))
    text = names[first][0].upper() + (
        "" if percent >= _ALWAYS else f"{percent}{names[others[0]][0]}"
    )
    return Text(f"{text:>5}", style=f"color(16) on {COLOURS[first]}")
