"""The betting by itself, with no cards: every sequence is counted, and so is the reference's."""

import sys
from itertools import product
from typing import NamedTuple

import pytest

from embedding import compile_cpp, output_of
from paths import ROOT
from razz import Rules
from reference import Reference

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")
DEEP = 1000


class SetUp(NamedTuple):
    first: int  # street
    last: int
    stacks: tuple[int, ...]
    cap: int = 4
    opener: int = 0
    pot: int = 84  # or -1, to begin with the antes
    free_fold: bool = False
    uncapped: bool = False

    def line(self):
        flags = (int(self.free_fold), int(self.uncapped))
        numbers = (self.first, self.last, self.opener, self.pot, self.cap, *flags, *self.stacks)
        return " ".join(map(str, numbers))


class WithoutCards(Reference):
    def __init__(self, set_up, rules):
        super().__init__(rules, set_up.stacks, [])
        self.set_up = set_up

    def opener(self):
        return self.set_up.opener

    def play(self):
        if self.set_up.pot < 0:
            self.post_antes()
        yield from self.streets(self.set_up.first, self.set_up.last)

    def deal(self, street):
        self.street = street
        return ()


def by_the_reference(set_up):
    """The sequences, the decisions and the sum of the final pots. A generator cannot be copied, so
    each sequence is played from the start."""
    options = {"free_fold": set_up.free_fold, "uncapped_heads_up": set_up.uncapped}
    rules = Rules(max_bets=set_up.cap, **options)
    sequences = decisions = pots = 0
    waiting = [()]
    while waiting:
        line, table = waiting.pop(), WithoutCards(set_up, rules)
        turns = table.play()
        try:
            for action in (None, *line):
                turn = turns.send(action)
            while True:
                decisions += 1
                first, *others = turn[3]
                waiting += [(*line, action) for action in others]
                line = (*line, first)
                turn = turns.send(first)
        except StopIteration:
            sequences += 1
            pots += sum(table.paid) + max(set_up.pot, 0)
    return sequences, decisions, pots


@pytest.fixture(scope="module")
def perft(tmp_path_factory):
    source = ROOT / "tests" / "cpp" / "perft.cpp"
    program = compile_cpp(source, tmp_path_factory.mktemp("perft"))

    def count(set_ups):
        lines = output_of(program, input="\n".join(set_up.line() for set_up in set_ups))
        return [tuple(map(int, line.split())) for line in lines.splitlines()]

    return count


# The highest cap for each table size at which the reference is still quick.
CAPS = {2: 5, 3: 5, 4: 4, 5: 2, 6: 2, 7: 1, 8: 1}
GROUPS = {
    "one street, by players and cap": [
        SetUp(street, street, (DEEP,) * players, cap, opener=street % players)
        for players, most in CAPS.items()
        for street, cap in product(range(3, 8), range(1, most + 1))
    ],
    "from each street to the end": [
        *(SetUp(street, 7, (DEEP, DEEP), 2 if street < 5 else 4, 1) for street in range(3, 8)),
        *(SetUp(street, 7, (DEEP,) * 3, 1, 2) for street in (5, 6)),
    ],
    "short stacks": [
        SetUp(street, street + 1, stacks, 2, pot=pot)
        for street, pot in ((3, -1), (4, 30), (6, 84))
        for stacks in product((1, 4, 13, 17, 33), (6, 26), (60,))
    ],
    "all-in already": [SetUp(5, 7, stacks, 2) for stacks in ((0, 50), (0, 50, 29), (0, 0))],
    "options": [
        SetUp(4, 5, (DEEP,) * 3, 1, free_fold=True),
        SetUp(3, 4, (95, 95, 95), 1, pot=-1, uncapped=True),
        SetUp(7, 7, (10**6, 10**6), uncapped=True),
    ],
}


@pytest.mark.parametrize("group", GROUPS)
def test_the_counts_agree(perft, group):
    assert perft(GROUPS[group]) == list(map(by_the_reference, GROUPS[group]))


def test_heads_up_counts_by_hand(perft):
    # Either player makes the first of up to four wagers, and the last is called or folded to. With
    # check-check, a street has 8 folds and 9 ways on.
    counts = perft([SetUp(street, 7, (DEEP, DEEP)) for street in (7, 6, 5)])
    assert [sequences for sequences, _, _ in counts] == [17, 8 + 9 * 17, 8 + 9 * 161]
