import gc
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from multiprocessing import get_context

import numpy as np
import pytest

import razz
from column_players import (
    PLAIN,
    legal,
    mix_columns,
    row_of_view,
    rows_of_columns,
    short,
    short_on_views,
    short_policy,
)
from razz import Action, ColumnPolicy, Hand, PlayerError, RazzError, Rules, play_hand, simulate
from tables import cards_by_seat, random_rules

# The players beside the policy, how often it folds and raises, and the set-up.
TABLES = {
    "heads-up": (["random"], 0.15, 0.3, {}),
    "six-handed duplicate": (
        ["loose", None, "caller", "random", None],
        0.1,
        0.2,
        {"duplicate": True},
    ),
    "a community card": (["caller", None, *["caller"] * 5], 0.02, 0.1, {}),
    "short stacks": (["random", None], 0.1, 0.3, {"stacks": [150, 70, 200]}),
    "all but all-in": ([None, "caller", "caller"], 0.1, 0.3, {"stacks": [45, 26, 1, 300]}),
    "long wars": ([None], 0.05, 0.75, {"rules": Rules(uncapped_heads_up=True, free_fold=True)}),
}


def seated(policy, others):
    return [policy, *(policy if other is None else other for other in others)]


def in_order(rows):
    return sorted(rows, key=lambda row: (row["random"], repr(row)))


@cache
def on_views(table):
    others, folds, raises, options = TABLES[table]
    rows = []

    def watch(view):
        rows.append(row_of_view(view))
        wish = Action.FOLD if view.random < folds else Action.CALL
        return legal(view, Action.RAISE if view.random > 1 - raises else wish)

    result = simulate(seated(watch, others), 120, seed=5, **options)
    return in_order(rows), result


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("when", ["during the call", "afterwards"])
def test_each_column_is_what_the_view_gives(backend, table, when):
    others, folds, raises, options = TABLES[table]
    rows, kept = [], []

    def watch(t):
        assert t.rules == options.get("rules", Rules())
        rows.extend(rows_of_columns(t)) if when == "during the call" else kept.append(t)
        roll = t.random.astype(np.float64)
        return t.choose(raises=roll > 1 - raises, folds=roll < folds)

    result = simulate(seated(ColumnPolicy(watch), others), 120, seed=5, **options)
    expected, right = on_views(table)
    assert in_order(rows + [row for t in kept for row in rows_of_columns(t)]) == expected
    assert replace(result, players=right.players) == right
    if table == "a community card":
        assert any(row["street"] == 7 and row["hole"][2] == 255 for row in expected)


def test_a_difference_between_columns_may_be_negative():
    def play(folds):
        policy = ColumnPolicy(lambda t: t.choose(folds=folds(t.low(3), t.threat(1))))
        return simulate([policy, "tight"], 5000, seed=1).net

    assert play(lambda mine, theirs: mine - theirs > 2) == play(lambda m, t: m > t + 2)


def test_the_types_and_shapes(backend):
    def check(t):
        n = len(t)
        found = {name: (getattr(t, name).dtype.name, getattr(t, name).shape) for name in PLAIN}
        assert found == {
            **dict.fromkeys(("seat", "wagers", "opponents", "to_act"), ("int16", (n,))),
            **dict.fromkeys(("pot", "to_call", "stack"), ("int64", (n,))),
            **dict.fromkeys(("can_fold", "can_raise"), ("bool", (n,))),
            "random": ("float32", (n,)),
            "hole": ("uint8", (n, 3)),
            "boards": ("uint8", (n, 3, 4)),
            "live": ("bool", (n, 3)),
            "raises": ("int16", (n, 3, 5)),
            "value": ("int16", (n,)),
        }
        asked = [t.low(1), t.shown(1), t.threat(1), t.outs(8)]
        assert {(a.dtype.name, a.shape) for a in asked} == {("int16", (n,))}
        assert (t.choose().dtype.name, t.choose().shape) == ("uint8", (n,))
        assert not any(a.flags.writeable for a in (*asked, *(getattr(t, name) for name in PLAIN)))
        assert repr(t) == f"<Columns of {n} decisions: street {t.street}, 3 players>"
        return t.choose()

    assert simulate([ColumnPolicy(check), "caller", "caller"], 50, seed=1).showdowns == 50


