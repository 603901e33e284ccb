"""Pictures of results. Only this module needs Matplotlib."""

import io
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from textwrap import shorten

import numpy as np

from razz._base.extras import needing
from razz._base.files import naming, replacing
from razz._base.types import Action, RazzError
from razz._core import HOLES, RANKS
from razz._display.decision import COLOURS, Decision
from razz._review.report import Report
from razz._sim.compare import Comparison
from razz._sim.result import SimulationResult

with needing("plot", "matplotlib"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch
    from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

_MOST_PANELS = 6


def format_of(path: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise RazzError(f"cannot plot to {path!r}: end the name with .png, .svg or .pdf")
    return suffix[1:]


def save(figure: Figure, path: str) -> None:
    # In memory first: Matplotlib's PDF writer hides a failed write behind an error of its own.
    picture = io.BytesIO()
    figure.savefig(picture, format=format_of(path), dpi=130)
    with replacing(path) as file, naming(path):
        file.write(picture.getbuffer())


def running_results(results: Sequence[SimulationResult], names: Sequence[str]) -> Figure:
    """Each player's rate and its interval, from the totals at points along one run."""
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    hands = [result.hands for result in results]
    rates = np.array([result.big_bets_per_100 for result in results])
    widths = np.nan_to_num([result.ci95 for result in results], posinf=np.nan)
    for player, name in enumerate(names):
        rate, width = rates[:, player], widths[:, player]
        label = f"{player} {name}: {rate[-1]:+.2f} ± {results[-1].ci95[player]:.2f}"
        (line,) = axes.plot(hands, rate, label=label, marker="o", markevery=[-1], markersize=4)
        axes.fill_between(
            hands, rate - width, rate + width, color=line.get_color(), alpha=0.2, lw=0
        )

    # The first intervals are so wide that they would flatten the rest.
    settled = len(results) // 10
    reach = np.nan_to_num(widths[settled:])
    low, high = min(0, (rates[settled:] - reach).min()), max(0, (rates[settled:] + reach).max())
    margin = 0.1 * (high - low) or 1
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xlim=(0, 1.02 * hands[-1]), ylim=(low - margin, high + margin))
    axes.set(xlabel="hands", ylabel="big bets per 100 hands")
    axes.set_title(f"Running results with 95% intervals, seed {results[-1].seed}")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    legend = figure.legend(loc="outside lower center", ncols=2, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def winnings(report: Report) -> Figure:
    """A panel for each currency or kind of chips, or for those with the most hands."""
    kinds = sorted(report.totals, key=lambda kind: -report.totals[kind].hands)[:_MOST_PANELS]
    figure = Figure(figsize=(8, 1.4 + 3 * len(kinds)), layout="constrained")
    for axes, kind in zip(figure.subplots(len(kinds), squeeze=False)[:, 0], kinds, strict=True):
        hands, net, expected = zip((0, 0.0, 0.0), *report.over_time[kind], strict=True)
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.plot(hands, expected, "--", color=COLOURS[Action.RAISE], label="all-in expected")
        axes.plot(hands, net, color="#16181d", linewidth=1.2, label="won")
        axes.set(xlim=(0, hands[-1]), xlabel="hands, in order of time")
        axes.set_ylabel(_label(kind), parse_math=False)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.ticklabel_format(axis="y", style="plain", useOffset=False)
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"Winnings of {_label(report.player)}", parse_math=False)
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False
    )
    return figure


def _label(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text[:40])


def heat_map(equities: Mapping[str, float | None], title: str) -> Figure:
    figure = Figure(figsize=(7, 6.2), layout="constrained")
    axes = figure.subplots()
    grid = np.full((len(RANKS), len(RANKS)), np.nan)
    for hole, equity in equities.items():
        column, row = map(RANKS.index, hole)
        grid[row, column] = np.nan if equity is None else equity
        label = "-" if equity is None else f"{100 * equity:.0f}"
        dark = equity is not None and abs(equity - 0.5) > 0.27
        axes.text(column, row, label, ha="center", va="center", color="white" if dark else "black")

    image = axes.imshow(grid, cmap="RdBu", vmin=0, vmax=1)
    axes.set_xticks(range(len(RANKS)), list(RANKS))
    axes.set_yticks(range(len(RANKS)), list(RANKS))
    axes.set(xlabel="lower hole card", ylabel="higher hole card")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(title, parse_math=False)
    figure.colorbar(image, label="equity", shrink=0.8, format=PercentFormatter(1))
    return figure


