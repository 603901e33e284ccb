import copy
import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, seed_test

import razz.adapters.openspiel
from own_players import observation_of
from paths import DATA
from razz import Hand, RazzError, Rules
from razz.adapters.pettingzoo import env


@pytest.mark.parametrize("set_up", [{}, {"players": 8}, {"players": 3, "stacks": [3, 40, 9]}])
def test_pettingzoos_own_tests(set_up):
    api_test(env(**set_up))
    seed_test(lambda: env(**set_up))


@pytest.mark.parametrize("seed", range(10))
def test_pettingzoo_plays_the_seeds_hand(seed):
    table, hand = env(3, render_mode="ansi"), Hand(Rules(), [323] * 3, seed=seed)
    table.reset(seed=seed)
    rng, rewards = random.Random(seed), {}
    for agent in table.agent_iter():
        for seat, other in enumerate(table.possible_agents):
            seen = table.observe(other)
            legal = hand.legal_actions if seat == hand.actor else ()
            assert seen["observation"].tolist() == observation_of(hand.view(seat))
            assert tuple(np.flatnonzero(seen["action_mask"])) == legal
        assert f"pot {hand.pot}" in table.render()
        _, rewards[agent], over, _, _ = table.last()
        action = None if over else rng.choice(hand.legal_actions)
        if not over:
            hand.act(action, table.possible_agents.index(agent))
        table.step(action)
    assert tuple(rewards[agent] for agent in table.possible_agents) == hand.payoffs


def game(parameters=""):
    return pyspiel.load_game(f"python_razz({parameters})")


def after(moves, parameters=""):
    state = game(parameters).new_initial_state()
    for move in moves:
        state.apply_action(move)
    return state


@pytest.mark.parametrize(
    "parameters",
    ["", "players=8,max_bets=1", "players=3,stack=37,rake_bps=500,odd_chip=seat,free_fold=True"],
)
def test_openspiels_own_test(parameters):
    pyspiel.random_sim_test(game(parameters), num_sims=5, serialize=True, verbose=False)


@pytest.mark.parametrize("seed", range(20))
def test_openspiel_plays_as_a_hand_does(seed):
    rng, seats = random.Random(seed), 2 + seed % 7
    deck = rng.sample(range(52), 52)
    hand = Hand(Rules(small_bet=20), [150] * seats, deck=deck)
    state = after([], f"players={seats},small_bet=20,stack=150")
    while not state.is_terminal():
        if state.is_chance_node():
            assert state.chance_outcomes() == [(card, 1 / len(deck)) for card in sorted(deck)]
            state.apply_action(deck.pop(0))
        else:
            assert state.current_player() == hand.actor
            assert tuple(state.legal_actions()) == hand.legal_actions
            action = rng.choice([*hand.legal_actions, 1, 1, 1])
            state.apply_action(action)
            hand.act(action)
    assert tuple(state.returns()) == hand.payoffs


