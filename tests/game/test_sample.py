import json
import random
from collections import Counter

import pytest

from json_damage import replayed
from phh_lines import TIED
from razz import Hand, RazzError, Rules, View
from tables import cards_by_seat, play_out, random_hand, random_style


def test_a_sample_agrees_with_its_view_and_can_be_played_and_saved():
    rng = random.Random(1)
    for _ in range(300):
        hand, choose = random_hand(rng)[0], random_style(rng)
        while True:
            view = hand.view(rng.choice([None, *range(len(hand.stacks))]))
            sample = view.sample(rng.getrandbits(64))
            assert sample.view(view.seat) == view
            assert Hand.from_json(play_out(sample).to_json()).events == sample.events
            if hand.is_over:
                break
            hand.act(choose(hand.legal_actions))


def test_a_sample_depends_on_the_view_and_seed_alone():
    one, other = (
        Hand(Rules(), [99, 99], deck=deck).view(0)
        for deck in ("Ac 6d 2c 7d 3c Kd", "Ac 8h 2c 9h 3c Kd")
    )
    assert one.sample(5).to_json() == other.sample(seed=5).to_json() != one.sample(6).to_json()
    assert one.sample().to_json() != one.sample().to_json()


def test_hidden_cards_are_spread_evenly():
    hand = Hand(Rules(), [99] * 3, seed=1)
    for action in (1, 0, 1):
        hand.act(action)
    view = hand.view(hand.actor)
    seen = {*view.hole, *(card for board in view.boards for card in board)}
    counts, samples = Counter(), 8600
    for seed in range(samples):
        counts.update(enumerate(json.loads(view.sample(seed).to_json())["deck"]))
    hidden = {place: n for place, n in counts.items() if place[1] not in seen}
    size = 52 - len(seen)
    assert len(hidden) == size**2
    # For a table of permutations, this statistic has a mean of size * (size - 1).
    expected = samples / size
    statistic = sum((n - expected) ** 2 / expected for n in hidden.values())
    assert abs(statistic - size * (size - 1)) < 4 * 2**0.5 * size


def test_a_view_of_an_unfinished_record(tmp_path):
    # The antes differ, and the tied board that opens is not the one that the rules would choose.
    hand = replayed(tmp_path, [100, 100], TIED[:7], antes=[1, 3], ante_trimming_status=False)
    view = hand.view(0)
    sample = view.sample(1)
    assert sample.view(0) == view
    assert cards_by_seat(sample)[1][:2] != cards_by_seat(hand)[1][:2]
    assert Hand.from_json(play_out(sample).to_json()).payoffs == sample.payoffs is not None


def test_a_forged_view_is_refused_or_agreed_with():
    view = play_out(Hand(Rules(), [30, 99, 99], seed=1)).view(0)
    rng, agreed = random.Random(1), 0
    for _ in range(2000):
        events = list(view.events)
        field, values = rng.choice(
            [
                ("seat", [None, 0, 7]),
                ("amount", [-1, 0, 9, 2**62]),
                ("cards", [(), (0,), (0, 0, 0), (None,) * 7]),
                ("kind", ["deal", "show", "award", "raise", "ante"]),
            ]
        )
        at = rng.randrange(len(events))
        forgery, copies = events[at]._replace(**{field: rng.choice(values)}), rng.randrange(4)
        events[at : at + 1] = [forgery] * copies
        fields = json.loads(view.to_json()) | {"events": [event._asdict() for event in events]}
        try:
            sample = View.from_json(json.dumps(fields)).sample(1)
        except RazzError:
            assert tuple(events) != view.events
            continue
        agreed += 1
        assert sample.stacks == view.stacks
        assert [(e.kind, e.seat, e.amount) for e in sample.events] == [
            (e.kind, e.seat, e.amount) for e in events
        ]
        # Only what is shown can be left out or repeated, or changed in more than its cards.
        untouched = copies == 1 and forgery[:4] == view.events[at][:4]
        assert untouched or view.events[at].kind == "show"
    assert agreed


def test_a_bad_seed():
    with pytest.raises(RazzError, match="seed"):
        Hand(Rules(), [9, 9]).view(0).sample(-1)
