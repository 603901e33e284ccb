"""What a record may say, and what no room allows."""

import json
import math
import random
from decimal import Decimal

import pytest

import razz
from phh_lines import CALLED_DOWN, TIED, split
from phh_writer import actions_of, phh
from razz import Action, EventKind, HistoryError, Pot
from tables import play_out, random_hand, random_style


@pytest.fixture
def read(tmp_path):
    def one_record(stacks, actions, **fields):
        path = tmp_path / "hand.phh"
        path.write_text(phh(stacks, actions, **fields))
        (record,) = razz.read_hands(path)
        return record

    return one_record


THIRD = split("d dh p1 Ac2c3c; d dh p2 Ad2dKd")


def test_the_wsop_hands_reach_their_recorded_results(real_hands):
    expected = json.loads((real_hands / "expected.json").read_text())
    names = [name for name in expected if name.endswith(".phh")]
    assert len(names) == 10
    for name in names:
        (record,) = razz.read_hands(real_hands / name)
        hand = record.replay()
        found = [record.id, list(record.players), list(hand.payoffs), hand.rake]
        assert [found] == [list(fields.values()) for fields in expected[name]]


@pytest.mark.parametrize("stated", ["finishing_stacks", "winnings"])
def test_hands_under_any_house_rules_replay_from_their_results(read, stated):
    rng = random.Random(stated)
    for _ in range(1500):
        hand, stacks, _ = random_hand(rng)
        play_out(hand, random_style(rng))
        awards = [e for e in hand.events if e.kind is EventKind.AWARD]
        results = {
            "finishing_stacks": hand.stacks,
            "winnings": [sum(e.amount for e in awards if e.seat == s) for s in range(len(stacks))],
        }
        fields = {stated: results[stated], "_rake": hand.rake}
        again = read(stacks, actions_of(hand), rules=hand.rules, **fields).replay()
        assert (again.payoffs, again.rake) == (hand.payoffs, hand.rake)
        assert [pot[:3] for pot in again.pots] == [pot[:3] for pot in hand.pots]
        before_awards = len(hand.events) - len(awards)
        assert again.events[:before_awards] == hand.events[:before_awards]


def test_either_tied_board_may_open(read):
    assert read([100, 100], TIED).replay().payoffs == (0, 0)


@pytest.mark.parametrize(("winnings", "rake"), [([7, 6], 0), ([6, 7], 0), ([6, 6], 1), ([5, 6], 2)])
def test_odd_chips_and_rake_follow_the_record(read, winnings, rake):
    # Heads-up, PHH lists the antes in reverse: p1 antes 1 and p2 antes 2.
    uneven_antes = {"antes": [2, 1], "ante_trimming_status": False}
    hand = read([100, 100], TIED, winnings=winnings, **uneven_antes).replay()
    assert (hand.payoffs, hand.rake) == ((winnings[0] - 6, winnings[1] - 7), rake)


@pytest.mark.parametrize(
    ("ending", "results", "payoffs"),
    [
        ("p2 sm Ad2d8d7d6dKdQd; p1 sm -", {}, (7, -7)),
        ("p1 sm -; p2 sm QdKd2d6d7d8dAd", {}, (7, -7)),
        ("p1 sm -; p2 sm", {}, (7, -7)),
        ("p2 sm; p1 sm", {}, (7, -7)),
        ("p2 sm Ad2d8d7d6d; p1 sm", {}, (-7, 7)),
        ("p1 sm Ac2c3c4c6c", {"finishing_stacks": [107, 93]}, (7, -7)),
        ("", {"winnings": [13, 0]}, (6, -7)),
        ("p1 sm -", {}, None),
    ],
    ids=[
        "both show",
        "cards in another order",
        "the loser mucks",
        "the last to muck has won",
        "the best hand mucks, and the winner shows five",
        "an unshown loser",
        "winnings after rake",
        "the record stops at the showdown",
    ],
)
def test_showdowns(read, ending, results, payoffs):
    assert read([100, 100], CALLED_DOWN + split(ending), **results).replay().payoffs == payoffs


ALL_IN = split("d dh p1 Ac2c3c; d dh p2 ????Kd; d dh p3 ????Qh; p2 pb; p3 cbr 10; p1 cc; p2 cc")


