"""A hand as a file states it, in whole chips and in no particular format."""

from typing import Literal, NamedTuple

StepKind = Literal[
    "deal", "community", "bring-in", "call", "raise", "fold", "show", "muck", "forfeit"
]

# Trimmed antes are like any other chips put in. The others are all in the main pot, where a short
# ante wins the untrimmed ones in full, and only its own size of each dead one.
AnteKind = Literal["trimmed", "untrimmed", "dead"]

# The kind, the seat, an amount, and the cards (None where unseen). The amount is a raise's street
# total; or the chips of a call or bring-in, if the file states them.
Step = tuple[StepKind, int | None, int | None, tuple[int | None, ...]]


class Transcript(NamedTuple):
    small_bet: int
    big_bet: int
    bring_in: int
    antes: tuple[int, ...]
    ante_kind: AnteKind
    stacks: tuple[int, ...]
    steps: tuple[Step, ...]
    payoffs: tuple[int | None, ...]  # empty if not stated; None for a seat whose stack is unknown
    winnings: tuple[int, ...]  # empty if not stated
    rake: int | None
    decimal_places: int
    house_rules: tuple[tuple[str, object], ...] = ()  # fields of Rules, where the file has them
