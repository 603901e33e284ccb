"""A Razz engine: ranking, exact equity, rules that are right to the chip, and a fast simulator."""

from typing import TYPE_CHECKING

from razz._base.installed import get_cmake_dir, get_include
from razz._base.types import (
    Action,
    Event,
    EventKind,
    HistoryError,
    IllegalAction,
    OddChip,
    PlayerError,
    Pot,
    RazzError,
    TieBreak,
)
from razz._cards.equity import EquityResult, equity
from razz._cards.equity_by_card import ChartResult, NextCardResult, chart, next_card
from razz._cards.lows import LowsResult, lows
from razz._cards.ranges import HOLES, format_range, parse_range
from razz._cards.ranking import evaluate_batch
from razz._core import (
    Hand,
    Rules,
    Table,
    View,
    __version__,
    backend,
    best_five,
    describe,
    evaluate,
    evaluate_board,
    format_cards,
    parse_cards,
)
from razz._policy.strategy import Strategy, expert
from razz._sim.columns import Columns
from razz._sim.compare import Comparison, compare
from razz._sim.native import NativePlayer
from razz._sim.players import BatchPolicy, ColumnPolicy, decide
from razz._sim.result import SimulationResult
from razz._sim.run import play_hand, simulate
from razz._sim.vector_env import VectorEnv, VectorStep
from razz.history._read import read_hands
from razz.history._record import Record
from razz.history._write import write_hands

if TYPE_CHECKING:
    from razz._analysis.advice import Advice, advise, spot
    from razz._analysis.exploitability import ExploitabilityResult, exploitability
    from razz._analysis.solve import Solution, SolutionNode, TreeSize, solve, tree_size
    from razz._policy.train import train
    from razz._review.report import GradedDecision, Rates, Report, Results, Totals
    from razz._review.run import review
    from razz._sim.tournament import TournamentResult, tournament
    from razz.history._export import format_hand
else:
    # These are imported on first use, which keeps `import razz` quick.
    _LATER = {
        **dict.fromkeys(("Advice", "advise", "spot"), "_analysis.advice"),
        **dict.fromkeys(
            ("GradedDecision", "Rates", "Report", "Results", "Totals"), "_review.report"
        ),
        "review": "_review.run",
        **dict.fromkeys(("ExploitabilityResult", "exploitability"), "_analysis.exploitability"),
        **dict.fromkeys(
            ("Solution", "SolutionNode", "TreeSize", "solve", "tree_size"), "_analysis.solve"
        ),
        **dict.fromkeys(("TournamentResult", "tournament"), "_sim.tournament"),
        "train": "_policy.train",
        "format_hand": "history._export",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'razz' has no attribute {name!r}")
        globals()[name] = getattr(__import__(f"razz.{_LATER[name]}", fromlist=[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return list({*globals(), *_LATER})


__all__ = [
    "HOLES",
    "Action",
    "Advice",
    "BatchPolicy",
    "ChartResult",
    "ColumnPolicy",
    "Columns",
    "Comparison",
    "EquityResult",
    "Event",
    "EventKind",
    "ExploitabilityResult",
    "GradedDecision",
    "Hand",
    "HistoryError",
    "IllegalAction",
    "LowsResult",
    "NativePlayer",
    "NextCardResult",
    "OddChip",
    "PlayerError",
    "Pot",
    "Rates",
    "RazzError",
    "Record",
    "Report",
    "Results",
    "Rules",
    "SimulationResult",
    "Solution",
    "SolutionNode",
    "Strategy",
    "Table",
    "TieBreak",
    "Totals",
    "TournamentResult",
    "TreeSize",
    "VectorEnv",
    "VectorStep",
    "View",
    "__version__",
    "advise",
    "backend",
    "best_five",
    "chart",
    "compare",
    "decide",
    "describe",
    "equity",
    "evaluate",
    "evaluate_batch",
    "evaluate_board",
    "expert",
    "exploitability",
    "format_cards",
    "format_hand",
    "format_range",
    "get_cmake_dir",
    "get_include",
    "lows",
    "next_card",
    "parse_cards",
    "parse_range",
    "play_hand",
    "read_hands",
    "review",
    "simulate",
    "solve",
    "spot",
    "tournament",
    "train",
    "tree_size",
    "write_hands",
]
