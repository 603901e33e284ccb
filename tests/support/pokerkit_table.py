"""PokerKit's Razz, dealt from a given deck."""

from pokerkit import Automation, FixedLimitRazz, Mode

import razz
from razz import Action

BOOKKEEPING = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)


def game_of(rules, automations=BOOKKEEPING):
    stakes = rules.ante, rules.bring_in, rules.small_bet, rules.big_bet
    return FixedLimitRazz(automations, True, *stakes, mode=Mode.TOURNAMENT)


def deal(state, cards_by_seat):
    """Deal up to the next decision."""
    while state.can_burn_card("??") or state.can_deal_hole():
        if state.can_burn_card("??"):
            state.burn_card("??")
        else:
            seat = state.hole_dealee_index
            card = cards_by_seat[seat][len(state.hole_cards[seat])]
            state.deal_hole(razz.format_cards([card]))


def act(state, action):
    if action == Action.FOLD:
        state.fold()
    elif action == Action.RAISE:
        state.complete_bet_or_raise_to()
    elif state.can_post_bring_in():
        state.post_bring_in()
    else:
        state.check_or_call()
