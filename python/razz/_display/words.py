"""The words for streets, actions and cards that terminals and pages share."""

from collections.abc import Sequence
from decimal import Decimal

from razz._base.types import Action, EventKind
from razz._core import View, format_cards
from razz.history._results import money

STREETS = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}
EVENT_WORDS = {
    EventKind.ANTE: "antes {amount}",
    EventKind.BRING_IN: "brings in for {amount}",
    EventKind.CHECK: "checks",
    EventKind.CALL: "calls {amount}",
    EventKind.BET: "bets {total}",
    EventKind.COMPLETE: "completes to {total}",
    EventKind.RAISE: "raises to {total}",
    EventKind.FOLD: "folds",
    EventKind.FORFEIT: "gives up the hand",
    EventKind.MUCK: "mucks",
    EventKind.RETURN: "takes back {amount}, uncalled",
    EventKind.AWARD: "wins {amount}",
}


def signed(chips: int, unit: Decimal) -> str:
    return "+" * (chips > 0) + money(chips, unit)


def holding(cards: Sequence[int | None]) -> str:
    """Down cards go in parentheses, as players write them."""
    down, board, last = (format_cards(part) for part in (cards[:2], cards[2:6], cards[6:]))
    return f"({down}) {board}".rstrip() + (f" ({last})" if last else "")


def verbs(view: View) -> dict[Action, EventKind]:
    return {option.action: option.verb for option in view.options}
