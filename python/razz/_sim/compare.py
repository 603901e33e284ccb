"""Several players on the same deals."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TYPE_CHECKING, TypeAlias

from razz import _core
from razz._base.progress import Progress
from razz._base.seeds import seed_or_new
from razz._base.types import PlayerError, RazzError, public
from razz._core import Rules
from razz._formats.pickling import Versioned
from razz._sim.match import Keep, Match, Shard
from razz._sim.players import Player, Players, named, told_apart
from razz._sim.provenance import are_copies
from razz._sim.run import check_helpers
from razz._sim.shards import Sharder, play_here, play_on

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from razz._sim.match import Cards

_MOST_PLAYERS = 256
_MOST_RESULTS = 2**22  # held at once, over all the players

# A series of results, deal by deal: (i, i) is player i's own, and (i, j) its difference with j.
_Pair: TypeAlias = tuple[int, int]
_Sums: TypeAlias = dict[_Pair, tuple[int, int]]  # the sum of each, and of its squares


@public
@dataclass(frozen=True, kw_only=True)
class Comparison(Versioned):
    """What `compare` found, in big bets per 100 hands. Each interval is the half-width at 95%.

    With `against`, `difference[i][j]` is how much more player i wins than player j. Without it,
    that is what i wins from j heads-up, and `big_bets_per_100[i]` is the mean of i's matches.
    """

    names: tuple[str, ...]
    against: tuple[str, ...]
    hands: int  # in each match
    seed: int
    big_bets_per_100: tuple[float, ...]
    ci95: tuple[float, ...]
    difference: tuple[tuple[float, ...], ...]
    difference_ci95: tuple[tuple[float, ...], ...]
    cards: tuple[str | None, ...] | None = field(default=None, repr=False)  # by seat


@dataclass(frozen=True)
class _Matches:
    """Matches on one seed, each between the pair of players that it is filed under."""

    matches: dict[_Pair, Match]
    round_robin: bool

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(player for match in self.matches.values() for player in match.players)

    @property
    def hands_per_deal(self) -> int:
        return next(iter(self.matches.values())).hands_per_deal

    def play(
        self,
        first: int,
        hands: int,
        threads: int | None,
        keep: Keep,
        progress: Callable[[int], object] = bool,
    ) -> Shard:
        import numpy as np

        started, before = time.perf_counter(), 0
        sums: _Sums = {}
        players = 1 + max(j for _, j in self.matches)
        own = np.zeros((players, hands // self.hands_per_deal), np.int64)

        def report(done: int) -> None:
            progress(before + done)

        for (i, j), match in self.matches.items():
            try:
                shard = match.play(first, hands, threads, "results", report)
            except PlayerError as error:
                kind = "duplicate match" if match.duplicate else "match"
                where = f"in the {kind} of {', '.join(match.names)}: {error}"
                error.args = (where, *error.args[1:])
                raise
            before += hands
            report(0)
            for place, (player, rival) in enumerate([(i, j), (j, i)][: 1 + self.round_robin]):
                own[player] += shard.kept[:, place]
                if self.round_robin:
                    sums[player, rival] = shard.result.net[place], shard.result._net_squared[place]
        most = 2 * int(abs(own).max())
        for i, results in enumerate(own):
            (sums[i, i],) = _core.sums_of_differences(results, np.zeros_like(own[:1]), most)
            if not self.round_robin:
                differences = _core.sums_of_differences(results, own[i + 1 :], most)
                sums |= {(i, j): found for j, found in enumerate(differences, i + 1)}
        return Shard(shard.result, sums, time.perf_counter() - started)


def compare(
    players: Players,
    hands: int | None = None,
    *,
    against: Players | Player | None = None,
    rules: Rules | None = None,
    stacks: Sequence[int] | None = None,
    cards: Cards | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Comparison:
    """Play each of `players` on the same deals, so that their differences are measured closely.

    With `against`, 1 to 7 opponents, each plays the hands of
    `simulate([player, *against], hands, seed=seed, duplicate=True)`. Without it, every two meet
    heads-up in duplicate. `hands` is for each match: by default, the whole deals in a million.

    `cards` are as for `simulate`, with 0 for each of `players`, who then never change seats.
    """
    check_helpers(progress, executor)
    seated, names = named(players, most=_MOST_PLAYERS)
    return compare_named(
        seated,
        told_apart(names),
        None if against is None else _opponents(against),
        hands,
        rules=rules,
        stacks=stacks,
        cards=cards,
        seed=seed,
        threads=threads,
        progress=progress,
        executor=executor,
    )


def _opponents(against: Players | Player) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    if isinstance(against, Mapping | Sequence) and not isinstance(against, str):
        return named(against, what="against", most=_MOST_PLAYERS)
    return named([against])


def compare_named(
    players: Sequence[Player],
    names: Sequence[str],
    against: tuple[Sequence[Player], Sequence[str]] | None,
    hands: int | None,
    *,
    rules: Rules | None,
    stacks: Sequence[int] | None,
    cards: Cards | None,
    seed: int | None,
    threads: int | None,
    progress: Progress | None,
    executor: Executor | None,
) -> Comparison:
    seed = seed_or_new(seed)

    def seated(table: Sequence[Player], own: Sequence[str], chips: Sequence[int] | None) -> Match:
        return replace(Match.checked(table, rules, chips, seed, not cards, cards), names=tuple(own))

    if cards and against is None:
        raise RazzError("cards need against: name the opponents that each player is to meet")
    if against is None:
        matches = {
            (i, j): seated((players[i], players[j]), (names[i], names[j]), pair)
            for i, j, pair in _pairings(len(players), stacks)
        }
    elif not 1 <= len(against[0]) <= 7:
        raise RazzError(f"against must have 1 to 7 opponents, not {len(against[0])}")
    else:
        matches = {
            (i, i): seated((player, *against[0]), (names[i], *against[1]), stacks)
            for i, player in enumerate(players)
        }
    if not matches:
        raise RazzError("compare needs two players, or one and some opponents to play against")

    all_matches, match = _Matches(matches, against is None), next(iter(matches.values()))
    per_deal = all_matches.hands_per_deal
    wanted = 1_000_000 // per_deal * per_deal if hands is None else hands
    _, count = _core.check_run(match, 0, wanted, threads)
    sharder = Sharder(all_matches, range(count), None, _MOST_RESULTS // len(players) * per_deal)
    sums = _play(sharder, count * len(matches), len(matches), threads, progress, executor)
    if not all_matches.round_robin:  # the shards sum each difference one way round
        sums |= {(j, i): (-net, squares) for (i, j), (net, squares) in sums.items() if i < j}

    def figures(i: int, j: int, which: int) -> float:
        # Copies of one player cancel exactly.
        rivals = [players[j]] if i != j else against[0] if against else players
        if sums[i, j] == (0, 0) and (i != j or match.duplicate) and are_copies(players[i], *rivals):
            return 0.0
        rate = _core.win_rate(*sums[i, j], count, per_deal, match.rules, match.stacks, True)[which]
        return rate / (len(players) - 1) if i == j and all_matches.round_robin else rate

    def table(which: int) -> tuple[tuple[float, ...], ...]:
        return tuple(tuple(0.0 if i == j else figures(i, j, which) for j in all_) for i in all_)

    all_ = range(len(players))
    return Comparison(
        names=tuple(names),
        against=() if against is None else tuple(against[1]),
        hands=count,
        seed=match.seed,
        big_bets_per_100=tuple(figures(i, i, 0) for i in all_),
        ci95=tuple(figures(i, i, 1) for i in all_),
        difference=table(0),
        difference_ci95=table(1),
        cards=match.cards or None,
    )


def _pairings(
    players: int, stacks: Sequence[int] | None
) -> Iterator[tuple[int, int, Sequence[int] | None]]:
    chips = None if stacks is None else _core.items_of(stacks, "stacks", _MOST_PLAYERS)
    if chips is not None and len(chips) == 2 and chips[0] == chips[1]:
        chips = chips[:1] * players
    if chips is not None and len(chips) != players:
        raise RazzError(
            f"there are {players} players but {len(chips)} stacks: give one for each, which it "
            "takes to every match"
        )
    for i, j in combinations(range(players), 2):
        yield i, j, chips and (chips[i], chips[j])


def _play(
    sharder: Sharder[Shard],
    total: int,
    matches: int,
    threads: int | None,
    progress: Progress | None,
    executor: Executor | None,
) -> _Sums:
    done = reported = 0

    def report(in_this_shard: int) -> None:
        nonlocal reported
        if progress is not None and done + in_this_shard > reported:
            reported = done + in_this_shard
            progress(reported, total)

    sums: _Sums = {}
    shards = (
        play_on(executor, sharder, threads) if executor else play_here(sharder, threads, report)
    )
    with closing(shards):
        for shard in shards:
            for pair, (net, squares) in shard.kept.items():
                so_far = sums.get(pair, (0, 0))
                sums[pair] = so_far[0] + net, so_far[1] + squares
            done += shard.result.hands * matches
            report(0)
    return sums
