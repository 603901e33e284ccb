"""A report as sentences and tables, for a terminal or a page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from razz._display.words import STREETS, holding, verbs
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
        expected, rake = f"{totals.expected:+z,.{places}f}", f"{totals.rake or 0:,.{places}f}"
        rows.append((kind, f"{totals.hands:,}", f"{totals.net:+,f}", expected, rake))
    return Figures(("in", "hands", "won", "all-in expected", "rake paid"), rows, 4)


def habits(report: Report) -> Figures:
    rows: list[tuple[str, ...]] = [
        (name, _percent(rate), f"{chances:,}")
        for name, rate, chances in zip(_RATES, report.rates, report.chances, strict=True)
    ]
    showdowns = round((report.rates.showing_down or 0) * report.hands)
    won = (report.showdowns_won or 0) / showdowns if showdowns else None
    rows.append(("wins a showdown", _percent(won), f"{showdowns:,}"))
    return Figures(("habit", "how often", "of chances"), rows, 2)


def _leaks(report: Report) -> Figures:
    rows: list[tuple[str, ...]] = [
        (
            STREETS[leak.street],
            "a bet" if leak.facing_bet else "no bet",
            f"{leak.decisions:,}",
            *(
                f"{own:.0%} ({expert:.0%})" if leak.facing_bet or action or own else "-"
                for action, (own, expert) in enumerate(zip(leak.player, leak.expert, strict=True))
            ),
            *([] if leak.cost is None else [f"{leak.cost:z,.1f}"]),
        )
        for leak in report.leaks
    ]
    cost = ["big bets/100 lost"] * any(leak.cost is not None for leak in report.leaks)
    headings = ("street", "facing", "times", "folds (expert)", "calls", "raises", *cost)
    return Figures(headings, rows, len(headings) - 2)


def breakdowns(report: Report) -> list[Figures]:
    by_street = {STREETS[street]: results for street, results in report.by_street.items()}
    return [
        *([_leaks(report)] if report.leaks else []),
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
            f"Values assume that the opponents play as {opponents_of(report)}."
        )
    words += report.caveats
    if report.ungraded:
        words.append(
            f"{report.ungraded:,} decision{'s' * (report.ungraded != 1)} cannot be graded, most "
            "often because a history does not give all the cards that the player saw."
        )
    if doubtful := sum(not decision.is_robust for decision in report.decisions):
        words.append(
            f"{doubtful:,} costly decision{' is' if doubtful == 1 else 's are'} not listed, since "
            "the play could be right against a tighter or a looser opponent."
        )
    elif report.decisions and not any(decision.is_mistake for decision in report.decisions):
        words.append("No decision lost more than noise.")
    return " ".join(words)


def opponents_of(report: Report) -> str:
    """As a command line names them."""
    style = str(report.opponents_style or "")
    return f"{report.opponents}{':' * bool(style)}{style}"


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
    names = verbs(view)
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
