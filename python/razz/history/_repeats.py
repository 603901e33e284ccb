"""Knows a hand that has been met before, in this file or another."""

from hashlib import blake2b

from razz.history._record import Record, transcript_of

_DIGITS_IN_A_ROOMS_NUMBER = 9  # or more

# What a hand is looked up by, and what it leaves for later hands to find.
Marks = tuple[tuple[int, ...], tuple[int, ...]]


def marks_of(record: Record) -> Marks:
    """Any process gives the same."""
    transcript, number = transcript_of(record), record.id.replace("-", "")
    if (time := record.time) and record._has_own_id:
        # Two players' files of one hand differ in their down cards, and perhaps in their clocks.
        deals = [
            cards for kind, _, _, cards in transcript.steps if len(cards) == 3 and kind == "deal"
        ]
        day = None if len(number) >= _DIGITS_IN_A_ROOMS_NUMBER else time.toordinal()
        mark = (_digest(number, day, sorted([cards[2] or 0 for cards in deals])),)
        return mark, mark
    # Numbers may begin again with each file, or be missing, so the play must match too.
    held: list[list[int | None]] = [[] for _ in record.players]
    betting = []
    for kind, seat, _, cards in transcript.steps:
        if kind == "deal" and seat is not None:
            held[seat] += cards
        elif kind not in ("show", "muck"):
            betting.append((kind, seat))
    play = _digest(transcript.stacks, held, betting)
    unnumbered, numbered = _digest(play, None), _digest(play, number)
    if record._has_own_id:
        return (numbered, unnumbered), (numbered, play)
    return (play,), (unnumbered, play)


class Repeats:
    def __init__(self) -> None:
        self._met: set[int] = set()
        self.count = 0

    def is_new(self, marks: Marks) -> bool:
        """It is remembered, or else counted."""
        if self._met.isdisjoint(marks[0]):
            self._met.update(marks[1])
            return True
        self.count += 1
        return False


def _digest(*parts: object) -> int:
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=11).digest())
