"""Histories for reviews to read."""

import io
from datetime import datetime, timedelta

import razz
from razz import Hand, Rules

NAMES = ["Hero", "Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus"]


def text_of(hand, number=1, **options):
    """As the Hero's room writes it. Hand n is played n hours into 2024."""
    time = datetime(2024, 1, 1) + timedelta(hours=number)
    players = NAMES[: len(hand.stacks)]
    options = {"viewer": 0, "players": players, "id": number, "time": time, **options}
    return razz.format_hand(hand, **options)


def records_of(*texts):
    return list(razz.read_hands(io.BytesIO("".join(texts).encode())))


def played(cards, line, stacks=None, rules=None):
    """The cards are in dealing order."""
    hand = Hand(rules or Rules(), stacks, deck=cards, seed=1)
    for letter in line.replace(" ", "").replace("/", ""):
        hand.act("fcr".index(letter))
    assert hand.is_over
    return hand


def session(player, hands, others=("expert",), seed=1, **options):
    """The player is the Hero, in seat 0 of each hand."""
    players = [player, *others]
    numbers = range(0, hands * len(players), len(players))
    return [razz.play_hand(players, seed=seed, number=number, **options) for number in numbers]


def with_a_blunder():
    """The Hero makes a wheel, and folds it to a bet on seventh street."""
    cards = "As 6d 2s 7d 3s 8d 4h 2c 5h 3c Kh Qc Kd 9c"
    return played(cards, "c r c / r c / r c / r r c / r f", [500, 500])
