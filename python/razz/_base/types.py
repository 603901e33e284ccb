"""The errors, enums and records that the compiled core hands out."""

from enum import IntEnum, StrEnum
from typing import NamedTuple, TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """Name a class as users import it, so that pickles outlive the private modules."""
    cls.__module__ = "razz"
    return cls


@public
class RazzError(ValueError):
    """Bad input. The message names it and the remedy. `code` is for a program to act on."""

    code: str = "bad_argument"

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        if code is not None:
            self.code = code


@public
class IllegalAction(RazzError):
    """A step that the hand or the table does not allow now. It is as it was."""

    code = "illegal_action"


@public
class PlayerError(RazzError):
    """A player in a simulation raised an exception or chose an illegal action.

    `player` is its place in the list. `seed` and `number` give `play_hand` the hand. In a
    tournament, `number` is the run's.
    """

    code = "player_failed"

    def __init__(self, message: str, player: int, seed: int, number: int) -> None:
        super().__init__(message, player, seed, number)
        self.player = player
        self.seed = seed
        self.number = number

    def __str__(self) -> str:
        return str(self.args[0])


@public
class HistoryError(RazzError):
    """A hand history that cannot be read, or a hand in it that no room would allow."""

    code = "bad_history"

    def __init__(self, cause: str, path: str, line: int | None = None) -> None:
        super().__init__(cause, path, line)
        self.cause = cause
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


@public
class Action(IntEnum):
    """CALL also checks and posts the bring-in. RAISE also bets and completes."""

    FOLD = 0
    CALL = 1
    RAISE = 2


@public
class TieBreak(StrEnum):
    """Who opens when the best boards tie."""

    LOW_SUIT = "low_suit"
    HIGH_SUIT = "high_suit"
    SEAT = "seat"


@public
class OddChip(StrEnum):
    """Who gets the chips left over when a pot is split."""

    LOW_CARD = "low_card"
    HIGH_CARD = "high_card"
    SEAT = "seat"


@public
class EventKind(StrEnum):
    """What an Event records."""

    ANTE = "ante"
    DEAL = "deal"
    BRING_IN = "bring-in"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    COMPLETE = "complete"
    RAISE = "raise"
    FOLD = "fold"
    RETURN = "return"
    SHOW = "show"
    AWARD = "award"
    MUCK = "muck"
    FORFEIT = "forfeit"


@public
class Event(NamedTuple):
    """One line of a hand's log.

    `amount` is the chips moved. A deal holds one player's cards for one street, with None for an
    unseen card; `seat` is None for the community card.
    """

    kind: EventKind
    street: int
    seat: int | None
    amount: int
    cards: tuple[int | None, ...]


@public
class Option(NamedTuple):
    """A legal action, as a button would put it.

    `verb` is the kind of event that it makes, and `cost` the chips that it puts in.
    """

    action: Action
    verb: EventKind
    cost: int
    all_in: bool


@public
class Pot(NamedTuple):
    """The main pot or a side pot. `amount` is before rake, and `seats` played for it."""

    amount: int
    seats: tuple[int, ...]
    winners: tuple[int, ...]
    rake: int
