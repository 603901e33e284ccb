"""Advice for every holding, as a chart."""

import math
from typing import TYPE_CHECKING

from rich.text import Text

from razz import HOLES, Action, View, format_cards
from razz._display.words import STREETS, verbs
from razz.cli._output import print_prose, print_triangle
from razz.cli._stakes import Units

if TYPE_CHECKING:
    from razz import RangeAdvice

# Grey, blue and orange, in the 256 colours that any terminal has.
_SHADES = {Action.FOLD: 252, Action.CALL: 117, Action.RAISE: 214}
_WIDTH = 7


def _values(advice: "RangeAdvice", units: Units) -> tuple[dict[str, str], str, str]:
    """Each holding's best value, in at most five characters; their unit; the widest interval."""
    scale = 100 if units.money.in_cents else 1
    rows = [(row, best) for row, best in enumerate(advice.best) if best >= 0]
    values = {HOLES[row]: float(advice.values[row, best]) / scale for row, best in rows}
    widest = max(float(advice.ci95[row, best]) for row, best in rows) / scale
    most = max(map(abs, values.values()))
    size, suffix = next(
        ((size, suffix) for size, suffix in ((1e9, "B"), (1e6, "M")) if most >= size),
        (1e3, "k") if most >= 9999 else (1, ""),
    )
    unit = ""
    if 0 < most < 0.5:  # two decimals would show too little
        digits = 1 - math.floor(math.log10(most))
        size, unit = 10.0**-digits, f", in units of {10.0**-digits:.{digits}f}"
    places = max(0, 3 - len(f"{most / size:.0f}{suffix}"))
    texts = {hole: f"{value / size:.{places}f}{suffix}" for hole, value in values.items()}
    return texts, unit, f"{widest / size:.{max(places, 1)}f}{suffix}"


def show(advice: "RangeAdvice", view: View, units: Units) -> None:
    values, unit, widest = _values(advice, units)
    names = verbs(view)

    def cell(hole: str) -> Text:
        row = HOLES.index(hole)
        if advice.best[row] < 0:
            return Text(f"{'-':>{_WIDTH}}")
        best = Action(advice.best[row])
        letter = best.name[0].lower() if advice.close[row].any() else best.name[0]
        text = letter if best == Action.FOLD else f"{values[hole]}{letter}"
        return Text(f"{text:>{_WIDTH}}", style=f"color(16) on color({_SHADES[best]})")

    print_triangle(cell, _WIDTH)
    print()
    letters = ", ".join(f"{action.name[0]} {name}" for action, name in names.items())
    print_prose(
        f"Each two hole cards' best action, after its value{unit}: {letters}. A small letter "
        f"means that another may be as good. The widest 95% interval is ±{widest}."
    )


def plot(advice: "RangeAdvice", view: View, units: Units, path: str) -> None:
    from razz._display import plots, study_plots

    assert view.seat is not None
    values, unit, widest = _values(advice, units)
    title = (
        f"The best action behind {format_cards(view.boards[view.seat])} on {STREETS[view.street]} "
        f"street, and the {units.what} gained{unit} (±{widest})"
    )
    names = {action: str(name) for action, name in verbs(view).items()}
    plots.save(study_plots.best_actions(advice, names, values, title), path)
