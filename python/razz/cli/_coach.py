"""Advice on each decision of a game, once it has been made."""

from collections.abc import Sequence
from typing import NamedTuple

import razz
from razz import Action, Hand
from razz._display.words import STREETS, verbs
from razz._sim.players import Player
from razz.cli._advise import value_in_words
from razz.cli._stakes import Money

_MOST_LISTED = 3


class _Mistake(NamedTuple):
    chips: float
    words: str


class Coach:
    def __init__(self, seed: int | None, money: Money) -> None:
        self._money = money
        self._seed = seed
        self._decisions = 0
        self._mistakes: list[_Mistake] = []
        self._caveats: dict[str, None] = {}

    def judge(self, number: int, hand: Hand, action: Action, players: Sequence[Player]) -> None:
        """Before the hand takes the action. Only the actor's view is used."""
        advice = razz.advise(hand.view(hand.actor), players, seed=self._seed)
        names = verbs(hand.view(None))
        taken, best = names[action], names[advice.best]
        self._decisions += 1
        self._caveats |= dict.fromkeys(advice.caveats)
        if action == advice.best:
            rivals = " or ".join(names[other] for other in advice.close)
            verdict = f"{taken} was best" + f", with {rivals} within the noise" * bool(rivals)
        elif action in advice.close:
            verdict = f"{taken} was within the noise of {best}"
        else:
            loss = (advice.values[advice.best] or 0) - (advice.values[action] or 0)
            verdict = f"{best} was better than {taken}, by {self._money.mean(loss, 1)}"
            self._mistakes.append(
                _Mistake(loss, f"Hand {number}, {STREETS[hand.street]} street: {verdict}")
            )
        values = ", ".join(
            f"{name} {value_in_words(advice, each, 1, self._money)}" for each, name in names.items()
        )
        print(f"  Coach: {verdict} ({values}).")

    def sum_up(self) -> None:
        if not self._decisions:
            return
        good = self._decisions - len(self._mistakes)
        cost = self._money.mean(sum(mistake.chips for mistake in self._mistakes), 1)
        what = "money" if self._money.in_cents else "chips"
        print(
            f"\nCoach: {good:,} of your {self._decisions:,} decision{'s' * (self._decisions != 1)} "
            f"{'was' if good == 1 else 'were'} best or within the noise."
            + f" The rest cost about {cost}{' chips' * (what == 'chips')}."
            * bool(self._mistakes)
        )
        for mistake in sorted(self._mistakes, reverse=True)[:_MOST_LISTED]:
            print(f"  {mistake.words}.")
        print(
            f"Values are {what} over giving up. They assume these opponents, "
            "and that you play on as the expert would."
        )
        for caveat in self._caveats:
            print(caveat)
