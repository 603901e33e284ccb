import copy
import json
import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import razz
from json_damage import places, replayed
from paths import DATA
from phh_lines import CALLED_DOWN, TIED
from phh_sample import RECORD
from razz import Hand, RazzError, Rules
from tables import DECISIONS, play_out, random_hand, random_style, turn_of

SAMPLES = (DATA / "hands-version-1.jsonl").read_text().splitlines()
WAYS = [
    lambda hand: Hand.from_json(hand.to_json()),
    lambda hand: Hand.from_json(hand.to_json().encode()),
    lambda hand: pickle.loads(pickle.dumps(hand, 0)),
    lambda hand: pickle.loads(pickle.dumps(hand)),
    copy.copy,
    copy.deepcopy,
]


def everything(hand):
    dice = [hand.view(seat).random for seat in range(len(hand.stacks))]
    return turn_of(hand), hand.rules, hand.stacks, hand.events, hand.pots, hand.payoffs, dice


def test_a_hand_restored_at_any_decision_plays_on_identically():
    rng = random.Random(1)
    for _ in range(300):
        hand, choose, twins = random_hand(rng)[0], random_style(rng), []
        while not hand.is_over:
            twins.append(rng.choice(WAYS)(hand))
            assert everything(twins[-1]) == everything(hand)
            action = choose(hand.legal_actions)
            for each in (hand, *twins):
                each.act(action)
        for twin in (*twins, rng.choice(WAYS)(hand)):
            assert (everything(twin), twin.to_json()) == (everything(hand), hand.to_json())


def test_what_only_a_record_can_say_is_saved_too(tmp_path):
    hands = [
        RECORD.replay(),
        replayed(tmp_path, [100, 100], TIED, winnings=[6, 7]),
        replayed(tmp_path, [100, 100], [*CALLED_DOWN, "p1 sm"]),
        replayed(tmp_path, [100, 100], TIED[:7], antes=[1, 3], ante_trimming_status=False),
    ]
    hands[-1].act(2)
    for hand in hands:
        for way in WAYS:
            assert everything(way(hand)) == everything(hand)


def test_version_1_still_opens():
    dealt, recorded = map(Hand.from_json, SAMPLES)
    twin = Hand(Rules(small_bet=20, rake_bps=500, rake_cap=9), [90, 300, 41], seed=1)
    for action in (1, 2, 1, 1):
        twin.act(action)
    assert everything(play_out(dealt)) == everything(play_out(twin))
    assert recorded.payoffs == (12, 47, -57, -2)


@pytest.mark.parametrize("text", SAMPLES, ids=["dealt", "recorded"])
def test_every_truncation_is_refused(text):
    for end in range(len(text)):
        with pytest.raises(RazzError, match="cannot restore the hand"):
            Hand.from_json(text[:end])


@pytest.mark.parametrize("text", SAMPLES, ids=["dealt", "recorded"])
def test_an_altered_field_gives_an_error_or_a_hand_that_its_actions_reproduce(text):
    values = [None, True, -1, 0, 1, 2, 3, 7, 51, 52, 255, 10**12, 2**63 - 1, 2**64, 0.5, "muck", []]
    saved, accepted = json.loads(text), 0
    for parent, key in list(places(saved)):
        original = parent[key]
        for parent[key] in values:
            try:
                hand = Hand.from_json(json.dumps(saved))
            except RazzError:
                continue
            accepted += 1
            assert everything(Hand.from_json(hand.to_json())) == everything(hand)
            moved = hand.rake if hand.is_over else hand.pot
            assert sum(hand.stacks) + moved == sum(saved["stacks"])
            if saved["record"] is None:
                twin = Hand(Rules(**saved["rules"]), saved["stacks"], deck=saved["deck"])
                for action in saved["actions"]:
                    twin.act(action)
                assert twin.events == hand.events
                assert [DECISIONS[e.kind] for e in hand.events if e.kind in DECISIONS] == saved[
                    "actions"
                ]
        parent[key] = original
    assert accepted > 50  # other rules, stacks and cards often make a legal hand


