"""Compares the engine's results with those that a record states."""

from decimal import Decimal

from razz._base.types import EventKind, RazzError
from razz._core import Hand
from razz.history._record import TOURNAMENT_CHIPS, Record, kind_of, transcript_of

_LIKELY_RAKE_PERCENT = 15


def money(chips: int, unit: Decimal) -> str:
    """An amount as its file would write it."""
    places = -int(unit.as_tuple().exponent)
    return f"{Decimal(f'{chips}e-{places}'):,.{places}f}"


def winnings_of(hand: Hand) -> list[int]:
    """What each seat took from the pots, after rake."""
    won = [0] * len(hand.stacks)
    for event in hand.events:
        if event.kind is EventKind.AWARD and event.seat is not None:
            won[event.seat] += event.amount
    return won


def states_results(record: Record) -> bool:
    """Whether the record gave any result to check."""
    transcript = transcript_of(record)
    return bool(transcript.winnings) or any(payoff is not None for payoff in transcript.payoffs)


def check_results(record: Record, hand: Hand) -> None:
    """Raise unless the engine's results are those that the record states."""
    transcript = transcript_of(record)
    if hand.payoffs is None:
        # A hand in progress may give the stacks as they stand.
        so_far = [now - start for now, start in zip(hand.stacks, transcript.stacks, strict=True)]
        stated = zip(transcript.payoffs, so_far, strict=False)
        if any(transcript.winnings) or any(payoff not in (None, now) for payoff, now in stated):
            raise RazzError(f"it states a result, but {_what_is_missing(record, hand)}")
        return

    def compare(verb: str, seat: int, engine: int, recorded: int) -> None:
        if engine != recorded:
            muck = any(kind == "muck" and who == seat for kind, who, _, _ in transcript.steps)
            subject = repr(record.players[seat]) + " mucks, and" * muck
            raise RazzError(
                f"{subject} {verb} {money(engine, record.unit)} by the rules, "
                f"but {money(recorded, record.unit)} by the record"
            )

    for seat, payoff in enumerate(transcript.payoffs):
        if payoff is not None:
            compare("finishes with", seat, hand.stacks[seat], transcript.stacks[seat] + payoff)
    if transcript.winnings:
        for seat, won in enumerate(winnings_of(hand)):
            compare("collects", seat, won, transcript.winnings[seat])
    _check_rake(record, hand, transcript.rake)


def _check_rake(record: Record, hand: Hand, stated: int | None) -> None:
    """A mistyped result looks just like rake, so only a likely rake is taken on trust."""
    if stated == hand.rake:
        return
    unit = record.unit
    rake, pot = money(hand.rake, unit), money(hand.pot, unit)
    found = f"the recorded results leave {rake} of the {pot} pot unpaid"
    if stated is not None:
        raise RazzError(f"{found}, but the stated rake is {money(stated, unit)}")
    is_a_tournaments = (
        kind_of(record) == TOURNAMENT_CHIPS or {"event", "level"} & dict(record._details).keys()
    )
    if hand.rake and not hand.rules.rake_bps and is_a_tournaments:
        raise RazzError(
            f"{found}, and a tournament takes no rake; correct them or, if this is a cash game, "
            "state the rake as _rake"
        )
    if (hand.rake - 1) * 100 >= hand.pot * _LIKELY_RAKE_PERCENT:
        raise RazzError(f"{found}; correct them or, if that really was the rake, state it as _rake")


def _what_is_missing(record: Record, hand: Hand) -> str:
    if hand.actor is not None:
        return f"the actions stop with {record.players[hand.actor]!r} to act"
    return "the actions stop before the cards that decide it are dealt and shown"
