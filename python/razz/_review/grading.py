"""What each of a player's decisions cost."""

from __future__ import annotations

import warnings
from collections import defaultdict
from dataclasses import replace

from razz import _core
from razz._base.progress import Progress
from razz._base.types import Action, RazzError
from razz._display.words import STREETS
from razz._policy.opponent_models import alternatives_to
from razz._policy.strategy import Strategy, as_strategy, caveats_at, expert
from razz._review.fit import opponents_in
from razz._review.games import Games
from razz._review.played import HandSummary, Played
from razz._review.report import GradedDecision, Report
from razz._review.sums import PerHundred
from razz.history._record import Record, unseen_in
from razz.history._repeats import Repeats

_HANDS_AT_ONCE = 500
_ALLOWANCE = 5  # big bets: the large losses that a few hands may not have shown


class OwnHands:
    """The hands to grade. Of a hand's copies, it keeps one that has the player's down cards."""

    def __init__(self, player: str) -> None:
        self.records: list[Record] = []
        self._player = player
        self._repeats = Repeats()

    def add(self, record: Record, hand: HandSummary) -> None:
        if not isinstance(hand, Played):
            return
        place = self._repeats.place_of(hand.marks)
        if place == len(self.records):
            self.records.append(record)
        elif self._unseen(record) < self._unseen(self.records[place]):
            self.records[place] = record

    def _unseen(self, record: Record) -> int:
        return unseen_in(record, record.players.index(self._player))


def checked_opponents(players: object, *, grade: bool) -> str | Strategy | None:
    if players is None:
        return None
    if not grade:
        raise RazzError("players says how the opponents play for grades, so it needs grade too")
    if not isinstance(players, str | Strategy):
        found = type(players).__name__
        raise TypeError(f"players must be a built-in player's name or a Strategy, not {found}")
    _core.check_player(players)
    return players


def graded(
    report: Report,
    records: list[Record],
    opponents: str | Strategy | None,
    seed: int,
    threads: int | None,
    progress: Progress,
) -> Report:
    """With no `opponents`, they are fitted."""
    decisions: list[GradedDecision] = []
    games, loss, ungraded, asked = Games(records), PerHundred(), 0, 0
    progress(0, len(records))
    model = opponents or opponents_in(records, games, report.player, threads)
    strategy = as_strategy(model)
    alternatives = tuple(alternatives_to(strategy or expert()).values())
    costs: defaultdict[tuple[int, bool], float] = defaultdict(float)
    caveats: tuple[str, ...] = ()
    for first in range(0, len(records), _HANDS_AT_ONCE):
        some = records[first : first + _HANDS_AT_ONCE]
        turns = [
            list(games.completed(record).views(record.players.index(report.player)))
            for record in some
        ]
        made = [turn for hand in turns for turn in hand]
        choices = tuple((*turn, (seed + n) % 2**64) for n, turn in enumerate(made, asked))
        asked += len(made)
        grades = iter(_core.grade(choices, expert()._native, model, alternatives, threads))
        for record, hand in zip(some, turns, strict=True):
            own = []
            for turn, (view, action) in enumerate(hand):
                if isinstance(grade := next(grades), str):
                    where = f"hand {record.id}, {STREETS[view.street]} street"
                    warnings.warn(f"{where}: a decision is not graded: {grade}", stacklevel=1)
                elif grade is not None:
                    own.append(_decision(record, turn, view, action, grade))
                    *_, beside_expert, faces_a_bet = grade
                    costs[view.street, faces_a_bet] += beside_expert / view.rules.big_bet
                    caveats = caveats or caveats_at(view, ("expert", model))
            decisions += own
            ungraded += len(hand) - len(own)
            if own or not hand:
                loss.add(sum(decision.loss for decision in own), _ALLOWANCE)
        progress(first + len(some), len(records))
    return replace(
        report,
        leaks=tuple(
            replace(leak, cost=100 * costs[leak.street, leak.facing_bet] / max(loss.hands, 1))
            for leak in report.leaks
        ),
        caveats=caveats,
        opponents=model if isinstance(model, str) else model._name,
        opponents_style=None if strategy is None else strategy.style,
        decisions=tuple(sorted(decisions, key=lambda decision: -decision.loss)),
        ungraded=ungraded,
        loss_per_100=loss.rate if decisions else None,
        loss_ci95=loss.ci95 if decisions else None,
        seed=seed,
    )


def _decision(
    record: Record,
    turn: int,
    view: _core.View,
    action: Action,
    grade: tuple[int, float, float, bool, float, bool],
) -> GradedDecision:
    best, loss, ci95, is_robust, *_ = grade
    return GradedDecision(
        hand=record.id,
        turn=turn,
        street=view.street,
        action=action,
        best=Action(best),
        loss=loss / view.rules.big_bet,
        ci95=ci95 / view.rules.big_bet,
        is_robust=is_robust,
        record=record if loss > ci95 else None,
    )
