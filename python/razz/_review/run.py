from __future__ import annotations

from collections.abc import Iterable, Sized

from razz import _core
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._policy.strategy import Strategy
from razz._review.grading import OwnHands, checked_opponents, graded
from razz._review.played import summarise
from razz._review.report import Report
from razz._review.tally import Tally
from razz.history._record import Record, checked_records

_HANDS_BETWEEN_REPORTS = 1000


def review(
    records: Iterable[Record],
    player: str,
    *,
    grade: bool = False,
    players: str | Strategy | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """One player's results and habits, over hands from `read_hands`. A repeated hand counts once.

    With `grade`, each of their decisions is valued from what they knew then, against opponents who
    play as `players` does: by default, as `fit` finds them to. `progress(done, total)` counts the
    hands graded, or else those read; where their number is not known ahead, `total` is `done`.
    """
    hands = checked_records(records)
    if not isinstance(player, str):
        raise TypeError(f"player must be a name, not {type(player).__name__}")
    if not isinstance(grade, bool):
        raise TypeError(f"grade must be True or False, not {type(grade).__name__}")
    opponents = checked_opponents(players, grade=grade)
    check_progress(progress)
    seed = seed_or_new(seed)
    _core.check_seed_and_threads(seed, threads)

    tally, own, done = Tally(player), OwnHands(player), 0
    total = len(records) if isinstance(records, Sized) else 0
    for done, record in enumerate(hands, 1):
        tally.add(hand := summarise(record, player))
        if grade:
            own.add(record, hand)
        elif progress is not None and done % _HANDS_BETWEEN_REPORTS == 0:
            progress(done, max(total, done))
    if grade:
        return graded(tally.report(), own.records, opponents, seed, threads, progress or max)
    if progress is not None:
        progress(done, done)
    return tally.report()