def knowledge(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


def test_hidden_cards_change_nothing_and_a_folded_up_card_does():
    def seen_by_1(cards):
        return knowledge(after([*cards[:9], 1, 0, 1, *cards[9:]], "players=3"), 1)

    cards = [0, 1, 2, 4, 5, 6, 8, 12, 44, 16, 20]
    hidden = (0, 2, 3, 5)
    for place in range(len(cards)):
        other = [*cards[:place], 47 if place == 8 else 30, *cards[place + 1 :]]
        differ = {a != b for a, b in zip(seen_by_1(cards), seen_by_1(other), strict=True)}
        assert differ == {place not in hidden}


def test_an_information_state_recalls_the_order_of_betting():
    third = [0, 1, 4, 5, 8, 44, 1, 1, 12, 16]
    check_raise, bet_raise = (after([*third, *bets, 20, 24]) for bets in ([1, 2, 2, 1], [2, 2, 1]))
    same = [a == b for a, b in zip(knowledge(check_raise, 0), knowledge(bet_raise, 0), strict=True)]
    assert same == [False, False, True, True]
    assert check_raise.information_state_string(0) == "p0 (2c 3c) [4c 5c 7c] [Kc 6c 8c] cc/crrc/"


def test_a_public_observer_sees_no_hole_cards():
    kind = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer = make_observation(game(), kind)
    assert observer.string_from(after([0, 1, 4, 5, 8, 44, 2]), 0) == "p0 [4c] [Kc] r"
    assert "hole" not in observer.dict


def test_a_state_of_version_1_still_opens():
    text = (DATA / "openspiel-version-1.txt").read_text()
    _, state = pyspiel.deserialize_game_and_state(text)
    assert str(state) == "p0 (2c 3c) (2d 3d) [4c] [Kc] r"
    assert state.legal_actions() == [0, 1, 2]


def test_what_cannot_be_played_is_refused():
    assert razz.adapters.openspiel.__all__ == []
    with pytest.raises(RazzError, match="dealt already"):
        after([5, 5])
    with pytest.raises(RazzError, match="leave no decision"):
        game("stack=2")
    with pytest.raises(RazzError, match="2 to 8"):
        env(9)


COPIES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize("seed", [None, 1])
def test_copies_of_an_environment_deal_alike_only_if_it_is_seeded(duplicate, seed):
    def next_deal(table):
        table.reset()
        return tuple(table.last()[0]["observation"])

    table = env(8)
    tables = [duplicate(table) for _ in range(3)]
    assert len(set(map(next_deal, tables))) == 3
    table.reset(seed=seed)
    assert len({next_deal(duplicate(table)) for _ in range(3)}) == (1 if seed else 3)


@pytest.mark.parametrize("duplicate", [copy.copy, *COPIES])
def test_a_copied_game_keeps_its_rules(duplicate):
    original = game("players=3,small_bet=20,max_bets=1,stack=150")
    twin = duplicate(original)
    assert (str(twin), twin.max_chance_nodes_in_history()) == (str(original), 21)
    state = twin.new_initial_state()
    for move in (*range(9), 2):
        state.apply_action(move)
    assert state.legal_actions() == [0, 1]
    assert "stacks=(146, 146, 126)" in state.observation_string(0)
    assert str(duplicate(state)) == str(state)


def test_a_game_pickled_by_the_first_release_has_its_rules():
    old = pickle.loads((DATA / "game-version-1.pickle").read_bytes())
    state = old.new_initial_state()
    for move in range(9):
        state.apply_action(move)
    assert "stacks=(146, 146, 146)" in state.observation_string(0)


def test_a_chip_is_a_parameter():
    state = after([*range(6), 1, 0], "small_bet=100,chip=25,ante=25")
    assert (state.returns(), "chip=25" in str(state.get_game())) == ([-25, 25], True)


@pytest.mark.parametrize("seed", range(8))
def test_resampling_keeps_what_the_player_knows(seed):
    rng = random.Random(seed)
    state = after([], f"players={2 + seed % 7}")
    while not state.is_terminal():
        player = rng.randrange(state.num_players())
        if rng.random() < 0.2:
            other = state.resample_from_infostate(player, rng.random)
            assert knowledge(other, player) == knowledge(state, player)
            assert other.current_player() == state.current_player()
        state.apply_action(rng.choice(state.legal_actions()))


def test_resampling_draws_hidden_cards_evenly():
    state, rng = after(range(6)), random.Random(1)
    drawn = Counter(state.resample_from_infostate(0, rng.random).history()[1] for _ in range(2400))
    assert set(drawn) == set(range(52)) - {0, 2, 4, 5}
    # Chi-square with 47 degrees of freedom passes 83 once in a thousand times.
    assert sum((count - 50) ** 2 / 50 for count in drawn.values()) < 83


def test_ismcts_plays_a_hand():
    rng, razz_game = np.random.RandomState(1), game("max_bets=1")
    bot = ismcts.ISMCTSBot(razz_game, mcts.RandomRolloutEvaluator(1, rng), 2, 20, random_state=rng)
    state = razz_game.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert sum(state.returns()) == 0