def test_a_side_pot_goes_to_the_last_of_its_players_to_muck(read):
    hand = read([8, 12, 12], [*ALL_IN, "p1 sm -", "p3 sm", "p2 sm"]).replay()
    assert hand.pots == (Pot(24, (0, 1, 2), (0,), 0), Pot(8, (1, 2), (1,), 0))
    assert hand.street == 3


def test_a_player_who_mucks_early_gets_no_more_cards(read):
    deals = [f"d dh p{seat} {rank}{suit}" for rank in "4567" for seat, suit in ((1, "c"), (2, "d"))]
    hand = read([8, 12, 12], [*ALL_IN, "p3 sm", "p2 sm Ad2dKd", *deals]).replay()
    assert hand.payoffs == (16, -4, -12)


@pytest.mark.parametrize(("trimmed", "won"), [(True, 1), (False, 2), (None, 2)])
def test_a_short_ante_wins_full_antes_only_if_untrimmed(read, trimmed, won):
    deals = [action for action in TIED if action[0] == "d"]
    deals[1] = "d dh p2 Js9d3d"
    hand = read([1, 100], deals, ante_trimming_status=trimmed).replay()
    assert hand.payoffs == (won, -won)


def test_an_unknown_stack(read):
    stacks = [math.inf, 100]
    hand = read(stacks, [*THIRD, "p2 pb", "p1 f"], finishing_stacks=[math.inf, 102]).replay()
    assert (hand.payoffs, hand.stacks[0]) == ((-2, 2), 10**12 - 2)


def test_an_unseen_up_card_may_be_the_highest(read):
    deals = split("d dh p1 ??????; d dh p2 Ad2dKd; d dh p3 4c5cAc")
    assert [read([99] * 3, [*deals, f"p{n} pb"]).replay().actor for n in (1, 2)] == [1, 2]
    with pytest.raises(HistoryError, match="p3 acts out of turn"):
        read([99] * 3, [*deals, "p3 pb"])


def test_a_free_fold_does_not_reopen_the_choice_of_opener(read):
    actions = split(
        "d dh p1 ????2c; d dh p2 ????Kd; d dh p3 ????3c; p2 pb; p3 cc; p1 cc;"
        "d dh p1 4c; d dh p2 Qd; d dh p3 5c; p1 f; p3 cbr 10"
    )
    with pytest.raises(HistoryError, match="p3 acts out of turn: p2 is to act"):
        read([99] * 3, actions)


def shows(hand):
    events = [event for event in hand.view(None).events if event.kind is EventKind.SHOW]
    return [(event.street, event.seat, razz.format_cards(event.cards)) for event in events]


def test_views_get_what_the_record_showed_and_no_more(read):
    assert shows(read([100, 100], TIED).replay()) == []
    assert shows(
        read([100, 100], [*TIED, "p2 sm ????3d4d6dKd??", "p1 sm 6c4c3c2cAc"]).replay()
    ) == [
        (7, 1, "?? ?? 3d 4d 6d Kd ??"),
        (7, 0, "Ac 2c 3c 4c 6c Kc ??"),
    ]
    assert shows(read([8, 12, 12], [*ALL_IN, "p1 sm -"]).replay()) == [(3, 0, "Ac 2c 3c")]


THREE_WAY = [
    f"d dh p{seat} {''.join(rank + suit for rank in ranks)}"
    for ranks in ("A23", "4", "5", "K", "Q")
    for seat, suit in enumerate("cdh", 1)
]


@pytest.mark.parametrize(
    ("chip", "winnings"), [(1, [3, 3, 2]), (1, [4, 2, 2]), (25, [50, 75, 75]), (25, [66, 67, 67])]
)
def test_odd_chips_of_any_size_go_one_each_or_all_to_one(read, chip, winnings):
    stacks = [2 * chip, 3 * chip, 3 * chip]
    fields = {"rules": razz.Rules(small_bet=10 * chip), "ante_trimming_status": False}
    hand = read(stacks, THREE_WAY, antes=stacks, winnings=winnings, **fields).replay()
    assert (list(hand.stacks), hand.rake) == (winnings, 0)
    with pytest.raises(HistoryError, match="by the rules"):
        read(stacks, THREE_WAY, antes=stacks, winnings=[5 * chip, 2 * chip, chip], **fields)


