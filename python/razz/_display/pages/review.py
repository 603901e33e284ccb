"""The page of a review: its figures, and the worst hands to step through."""

from __future__ import annotations

from collections import Counter
from typing import Any

from razz import _core
from razz._base.files import FilePath
from razz._base.types import EventKind
from razz._display.pages import page
from razz._display.words import EVENT_WORDS, STREETS, signed
from razz._review import figures
from razz._review.report import GradedDecision, Report
from razz.history._record import Record, kind_of
from razz.history._results import money

_MOST_HANDS = 20
_GAINS = (EventKind.AWARD, EventKind.RETURN)
_EXITS = (EventKind.FOLD, EventKind.FORFEIT, EventKind.MUCK)
_NO_DECISIONS = (EventKind.ANTE, EventKind.SHOW, EventKind.FORFEIT, EventKind.MUCK, *_GAINS)


def write(path: FilePath, report: Report, losses: list[Record]) -> None:
    """It shows the hands with the costliest mistakes, or without grading, these `losses`."""
    # By the record itself, since two rooms may give hands one number.
    hands: dict[int, tuple[Record, list[GradedDecision]]] = {id(one): (one, []) for one in losses}
    for decision in report.decisions:
        record = decision.record
        if record is not None and decision.is_mistake:
            hands.setdefault(id(record), (record, []))[1].append(decision)
    worst = sorted(hands.values(), key=lambda hand: -_cost(hand[1]))[:_MOST_HANDS]
    data = {
        "player": report.player,
        "headline": figures.headline(report),
        "grades": figures.grades(report),
        "overview": [figures.winnings(report), figures.habits(report)],
        "breakdowns": figures.breakdowns(report),
        "courses": list(report.over_time.items()),
        "hands": [_hand(*hand, report.player) for hand in worst],
    }
    page.write(path, page.text_of("review", f"Razz review of {report.player}", data))


def _cost(mistakes: list[GradedDecision]) -> float:
    return sum(mistake.loss for mistake in mistakes)


def _hand(record: Record, mistakes: list[GradedDecision], player: str) -> dict[str, Any]:
    hand, seat = record.replay(), record.players.index(player)
    assert hand.payoffs is not None
    stakes = "/".join(money(bet, record.unit) for bet in (hand.rules.small_bet, hand.rules.big_bet))
    result = f"{signed(hand.payoffs[seat], record.unit)} {kind_of(record)}"
    when = [f"{record.time:%Y-%m-%d}"] if record.time else []
    return {
        "id": record.id,
        "about": ", ".join([stakes, *when, f"result {result}"]),
        "cost": f"{_cost(mistakes):,.2f} big bets lost" if mistakes else result,
        "players": record.players,
        "seat": seat,
        "steps": _steps(record, seat, {mistake.turn: mistake for mistake in mistakes}),
    }


def _steps(record: Record, seat: int, mistakes: dict[int, GradedDecision]) -> list[dict[str, Any]]:
    """A street's deal is one step. `cards` lists [seat, place, name], as the player saw them."""
    steps: list[dict[str, Any]] = []
    pot = turn = street = 0
    bets: Counter[int | None] = Counter()
    held: Counter[int | None] = Counter()
    for event in _core.events_seen(record.replay(), seat):
        kind, who = event.kind, event.seat
        pot += -event.amount if kind in _GAINS else event.amount
        names = [None if card is None else _core.format_cards([card]) for card in event.cards]
        if kind is EventKind.ANTE:
            continue
        if kind is EventKind.DEAL:
            if event.street != street:
                street, bets = event.street, Counter()
                steps.append({"words": f"{STREETS[street].capitalize()} street", "cards": []})
            steps[-1].setdefault("cards", []).extend(
                (who, *card) for card in enumerate(names, held[who])
            )
            held[who] += len(names)
        elif kind is EventKind.SHOW:
            cards = [(who, place, name) for place, name in enumerate(names) if name]
            steps.append({"seat": who, "words": "shows", "cards": cards})
        else:
            bets[who] += event.amount
            amount, total = (money(chips, record.unit) for chips in (event.amount, bets[who]))
            words = EVENT_WORDS[kind].format(amount=amount, total=total)
            steps.append({"seat": who, "words": words, "out": kind in _EXITS})
            if who == seat and kind not in _NO_DECISIONS:
                if (mistake := mistakes.get(turn)) is not None:
                    better = figures.mistake_in(mistake, record.players[seat]).better
                    steps[-1]["mistake"] = (
                        f"Better: {better}, by {figures.loss_in_words(mistake)} big bets."
                    )
                    steps[-1]["loss"] = mistake.loss
                turn += 1
        steps[-1]["pot"] = money(pot, record.unit)
    return steps