def comparison(found: Comparison, shown: Callable[[str], str]) -> Figure:
    """Each player's rate, and beside it the gap to the best, which is known more closely."""
    everyone = range(len(found.names))
    best = max(everyone, key=found.big_bets_per_100.__getitem__)
    figure = Figure(figsize=(9, 1.8 + 0.32 * len(everyone)), layout="constrained")
    sides = figure.subplots(1, min(len(everyone), 2), sharey=True, squeeze=False)[0]
    leader = shown(found.names[best])
    whom = ", ".join(map(shown, found.against)) or "the others, on average"
    panels = (
        (f"Wins from {whom}", found.big_bets_per_100, found.ci95),
        (
            f"Wins more than {leader}" if found.against else f"Wins from {leader}",
            [row[best] for row in found.difference],
            [row[best] for row in found.difference_ci95],
        ),
    )
    for axes, (title, values, widths) in zip(sides, panels, strict=False):
        reach = np.nan_to_num(widths, posinf=np.nan)
        axes.errorbar(values, everyone, xerr=reach, fmt="o", markersize=4, capsize=3)
        axes.axvline(0, color="grey", linewidth=0.8)
        axes.set_title(shorten(title, 48, placeholder=" …"), parse_math=False, fontsize="medium")
        axes.set_xlabel("big bets per 100 hands")
        axes.grid(axis="y", alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    sides[0].set_yticks(everyone, [shown(name)[:60] for name in found.names], parse_math=False)
    sides[0].set_ylim(len(everyone) - 0.5, -0.5)
    hands = f"{found.hands:,} {'duplicate ' * (not found.cards)}hands"
    cards = enumerate(found.cards or ())
    held = ", ".join(f"seat {seat} has {shown(hand)}" for seat, hand in cards if hand is not None)
    where = f"\nwhere {shorten(held, 90, placeholder=' …')}" * bool(held)
    figure.suptitle(f"{hands} a match, 95% intervals, seed {found.seed}{where}", parse_math=False)
    return figure


def strategy(decision: Decision, last: str | None, title: str) -> Figure:
    """By hole cards, or on seventh street by low unless a last card is given."""
    figure = Figure(figsize=(7, 6.6), layout="constrained")
    axes = figure.subplots()
    if decision.node.street == 7 and last is None:
        _mixes_by_low(axes, decision)
    else:
        _mixes_by_hole(axes, decision, last)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(title, parse_math=False, fontsize="medium", wrap=True)
    keys = [
        Patch(color=COLOURS[action], label=f"{name} {decision.mix(last)[action]:.0%}")
        for action, name in decision.names.items()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    return figure


def _mixes_by_hole(axes: Axes, decision: Decision, last: str | None) -> None:
    mixes, weights = decision.by_hole(last)
    columns, rows = np.array([[RANKS.index(rank) for rank in hole] for hole in HOLES]).T
    held = ~np.isnan(mixes[:, 0])
    axes.bar(
        columns[held], -0.92, 0.92, rows[held] + 0.46, fill=False, color="none", ec="#999", lw=0.5
    )
    widths = 0.92 * np.nan_to_num(mixes)
    lefts = columns[:, None] - 0.46 + widths.cumsum(1) - widths
    for action in decision.names:
        place = (lefts[:, action], -0.92 * weights, widths[:, action], rows + 0.46)
        axes.bar(*place, align="edge", color=COLOURS[action])
    for hole, column, row, is_held in zip(HOLES, columns, rows, held, strict=True):
        ink = "black" if is_held else "#bbb"
        axes.text(column, row, hole, ha="center", va="center", fontsize="small", color=ink)
    axes.set_xticks(range(len(RANKS)), list(RANKS))
    axes.set_yticks(range(len(RANKS)), list(RANKS))
    axes.set(xlim=(-0.5, 12.5), ylim=(12.5, -0.5), ylabel="higher hole card")
    axes.set_xlabel("lower hole card (a cell is filled as high as its weight in the range)")


def _mixes_by_low(axes: Axes, decision: Decision) -> None:
    kinds = decision.by_low()
    labels = [f"{kind}  ({share:.1%})" for kind, (share, _) in kinds.items()]
    mixes = np.array([mix for _, mix in kinds.values()])
    for action in decision.names:
        axes.barh(labels, mixes[:, action], left=mixes[:, :action].sum(1), color=COLOURS[action])
    axes.invert_yaxis()
    axes.set(xlim=(0, 1), xlabel="how often", ylabel="low (and its share of the range)")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
