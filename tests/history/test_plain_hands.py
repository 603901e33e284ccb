"""The compiled reader of plain room hands, held to the Python one that it restates."""

import io
import random
import re
from itertools import islice, product

import pytest

import razz
from razz.history.rooms import _hand
from room_writer import NAMES, ROOMS, room_hands, written

WORDS = [
    *("", " ", ":", ",", ".", "0", "5", ",000", ".5", "$", "€", "[", "]", "X", "As", "(", ")", "|"),
    *("Bob", "Dealt to ", "Seat 2: ", " folds", " mucks", " is sitting out", "k", "\u2003", "*"),
]
LINES = [
    *("Bob: doesn't show hand", "Bob mucks", "Bob: mucks hand", "Bob: folds [As]", "Bob: checks"),
    *("Bob wins the pot (1)", "Bob ties for the side pot (0) with x", "Bob has 15 seconds left"),
    *("*** SHOW DOWN ***", "*** ANTE/BLINDS ***", "Hand cancelled", "Table 'a' 8-max"),
    *("Seat 9: Cy (50)", "Ante of 1 returned to Bob", "Cy: posts the ante 1", "Board [As]"),
]


def read(text):
    errors = []
    records = list(razz.read_hands(io.BytesIO(text.encode()), errors.append))
    return [(record, record._details) for record in records], list(map(str, errors))


@pytest.fixture
def agrees(monkeypatch):
    """Reads a text both ways, and gives how many of its hands the quick way took."""
    quick = _hand._read_plain

    def check(text):
        taken = []
        with monkeypatch.context() as patch:
            patch.setattr(_hand, "_read_plain", lambda *_: None)
            expected = read(text)
            patch.setattr(_hand, "_read_plain", lambda *a: taken.append(quick(*a)) or taken[-1])
            assert read(text) == expected, text
        return sum(record is not None for record in taken)

    return check


def texts(seed, count):
    """Every room's words, and our own, which have the summary's seats and mucked cards."""
    rng = random.Random(seed)
    for hand, stacks in islice(room_hands(seed), count):
        text = written(rng.choice(ROOMS), hand, stacks, 1, rng.choice(["", "$", "€"]))
        text = re.sub(r"(?m)^Bob(: folds|: calls 5)\n", "", text)  # chat that looks like play
        if rng.random() < 0.7:
            for place in (7, 1):
                text = text.replace(NAMES[place], f"Bob{place}")
        yield text
        hand = razz.Hand(
            razz.Rules(), [rng.choice([30, 900]) for _ in stacks], seed=seed, showdown="cash"
        )
        while not hand.is_over:
            kind, seat = hand.waiting_for
            if kind == "action":
                hand.act(rng.choice([1, *hand.legal_actions]))
            else:
                rng.choice([hand.show, hand.muck])(seat)
        names = ["Bob", "Bob 2", "Zoë", *"CDEFG"][: len(stacks)]
        text = razz.format_hand(hand, viewer=rng.choice([0, "dealer"]), players=names)
        # A room gives an opponent's down cards in the summary alone.
        yield re.sub(r"(?m)^(Dealt to Zoë \[)\w\w \w\w ", r"\1", text)


def damaged(text, rng):
    lines = text.split("\n")
    at, other = (rng.randrange(1, len(lines)) for _ in range(2))
    cut = rng.randint(0, len(lines[at]))
    match rng.randrange(6):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, lines[other])
        case 2:
            lines.insert(at, lines.pop(other))
        case 3:
            lines.insert(at, rng.choice(LINES))
        case 4:
            lines[at] += rng.choice(WORDS)
        case 5:
            lines[at] = lines[at][:cut] + rng.choice(WORDS) + lines[at][cut + rng.randint(0, 2) :]
    return "\n".join(lines)


def test_whole_hands(agrees):
    assert sum(map(agrees, texts(1, 150))) > 140


@pytest.mark.filterwarnings("ignore:.*holds no Razz hands")
def test_each_line_at_each_place(agrees):
    lines = next(filter(agrees, texts(1, 9))).split("\n")
    for at, line in product(range(1, len(lines)), LINES):
        agrees("\n".join([*lines[:at], line, *lines[at:]]))


def check_damaged_hands(agrees, seed, count):
    rng = random.Random(seed)
    taken = sum(agrees(damaged(text, rng)) for text in texts(seed, count) for _ in range(8))
    assert taken > 2 * count


@pytest.mark.filterwarnings("ignore:.*holds no Razz hands")
def test_damaged_hands(agrees):
    check_damaged_hands(agrees, seed=2, count=60)


@pytest.mark.filterwarnings("ignore:.*holds no Razz hands")
def test_real_hands(agrees, real_hands):
    files = sorted(real_hands.glob("*/*.txt"))
    assert sum(agrees(path.read_text("utf-8", "replace")) for path in files) >= 25
