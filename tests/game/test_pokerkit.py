"""PokerKit as a second engine, on the hands where its rules are ours."""

import random
from collections import Counter

import pytest
from pokerkit import HandHistory

import pokerkit_table
import razz
from razz import Action, Hand, Rules
from tables import cards_by_seat, random_style

# PokerKit warns whenever it is told which card to deal.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def comparable_hands(seed):
    """Yield finished hands and their turns, leaving out those where PokerKit's rules differ."""
    rng = random.Random(seed)
    while True:
        small = rng.choice([4, 10, 20])
        stakes = {"ante": rng.randint(0, 3), "bring_in": rng.randint(1, small // 2)}
        rules = Rules(small_bet=small, tie_break="seat", **stakes)
        depth = rng.choice([3, 12, 60]) * small
        stacks = [rng.randint(1, depth) for _ in range(rng.randint(2, 6))]
        hand, choose = Hand(rules, stacks, seed=rng.getrandbits(64)), random_style(rng)
        turns, differs, level = [], False, Counter()
        while not hand.is_over:
            view, action = hand.view(None), choose(hand.legal_actions)
            if action == Action.RAISE:
                level[view.street] += rules.small_bet if view.street < 5 else rules.big_bet
                differs |= view.raise_to < level[view.street]
            elif not turns:
                differs |= view.to_call < rules.bring_in
            turns.append((view, action))
            hand.act(action)
        if not differs and not any(pot.amount % len(pot.winners) for pot in hand.pots):
            yield hand, stacks, turns


def follow(hand, stacks, turns):
    """Play the same hand in PokerKit, comparing every turn."""
    game = pokerkit_table.game_of(hand.rules)
    state, cards = game(stacks, len(stacks)), cards_by_seat(hand)
    for view, action in turns:
        pokerkit_table.deal(state, cards)
        assert (state.street_index + 3, state.actor_index) == (view.street, view.actor)
        assert (state.total_pot_amount, tuple(state.stacks)) == (view.pot, view.stacks)
        assert state.can_fold() == (Action.FOLD in view.legal_actions)

        bringing_in = state.can_post_bring_in()
        price = state.effective_bring_in_amount if bringing_in else state.checking_or_calling_amount
        assert price == view.to_call
        # PokerKit offers a completion even if the player, or every opponent, has no more than the
        # bring-in.
        deepest_opponent = max(s for seat, s in enumerate(view.stacks) if seat != view.actor)
        at_stake = min(view.stacks[view.actor], deepest_opponent)
        if not (bringing_in and at_stake <= hand.rules.bring_in):
            assert state.can_complete_bet_or_raise_to() == (Action.RAISE in view.legal_actions)
            assert state.max_completion_betting_or_raising_to_amount == view.raise_to
        pokerkit_table.act(state, action)
    pokerkit_table.deal(state, cards)
    assert not state.status
    assert tuple(state.payoffs) == hand.payoffs
    return game, state


def test_2000_hands_match_action_for_action():
    met = Counter()
    for _, (hand, stacks, turns) in zip(range(2000), comparable_hands(1), strict=False):
        follow(hand, stacks, turns)
        met.update(showdown=bool(hand.showdown_order), side_pot=len(hand.pots) > 1)
    assert min(met.values()) > 100, met


def test_we_read_the_histories_that_it_writes(tmp_path):
    path = tmp_path / "hand.phh"
    for _, (hand, stacks, turns) in zip(range(200), comparable_hands(2), strict=False):
        game, state = follow(hand, stacks, turns)
        path.write_text(HandHistory.from_game_state(game, state, ante_trimming_status=True).dumps())
        (record,) = razz.read_hands(path)
        assert record.replay().stacks == tuple(state.stacks)


def test_it_reads_the_histories_that_we_write(tmp_path):
    hands = [hand for _, (hand, _, _) in zip(range(300), comparable_hands(3), strict=False)]
    razz.write_hands(tmp_path / "hands.phhs", hands)
    with (tmp_path / "hands.phhs").open("rb") as file:
        for hand, history in zip(hands, HandHistory.load_all(file), strict=True):
            *_, state = history
            assert (state.status, tuple(state.stacks)) == (False, hand.stacks)
