"""`Columns.decide`."""

from dataclasses import replace

import numpy as np
import pytest

import razz
from razz import Action, ColumnPolicy, PlayerError, RazzError, simulate


def like(player):
    return ColumnPolicy(lambda t: t.decide(player))


def assert_plays_as(player, hands, others, **options):
    ours, theirs = (
        simulate([one, *others, one], hands, seed=1, **options) for one in (like(player), player)
    )
    assert replace(ours, players=theirs.players) == theirs


@pytest.mark.parametrize("player", ["expert", "tight", "loose", "random", "caller"])
@pytest.mark.parametrize("stacks", [None, [30, 200, 70]])
def test_it_plays_exactly_as_the_player_does(backend, player, stacks):
    assert_plays_as(player, 3000, ["expert"], stacks=stacks, duplicate=True)


def test_a_batch_of_several_blocks_and_a_strategy_as_an_object():
    assert_plays_as(razz.expert(), 40_000, ["loose"] * 5)


def test_a_search_is_told_the_betting_that_the_lanes_do_not_keep(backend):
    assert_plays_as("solver", 120, [])
    assert simulate(["solver"] * 2, 120, seed=1).net != simulate(["expert"] * 2, 120, seed=1).net


def test_the_expert_that_never_limps():
    def on_columns(t):
        usual = t.decide("expert")
        limps = (usual == 1) & (t.street == 3) & (t.wagers == 0) & t.can_fold
        return t.choose(raises=(usual == 2) | limps, folds=usual == 0)

    def on_views(view):
        usual = razz.decide("expert", view)
        limps = usual == Action.CALL and view.street == 3 and view.wagers == 0
        return Action.RAISE if limps and Action.FOLD in view.legal_actions else usual

    found = [
        simulate([one, "expert", "expert"], 3000, seed=1).net
        for one in (ColumnPolicy(on_columns), on_views, "expert")
    ]
    assert found[0] == found[1] != found[2]


def test_from_one_view():
    view = razz.spot(["(A4)Q", "(xx)9", "(xx)6"], "c f r")
    for random in np.linspace(0, 0.99, 12):
        assert razz.decide(like("expert"), view, random=random) == razz.decide(
            "expert", view, random=random
        )


def test_a_failure_after_it_names_its_own_hand():
    def fussy(t):
        usual = t.decide("expert")
        assert not ((usual == 2) & (t.street == 7) & (t.low(5) == 5)).any()
        return usual

    with pytest.raises(PlayerError) as caught:
        simulate([ColumnPolicy(fussy), "caller"], 20_000, seed=1)
    hand = razz.play_hand(["expert", "caller"], seed=1, number=caught.value.number)
    view = hand.view(0)
    assert razz.describe(razz.evaluate([*view.hole, *view.boards[0]])).startswith("5-4-3-2-A")


def test_what_it_refuses():
    kept = []

    def asking(player):
        return ColumnPolicy(lambda t: kept.append(t) or t.decide(player))

    with pytest.raises(PlayerError, match="other than equity"):
        simulate([asking("equity"), "caller"], 50)
    with pytest.raises(PlayerError, match="TypeError: decide takes .* not function"):
        simulate([asking(lambda view: 1), "caller"], 50)
    with pytest.raises(PlayerError, match="a player must be"):
        simulate([asking("exprt"), "caller"], 50)
    for columns in (kept[0], kept[1], kept[-1]):  # a whole batch, and parts of one
        with pytest.raises(RazzError, match="call decide inside a column policy"):
            columns.decide("expert")
    with pytest.raises(RazzError, match="nobody is to act"):
        simulate(["caller"] * 2, 50, by=lambda t: t.decide("expert"))
