"""A report as sentences and tables, for a terminal or a page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from razz._display.words import STREETS, holding, kinds_of_action
from razz._review.report import GradedDecision, Report, Results

_MOST_MISTAKES = 10
_FEWEST_FOR_AN_INTERVAL = 10  # hands
_RATES = ("enters", "completes", "steals", "defends", "shows down")


class Figures(NamedTuple):
    """The last `numbers` columns are numbers."""

    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    numbers: int


class Mistake(NamedTuple):
    cards: str
    taken: str
    better: str


def _per_100(rate: str, ci95: float, hands: int) -> str:
    return f"{rate} ± {ci95:,.1f}" if hands >= _FEWEST_FOR_AN_INTERVAL else rate


def _win_rate(results: Results) -> str:
    return _per_100(f"{results.big_bets_per_100:+,.1f}", results.ci95, results.hands)


def headline(report: Report) -> str:
    hands = f"{report.hands:,} hand{'s' * (report.hands != 1)}"
    return f"{hands}, {_win_rate(report)} big bets per 100"


def winnings(report: Report) -> Figures:
    rows: list[tuple[str, ...]] = []
    for kind, totals in report.totals.items():
        places = -int(totals.net.as_tuple().exponent)
        rows.append(
            (kind, f"{totals.hands:,}", f"{totals.net:+,f}", f"{totals.expected:+z,.{places}f}")
        )
    return Figures(("in", "hands", "won", "all-in expected"), rows, 3)


def habits(report: Report) -> Figures:
    rows: list[tuple[str, ...]] = [
        (name, _percent(rate), f"{chances:,}")
        for name, rate, chances in zip(_RATES, report.rates, report.chances, strict=True)
    ]
    return Figures(("habit", "how often", "of chances"), rows, 2)


def breakdowns(report: Report) -> list[Figures]:
    by_street = {STREETS[street]: results for street, results in report.by_street.items()}
    return [
        _breakdown("month", report.by_month),
        _breakdown("stake", report.by_stake),
        _breakdown("door card", report.by_door),
        _breakdown("last street", by_street),
    ]


def grades(report: Report) -> str:
    """Empty without grading."""
    words = []
    if report.loss_per_100 is not None and report.loss_ci95 is not None:
        count = len(report.decisions)
        loss = _per_100(f"{report.loss_per_100:z,.1f}", report.loss_ci95, report.hands)
        words.append(
            f"{count:,} decision{'s' * (count != 1)} graded, with seed {report.seed}: "
            f"they lose {loss} big bets per 100 hands. "
            "Values assume that everyone plays as the expert does."
        )
    if report.ungraded:
        words.append(
            f"{report.ungraded:,} cannot be graded, most often because a history does not give "
            "all the cards that the player saw."
        )
    if report.decisions and not any(decision.is_mistake for decision in report.decisions):
        words.append("No decision lost more than noise.")
    return " ".join(words)


def worst_mistakes(report: Report) -> list[GradedDecision]:
    return [one for one in report.decisions if one.is_mistake][:_MOST_MISTAKES]


def mistakes(report: Report) -> Figures:
    rows: list[tuple[str, ...]] = []
    for decision in worst_mistakes(report):
        mistake = mistake_in(decision, report.player)
        rows.append((decision.hand, STREETS[decision.street], *mistake, loss_in_words(decision)))
    return Figures(("hand", "street", "cards", "played", "better", "big bets lost"), rows, 1)


def loss_in_words(decision: GradedDecision) -> str:
    return f"{decision.loss:,.2f} ± {decision.ci95:,.2f}"


def mistake_in(decision: GradedDecision, player: str) -> Mistake:
    assert decision.record is not None
    seat = decision.record.players.index(player)
    view, _ = list(decision.record.views(seat))[decision.turn]
    names = kinds_of_action(view.sample(0))
    cards = (*view.hole[:2], *view.boards[seat], *view.hole[2:])
    return Mistake(holding(cards), names[decision.action], names[decision.best])


def _breakdown(heading: str, groups: Mapping[str, Results]) -> Figures:
    rows: list[tuple[str, ...]] = [
        (
            name,
            f"{one.hands:,}",
            _win_rate(one),
            *map(_percent, one.rates),
        )
        for name, one in groups.items()
    ]
    return Figures((heading, "hands", "big bets/100", *_RATES), rows, 2 + len(_RATES))


def _percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.0%}"
