"""One player's hands, sorted and counted as they come."""

from __future__ import annotations

from collections import defaultdict
from decimal import Decimal
from functools import lru_cache

from razz._base.types import RazzError
from razz._core import RANKS
from razz._review.all_ins import AllIns
from razz._review.leaks import Leaks
from razz._review.names import LONGEST_NAME, Names
from razz._review.over_time import OverTime
from razz._review.played import HandSummary, Played
from razz._review.report import Report
from razz._review.sums import Sums
from razz.history._repeats import Repeats

UNKNOWN = "unknown"


class Tally:
    def __init__(self, player: str) -> None:
        self._player = player
        self._repeats = Repeats()
        self._unfinished = 0
        self._others = Names()
        self._all = Sums()
        self._by_stake: defaultdict[tuple[str, Decimal, Decimal], Sums] = defaultdict(Sums)
        self._by_door: defaultdict[str, Sums] = defaultdict(Sums)
        self._by_street: defaultdict[int, Sums] = defaultdict(Sums)
        self._by_month: defaultdict[str, Sums] = defaultdict(Sums)
        self._over_time: defaultdict[str, OverTime] = defaultdict(OverTime)
        self._all_ins = AllIns()
        self._leaks = Leaks()

    def add(self, hand: HandSummary) -> bool:
        """Returns whether it counts."""
        if hand is None:
            self._unfinished += 1
            return False
        if isinstance(hand, list):
            self._others.add(hand)
            return False
        distinct, place = self._repeats.distinct, self._repeats.place_of(hand.marks)
        self._all_ins.add(place, hand, is_new=place == distinct)
        self._leaks.add(place, hand, is_new=place == distinct)
        if place < distinct:
            return False
        for sums in self._sums_of(hand):
            sums.add(hand)
        self._over_time[hand.stakes.kind].add(place, hand)
        return True

    def _sums_of(self, hand: Played) -> tuple[Sums, ...]:
        stakes = hand.stakes
        return (
            self._all,
            self._by_stake[_stake(stakes.kind, stakes.big_bet, stakes.small_bet, stakes.places)],
            self._by_door[hand.door or UNKNOWN],
            self._by_street[hand.street],
            self._by_month[UNKNOWN if hand.time is None else hand.time.isoformat()[:7]],
        )

    def report(self) -> Report:
        """Once, after the last hand."""
        if not self._all.result.hands:
            raise RazzError(self._why_there_is_none())
        stakes, all_ins = sorted(self._by_stake.items()), self._all_ins.adjusted()
        for hand in all_ins.values():
            for sums in self._sums_of(hand):
                sums.winnings[hand.stakes.kind].luck += hand.luck / 10**hand.stakes.places
        doors = [door for door in (*RANKS, UNKNOWN) if door in self._by_door]
        return Report(
            **vars(self._all.results()),
            player=self._player,
            by_stake={
                f"{_plain(small)}/{_plain(big)} {kind}": sums.results()
                for (kind, big, small), sums in stakes
            },
            by_door={door: self._by_door[door].results() for door in doors},
            by_street={street: sums.results() for street, sums in sorted(self._by_street.items())},
            by_month={month: sums.results() for month, sums in sorted(self._by_month.items())},
            over_time={
                kind: curve.points(all_ins) for kind, curve in sorted(self._over_time.items())
            },
            repeated=self._repeats.count,
            unfinished=self._unfinished,
            leaks=self._leaks.found(),
        )

    def _why_there_is_none(self) -> str:
        name = self._player[:LONGEST_NAME]
        if self._unfinished:
            return f"every hand of {name!r} stops before its end, so there is nothing to review"
        return self._others.lack(name) if self._others else "there are no hands to review"


@lru_cache
def _stake(kind: str, big_bet: int, small_bet: int, places: int) -> tuple[str, Decimal, Decimal]:
    return kind, Decimal(f"{big_bet}e-{places}"), Decimal(f"{small_bet}e-{places}")


def _plain(amount: Decimal) -> str:
    """The same, whether or not its file wrote cents."""
    whole, _, part = f"{amount:,f}".partition(".")
    return f"{whole}.{part.rstrip('0'):0<2}" if part.strip("0") else whole
