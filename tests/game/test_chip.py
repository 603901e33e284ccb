"""The smallest chip in play. test_reference.py checks random hands of it."""

import json
import pickle
import random
import shutil

import pyarrow.parquet as pq
import pytest

import razz
from outcomes import outcome
from paths import DATA
from razz import Hand, RazzError, Rules
from tables import play_out, random_hand, random_rules_with_a_chip, random_style

RULES = Rules(small_bet=100, ante=25, rake_bps=500, chip=25)


@pytest.mark.parametrize(
    ("given", "stakes"),
    [
        ({"chip": 5}, (10, 20, 0, 5)),
        ({"chip": 3}, (9, 18, 0, 3)),
        ({"chip": 25, "small_bet": 75}, (75, 150, 0, 25)),
        ({"chip": 25, "small_bet": 400}, (400, 800, 75, 200)),
    ],
)
def test_default_stakes_round_down(given, stakes):
    rules = Rules(**given)
    assert (rules.small_bet, rules.big_bet, rules.ante, rules.bring_in) == stakes
    assert (rules.chip, eval(repr(rules))) == (given["chip"], rules)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"chip": 0}, "chip must be 1 to"),
        ({"chip": 25}, "small_bet must be at least two chips, 50"),
        ({"chip": 10, "small_bet": 10, "bring_in": 10}, "small_bet must be at least two chips"),
        *(
            ({"chip": 5, "small_bet": 20, name: value}, f"{name} must be a multiple of chip, 5")
            for name, value in (("small_bet", 21), ("big_bet", 41), ("ante", 2), ("bring_in", 7))
        ),
    ],
)
def test_stakes_are_whole_chips(given, message):
    with pytest.raises(RazzError, match=message):
        Rules(**given)


def tied(stacks, **options):
    """Seats 0 and 1 make the same six, and seat 1 holds the lowest card. Seat 2 loses."""
    deck = "Ad Ac Kc 2d 2c Kd 3d 3c Kh 4d 4c Qc 6d 6c Qd 9d 9c Qh Td Tc Jc"
    rules = Rules(small_bet=100, ante=25, bring_in=50, chip=25, **options)
    return play_out(Hand(rules, stacks, deck=deck))


@pytest.mark.parametrize(
    ("stacks", "options", "won", "rake"),
    [
        # 225 is nine chips.
        ([500] * 3, {}, [100, 125], 0),
        ([500] * 3, {"odd_chip": "seat"}, [125, 100], 0),
        # 15% is 33, which is one chip; and a cap under a chip leaves none.
        ([500] * 3, {"rake_bps": 1500}, [100, 100], 25),
        ([500] * 3, {"rake_bps": 1500, "rake_cap": 24}, [100, 125], 0),
        # The main pot, 180, is seven chips and 5. The side pot, 30, is one chip and 5.
        ([500, 500, 60], {}, [75, 105, 0, 30], 0),
        # The side pot of 2 brings the rake to one chip, but has none to pay it with.
        ([500, 500, 74], {"rake_bps": 1120}, [100, 122, 0, 2], 0),
    ],
)
def test_rake_and_splits_are_in_whole_chips(stacks, options, won, rake):
    hand = tied(stacks, **options)
    assert ([e.amount for e in hand.events if e.kind == "award"], hand.rake) == (won, rake)


def test_hands_survive_every_stored_form(tmp_path):
    rng, hands = random.Random(1), []
    for _ in range(500):
        hands.append(play_out(random_hand(rng, random_rules_with_a_chip)[0], random_style(rng)))
    razz.write_hands(tmp_path / "all.phhs", hands)
    for hand, record in zip(hands, razz.read_hands(tmp_path / "all.phhs"), strict=True):
        saved = (Hand.from_json(one.to_json()) for one in (hand, record.replay()))
        for twin in (*saved, pickle.loads(pickle.dumps(hand))):
            assert outcome(twin) == outcome(hand)
        assert hand.view(0).sample(1).payoffs == hand.payoffs


@pytest.mark.parametrize("rules", [Rules(), RULES])
def test_every_format_is_written_in_the_current_version(tmp_path, rules):
    hand, run = Hand(rules, [999, 999]), {"players": ["tight"] * 2, "hands": 9, "rules": rules}
    razz.simulate(checkpoint=tmp_path / "run.json", **run)
    razz.simulate(out=tmp_path / "rows.parquet", **run)
    checkpoint = json.loads((tmp_path / "run.json").read_text())
    for stored in (
        json.loads(hand.to_json()),
        json.loads(hand.view(0).to_json()),
        json.loads(razz.Table(rules).to_json()),
        json.loads(pq.read_schema(tmp_path / "rows.parquet").metadata[b"razz"]),
        checkpoint | checkpoint["run"],
        json.loads(rules.__getstate__()),
    ):
        assert (stored["version"], stored["rules"]["chip"]) == (5, rules.chip)
        assert Rules(**stored["rules"]) == rules
    razz.write_hands(tmp_path / "a.phh", hand)
    assert "_razz_version = 5\n" in (tmp_path / "a.phh").read_text()


def test_samples_of_version_2_still_open(tmp_path):
    hand = razz.play_hand(["caller"] * 3, rules=RULES, stacks=[60, 333, 999], seed=1, number=0)
    (record,) = razz.read_hands(DATA / "hand-version-2.phh")
    saved = Hand.from_json((DATA / "hand-version-2.json").read_text())
    rules, view = pickle.loads((DATA / "version-2.pickle").read_bytes())
    assert outcome(record.replay()) == outcome(saved) == outcome(hand)
    assert (rules, view) == (RULES, hand.view(0))

    run = {"players": ["tight", "loose"], "rules": RULES}
    path = shutil.copy(DATA / "checkpoint-version-2.json", tmp_path)
    assert razz.simulate(hands=900, checkpoint=path, **run) == razz.simulate(
        hands=900, seed=7, **run
    )
    razz.simulate(hands=9, seed=7, out=tmp_path / "rows.parquet", **run)
    rows = pq.read_table(tmp_path / "rows.parquet")
    stored = pq.read_table(DATA / "rows-version-2.parquet")
    assert rows.equals(stored)
    assert Rules(**json.loads(stored.schema.metadata[b"razz"])["rules"]) == RULES


@pytest.mark.parametrize(("first", "second"), [(1, 5), (5, 1)])
def test_a_checkpoint_of_another_chip_is_refused(tmp_path, first, second):
    run = {"players": ["tight"] * 2, "stacks": [99, 99], "checkpoint": tmp_path / "run.json"}
    razz.simulate(hands=9, rules=Rules(ante=5, chip=first), **run)
    with pytest.raises(RazzError, match=f"chip {first}, not {second}"):
        razz.simulate(hands=99, rules=Rules(ante=5, chip=second), **run)


def test_the_command_line(run):
    options = ["--small-bet", 100, "--ante", 25, "--rake-bps", 500, "--chip", 25, "--seed", 1]
    fields = json.loads(run("simulate", "tight", "loose", "--hands", "5k", "--json", *options)[1])
    assert tuple(fields["net"]) == razz.simulate(["tight", "loose"], 5000, rules=RULES, seed=1).net
    assert [amount % 25 for amount in (*fields["net"], fields["rake"])] == [0, 0, 0]
    refusal = "small_bet must be at least two chips, 50, to leave room for a bring-in"
    assert run("play", "--chip", 25) == (2, "", f"razz: {refusal}\n")
