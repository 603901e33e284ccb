"""A bring-in that is posted short has two readings, since PHH gives no amount for a call.

Here the others still enter for the whole bring-in. In PokerKit they match only what was posted,
which is the same as playing with that as the bring-in.
"""

import warnings

from razz._base.types import EventKind, RazzError
from razz._core import Hand
from razz.history._record import Record, restated, transcript_of
from razz.history._results import money, states_results


def with_short_bring_in(record: Record) -> Record | None:
    """PokerKit's reading, if it is not ours."""
    transcript = transcript_of(record)
    if min(transcript.stacks, default=0) > max(transcript.antes, default=0) + transcript.bring_in:
        return None
    bets = (n for n, step in enumerate(transcript.steps) if step[0] in ("bring-in", "raise"))
    if (first := next(bets, None)) is None:
        return None
    if total := transcript.steps[first][2]:
        # PokerKit lets so short a stack "complete". Any smaller bring-in makes that a raise.
        return restated(record, bring_in=total - 1) if 1 < total <= transcript.bring_in else None
    opening = transcript.steps[: first + 1]
    try:
        events = restated(record, steps=opening, payoffs=(), winnings=()).replay().events
    except RazzError:
        return None
    posted = next((event.amount for event in events if event.kind is EventKind.BRING_IN), 0)
    return restated(record, bring_in=posted) if 0 < posted < transcript.bring_in else None


def choose_reading(ours: tuple[Record, Hand], theirs: tuple[Record, Hand], place: str) -> Record:
    """Both fit the file. Only one may fit its results with no rake."""
    (record, hand), (rival, other) = ours, theirs
    if hand.stacks == other.stacks and hand.rake == other.rake:
        return record
    if states_results(record) and (hand.rake == 0) != (other.rake == 0):
        return rival if other.rake == 0 else record
    posted, whole = (money(played.rules.bring_in, record.unit) for played in (other, hand))
    warnings.warn(
        f"{place}: the bring-in was posted short, and PHH does not say whether the others called "
        f"{posted} or the whole {whole}; taking it as {posted}, as PokerKit does. State "
        "finishing_stacks to settle it",
        stacklevel=1,
    )
    return rival
