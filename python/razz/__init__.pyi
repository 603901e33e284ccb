# The public names. `__init__.py` imports each on its first use.
from ._analysis.advice import (
    Advice as Advice,
    RangeAdvice as RangeAdvice,
    advise as advise,
    advise_range as advise_range,
    spot as spot,
)
from ._analysis.exploitability import (
    ExploitabilityResult as ExploitabilityResult,
    exploitability as exploitability,
)
from ._analysis.solve import (
    Solution as Solution,
    SolutionNode as SolutionNode,
    TreeSize as TreeSize,
    solve as solve,
    tree_size as tree_size,
)
from ._base.installed import (
    get_cmake_dir as get_cmake_dir,
    get_include as get_include,
    get_schema_dir as get_schema_dir,
)
from ._base.types import (
    Action as Action,
    Event as Event,
    EventKind as EventKind,
    HistoryError as HistoryError,
    IllegalAction as IllegalAction,
    OddChip as OddChip,
    Option as Option,
    PlayerError as PlayerError,
    Pot as Pot,
    RazzError as RazzError,
    TieBreak as TieBreak,
)
from ._cards.equity import EquityResult as EquityResult, equity as equity
from ._cards.equity_by_card import (
    ChartResult as ChartResult,
    NextCardResult as NextCardResult,
    chart as chart,
    next_card as next_card,
)
from ._cards.lows import LowsResult as LowsResult, lows as lows
from ._cards.ranges import HOLES as HOLES, format_range as format_range, parse_range as parse_range
from ._cards.ranking import evaluate_batch as evaluate_batch
from ._core import (
    Hand as Hand,
    Rules as Rules,
    Table as Table,
    View as View,
    __version__ as __version__,
    backend as backend,
    best_five as best_five,
    describe as describe,
    evaluate as evaluate,
    evaluate_board as evaluate_board,
    format_cards as format_cards,
    parse_cards as parse_cards,
)
from ._policy.strategy import Strategy as Strategy, expert as expert
from ._policy.style import Style as Style
from ._policy.train import train as train
from ._review.fit import fit as fit
from ._review.report import (
    GradedDecision as GradedDecision,
    Leak as Leak,
    Rates as Rates,
    Report as Report,
    Results as Results,
    Totals as Totals,
)
from ._review.run import review as review
from ._sim.columns import Columns as Columns
from ._sim.compare import Comparison as Comparison, compare as compare
from ._sim.groups import Group as Group
from ._sim.native import NativePlayer as NativePlayer
from ._sim.players import BatchPolicy as BatchPolicy, ColumnPolicy as ColumnPolicy, decide as decide
from ._sim.result import SimulationResult as SimulationResult
from ._sim.run import play_hand as play_hand, simulate as simulate
from ._sim.tournament import (
    TournamentResult as TournamentResult,
    icm as icm,
    tournament as tournament,
)
from ._sim.vector_env import VectorEnv as VectorEnv, VectorStep as VectorStep
from .history._export import format_hand as format_hand
from .history._read import read_hands as read_hands
from .history._record import Record as Record
from .history._write import write_hands as write_hands
