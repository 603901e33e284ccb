"""Whole hands whose every turn was worked out by an independent brute force."""

import json

import pytest

from paths import DATA
from razz import Action, Hand, Rules
from tables import turn_of

CASES = json.loads((DATA / "betting.json").read_text())
ACTIONS = {"f": Action.FOLD, "c": Action.CALL, "r": Action.RAISE}


@pytest.mark.parametrize("case", CASES, ids=lambda case: ", ".join(case["shows"]) or "plain")
def test_turn_by_turn(case):
    hand = Hand(Rules(**case["rules"]), case["stacks"], deck=case["deck"])
    for street, actor, pot, legal, to_call, raise_to, action in case["turns"]:
        legal_actions = tuple(ACTIONS[letter] for letter in legal)
        assert turn_of(hand) == (street, actor, pot, legal_actions, to_call, raise_to)
        hand.act(ACTIONS[action], seat=actor)
    assert hand.payoffs == tuple(case["payoffs"])
    assert hand.rake == case["rake"]
    assert hand.showdown_order == tuple(case["showdown_order"])
