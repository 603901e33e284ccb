"""The rake and the bring-in of a game, which no one hand of a room's states."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from razz._base.types import RazzError
from razz.history._record import UNSTATED_BRING_IN, Record, kind_of, restated, transcript_of

_WHOLE = 10_000  # in hundredths of a percent


@dataclass
class _Game:
    bring_ins: Counter[tuple[int, int]] = field(default_factory=Counter)  # by ante and amount
    rakes: list[tuple[int, int]] = field(default_factory=list)  # each with its pot

    def bring_in_with(self, ante: int) -> int | None:
        posted = [(count, amount) for (own, amount), count in self.bring_ins.items() if own == ante]
        return max(posted)[1] if posted else None

    def rake(self) -> tuple[tuple[str, object], ...]:
        """The rate, and any cap, as fields of Rules."""
        most = max((rake for rake, _ in self.rakes), default=0)
        if not most:
            return ()
        rate = max(-(-rake * _WHOLE // pot) for rake, pot in self.rakes)
        if any(min(pot * rate // _WHOLE, most) != rake for rake, pot in self.rakes):
            # This room does not round down, as the rules here do.
            below = [pair for pair in self.rakes if pair[0] < most]
            rakes, pots = zip(*below if any(rake for rake, _ in below) else self.rakes, strict=True)
            rate = round(sum(rakes) * _WHOLE / sum(pots))
        is_capped = any(pot * rate // _WHOLE > 1.1 * most + 1 for _, pot in self.rakes)
        return (("rake_bps", rate), *[("rake_cap", most)] * is_capped)


class Games:
    """Hands are of one game if they share a room, a kind of chips and the two bets."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._games: defaultdict[object, _Game] = defaultdict(_Game)
        for record in records:
            game, stated, hand = self._games[_key(record)], transcript_of(record), record.replay()
            if not _lacks_its_bring_in(record):
                game.bring_ins[max(stated.antes), stated.bring_in] += 1
            if hand.street > 3 and hand.pot and not stated.house_rules:
                game.rakes.append((hand.rake, hand.pot))
        self._rakes = {key: game.rake() for key, game in self._games.items()}

    def completed(self, record: Record) -> Record:
        """With what the other hands of its game show, where it states nothing itself."""
        stated, key = transcript_of(record), _key(record)
        if not stated.house_rules:
            record = restated(record, house_rules=self._rakes[key])
        bring_in = self._games[key].bring_in_with(max(stated.antes))
        if bring_in is not None and _lacks_its_bring_in(record):
            with suppress(RazzError):  # a short stack's bet may not fit it
                (posted := restated(record, bring_in=bring_in)).replay()
                return posted
        return record


def _key(record: Record) -> object:
    stated = transcript_of(record)
    return record.venue, kind_of(record), stated.decimal_places, stated.small_bet, stated.big_bet


def _lacks_its_bring_in(record: Record) -> bool:
    return (UNSTATED_BRING_IN, True) in record._details
