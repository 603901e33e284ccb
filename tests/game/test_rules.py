import numpy as np
import pytest

from razz import OddChip, RazzError, Rules, TieBreak


def test_defaults():
    assert repr(Rules()) == (
        "Rules(small_bet=10, big_bet=20, ante=2, bring_in=5, max_bets=4, uncapped_heads_up=False, "
        "tie_break='low_suit', odd_chip='low_card', deck_reserve=0, free_fold=False, rake_bps=0, "
        "rake_cap=None)"
    )


@pytest.mark.parametrize(("small", "scaled"), [(2, (4, 0, 1)), (np.int32(25), (50, 5, 12))])
def test_stakes_follow_the_small_bet(small, scaled):
    rules = Rules(small_bet=small)
    assert (rules.big_bet, rules.ante, rules.bring_in) == scaled


def test_choices_are_str_enums():
    rules = Rules(tie_break="seat", odd_chip=OddChip.HIGH_CARD)
    assert rules.tie_break is TieBreak.SEAT
    assert rules.odd_chip == "high_card"


def test_rules_are_values():
    assert len({Rules(), Rules(big_bet=20), Rules(rake_cap=0)}) == 2
    assert Rules() != "rules"
    with pytest.raises(AttributeError):
        Rules().ante = 5


@pytest.mark.parametrize(
    ("field", "least", "most"),
    [
        ("big_bet", 10, 10**9),
        ("ante", 0, 10**9),
        ("bring_in", 1, 9),
        ("max_bets", 1, 100),
        ("deck_reserve", 0, 2),
        ("rake_bps", 0, 10_000),
        ("rake_cap", 0, 2**63 - 1),
    ],
)
def test_limits(field, least, most):
    for good in (least, most):
        assert getattr(Rules(**{field: good}), field) == good
    for bad in (least - 1, most + 1, most + 2**32, least + 2**64):
        with pytest.raises(RazzError, match=f"^{field} .*{bad}"):
            Rules(**{field: bad})


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"small_bet": 1}, RazzError, "small_bet must be 2 to"),
        ({"small_bet": 2**62}, RazzError, "small_bet must be 2 to"),
        ({"tie_break": "suit"}, RazzError, "low_suit, high_suit, seat; not 'suit'"),
        ({"odd_chip": 0}, TypeError, "odd_chip"),
        ({"ante": 0.5}, TypeError, "ante must be an integer, not float"),
        ({"ante": True}, TypeError, "ante"),
        ({"free_fold": "no"}, TypeError, "free_fold must be True or False"),
        ({"blind": 5}, TypeError, "no field 'blind'"),
    ],
)
def test_bad_fields(fields, error, message):
    with pytest.raises(error, match=message):
        Rules(**fields)


def test_keywords_only():
    with pytest.raises(TypeError, match="keywords"):
        Rules(10)