def test_no_column_changes_with_a_hidden_card():
    """Tables in lanes are held to their views above, and these show that those hide the rest."""

    def seen(deck):
        hand, rows = Hand(Rules(), [200] * 3, deck=deck, seed=1), []
        for action in (1, 0, *[1] * 7):
            hand.act(action)
        assert hand.street == 7
        policy = ColumnPolicy(lambda t: rows.extend(rows_of_columns(t)) or t.choose())
        razz.decide(policy, hand.view(hand.actor))
        return rows, hand

    deck = [0, 1, 2, 4, 5, 6, 8, 12, 44, 16, 20, 24, 28, 32, 36, 40, 48]
    rows, hand = seen(deck)
    dealt = cards_by_seat(hand)
    visible = {*dealt[hand.actor], *(card for cards in dealt.values() for card in cards[2:6])}
    assert len(set(deck) - visible) == 5
    for card in deck:
        for other in [card ^ 3] if card in visible else set(range(52)) - set(deck):
            changed = [other if one == card else card if one == other else one for one in deck]
            assert (seen(changed)[0] != rows) == (card in visible)


@pytest.mark.parametrize("opponents", [["tight"], ["tight", "loose", "random", "caller"]])
@pytest.mark.parametrize("duplicate", [False, True])
def test_short_plays_alike_on_columns_and_on_views(backend, opponents, duplicate):
    def totals(player):
        names = {"short": player, **{name: name for name in opponents}}
        return simulate(names, 3000, seed=2, duplicate=duplicate)

    assert totals(short_policy) == totals(short_on_views)


@pytest.mark.parametrize("seed", range(12))
def test_columns_play_as_a_built_in_player_at_any_table(backend, seed):
    rng = random.Random(seed)
    rules, count = random_rules(rng), rng.randint(2, 8)
    stacks = rng.choice([None, [rules.big_bet * rng.randint(2, 20) for _ in range(count)]])
    others = rng.choices(["random", "caller", "tight", "loose"], k=count - 1)
    options = {"rules": rules, "stacks": stacks, "seed": seed, "duplicate": seed % 3 == 0}
    hands = count * (5000 if seed else 40_000 // 2)
    ours = simulate([ColumnPolicy(mix_columns), *others], hands, first_hand=840, **options)
    right = simulate(["random", *others], hands, first_hand=840, **options)
    assert replace(ours, players=right.players) == right


def test_a_policy_is_asked_once_for_each_decision(backend):
    """Even in a hand that the lanes hand back, and although it would answer otherwise again."""
    rng, asked = np.random.default_rng(1), []

    def whim(t):
        asked.append(len(t))
        return t.choose(raises=rng.random(len(t)) < 0.4, folds=rng.random(len(t)) < 0.1)

    result = simulate([ColumnPolicy(whim)] * 3, 3000, stacks=[150, 400, 400], seed=1)
    assert result.actions == sum(asked)
    assert sum(result.net) == 0


def test_arrays_that_are_kept_never_change(backend):
    kept = []

    def hoard(t):
        arrays = [getattr(t, name) for name in PLAIN] + [t.low(3), t.outs(8), t.choose()]
        kept.extend((array, array.copy()) for array in arrays)
        return short(t)

    simulate([ColumnPolicy(hoard), "loose"], 2000, seed=1)
    gc.collect()
    simulate([short_policy, "random"], 2000, seed=2)
    assert all(np.array_equal(array, copy) for array, copy in kept)


def hates_kings(answer):
    def policy(t):
        kings = (t.hole[:, 0] == 44) & (t.hole[:, 1] == 45) & (t.street == 4)
        return answer(t, kings) if kings.any() else t.choose()

    return ColumnPolicy(policy)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda t, kings: {}["kings"], "KeyError: 'kings'"),
        (lambda t, kings: np.where(kings, 0, 1), "cannot fold with nothing to call"),
        (lambda t, kings: np.where(kings, 3, 1).astype(np.uint8), "there is no action 3"),
        (lambda t, kings: np.where(kings, -1, 1).astype(np.int8), "there is no action -1"),
        (lambda t, kings: np.where(kings, 257, 1), "there is no action 257"),
        (lambda t, kings: np.ma.array(t.choose(), mask=kings), "masked out"),
    ],
)
def test_a_failure_names_the_player_and_its_hand(backend, answer, message):
    players = {"rock": "caller", "mine": hates_kings(answer)}
    with pytest.raises(PlayerError, match=f"^player 1, mine, failed in hand .*{message}") as raised:
        simulate(players, 20_000, seed=3, first_hand=1000, duplicate=True)
    error = raised.value
    assert (error.player, error.seed) == (1, 3)
    with pytest.raises(PlayerError, match=f"hand {error.number} of seed 3: .*{message}"):
        play_hand(players, seed=3, number=error.number, duplicate=True)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda t: None, "must be an array of integers, not NoneType"),
        (lambda t: Action.CALL, "must be an array of integers"),
        (lambda t: np.ones(len(t) + 1, np.uint8), "must have the shape"),
        (lambda t: np.ones((len(t), 1), int), "must have the shape"),
        (lambda t: np.ones(len(t)), "must be integers, not float64"),
        (lambda t: t.can_raise, "must be integers, not bool"),
        (lambda t: t.choose(raises=t.low(3)), "raises must be booleans"),
        (lambda t: t.choose(folds=np.ones(len(t) + 1, bool)), "folds must have the shape"),
        (lambda t: t.choose(folds=np.ma.array(t.can_fold, mask=True)), "folds is masked out"),
        (lambda t: t.low(0), "k must be 1 to 7, not 0"),
        (lambda t: t.threat(8), "k must be 1 to 7, not 8"),
        (lambda t: t.shown(1.0), "k must be an integer"),
        (lambda t: t.outs(-1), "top must be a rank"),
        (lambda t: t.outs(7.5), "top must be a rank or an array of ranks"),
        (lambda t: t.wagers.fill(0), "read-only"),
        (pickle.dumps, "cannot pickle"),
    ],
)
def test_a_wrong_answer_or_question(policy, message):
    with pytest.raises(PlayerError, match=f"^player 0, mine, failed in hand \\d+ .*{message}"):
        simulate({"mine": ColumnPolicy(policy), "other": "tight"}, 100, seed=1)


