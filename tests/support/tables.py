"""Random cards and tables, and ways to play them."""

import numpy as np

import razz
from razz import Action, EventKind, Hand, Rules

DECISIONS = {
    EventKind.FOLD: Action.FOLD,
    **dict.fromkeys((EventKind.BRING_IN, EventKind.CHECK, EventKind.CALL), Action.CALL),
    **dict.fromkeys((EventKind.BET, EventKind.COMPLETE, EventKind.RAISE), Action.RAISE),
}


def random_rows(rows, width):
    deck = np.tile(np.arange(52, dtype=np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(0).permuted(deck, axis=1)[:, :width])


def random_rules(rng):
    small = rng.choice([2, 3, 4, 10, 25])
    return Rules(
        small_bet=small,
        big_bet=rng.choice([small, 2 * small, 2 * small + 1]),
        ante=rng.choice([0, 1, 3, small]),
        bring_in=rng.randint(1, small - 1),
        max_bets=rng.choice([1, 2, 4, 5]),
        uncapped_heads_up=rng.random() < 0.3,
        tie_break=rng.choice(["low_suit", "high_suit", "seat"]),
        odd_chip=rng.choice(["low_card", "high_card", "seat"]),
        deck_reserve=rng.randint(0, 2),
        free_fold=rng.random() < 0.3,
        rake_bps=rng.choice([0, 0, 333, 1000, 10_000]),
        rake_cap=rng.choice([None, 0, 3, 40]),
    )


def random_rules_with_a_chip(rng):
    rules, chip = random_rules(rng), rng.choice([2, 5, 25])
    fields = razz._core.rules_fields(rules)
    stakes = {name: chip * fields[name] for name in ("small_bet", "big_bet", "ante", "bring_in")}
    return Rules(**fields | stakes | {"chip": chip})


def random_stacks(rng, rules):
    depths = rng.choice([(1, 3), (1, 6, 30), (30,)])
    players = rng.choice([2, 2, 3, 4, 5, 6, 7, 8, 8])
    return [rng.randint(1, rules.big_bet * rng.choice(depths)) for _ in range(players)]


def random_deck(rng):
    """Often nearly sorted, which makes for tied boards, pairs and split pots."""
    blur = rng.choice([3, 8, 1000])
    return sorted(range(52), key=lambda card: (card + 4) % 52 + rng.uniform(0, blur))


def random_hand(rng, make_rules=random_rules):
    """A hand that has just been dealt, with what it was made from."""
    rules = make_rules(rng)
    stacks, deck = random_stacks(rng, rules), random_deck(rng)
    return Hand(rules, stacks, deck=deck), stacks, deck


def random_style(rng):
    weights = rng.choice([(0, 5, 1), (1, 6, 3), (1, 2, 6), (3, 3, 1)])
    return lambda legal: rng.choices(legal, [weights[action] for action in legal])[0]


def play_out(hand, choose=lambda legal: Action.CALL):
    while not hand.is_over:
        hand.act(choose(hand.legal_actions))
    return hand


def turn_of(hand):
    return hand.street, hand.actor, hand.pot, hand.legal_actions, hand.to_call, hand.raise_to


def cards_by_seat(hand):
    cards = {}
    for event in hand.events:
        if event.kind is EventKind.DEAL:
            cards.setdefault(event.seat, []).extend(event.cards)
    return cards