def changed(**fields):
    return json.dumps(json.loads(SAMPLES[0]) | fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(version=6), "later release"),
        (changed(deck=[0] * 52), "2c is repeated"),
        (changed(deck=list(range(51))), "length of deck must be 52"),
        (changed(actions=[0]), "move 1: cannot fold instead of the bring-in"),
        (changed(pot=5), "unknown or repeated field"),
        (changed(stacks=[1.5, 9]), "a whole number at byte"),
        (changed(choices="xyz"), "hexadecimal"),
        (Hand(Rules(), [9, 9]).view(0).to_json(), "has no field 'format'"),
        (json.dumps(SAMPLES[0]), "no escapes"),
        (SAMPLES[0] * 2, "its end"),
        ("[" * 10**5, "nested too deeply"),
        (" " * 2**21, "over 1 MiB"),
        (b"\xff\xfe{\x00", "at byte 1"),
    ],
    ids=range(13),
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(RazzError, match=message):
        Hand.from_json(text)


def test_json_that_another_library_wrote_again_still_opens():
    as_floats = json.loads(SAMPLES[0], parse_int=float)
    text = "\ufeff" + json.dumps(as_floats, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert Hand.from_json(text).to_json() == Hand.from_json(SAMPLES[0]).to_json()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_processes_deal_different_cards():
    def secrets():
        saved = json.loads(Hand(Rules(), [9, 9]).to_json())
        return f"{bytes(saved['deck']).hex()} {saved['choices']} "

    secrets()
    reading, writing = os.pipe()
    for _ in range(3):
        if (child := os.fork()) == 0:
            os.write(writing, secrets().encode())
            os._exit(0)
        os.waitpid(child, 0)
    assert len(set((os.read(reading, 1000).decode() + secrets()).split())) == 8
    os.close(reading), os.close(writing)


def test_threads_that_share_a_hand_leave_it_whole():
    def meddle(hand):
        for _ in range(30):
            try:
                hand.act(2 if 2 in hand.legal_actions else 1)
            except razz.IllegalAction:
                assert hand.events
            Hand.from_json(hand.to_json()).view(0).sample()

    with ThreadPoolExecutor(4) as pool:
        for seed in range(5):
            hand = Hand(Rules(), [500] * 8, seed=seed)
            list(pool.map(meddle, [hand] * 4))
            assert everything(Hand.from_json(hand.to_json())) == everything(hand)


@pytest.mark.parametrize("seat", ["p1", "p2"])
def test_a_half_dealt_record_keeps_its_cards_out_of_any_deck(tmp_path, seat):
    hand = replayed(tmp_path, [100, 100], [f"d dh {seat} Ac2c3c"])
    with pytest.raises(razz.RazzError, match="Ac"):
        Hand.from_json(json.dumps(json.loads(hand.to_json()) | {"deck": [48]}))


def test_a_half_dealt_view_is_not_sampled_wrongly(tmp_path):
    view = replayed(tmp_path, [100, 100], ["d dh p1 Ac2c3c"]).view(0)
    with pytest.raises(razz.RazzError, match="half-way through the first deal"):
        view.sample(seed=1)


def test_the_sample_of_a_record_that_waits_for_a_card_deals_on(tmp_path):
    actions = ["d dh p1 Ac2c3c", "d dh p2 Ad2dKd", "p2 pb", "p1 cc"]
    view = replayed(tmp_path, [100, 100], actions).view(0)
    later = view.sample(seed=1).view(0)
    assert (later.events[:-2], later.street, later.actor is None) == (view.events, 4, False)


@pytest.mark.parametrize("player", ["tight", "loose", "equity"])
@pytest.mark.parametrize("deals", [("Ac2c3c", "????Kd"), ("??????", "Ad2dKd")])
def test_a_built_in_player_refuses_a_view_with_unseen_cards(tmp_path, player, deals):
    hand = replayed(tmp_path, [100, 100], [f"d dh p1 {deals[0]}", f"d dh p2 {deals[1]}"])
    with pytest.raises(razz.RazzError, match="does not give all the cards"):
        razz.decide(player, hand.view(hand.actor))
