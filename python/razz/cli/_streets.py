"""A recorded hand, told street by street."""

from razz import EventKind, Record
from razz._display.words import signed
from razz.cli._commentary import Commentary
from razz.cli._odds import CommentaryWithOdds
from razz.cli._output import print_table, printable
from razz.history._record import transcript_of
from razz.history._results import money, states_results


def print_hand(record: Record, with_equity: bool) -> None:
    hand = record.replay()
    commentary = (
        CommentaryWithOdds(record, hand) if with_equity else Commentary(record.players, record.unit)
    )
    rules = hand.rules
    stakes = "/".join(money(bet, record.unit) for bet in (rules.small_bet, rules.big_bet))
    print(f"Hand {printable(record.id)}: Razz {stakes}")
    unshown = list(hand.showdown_order)
    for event in hand.events:
        at_showdown = bool(hand.showdown_order) and event.street == hand.street
        if event.kind is EventKind.SHOW and at_showdown:
            unshown = [seat for seat in unshown if seat != event.seat]
        while event.kind is EventKind.AWARD and unshown:
            commentary.say(unshown.pop(0), "does not show")
        commentary.tell(event, at_showdown=at_showdown)
    commentary.pause()
    print()
    if hand.payoffs is None:
        print("The record stops here, with the hand unfinished.\n")
        return

    rows = [
        (name, signed(payoff, record.unit))
        for name, payoff in zip(record.players, hand.payoffs, strict=True)
    ]
    print_table(("player", "result"), rows, numbers=1)
    if not states_results(record):
        print("The file records no result to compare.\n")
    elif hand.rake and transcript_of(record).rake is not None:
        print(
            f"This matches the recorded result, with a rake of {money(hand.rake, record.unit)}.\n"
        )
    elif hand.rake:
        rake = money(hand.rake, record.unit)
        print(f"This matches the recorded result, taking the {rake} that nobody won as rake.\n")
    else:
        print("This matches the recorded result.\n")
