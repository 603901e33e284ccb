import math
import os

import numpy as np
import pytest

import razz
from razz import Hand, Rules
from splitmix import splitmix
from tables import cards_by_seat

# Antes that put all eight all-in deal 49 cards at once.
ALL_IN = {"rules": Rules(ante=1), "stacks": [1] * 8}
HANDS = 20_000


def dealt(hand):
    return [card for cards in cards_by_seat(hand).values() for card in cards]


def deviations(counts):
    """How far a table's chi-square lies from its mean, in standard deviations."""
    expected = counts.mean()
    freedom = counts.shape[0] * (counts.shape[1] - 1)
    chi_square = ((counts - expected) ** 2 / expected).sum()
    return abs(chi_square - freedom) / math.sqrt(2 * freedom)


SHUFFLES = {
    "by seed": lambda n: Hand(**ALL_IN, seed=n),
    "by hand number": lambda n: razz.play_hand(["caller"] * 8, **ALL_IN, seed=0, number=n),
    "secure": lambda n: Hand(**ALL_IN),
}


@pytest.mark.parametrize("name", SHUFFLES)
def test_chi_square_by_card_and_position(name):
    decks = np.array([dealt(SHUFFLES[name](n)) for n in range(HANDS)])
    # The secure shuffle cannot be seeded, so its limit leaves under one false alarm in 10**8.
    limit = 6.5 if name == "secure" else 3.5
    by_position = np.array([np.bincount(column, minlength=52) for column in decks.T])
    assert by_position.shape == (49, 52)
    assert deviations(by_position) < limit

    # Nor does a hand's first card tell anything of the next hand's.
    successive = np.bincount(decks[:-1, 0] // 4 * 13 + decks[1:, 0] // 4, minlength=169)
    assert deviations(successive[None]) < limit + 1


def test_the_cards_after_a_given_deck_are_uniform_too():
    first = razz.parse_cards("As Kd 2c 7h")
    decks = np.array([dealt(Hand(**ALL_IN, deck=first, seed=n)) for n in range(5000)])
    free = [column for column in decks.T if column[0] not in first]
    others = [card for card in range(52) if card not in first]
    counts = np.array([np.bincount(column, minlength=52)[others] for column in free])
    assert counts.sum() == 45 * 5000
    assert deviations(counts) < 3.5


@pytest.mark.parametrize(("seed", "number"), [(0, 0), (1, 0), (2**64 - 1, 10**17)])
def test_a_seeds_cards_are_those_of_the_documented_method(seed, number):
    assert splitmix(0, 0) == 0xE220A8397B1DCDAF  # SplitMix64's well-known first word
    start, deck = splitmix(splitmix(seed, 0), 16 * number), list(range(52))
    for drawn in range(52):
        place = drawn + ((splitmix(start, drawn) >> 32) * (52 - drawn) >> 32)
        deck[drawn], deck[place] = deck[place], deck[drawn]
    expected = Hand(**ALL_IN, deck=deck).events
    assert razz.play_hand(["caller"] * 8, **ALL_IN, seed=seed, number=number).events == expected
    if number == 0:
        assert Hand(**ALL_IN, seed=seed).events == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_deals_other_cards():
    Hand(**ALL_IN)
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        os.write(writing, bytes(dealt(Hand(**ALL_IN))))
        os._exit(0)
    os.waitpid(child, 0)
    theirs = os.read(reading, 99)
    assert len(theirs) == 49
    assert theirs != bytes(dealt(Hand(**ALL_IN)))
