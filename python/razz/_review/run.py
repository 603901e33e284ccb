from __future__ import annotations

from collections.abc import Iterable, Sized
from os import PathLike

from razz import _core
from razz._base.progress import Progress, check_progress
from razz._base.seeds import seed_or_new
from razz._review.grading import OwnHands, graded
from razz._review.played import summarise
from razz._review.report import Report
from razz._review.tally import Tally
from razz.history._record import Record

_HANDS_BETWEEN_REPORTS = 1000


def review(
    records: Iterable[Record],
    player: str,
    *,
    grade: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """One player's results and habits, over hands from `read_hands`. A repeated hand counts once.

    With `grade`, each of their decisions is valued from what they knew then, as if everyone played
    like the expert. `progress(done, total)` counts the hands graded, or else those read; where
    their number is not known ahead, `total` is `done`.
    """
    if isinstance(records, str | bytes | PathLike):
        raise TypeError("records must be hands, not a path: pass razz.read_hands(path)")
    if not isinstance(player, str):
        raise TypeError(f"player must be a name, not {type(player).__name__}")
    if not isinstance(grade, bool):
        raise TypeError(f"grade must be True or False, not {type(grade).__name__}")
    check_progress(progress)
    seed = seed_or_new(seed)
    _core.check_seed_and_threads(seed, threads)

    tally, own, done = Tally(player), OwnHands(player), 0
    total = len(records) if isinstance(records, Sized) else 0
    for done, record in enumerate(records, 1):
        if not isinstance(record, Record):
            raise TypeError(f"each of records must be a razz.Record, not {type(record).__name__}")
        tally.add(hand := summarise(record, player))
        if grade:
            own.add(record, hand)
        elif progress is not None and done % _HANDS_BETWEEN_REPORTS == 0:
            progress(done, max(total, done))
    if grade:
        return graded(tally.report(), own.records, seed, threads, progress or max)
    if progress is not None:
        progress(done, done)
    return tally.report()
