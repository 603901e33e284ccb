"""Tables, messages and exit statuses."""

import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from razz._core import RANKS

DAMAGED_HAND = 1
BAD_INPUT = 2

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in several scripts


def printable(text: str) -> str:
    """A user's text with whatever could drive a terminal spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c in _JOINERS or unicodedata.category(c) == "Zs" else ascii(c)[1:-1]
        for c in text
    )


def tell(text: str) -> None:
    if sys.stderr is not None:  # if it is closed, print would use standard output
        print(text, file=sys.stderr)


def complain(message: str) -> None:
    tell(f"razz: {printable(message)}")


def warn(message: str) -> None:
    complain(f"warning: {message}")


def print_prose(text: str) -> None:
    print(textwrap.fill(printable(text), 100))


def print_table(
    headings: Sequence[str | Text], rows: Iterable[Sequence[str]], *, numbers: int
) -> None:
    """The last `numbers` columns are set to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index >= len(headings) - numbers else "left")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    print_styled(table)


def print_styled(content: RenderableType) -> None:
    # Wide enough that a narrow terminal wraps lines, and never cuts a figure short.
    console = Console(width=10_000)
    if console.legacy_windows and console.is_terminal:  # it is coloured by calls, not by escapes
        console.print(content)
        return
    with console.capture() as capture:
        console.print(content)
    print(capture.get(), end="")


def print_triangle(cell: Callable[[str], Text], width: int = 5) -> None:
    """`cell(hole)` gives so many characters for each two hole cards, which it names lower first."""
    grid = Text()
    for row, higher in enumerate(RANKS):
        grid.append(f"{higher} ")
        for lower in RANKS[: row + 1]:
            grid.append(cell(lower + higher))
        grid.append("\n")
    grid.append("  " + "".join(f"{rank:>{width}}" for rank in RANKS))
    print_styled(grid)
