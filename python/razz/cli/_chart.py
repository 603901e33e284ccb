"""Chart the equity of every two hole cards."""

import argparse
import json
from dataclasses import asdict

from rich.text import Text

import razz
from razz.cli import _written_files
from razz.cli._equity import (
    add_solver_options,
    how_found,
    say_how_read,
    solver_options,
)
from razz.cli._output import print_triangle, printable

# From hopeless to certain, in the 256 colours that any terminal has: red, through white, to blue.
_SHADES = (88, 124, 167, 210, 224, 255, 153, 111, 32, 25, 18)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--up", required=True, metavar="CARDS", help="your up-cards, such as 5")
    add(
        "--against",
        required=True,
        action="extend",
        nargs="+",
        metavar="HAND",
        help="one opponent or more, such as '(xx)8'",
    )
    add("--plot", metavar="FILE", help="also save a heat map, as .png, .svg or .pdf")
    _written_files.add_force(parser)
    add_solver_options(parser)


def run(arguments: argparse.Namespace) -> int:
    _written_files.Outputs(arguments, _written_files.plot(arguments.plot)).check()
    options = solver_options(arguments)
    result = razz.chart(arguments.up, arguments.against, **options)
    dead = f", with {options['dead']} dead" if options["dead"] else ""
    title = printable(
        f"Equity of (..){arguments.up} against {' and '.join(arguments.against)}{dead}"
    )

    if arguments.plot is not None:
        result.plot(arguments.plot, title=title)
    if arguments.json:
        print(json.dumps(asdict(result)))
    else:
        print(f"{title}, in percent\n")
        print_triangle(lambda hole: _cell(result.equity[result.holes.index(hole)]))
    say_how_read(arguments.against, as_json=arguments.json)
    if not arguments.json:
        print(how_found(result))
    return 0


def _cell(equity: float | None) -> Text:
    if equity is None:
        return Text("    -")
    shade = round(equity * (len(_SHADES) - 1))
    ink = 16 if 2 <= shade <= 7 else 231
    return Text(f"{100 * equity:5.1f}", style=f"color({ink}) on color({_SHADES[shade]})")
