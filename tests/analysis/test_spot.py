"""Typed spots, beside hands that were dealt and played."""

import random

import pytest

import razz
from razz import RazzError, spot
from tables import cards_by_seat, random_hand, random_style


def test_a_spot_is_the_view_of_a_hand_with_those_cards_and_that_betting():
    rng, compared = random.Random(1), 0
    for _ in range(120):
        (hand, stacks, _), choose, line = random_hand(rng), random_style(rng), ""
        while hand.actor is not None:
            view = hand.view(hand.actor)
            hands = [
                razz.format_cards(
                    [c if seat == hand.actor or 2 <= n < 6 else None for n, c in enumerate(cards)]
                ).replace("??", "x")
                for seat, cards in cards_by_seat(hand).items()
                if seat is not None
            ]
            if view.community is not None:
                for seat in filter(view.live.__getitem__, range(len(hands))):
                    shared = razz.format_cards([view.community])
                    hands[seat] += " " + (shared if seat == hand.actor else "x")
            assert spot(hands, line, hand.rules, stacks) == view
            compared += 1
            hand.act(action := choose(hand.legal_actions))
            line += "fcr"[action]
    assert compared > 800


def test_a_community_card_is_written_once():
    hands = [
        f"(xx){rank} {rank} {other} {other} x"
        for rank, other in zip("234567", "89TJQK", strict=True)
    ]
    hands += ["(xx)8 9 T J x", "(A2)3 4 5 6 Ad"]
    view = spot(hands, "c" * 32)
    assert (view.seat, view.street, razz.format_cards([view.community])) == (7, 7, "Ad")
    with pytest.raises(razz.RazzError, match="seventh street is one community card"):
        spot([*hands[:-1], "(A2)3 4 5 6 x"], "c" * 32)


def test_up_cards_take_suits_in_the_order_written():
    view = spot(["(K2)K", "(xx)K", "(xx)Kh", "(xx)2"])
    assert razz.format_cards([board[0] for board in view.boards]) == "Ks Kd Kh 2s"
    assert (view.seat, razz.format_cards(view.hole)) == (0, "Kc 2h")


def test_a_spot_is_a_view_like_any_other():
    view = spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r")
    assert razz.View.from_json(view.to_json()) == view == view.sample(1).view(0)
    assert razz.decide("caller", view) == razz.Action.CALL


@pytest.mark.parametrize(
    ("hands", "line", "cause"),
    [
        (["(A4)Q", "(xx)9"], "f", r"action 1 .* illegal.*hand 1 \(Qs\).*highest up-card"),
        (["(A4)Q", "(Ax)9"], "c", r"must be named.*hand 2 \(9s\) on third.*follows hand 1"),
        (["(A4)Q2", "(Ax)93"], "cc", r"must be named.*hand 2 .* on fourth.*lowest board"),
        (["(A4)Q", "(xx)9"], "r r r r r", r"action 5 .* illegal.*hand 1"),
        (["(A4)Q", "(xx)9"], "cc", "reaches fourth street after 2 actions with hand 1 still in"),
        (["(A4)Q2", "(xx)93"], "cr", "hand 1 has 4 cards, but the line stops on third"),
        (["(A4)Q", "(xx)93", "(xx)6"], "cfr", "hand 2 has 4 cards, but .* folded on third"),
        (["(A4)Q", "(xx)9"], "cf", "over after 2 actions, so nobody is to act"),
        (["(A4)Q", "(xx)9"], "cfc", "over after 2 actions, but the line goes on"),
        (["(A4)Q", "(xx)9"], "cz", "'z' at position 2 is not an action"),
        (["(A4)Q", "(8-8-)9"], "", "hand 2 has a range"),
        (["(A4)Q", "(xx)x"], "", "card 3 of hand 2 is face up"),
        (["(A4)Qs", "(xx)Qs"], "", "Qs"),
        (["(AA)A", "(xx)A A"], "", "A"),
        (["(A4)Q"], "", "the number of hands must be 2 to 8, not 1"),
        (["(A4)Q"] * 9, "", "at most 8"),
    ],
)
def test_an_error_says_whose_turn_it_was_and_why(hands, line, cause):
    with pytest.raises(razz.RazzError, match=cause):
        spot(hands, line)


def test_wrong_arguments():
    hands = ["(A4)Q", "(xx)9"]
    for stacks in ([], [5], [5, 0]):
        with pytest.raises(razz.RazzError, match="stack"):
            spot(hands, stacks=stacks)
    for arguments in (("(A4)Q (xx)9",), (hands, None), (hands, "", {}), ([1.5, 2],)):
        with pytest.raises(TypeError):
            spot(*arguments)


@pytest.mark.parametrize("typed", ["8(A2)", "8 (A 2)", "(A2)8"])
def test_parentheses_mark_the_down_cards_wherever_they_stand(typed):
    view = spot(["K(xx)", "(xx)9", typed], "c f")
    assert (razz.format_cards(view.hole), razz.format_cards(view.boards[2])) == ("As 2s", "8s")


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ("(A2)6", r"hand 3's down cards are named.*ranges=\{2: 'A2'\}"),
        ("6(Ax)", r"ranges=\{2: 'Ax'\}"),
        ("x 2d 6", r"ranges=\{2: 'x2'\}"),
        ("(8-8-)6", r"hand 3 has a range.*ranges=\{2: '8-8-'\}"),
    ],
)
def test_an_opponents_down_cards_are_not_dropped(hand, message):
    with pytest.raises(RazzError, match=message):
        spot(["(A4)Q", "(xx)9", hand], "c f r")


def test_nor_is_an_opponents_last_card():
    with pytest.raises(RazzError, match="hand 2's last card is face down"):
        spot(["(A4)7 2 K 9 (3)", "(xx)6 8 Q 3 (2)"], "r c / r c / c c / c c / r")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b f r c / r", "a first b could be the bring-in or a bet: write c to bring in, or r"),
        ("c f r / c r", "a slash after action 3, but the betting on third street is not over"),
        ("c f r c r /", "fourth street begins after action 4, but no slash is there"),
        ("c f r c // r", "2 slashes after action 4"),
        ("/ c f r c r", "a slash before the first action"),
    ],
)
def test_a_line_that_may_not_be_what_was_meant(line, message):
    hands = ["(A4)Q 5", "(xx)9", "(xx)6 K"]
    with pytest.raises(RazzError, match=message):
        spot(hands, line)
    assert spot(hands, "c f b c / b r") == spot(hands, "cfrcrr")