@pytest.mark.parametrize(
    "convert",
    [
        list,
        lambda a: a.astype(">i4"),
        lambda a: np.repeat(a, 2)[::2],
        lambda a: a[::-1].copy()[::-1],
    ],
)
def test_any_integers_will_do(convert):
    other = ColumnPolicy(lambda t: convert(short(t)))
    assert simulate([other, "tight"], 500, seed=1).net == (
        simulate([short_policy, "tight"], 500, seed=1).net
    )


def test_choose_raises_before_it_folds_and_calls_in_place_of_the_illegal():
    def check(t):
        assert t.choose().tolist() == [1] * len(t)
        assert np.array_equal(t.choose(folds=True), np.where(t.can_fold, 0, 1))
        assert np.array_equal(t.choose(raises=True, folds=True), np.where(t.can_raise, 2, 1))
        capped.append(not t.can_raise.all())
        return t.choose(raises=t.random < 0.8)

    capped = []
    simulate([ColumnPolicy(check)] * 2, 200, seed=1)
    assert any(capped)


def test_a_policy_goes_to_other_processes_and_into_files(tmp_path):
    import pyarrow.parquet as pq

    players = {"short": short_policy, "tight": "tight"}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = simulate(players, 5000, seed=1, executor=pool, out=tmp_path / "columns.parquet")
    views = {**players, "short": short_on_views}
    assert there == simulate(views, 5000, seed=1, out=tmp_path / "views.parquet")
    assert pq.read_table(tmp_path / "columns.parquet") == pq.read_table(tmp_path / "views.parquet")

    few = simulate(players, 50, seed=1, out=tmp_path / "hands.phhs")
    records = list(razz.read_hands(tmp_path / "hands.phhs"))
    assert records[0].players == ("short", "tight")
    assert sum(record.replay().payoffs[0] for record in records) == few.net[0]


def test_a_checkpoint_knows_a_changed_policy(tmp_path):
    def players(top):
        return [ColumnPolicy(lambda t: t.choose(folds=t.low(3) > top)), "tight"]

    path = tmp_path / "run.json"
    simulate(players(8), 1000, seed=1, checkpoint=path)
    assert simulate(players(8), 3000, checkpoint=path) == simulate(players(8), 3000, seed=1)
    with pytest.raises(RazzError, match="has changed .*its decisions"):
        simulate(players(9), 4000, checkpoint=path)


def test_a_policy_must_be_a_function():
    with pytest.raises(TypeError, match="ColumnPolicy takes a function, not str"):
        ColumnPolicy("tight")


def test_a_policy_that_was_not_wrapped_gets_a_hint():
    with pytest.raises(PlayerError, match=r"must be wrapped, as razz.ColumnPolicy\(function\)"):
        simulate([short, "tight"], 10)
