"""Who played a result, so that it is added only to one of the same players."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Self

from razz._base.types import PlayerError
from razz._policy.strategy import Strategy

if TYPE_CHECKING:
    from razz._sim.fingerprint import Fingerprint
    from razz._sim.match import Match
    from razz._sim.result import SimulationResult


def has_own_players(match: Match) -> bool:
    return not all(isinstance(player, str | Strategy) for player in match.players)


def are_copies(*players: object) -> bool:
    first = players[0]
    return all(one is first or (isinstance(one, str) and one == first) for one in players)


class Provenance:
    """A fingerprint calls its player on other deals, so none is taken until one is needed. By then
    the players may have changed. If so, they no longer play the run's `opening` hands as they did.
    """

    def __init__(self, match: Match, opening: SimulationResult) -> None:
        self._match, self._opening = match, opening

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def fingerprints(self) -> list[Fingerprint]:
        from razz._sim.fingerprint import fingerprints_of, unknown

        if not has_own_players(self._match) or self._plays_as_it_did():
            return fingerprints_of(self._match)
        own = [not isinstance(player, str | Strategy) for player in self._match.players]
        found = zip(own, fingerprints_of(self._match), strict=True)
        return [unknown() if is_own else known for is_own, known in found]

    def _plays_as_it_did(self) -> bool:
        then = self._opening
        try:
            return self._match.play(then.first_hand, then.hands, 1, None).result == then
        except PlayerError:
            return False
