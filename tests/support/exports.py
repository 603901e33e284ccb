"""Writes random hands for every viewer, and reads them back."""

import io
import random
from collections import Counter

import razz
from real_tables import cards_in, hidden_from, played


def read_back(texts, form):
    if form == "phh":
        texts = [f"[{number}]\n{text}" for number, text in enumerate(texts, 1)]
    return list(razz.read_hands(io.BytesIO("".join(texts).encode())))


def check_exports(seed, hands):
    """Returns how often it met each of the hard cases."""
    rng, met = random.Random(seed), Counter()
    for form in ("pokerstars", "phh"):
        rng.seed(seed)
        texts, results = [], []
        for _ in range(hands):
            hand = played(rng)
            money = rng.choice([{}, {}, {"currency": "EUR"}])
            for viewer in (*range(len(hand.stacks)), None, "dealer"):
                texts.append(razz.format_hand(hand, viewer=viewer, format=form, **money))
                results.append((hand.payoffs, hand.rake))
                assert viewer == "dealer" or not cards_in(texts[-1]) & hidden_from(hand, viewer)
            live = hand.view(None).live
            met.update({event.kind.value for event in hand.events} & {"muck", "forfeit"})
            met["wins although out"] += any(not live[s] for pot in hand.pots for s in pot.winners)
            met["split in chips"] += hand.rules.chip > 1 and any(p.winners[1:] for p in hand.pots)
        again = [record.replay() for record in read_back(texts, form)]
        assert [(hand.payoffs, hand.rake) for hand in again] == results
        met["texts"] += len(texts)
    return met
