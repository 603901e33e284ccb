"""The table of ratios, and its comparison with a saved one."""

import json
from typing import NamedTuple

# Ratios on a shared machine move by up to a tenth from run to run.
TOLERANCE = 0.15


class Row(NamedTuple):
    work: str
    unit: str
    rate: float
    peer: str
    peer_rate: float
    ratio: float
    target: float | None
    steady: bool  # enough to judge a regression by

    @property
    def name(self):
        return f"{self.work} / {self.peer}"


def save(rows, path):
    ratios = {row.name: row.ratio for row in rows}
    path.write_text(json.dumps({"version": 1, "ratios": ratios}, indent=2) + "\n")


def load(path):
    try:
        return {name: float(n) for name, n in json.loads(path.read_bytes())["ratios"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"cannot read the saved ratios in {path}: {error!r}") from None


def faults(rows, saved):
    if not any(row.name in saved for row in rows):
        return ["the saved run has none of these ratios"]
    return [
        f"{row.name} fell from {times(saved[row.name])} to {times(row.ratio)}"
        for row in rows
        if row.steady and row.ratio < saved.get(row.name, 0) * (1 - TOLERANCE)
    ]


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.2f}x"


def brief(number):
    size, suffix = (1e6, " M") if number >= 1e6 else (1e3, " k") if number >= 1e3 else (1, "")
    scaled = number / size
    return f"{scaled:,.{(scaled < 100) + (scaled < 10) + (scaled < 1) + (scaled < 0.1)}f}{suffix}"


def lines(rows, saved):
    table = [("work", "rate", "beside", "its rate", "ratio", "target", "", "change" * bool(saved))]
    for row in rows:
        verdict = ("", "")
        if row.target is not None:
            verdict = (f"{row.target:,}x", "met" if row.ratio >= row.target else "MISSED")
        ours = (row.work, f"{brief(row.rate)} {row.unit}/s")
        change = f"{row.ratio / saved[row.name] - 1:+.0%}" if saved.get(row.name) else ""
        theirs = (row.peer, f"{brief(row.peer_rate)}/s")
        table.append((*ours, *theirs, times(row.ratio), *verdict, change))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        padded = zip(cells, "<><>>><>", widths, strict=True)
        yield "  ".join(f"{cell:{side}{n}}" for cell, side, n in padded).rstrip()