def test_a_side_pot_may_be_won_without_showing(read):
    boards = zip("456K", ("4d", "5d", "6d", "??"), ("4h", "5h", "6h", "??"), strict=True)
    deals = [f"d dh p{n} {card}" for a, b, c in boards for n, card in enumerate((a + "c", b, c), 1)]
    actions = [*ALL_IN, *deals, "p1 sm -", "p3 sm"]
    assert read([8, 12, 12], actions, finishing_stacks=[24, 8, 0]).replay().stacks == (24, 8, 0)


def test_an_unknown_stack_hides_no_result(read):
    stacks, shown = [100, math.inf], [*CALLED_DOWN, "p1 sm -"]
    assert read(stacks, shown, finishing_stacks=[107, math.inf]).replay().payoffs == (7, -7)
    with pytest.raises(HistoryError, match="leave 14 of the 14 pot unpaid"):
        read(stacks, [*shown, "p2 sm Ad2dQd"], finishing_stacks=[93, math.inf])


def test_money_is_exact(read):
    stakes = {"antes": [0.07, 0.07], "bring_in": 0.1, "small_bet": 0.29, "big_bet": 0.58}
    actions = [*THIRD, "p2 pb", "p1 cbr 0.29", "p2 f"]
    record = read([1.15, 20], actions, finishing_stacks=[1.32, 19.83], **stakes)
    assert (record.unit, record.replay().payoffs) == (Decimal("0.01"), (17, -17))


@pytest.mark.parametrize(
    ("fields", "unit"),
    [
        ({}, "1"),
        ({"currency": "USD"}, "1"),
        ({"bring_in": 5.0}, "1"),
        ({"bring_in": 5.0, "currency": "USD"}, "0.01"),
        ({"bring_in": 4.5}, "0.01"),
        ({"bring_in": 4.125}, "0.001"),
    ],
)
def test_units(read, fields, unit):
    assert str(read([100, 100], THIRD, **fields).unit) == unit


def test_an_unfinished_hand_plays_on_as_far_as_its_cards_go(read):
    hand = read([100, 100], [*THIRD, "", "# a comment", "p2 pb"]).replay()
    assert (hand.actor, hand.to_call, hand.payoffs) == (0, 5, None)
    folded = hand.copy()
    folded.act(Action.FOLD)
    assert folded.payoffs == (-2, 2)
    hand.act(Action.CALL)
    assert (hand.actor, hand.is_over, hand.legal_actions) == (None, False, ())
    with pytest.raises(razz.IllegalAction, match="record stops"):
        hand.act(Action.CALL)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("p1 pb", "action 3, 'p1 pb': p1 acts out of turn: p2 is to act"),
        ("p2 cc", "p2 must bring in"),
        ("p2 f", "instead of the bring-in"),
        ("p2 pb; p1 pb", "no bring-in is due"),
        ("p2 cbr 12", "the limit makes the total for the street 10, not 12"),
        ("p2 pb; p1 cbr 8", "wrong bet size"),
        ("p2 pb; p1 cc; p2 cbr 10", "p2 cannot act: p1 has only been dealt 3 of the cards due"),
        ("p2 pb; d dh p1 4c", "no card is due to p1: p1 is to act"),
        ("p2 pb; p1 cc; d dh p1 Kd", "Kd is repeated"),
        ("p2 pb; p1 cc; d dh p1 4c5c", "too many cards"),
        ("p2 pb; p1 cc; d db 4c", "no community card is due"),
        ("p2 pb; p1 cc; d dh p1 4c; d dh p2 4d; p2 cc", "p2 acts out of turn"),
        ("p2 pb; p1 f; p2 cc", "the betting is over"),
        ("p2 pb; p1 f; d dh p1 4c", "p1 is out of the hand"),
        ("p2 pb; p1 f; p2 sm Ad2dKh", "p2 shows Kh but was dealt Ad 2d Kd"),
        ("p2 pb; p1 sm", "nobody mucks yet"),
        ("p3 pb", "only 2 players"),
        ("p0 pb", "p1, p2 and so on"),
        ("p2 cbr 5", "a bring-in is not a bet"),
        ("p2 cbr 0.05", "for the street 10.00, not 0.05"),
        ("p2 pb 5", "pb takes no amount"),
        ("p2 pb; p1 cc; d dh p1 xx", "write \\?\\? for each unseen card"),
        ("p2 sd", "not a Razz action"),
        ("p2 cbr 1,5", "plain number"),
        ("p2 cbr -10", "plain number"),
        ("d dh p1 Zz", "neither a rank"),
    ],
)
def test_what_no_room_allows(read, actions, cause):
    with pytest.raises(HistoryError, match=cause):
        read([100, 100], THIRD + split(actions))


