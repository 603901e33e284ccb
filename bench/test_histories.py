import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from pokerkit import HandHistory

import razz
from reviewed import session, text_of

RELEASE = Path(__file__).parents[1] / "build" / "release-11ca8dc" / "site"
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
        for hands in (20_000, 200_000)
    )
    note(
        f"A review took {few:.1f} s and {small:.1f} MB for 20,000 hands, and {many:.1f} s and "
        f"{large:.1f} MB for 200,000: {(large - small) / 0.18:.0f} bytes a hand"
    )


def test_a_review_beside_the_first_releases_summary(compare, tmp_path):
    if not RELEASE.is_dir():
        pytest.skip("run tests/slow/test_release.py first, which builds the release")
    path = room_file(tmp_path / "room.txt", 100_000)

    def command(*arguments, **environment):
        words, settings = [sys.executable, "-m", "razz", *arguments], os.environ | environment
        return lambda: subprocess.run(words, env=settings, capture_output=True, check=True)

    review = ("review", path, "--player", "Hero")
    peers = {
        "replay --summary, released": (
            command("replay", path, "--summary", PYTHONPATH=str(RELEASE)),
            100_000,
            3,
        ),
        "1 process": (command(*review, "--threads", "1"), 100_000, None),
    }
    compare("review, 2 cores", "hands", (command(*review), 100_000), peers, rounds=3)
