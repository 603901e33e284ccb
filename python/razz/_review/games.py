"""The rake and the bring-in of a game, which no one hand of a room's states."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from razz._base.types import RazzError
from razz._core import Hand
from razz.history._record import UNSTATED_BRING_IN, Record, kind_of, restated, transcript_of

_WHOLE = 10_000  # in hundredths of a percent
HouseRules = tuple[tuple[str, object], ...]  # fields of Rules


class Stakes(NamedTuple):
    """As one hand states them. A chip is worth 10 to the power of minus `places`."""

    venue: str | None
    kind: str  # of chips
    places: int
    small_bet: int
    big_bet: int
    ante: int
    bring_in: int
    lacks_bring_in: bool  # so that one is a guess
    house_rules: HouseRules

    @classmethod
    def of(cls, record: Record) -> Stakes:
        stated = transcript_of(record)
        return cls(
            record.venue,
            kind_of(record),
            stated.decimal_places,
            stated.small_bet,
            stated.big_bet,
            max(stated.antes),
            stated.bring_in,
            (UNSTATED_BRING_IN, True) in record._details,
            stated.house_rules,
        )

    @property
    def game(self) -> object:
        """What the hands of one game share."""
        return self.venue, self.kind, self.places, self.small_bet, self.big_bet


def raked_in(hand: Hand) -> tuple[int, int] | None:
    """Its rake and its pot, if it went far enough for any room to take one."""
    return (hand.rake, hand.pot) if hand.street > 3 and hand.pot else None


@dataclass
class _Game:
    bring_ins: Counter[tuple[int, int]] = field(default_factory=Counter)  # by ante and amount
    rakes: Counter[tuple[int, int]] = field(default_factory=Counter)  # each with its pot

    def bring_in_with(self, ante: int) -> int | None:
        posted = [(count, amount) for (own, amount), count in self.bring_ins.items() if own == ante]
        return max(posted)[1] if posted else None

    @cached_property
    def rake(self) -> HouseRules:
        """The rate, and any cap."""
        most = max((rake for rake, _ in self.rakes), default=0)
        if not most:
            return ()
        rate = max(-(-rake * _WHOLE // pot) for rake, pot in self.rakes)
        if any(min(pot * rate // _WHOLE, most) != rake for rake, pot in self.rakes):
            # This room does not round down, as the rules here do.
            below = [pair for pair in self.rakes if pair[0] < most]
            counted = below if any(rake for rake, _ in below) else self.rakes
            rakes, pots = (sum(pair[i] * self.rakes[pair] for pair in counted) for i in (0, 1))
            rate = round(rakes * _WHOLE / pots)
        is_capped = any(pot * rate // _WHOLE > 1.1 * most + 1 for _, pot in self.rakes)
        return (("rake_bps", rate), *[("rake_cap", most)] * is_capped)


class Games:
    """Every hand is added before any is completed."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._games: defaultdict[object, _Game] = defaultdict(_Game)
        for record in records:
            self.add(Stakes.of(record), raked_in(record.replay()))

    def add(self, stakes: Stakes, raked: tuple[int, int] | None) -> None:
        game = self._games[stakes.game]
        if not stakes.lacks_bring_in:
            game.bring_ins[stakes.ante, stakes.bring_in] += 1
        if raked and not stakes.house_rules:
            game.rakes[raked] += 1

    def completed_stakes(self, stakes: Stakes) -> Stakes:
        """With what the other hands of its game show, where it states nothing itself."""
        game = self._games[stakes.game]
        posted = game.bring_in_with(stakes.ante) if stakes.lacks_bring_in else None
        return stakes._replace(
            bring_in=stakes.bring_in if posted is None else posted,
            house_rules=stakes.house_rules or game.rake,
        )

    def completed(self, record: Record) -> Record:
        stakes = self.completed_stakes(Stakes.of(record))
        record = restated(record, house_rules=stakes.house_rules)
        if stakes.lacks_bring_in:
            with suppress(RazzError):  # a short stack's bet may not fit it
                (posted := restated(record, bring_in=stakes.bring_in)).replay()
                return posted
        return record
