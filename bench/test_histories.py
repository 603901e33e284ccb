import subprocess
import sys
from itertools import cycle

import pytest
from pokerkit import HandHistory

import razz
from reviewed import session, text_of

STACKS = [900, 4000, 2500, 6000, 3100, 1500]  # so that the Hero is all-in now and then


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_phh(compare, tmp_path):
    """Split pots are left out, since PokerKit shares odd chips in its own way."""
    path, players = tmp_path / "hands.phhs", ["tight", "loose", "random"] * 2
    rules = razz.Rules(tie_break="seat")
    hands = [razz.play_hand(players, seed=1, number=n, rules=rules) for n in range(100)]
    hands = [hand for hand in hands if len(hand.pots[0].winners) == 1]
    razz.write_hands(path, hands)
    expected = [hand.stacks for hand in hands]

    def ours():
        assert [record.replay().stacks for record in razz.read_hands(path)] == expected

    def theirs():
        with path.open("rb") as file:
            assert [tuple([*h][-1].stacks) for h in HandHistory.load_all(file)] == expected

    peers = {"PokerKit": (theirs, len(hands), 5)}
    compare("read and replay PHH", "hands", (ours, len(hands)), peers, rounds=7)


def room_file(path, hands):
    """Six-handed PokerStars text. Its 2,000 deals repeat, but each hand has a number of its own."""
    rules = razz.Rules(small_bet=100, ante=20, bring_in=30)
    played = session("loose", 2000, ["expert", "tight"] * 2 + ["loose"], rules=rules, stacks=STACKS)
    texts = [text_of(hand, number, id=7, currency="USD") for number, hand in enumerate(played)]
    with path.open("w", encoding="utf-8") as file:
        for number, text in zip(range(10**9, 10**9 + hands), cycle(texts)):
            file.write(text.replace("#7:", f"#{number}:"))
    return path


def test_a_long_room_file(note, cost, tmp_path):
    (few, small), (many, large) = (
        cost("review", room_file(tmp_path / "room.txt", hands), "--player", "Hero")
        for hands in (10_000, 100_000)
    )
    note(
        f"A review took {few:.1f} s and {small:.1f} MB for 10,000 hands, and {many:.1f} s and "
        f"{large:.1f} MB for 100,000: {(large - small) / 0.09:.0f} bytes a hand"
    )


def test_a_review(compare, tmp_path):
    review = ("review", room_file(tmp_path / "room.txt", 30_000), "--player", "Hero")

    def command(*options):
        words = [sys.executable, "-m", "razz", *review, *options]
        return lambda: subprocess.run(words, capture_output=True, check=True)

    peers = {"1 process": (command("--threads", "1"), 30_000, None)}
    compare("review, 2 cores", "hands", (command(), 30_000), peers, rounds=3)
