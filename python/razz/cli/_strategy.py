"""A solution, as text."""

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

import razz
from razz import _core
from razz._decision import COLOURS, STREETS, Decision
from razz.cli._output import print_table, print_triangle

# Below this, a holding or a line is as good as never there.
_RARE = 0.005


def print_values(solution: razz.Solution) -> None:
    spot = solution._solved.spot()
    rows = [
        (
            str(number),
            hand,
            _core.hand_in_words(hand),
            f"{value:,.2f}",
            f"{value / spot['pot']:.1%}",
        )
        for number, hand, value in zip((1, 2), spot["hands"], solution.values, strict=True)
    ]
    print_table(("", "hand", "read as", "value", "of the pot"), rows, numbers=2)
    print(
        f"\nA best response gains {solution.exploitability:,.3f} chips, or "
        f"{solution.exploitability / spot['pot']:.3%} of the pot, "
        f"after {solution.iterations:,} iterations."
    )


def heading_of(decision: Decision, last: str | None) -> str:
    node = decision.node
    parts = [f"{STREETS[node.street].capitalize()} street"]
    if decision.line:
        parts.append(f"after {decision.line}")
    if decision.cards:
        parts.append(f"with {decision.cards[0]} and {decision.cards[1]} dealt")
    price = f", {decision.to_call:,} to call" if decision.to_call else ""
    card = f" with a last {last}" if last else ""
    return f"{', '.join(parts)}: hand {node.actor + 1} to act{card}, pot {node.pot:,}{price}."


def print_decision(decision: Decision, last: str | None) -> None:
    print(f"\n{heading_of(decision, last)}")
    names = decision.names
    if decision.chances.any():
        mixes = ", ".join(f"{name} {decision.mix[action]:.1%}" for action, name in names.items())
        print(f"Its whole range: {mixes}.\n")
    else:
        print("A lock keeps the hand from ever getting here.\n")
    if decision.node.street == 7 and last is None:
        rows = [
            (kind, f"{share:.1%}", *(f"{mix[action]:.0%}" for action in names))
            for kind, (share, mix) in decision.by_low().items()
        ]
        print_table(("low", "of the range", *names.values()), rows, numbers=1 + len(names))
        return
    # A check is k, as in a line, so that it is not taken for a call.
    letters = {action: "k" if name == "check" else name[0] for action, name in names.items()}
    cells = dict(zip(razz.HOLES, zip(*decision.by_hole(last), strict=True), strict=True))
    print_triangle(lambda hole: _cell(*cells[hole], letters))
    first, second, *_ = reversed(names)
    print(
        "\n" + ", ".join(f"{letters[action].upper()} {name}" for action, name in names.items()),
        f"({letters[first].upper()}70{letters[second]}: {names[first]} 70%, else mostly {names[second]});",
        "- not in the range; . hardly ever here",
    )


def _cell(mix: NDArray[np.float32], weight: float, letters: dict[razz.Action, str]) -> Text:
    if np.isnan(mix[0]):
        return Text("    -")
    if weight < _RARE:
        return Text("    .")
    first, second, *_ = sorted(letters, key=lambda action: -mix[action])
    percent = round(100 * float(mix[first]))
    text = letters[first].upper() + (f"{percent}{letters[second]}" if percent < 100 else "")
    return Text(f"{text:>5}", style=f"color(16) on {COLOURS[first]}")