@pytest.mark.parametrize(
    ("actions", "results", "cause"),
    [
        (TIED, {"finishing_stacks": [102, 98]}, "'p1' finishes with 100 by the rules, but 102"),
        (TIED, {"finishing_stacks": [101, 100]}, "by the rules"),
        (TIED, {"finishing_stacks": [100, 100], "winnings": [14, 0]}, "'p1' collects 7"),
        ([*CALLED_DOWN, "p2 sm Ad2dQd"], {"finishing_stacks": [93, 107]}, "107 by the rules"),
        ([*CALLED_DOWN, "p2 sm Ac2dQd"], {}, "Ac is repeated"),
        (CALLED_DOWN, {"finishing_stacks": [100, 100]}, "107 by the rules"),
        (CALLED_DOWN, {"finishing_stacks": [93, 107]}, "dealt and shown"),
        (TIED, {"finishing_stacks": [98, 98]}, "leave 4 of the 14 pot unpaid; correct them"),
        (TIED, {"finishing_stacks": [99, 99], "_rake": 1}, "but the stated rake is 1"),
        ([*TIED, "p1 sm"], {"finishing_stacks": [100, 100]}, "'p1' mucks, and finishes with 93"),
        (THIRD, {"min_bet": 10}, "Razz has no min_bet"),
        (THIRD, {"variant": "Razz"}, "'Razz' is not a PHH code; for Razz it is 'FR'"),
        (THIRD, {"finishing_stacks": [98, 102]}, "stop with 'p2' to act"),
    ],
)
def test_results_that_cannot_be_right(read, actions, results, cause):
    with pytest.raises(HistoryError, match=cause):
        read([100, 100], actions, **results)


@pytest.mark.filterwarnings("ignore:.*the bring-in was posted short")
def test_damaged_actions_give_an_error_or_a_sound_hand(read):
    rng, outcomes = random.Random(1), set()
    for _ in range(3000):
        hand, stacks, _ = random_hand(rng)
        actions = actions_of(play_out(hand, random_style(rng)))
        for _ in range(rng.randint(1, 3)):
            at, seat = rng.randrange(len(actions)), rng.randint(1, len(stacks))
            unseen = actions[at][:-2] + "??" if actions[at][:1] == "d" else ""
            other = [unseen, unseen, f"p{seat} sm", f"p{seat} sm -", rng.choice(actions)]
            actions[at : at + rng.randint(0, 1)] = [rng.choice(other)]
        try:
            again = read(stacks, actions, rules=hand.rules).replay()
        except HistoryError:
            outcomes.add("refused")
            continue
        outcomes.add(again.is_over)
        assert sum(again.stacks) + (0 if again.is_over else again.pot) == sum(stacks)
        assert again.view(0).to_json()
    assert outcomes == {"refused", True, False}


def test_a_record_has_at_most_5000_steps(read):
    with pytest.raises(HistoryError, match="actions and deals must be 0 to 5000"):
        read([100, 100], [*THIRD, "p2 pb", "p1 f", *["p2 sm -"] * 5000])


@pytest.mark.parametrize("unit", [5, 0.25, 0.1])
def test_a_unit_that_chips_cannot_be_counted_in(read, unit):
    with pytest.raises(HistoryError, match="_unit must be 1, or a power of ten"):
        read([100, 100], THIRD, _razz_version=1, _unit=unit)
