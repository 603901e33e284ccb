import math
import statistics

import pytest

from own_players import call, mix
from razz import Action, RazzError, Rules, play_hand, simulate
from tables import cards_by_seat


@pytest.mark.parametrize("player", ["tight", "equity", "random", mix])
@pytest.mark.parametrize("seats", [2, 3, 8])
def test_copies_of_one_player_net_nothing(player, seats):
    result = simulate([player] * seats, 600, duplicate=True, seed=1)
    assert set(result.net) == set(result.ci95) == {0}
    assert any(simulate([player] * seats, 600, seed=1).net)


def test_the_interval_is_narrower():
    plain, duplicate = (
        simulate(["tight", "loose"], 200_000, duplicate=choice, seed=1) for choice in (False, True)
    )
    # Another seed moves an interval by under 2%, so five times that is no luck of the draw.
    assert simulate(["tight", "loose"], 200_000, seed=2).ci95 == pytest.approx(plain.ci95, rel=0.02)
    assert duplicate.ci95[0] < (1 - 5 * 0.02) * plain.ci95[0]
    assert abs(duplicate.big_bets_per_100[0] - plain.big_bets_per_100[0]) < 2 * plain.ci95[0]


def test_players_and_stacks_move_and_the_interval_is_over_deals():
    players, stacks = ["tight", "random", "loose"], [40, 300, 90]
    set_up = {"stacks": stacks, "seed": 2, "duplicate": True}
    result = simulate(players, 900, first_hand=30, **set_up)
    hands = {n: play_hand(players, number=n, **set_up) for n in range(30, 930)}
    for k, stack in enumerate(stacks):
        own = [(hand.payoffs[(k + n) % 3], hand.stacks[(k + n) % 3]) for n, hand in hands.items()]
        assert {end - payoff for payoff, end in own} == {stack}
        deals = [sum(payoff for payoff, _ in own[i : i + 3]) for i in range(0, 900, 3)]
        assert result.net[k] == sum(deals)
        error = statistics.stdev(deals) / math.sqrt(300) / 3
        assert result.ci95[k] == pytest.approx(1.959964 * error * 100 / 20)
        showdowns = sum((k + n) % 3 in hand.showdown_order for n, hand in hands.items())
        assert result.reached_showdown[k] == showdowns


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_seats_cards_do_not_depend_on_who_folded(seats):
    for deal in range(40):
        everyone = cards_by_seat(play_hand([call] * seats, seed=1, number=deal))
        for number in range(deal * seats, (deal + 1) * seats):
            players = ["caller", "random", "loose", "caller"] * 2
            hand = play_hand(players[:seats], seed=1, number=number, duplicate=True)
            for seat, cards in cards_by_seat(hand).items():
                if seat is not None:
                    fixed = min(len(cards), 6 if seats == 8 else 7)
                    assert cards[:fixed] == everyone[seat][:fixed]


def test_eight_players_get_the_spare_cards_and_then_the_folded_seats():
    def fold_two(view):
        folds = view.seat in (2, 6) and view.street == 3
        return Action.FOLD if folds and Action.FOLD in view.legal_actions else Action.CALL

    def deal(player, rules):
        return cards_by_seat(play_hand([player] * 8, seed=1, number=0, duplicate=True, rules=rules))

    everyone, six = deal(call, None), deal(fold_two, Rules(deck_reserve=2))
    assert len(six[2]) == len(six[6]) == 3
    seventh = [six[seat][6] for seat in (0, 1, 3, 4, 5, 7)]
    assert seventh[0] == everyone[None][0]
    assert set(seventh[:4]) == set(range(52)).difference(*(everyone[seat] for seat in range(8)))
    assert seventh[4:] == [everyone[2][3], everyone[6][3]]


def test_ranges_merge_on_any_threads():
    def run(first, hands, threads):
        table = ["tight", "loose", "random"]
        return simulate(table, hands, first_hand=first, threads=threads, duplicate=True, seed=1)

    assert run(0, 3003, 1) + run(3003, 26_997, 7) == run(0, 30_000, 2)
    with pytest.raises(RazzError, match="differ in duplicate"):
        run(0, 3, 1) + simulate(["tight", "loose", "random"], 3, first_hand=3, seed=1)


@pytest.mark.parametrize("name", ["hands", "first_hand"])
def test_only_whole_deals(name):
    with pytest.raises(
        RazzError, match=f"so {name} must be a multiple of that, such as 12; not 10"
    ):
        simulate(["caller"] * 3, duplicate=True, **{"hands": 9, name: 10})
