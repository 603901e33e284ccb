"""Writes a Hand's log as PHH, for the reader to read back."""

import json

import razz
from razz import EventKind


def actions_of(hand):
    actions, bets = [], {}
    for kind, street, seat, amount, cards in hand.events:
        player, text = f"p{(seat or 0) + 1}", razz.format_cards(cards).replace(" ", "")
        if kind is not EventKind.ANTE:
            bets[street, seat] = bets.get((street, seat), 0) + amount
        match kind:
            case EventKind.DEAL:
                actions.append(f"d db {text}" if seat is None else f"d dh {player} {text}")
            case EventKind.BRING_IN:
                actions.append(f"{player} pb")
            case EventKind.CHECK | EventKind.CALL:
                actions.append(f"{player} cc")
            case EventKind.BET | EventKind.COMPLETE | EventKind.RAISE:
                actions.append(f"{player} cbr {bets[street, seat]}")
            case EventKind.FOLD:
                actions.append(f"{player} f")
            case EventKind.SHOW:
                actions.append(f"{player} sm {text}")
    return actions


def phh(stacks, actions, rules=None, **more):
    rules = rules or razz.Rules()
    fields = {
        "variant": "FR",
        "ante_trimming_status": True,
        "antes": [rules.ante] * len(stacks),
        "bring_in": rules.bring_in,
        "small_bet": rules.small_bet,
        "big_bet": rules.big_bet,
        "starting_stacks": stacks,
        "actions": actions,
        **more,
    }
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in fields.items() if value is not None)
    return "".join(lines).replace("Infinity", "inf")
