"""A network's inputs, with the values that it should give. Any worker can make a shard of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from razz import _core
from razz._value_training.sampler import Sampler
from razz._value_training.situation import Situation

if TYPE_CHECKING:
    from numpy.typing import NDArray

WIDTH, CONTEXT_WIDTH = 48, 128
INPUT_SCALE = 2**15 - 1  # a holding's inputs are from -1 to 1, and are kept in 16 bits

_ENDINGS_A_BOARD = 8
_SHUFFLES = 2
# An exact solution's, in the network's units; and a search's, as a part of the pot.
_EXPLOITABILITY, _SEARCH_ACCURACY = 0.012, 0.004


class Samples(NamedTuple):
    """Each is by sample and then by player. A holding that cannot be held has a target of NaN."""

    holdings: NDArray[np.int16]  # and then by holding, and by input
    chips: NDArray[np.float32]
    chances: NDArray[np.float32]  # of each holding
    targets: NDArray[np.float32]


class Shard(NamedTuple):
    """At a street's start, `teacher` values that street's end; at its end, the next one's start.

    Sixth street has none, since it is solved exactly. `searcher` is for the `Sampler`.
    """

    street: int
    is_start: bool
    size: int
    seed: tuple[int, ...]
    teacher: NDArray[np.float32] | None
    searcher: NDArray[np.float32] | None


def network_of(weights: NDArray[np.float32]) -> _core.ValueNetwork:
    return _core.ValueNetwork(WIDTH, CONTEXT_WIDTH, weights)


def equity_alone() -> _core.ValueNetwork:
    """A network that says that no holding gains by the later betting."""
    return _core.ValueNetwork(16, 16, np.zeros(_core.ValueNetwork.weights_for(16, 16), "f4"))


def make_samples(shard: Shard) -> Samples:
    rng = np.random.default_rng(shard.seed)
    sampler = Sampler(rng, equity_alone() if shard.searcher is None else network_of(shard.searcher))
    teacher = None if shard.teacher is None else network_of(shard.teacher)
    rows: list[tuple[NDArray[Any], ...]] = []
    while len(rows) < shard.size:
        if shard.is_start:
            rows.append(_solved(sampler.start(shard.street), teacher))
        else:
            assert teacher is not None
            rows += _averaged(sampler.endings(shard.street, _ENDINGS_A_BOARD), teacher, rng)
    return Samples(*map(np.stack, zip(*rows[: shard.size], strict=True)))


def _solved(start: Situation, network: _core.ValueNetwork | None) -> tuple[NDArray[Any], ...]:
    cards = start.upcards()
    holdings, chips, chances, unit, prize = cards.inputs(*start.betting(), 1 - cards.opener())
    exact = float(np.clip(_EXPLOITABILITY * unit / start.pot, 0.0002, 0.003))
    values, _ = cards.solve(network, *start.betting(), _SEARCH_ACCURACY if network else exact)
    gains = (np.array(values) - prize * holdings[:, 0]) / unit
    return _sample(start, holdings, chips, chances, gains)


def _averaged(
    endings: list[Situation], network: _core.ValueNetwork, rng: np.random.Generator
) -> Iterator[tuple[NDArray[Any], ...]]:
    """The network's mean over some next cards. Each card goes to each player as often."""
    first = endings[0]
    sums = np.zeros((len(endings), 2, len(_core.HOLES)))
    weights = np.zeros_like(sums)
    ways_before = np.maximum(first.ways(), 1)
    for _ in range(_SHUFFLES):
        deck = first.shuffled_deck(rng)
        for pair in zip(deck, deck[1:] + deck[0], strict=True):
            later = first.dealt(*pair)
            cards, ways = later.upcards(), later.ways()
            opens = 1 - cards.opener()
            for number, ending in enumerate(endings):
                gains, fit = cards.outputs(network, *ending.betting(), opens)
                # The chance of these cards, given the holding and the opponent's range.
                weight = ways / ways_before * fit * (ending.ranges @ ways)[::-1, None]
                sums[number] += weight * gains
                weights[number] += weight
    means = np.divide(sums, weights, out=np.full_like(sums, np.nan), where=weights > 0)
    cards = first.upcards()
    chance = cards.chance_to_open_next()
    for ending, gains in zip(endings, means, strict=True):
        yield _sample(ending, *cards.inputs(*ending.betting(), chance)[:3], gains)


def _sample(
    situation: Situation,
    holdings: NDArray[np.float32],
    chips: NDArray[np.float32],
    chances: NDArray[np.float32],
    gains: NDArray[np.float64],
) -> tuple[NDArray[Any], ...]:
    if situation.rules.rake_bps == 0:  # then what one player gains, the other loses
        gains = gains - np.nansum(chances * gains) / 2
    kept = np.rint(holdings.clip(-1, 1).swapaxes(1, 2) * INPUT_SCALE).astype(np.int16)
    return kept, chips, chances, gains.astype(np.float32)
