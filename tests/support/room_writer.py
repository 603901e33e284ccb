"""Writes an engine's hand as each room would, from seat 0's side of the table."""

import random
from collections import Counter
from itertools import count

import razz
from razz import Hand, Rules
from tables import cards_by_seat, play_out, random_deck, random_style

NAMES = ["Bob", "Bob folds", "Seat 1: x (5)", "Игрок", "a [As]", "李 calls 5", "p1", "Dealt to Bob"]
ROOMS = ["PokerStars", "Full Tilt", "Winamax"]

# By room, in the order above.
HEADERS = [
    "PokerStars Hand #{id}:  Razz Limit ({small}/{big}) - 2024/01/02 3:04:05 ET",
    "Full Tilt Poker Game #{id}: Table A - b - {small}/{big} Ante {ante} - Limit Razz - "
    "03:04:05 ET - 2024/01/02",
    "Winamax Poker - CashGame - HandId: #{id} - Razz fixed limit ({ante}/{small}/{big}) - "
    "2024/01/02 03:04:05 UTC",
]
WORDS = {
    "ante": (": posts the ante {a}", " antes {a}", " posts ante {a}"),
    "bring-in": (": brings in for {a}", " brings in for {a}", " brings in {a}"),
    "check": (": checks ", " checks", " checks"),
    "call": (": calls {a}", " calls {a}", " calls {a}"),
    "bet": (": bets {a}", " bets {a}", " bets {a}"),
    "complete": (": raises {a} to {t}", " completes it to {t}", " raises {t} to {t}"),
    "raise": (": raises {a} to {t}", " raises to {t}", " raises {a} to {t}"),
    "fold": (": folds ", " folds", " folds"),
    "show": (": shows [{c}] (Lo: x)", " shows [{c}] x", " shows [{c}] (High card : x)"),
    "award": (
        " collected {a} from side pot-1",
        " wins side pot #1 ({a})",
        " collected {a} from pot",
    ),
    "chat": (' said, "Bob: folds"', ": folds", ": calls 5"),
}
STREETS = {3: "3rd", 4: "4th", 5: "5th", 6: "6th", 7: "7th"}


def room_hands(seed):
    """Yield finished hands with their starting stacks, under house rules that no file states."""
    rng = random.Random(seed)
    while True:
        small = rng.choice([4, 50, 100_000])
        rules = Rules(
            small_bet=small,
            ante=rng.choice([1, small // 4]),
            bring_in=rng.randint(1, small // 2),
            max_bets=rng.choice([4, 5]),
            tie_break=rng.choice(list(razz.TieBreak)),
            odd_chip=rng.choice(list(razz.OddChip)),
            deck_reserve=rng.randint(0, 2),
            free_fold=True,
            rake_bps=rng.choice([0, 500]),
        )
        depth = rng.choice([1, 6, 60]) * small
        stacks = [rng.randint(1, depth) for _ in range(rng.choice([2, 2, 3, 6, 8]))]
        yield play_out(Hand(rules, stacks, deck=random_deck(rng)), random_style(rng)), stacks


def written(room, hand, stacks, number, sign=""):
    """With a currency sign, a chip is a cent."""
    kind, rules, names = ROOMS.index(room), hand.rules, NAMES[: len(stacks)]

    def money(chips):
        text = f"{chips // 100:,}.{chips % 100:02}".removesuffix(".00") if sign else f"{chips:,}"
        return text + sign if room == "Winamax" else sign + text

    stakes = {"small": money(rules.small_bet), "big": money(rules.big_bet)}
    lines = [HEADERS[kind].format(id=number, ante=money(rules.ante), **stakes)]
    for seat, name, stack in zip(count(1), names, stacks):
        lines.append(f"Seat {seat}: {name} ({money(stack)}{' in chips' * (room == 'PokerStars')})")

    street, bets, held, behind = 0, Counter(), cards_by_seat(hand), list(stacks)
    returned = Counter()
    for event in hand.events:
        if event.kind == "deal" and event.street != street:
            street, bets = event.street, Counter()
            shared = f" [{razz.format_cards(event.cards)}]" * (event.seat is None)
            title = "RIVER" if (street, room) == (7, "PokerStars") else f"{STREETS[street]} STREET"
            lines += [f"*** {title} ***{shared}", names[0] + WORDS["chat"][kind]]
        if event.seat is None:
            continue
        name = names[event.seat]
        if event.kind == "deal":
            lines += deal_line(room, name, held[event.seat][:street], event.seat == 0)
        elif event.kind == "return":
            behind[event.seat] += event.amount
            returned[name] += event.amount
            form = ("Uncalled bet ({}) returned to {}", "Uncalled bet of {} returned to {}", "")
            lines.append(form[kind].format(money(event.amount), name))
        else:
            bets[name] += event.amount
            behind[event.seat] -= event.amount * (event.kind != "award")
            parts = {"a": money(event.amount), "t": money(bets[name])}
            words = WORDS[event.kind][kind].format(c=razz.format_cards(event.cards), **parts)
            all_in = event.amount and event.kind != "award" and not behind[event.seat]
            lines.append(
                name + words + (", and is all in" if kind == 1 else " and is all-in") * bool(all_in)
            )

    total = hand.pot
    if room == "Winamax":
        lines += [f"{name} collected {money(n)} from side pot 1" for name, n in returned.items()]
        total += returned.total() - hand.rake
    rake = "No rake" if room == "Winamax" and not hand.rake else f"Rake {money(hand.rake)}"
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot {money(total)} | {rake}", "\n"])


def deal_line(room, name, cards, own):
    words = [razz.format_cards([c]) if own or 2 <= i < 6 else "X" for i, c in enumerate(cards)]
    if room != "Winamax":
        if words[-1] == "X":
            return []
        words = [word for word in words if word != "X"]
    split = len(words) > 1 and (len(cards) > 3 or room == "Full Tilt")
    groups = (words[:-1], words[-1:]) if split else (words,)
    return [f"Dealt to {name} " + " ".join(f"[{' '.join(group)}]" for group in groups)]
