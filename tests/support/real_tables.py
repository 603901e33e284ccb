"""Random hands with all that goes on at a real table, and what each viewer may know of them."""

import re

import razz
from razz import EventKind, Hand
from tables import random_deck, random_rules, random_rules_with_a_chip, random_stacks, random_style

CARD = re.compile(r"(?<![A-Za-z])(?:[2-9TJQKA][cdhs]|\?\?)+(?![A-Za-z])")


def random_options(rng):
    """The rules, stacks, deck and Hand's other options."""
    rules = rng.choice([random_rules, random_rules, random_rules_with_a_chip])(rng)
    stacks = random_stacks(rng, rules)
    if rng.random() < 0.2:
        rules = razz.Rules(**razz._core.rules_fields(rules) | {"passed_bring_in": "optional"})
        stacks[rng.randrange(len(stacks))] = max(rules.ante, 1)
    options = {
        "dealer": rng.choice(["auto", "manual"]),
        "showdown": rng.choice(["all", "ask", "cash"]),
    }
    if rng.random() < 0.15:
        options["antes"] = [rules.chip * rng.choice([0, 1, 2, 7]) for _ in stacks]
    return rules, stacks, random_deck(rng), options


def new_hand(rules, stacks, deck, options):
    return Hand(
        rules, stacks, seed=1, deck=deck if options["dealer"] == "auto" else None, **options
    )


class Crowd:
    """Takes a Hand's or a Table's next step, as careless players and a dealer might."""

    def __init__(self, rng, deck):
        self.rng, self.deck, self.choose = rng, list(deck), random_style(rng)
        self.forfeits = rng.choice([0, 0, 0.01, 0.04, 0.15])
        self.mucks = rng.choice([0, 0.3, 0.8])
        self.unseen_down, self.unseen_up = rng.choice(
            [(0, 0), (0, 0), (1, 0), (0.4, 0), (0.4, 0.1)]
        )
        self.cards = {}  # by seat, each with whether the hand was told it

    def step(self, game):
        (kind, seat), view, rng = game.waiting_for, game.view(None), self.rng
        live = [other for other, is_live in enumerate(view.live) if is_live]
        if rng.random() < self.forfeits:
            game.forfeit(rng.choice(live))
        elif kind == "card":
            own = self.cards.setdefault(seat, [])
            chance = self.unseen_up if 2 <= len(own) < 6 else self.unseen_down
            own.append((self.deck.pop(0), seat is None or rng.random() >= chance))
            game.deal(own[-1][0] if own[-1][1] else None, turn=game.turn)
        elif kind == "action" and seat is None:
            assert any(self.opens(game, other) for other in rng.sample(live, len(live)))
        elif kind == "action":
            game.act(self.choose(view.legal_actions), seat, turn=game.turn)
        elif rng.random() < self.mucks:
            game.muck(seat, turn=game.turn)
        else:
            named = [card for card, seen in self.cards.get(seat, ()) if not seen]
            game.show(seat, named or None, turn=game.turn)

    def opens(self, game, seat):
        try:
            game.act(self.rng.choice([1, 2]), seat)
        except razz.IllegalAction:
            try:
                game.act(1, seat)
            except razz.IllegalAction:
                return False
        return True


def played(rng):
    rules, stacks, deck, options = random_options(rng)
    hand, crowd = new_hand(rules, stacks, deck, options), Crowd(rng, deck)
    while not hand.is_over:
        crowd.step(hand)
    return hand


def hidden_from(hand, viewer):
    """The cards that the hand knows, and that this seat or spectator has not seen."""
    hidden = set()
    for seat in range(len(hand.stacks)):
        hidden.update(hand.view(seat).hole if seat != viewer else ())
    for event in hand.events:
        if event.kind is EventKind.SHOW:
            hidden -= set(event.cards)
    return hidden - {None}


def cards_in(text):
    return {card for run in CARD.findall(text) for card in razz.parse_cards(run.replace("??", ""))}
