"""Pictures of a run's groups, and of advice for every holding."""

from collections.abc import Mapping, Sequence
from textwrap import fill

import numpy as np

from razz._analysis.advice import RangeAdvice
from razz._base.extras import needing
from razz._base.types import Action
from razz._core import HOLES, RANKS
from razz._display.decision import COLOURS
from razz._sim.groups import Group

with needing("plot", "matplotlib"):
    from matplotlib.axes import Axes
    from matplotlib.colors import CenteredNorm
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch, Rectangle

_RATE = "big bets per 100 hands"
_MOST_LABELS = 40  # along one side
_MOST_FIGURES = 400  # in the cells of a map


def groups(found: Mapping[tuple[str, ...], Group], names: Sequence[str], title: str) -> Figure:
    """Points for one kind of key, and a map for hole cards or for several kinds."""
    figure = Figure(figsize=(8, 6.4 if len(names) > 1 or "hole" in names else 4.8))
    figure.set_layout_engine("constrained")
    axes = figure.subplots()
    if tuple(names) == ("hole",):
        cells = {
            (RANKS.index(hole[1]), RANKS.index(hole[0])): one for (hole,), one in found.items()
        }
        _map(axes, cells, RANKS, RANKS)
        axes.set(xlabel="lower hole card", ylabel="higher hole card")
    elif len(names) == 1:
        _points(axes, {label: one for (label,), one in found.items()})
        axes.set(xlabel=names[0], ylabel=f"{_RATE}, with 95% intervals")
    else:
        rows = {key: n for n, key in enumerate(dict.fromkeys(key[:-1] for key in found))}
        columns = {key: n for n, key in enumerate(sorted({key[-1] for key in found}, key=_order))}
        cells = {(rows[key[:-1]], columns[key[-1]]): one for key, one in found.items()}
        _map(axes, cells, [", ".join(row) for row in rows], list(columns))
        axes.set(xlabel=names[-1], ylabel=", ".join(names[:-1]))
    axes.set_title(fill(title, 80), parse_math=False, fontsize="medium")
    return figure


def _order(label: str) -> tuple[int, ...]:
    if label in HOLES:
        return (HOLES.index(label),)
    if label.isdigit():
        return (int(label),)
    return (1 + RANKS.index(label) if label in tuple(RANKS) else len(RANKS) + 1,)


def _ticks(labels: Sequence[str]) -> tuple[range, Sequence[str]]:
    step = -(-len(labels) // _MOST_LABELS)
    return range(0, len(labels), step), list(labels)[::step]


def _points(axes: Axes, found: Mapping[str, Group]) -> None:
    rates = np.array([one.big_bets_per_100 for one in found.values()])
    widths = np.nan_to_num([one.ci95 for one in found.values()], posinf=np.nan)
    axes.errorbar(range(len(found)), rates, yerr=widths, fmt="o", markersize=4, capsize=3)
    axes.axhline(0, color="grey", linewidth=0.8)
    # A group of a few hands would flatten the rest.
    most = max(one.hands for one in found.values())
    large = np.array([one.hands * 200 >= most for one in found.values()])
    reach = np.nan_to_num(widths[large])
    low, high = (rates[large] - reach).min(), (rates[large] + reach).max()
    margin = 0.1 * (high - low) or 1
    axes.set_ylim(low - margin, high + margin)
    axes.set_xticks(*_ticks(list(found)))
    axes.spines[["top", "right"]].set_visible(False)


def _map(
    axes: Axes, cells: Mapping[tuple[int, int], Group], rows: Sequence[str], columns: Sequence[str]
) -> None:
    grid = np.full((len(rows), len(columns)), np.nan)
    for place, one in cells.items():
        grid[place] = one.big_bets_per_100
    sure = [
        abs(one.big_bets_per_100) for one in cells.values() if abs(one.big_bets_per_100) > one.ci95
    ]
    reach = max(sure, default=float(np.nanmax(abs(grid)))) or 1
    # Otherwise the groups with the fewest hands would have the strongest colours.
    strength = np.ones(grid.shape)
    for place, one in cells.items():
        strength[place] = 1 if abs(one.big_bets_per_100) > one.ci95 else 0.15
    norm = CenteredNorm(halfrange=reach)
    image = axes.imshow(grid, cmap="RdBu", norm=norm, alpha=strength, aspect="auto")
    has_figures = grid.size <= _MOST_FIGURES and len(rows) <= _MOST_LABELS
    for (row, column), one in cells.items() if has_figures else ():
        rate = one.big_bets_per_100
        text = f"{rate:+.0f}" if abs(rate) > one.ci95 else f"({rate:+.0f})"
        ink = "white" if abs(rate) > max(0.55 * reach, one.ci95) else "black"
        axes.text(column, row, text, ha="center", va="center", color=ink, fontsize="small")
    axes.set_xticks(*_ticks(columns))
    axes.set_yticks(*_ticks(rows))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    label = f"{_RATE}; pale{', in parentheses,' * has_figures} if within noise of 0"
    axes.figure.colorbar(image, label=label, shrink=0.8)


def best_actions(
    advice: RangeAdvice, names: Mapping[Action, str], values: Mapping[str, str], title: str
) -> Figure:
    """Each holding in the colour of its best action, with that action's value as text."""
    figure = Figure(figsize=(8, 7.6), layout="constrained")
    axes = figure.subplots()
    for hole, best, close in zip(HOLES, advice.best, advice.close, strict=True):
        column, row = map(RANKS.index, hole)
        if best >= 0:
            corner, hatch = (column - 0.48, row - 0.48), "///" * bool(close.any())
            colour = COLOURS[Action(best)]
            axes.add_patch(Rectangle(corner, 0.96, 0.96, fc=colour, ec="white", hatch=hatch, lw=0))
        text, ink = (f"{hole}\n{values[hole]}", "black") if best >= 0 else (hole, "#bbb")
        axes.text(
            column, row, text, ha="center", va="center", color=ink, size="small", parse_math=False
        )
    axes.set_xticks(range(len(RANKS)), list(RANKS))
    axes.set_yticks(range(len(RANKS)), list(RANKS))
    axes.set(xlim=(-0.5, 12.5), ylim=(12.5, -0.5))
    axes.set(xlabel="lower hole card", ylabel="higher hole card")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(fill(title, 80), parse_math=False, fontsize="medium")
    keys = [Patch(color=COLOURS[action], label=name) for action, name in names.items()]
    keys.append(Patch(fc="#999", ec="white", hatch="///", label="another may be as good"))
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return figure
