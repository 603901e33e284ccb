"""`simulate(by=...)`."""

import hashlib
import json
import pickle
import shutil
import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import razz
from backends_in_turn import on_each_backend
from column_players import by_lowest_card, short_policy
from own_players import mix
from paths import DATA
from razz import EventKind, RazzError, Rules, simulate

NAMES = ("hole", "door", "low", "position", "lower_doors", "outs")
RANKS = "A23456789TJQK"


def rank(card):
    return 1 + RANKS.index(razz.format_cards([card])[0])


def keys_in(hand, seat):
    """From the manual's words alone."""
    dealt = {e.seat: e.cards for e in hand.events if e.kind == EventKind.DEAL and e.street == 3}
    own, doors = [rank(card) for card in dealt[seat]], [rank(dealt[s][2]) for s in sorted(dealt)]
    bring_in = max(dealt, key=lambda other: (doors[other], dealt[other][2] % 4))
    return {
        "hole": "".join(RANKS[one - 1] for one in sorted(own[:2])),
        "door": own[2],
        "low": max(own) if len(set(own)) == 3 else 14,
        "position": (seat - bring_in) % len(doors),
        "lower_doors": sum(door < own[2] for door in doors),
        "outs": sum(4 - doors.count(one) for one in range(1, 9) if one not in own),
    }


def counts_of(group):
    return group.hands, group.net, group.entered, group.reached_showdown, group.won


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"duplicate": True},
        {"rules": Rules(rake_bps=500), "stacks": [40, 500, 25, 500]},
        {"cards": {0: "(8-x)x", 1: "(xx)5"}},
    ],
    ids=str,
)
def test_each_key_and_sum_beside_the_hands_played_one_by_one(options):
    players, hands = ["expert", "loose", "random", "expert"], 1200
    by_name = {name: defaultdict(list) for name in NAMES}
    for number in range(hands):
        hand = razz.play_hand(players, seed=1, number=number, **options)
        seat = number % 4 * options.get("duplicate", 0)
        chosen = (EventKind.CALL, EventKind.COMPLETE, EventKind.RAISE)
        entered = any(e.seat == seat and e.street == 3 and e.kind in chosen for e in hand.events)
        won = any(seat in pot.winners for pot in hand.pots)
        for name, key in keys_in(hand, seat).items():
            row = 1, hand.payoffs[seat], entered, seat in hand.showdown_order, won
            by_name[name][key].append(row)

    for name, rows in by_name.items():
        order = sorted(rows, key=razz.HOLES.index if name == "hole" else None)
        right = [(key, tuple(map(sum, zip(*rows[key], strict=True)))) for key in order]
        work = lambda name=name: simulate(players, hands, seed=1, by=name, **options).groups  # noqa: E731
        for groups in on_each_backend(work):
            assert [(key, counts_of(group)) for key, group in groups.items()] == right


def test_a_group_s_rate_and_interval_are_those_of_its_own_hands():
    results = defaultdict(list)
    for number in range(3000):
        hand = razz.play_hand(["random"] * 2, seed=1, number=number)
        results[keys_in(hand, 0)["position"]].append(hand.payoffs[0] / 20 * 100)
    for key, group in simulate(["random"] * 2, 3000, seed=1, by="position").groups.items():
        error = statistics.stdev(results[key]) / len(results[key]) ** 0.5
        assert group.big_bets_per_100 == pytest.approx(statistics.mean(results[key]))
        assert group.ci95 == pytest.approx(1.96 * error, rel=1e-4)


@pytest.mark.parametrize("by", [["hole", "low", "outs"], ["position"], by_lowest_card])
@pytest.mark.parametrize(
    ("players", "hands", "options"),
    [
        (["tight", "loose"], 3_000_000, {}),
        (["expert"] * 8, 40_000, {"duplicate": True}),
        (["random"] * 3, 30_000, {"rules": Rules(small_bet=10**8), "stacks": [10**9] * 3}),
        ([short_policy, "expert", "tight"], 50_000, {}),
        ([mix, "tight"], 2000, {}),
    ],
)
def test_groups_add_up_and_are_the_same_on_any_threads(by, players, hands, options):
    one, three = (simulate(players, hands, seed=1, by=by, threads=n, **options) for n in (1, 3))
    assert (one, one.groups) == (three, three.groups)
    own = (one.net, one.entered, one.reached_showdown, one.won)
    totals = tuple(map(sum, zip(*map(counts_of, one.groups.values()), strict=True)))
    assert totals == (hands, *(column[0] for column in own))
    assert sum(sums[2] for sums in one._groups.values()) == one._net_squared[0] or one.duplicate
    assert one.net == simulate(players, hands, seed=1, **options).net


@pytest.mark.parametrize("options", [{}, {"duplicate": True}, {"stacks": [3, 50, 50, 9, 50]}])
def test_a_function_sees_what_the_names_stand_for(backend, options):
    def same(t):
        assert (t.street, t.wagers.any(), t.to_call.any(), t.can_fold.any()) == (3, 0, 0, 0)
        assert (t.pot == 10).all()
        assert t.live.all()
        return (t.low(3) * 8 + t.opponents - t.to_act) * 40 + t.outs(8)

    def groups(by):
        return simulate(["loose"] * 5, 40_000, seed=1, by=by, **options).groups

    named = groups(["low", "position", "outs"])
    assert groups(same) == {(a * 8 + b) * 40 + c: group for (a, b, c), group in named.items()}


def test_a_function_is_given_player_0_s_first_random_number_and_stack():
    first, seen = [], []

    def player(view):
        mine = (e for e in view.events if e.seat == view.seat)
        if all(e.kind in (EventKind.ANTE, EventKind.DEAL) for e in mine):
            first.append((view.seat, view.random, view.stacks[view.seat]))
        return 1

    def by(t):
        seen[:] = zip(t.seat.tolist(), t.random.tolist(), t.stack.tolist(), strict=True)
        return t.low(3) <= 8

    options = {"stacks": [90, 70, 80], "duplicate": True, "seed": 1}
    assert simulate([player, "caller", "caller"], 60, by=by, **options).groups.keys() == {0, 1}
    assert seen == first


@pytest.mark.parametrize("by", [("door", "position"), by_lowest_card])
def test_executors_checkpoints_sums_files_and_pickles(tmp_path, by):
    players, options = ["expert", "tight"], {"seed": 1, "by": by, "cards": {1: "(xx)4"}}
    whole = simulate(players, 30_000, **options)
    with ProcessPoolExecutor(2) as executor:
        assert simulate(players, 30_000, executor=executor, **options) == whole
    first = simulate(players, 9999, checkpoint=tmp_path / "run", **options)
    second = simulate(players, 20_001, first_hand=9999, out=tmp_path / "a.parquet", **options)
    assert first.groups != (second + first).groups == whole.groups
    assert simulate(players, 30_000, checkpoint=tmp_path / "run", **options).groups == whole.groups
    assert pickle.loads(pickle.dumps(whole)).groups == whole.groups
    assert hash(whole) == hash(first + second)
    assert razz.play_hand(players, number=7, **options).is_over

    for other in (None, "door"):
        with pytest.raises(RazzError, match="of another run, with by"):
            simulate(players, 40_000, checkpoint=tmp_path / "run", **options | {"by": other})
        with pytest.raises(RazzError, match="they differ in by"):
            first + simulate(players, 5, first_hand=9999, **options | {"by": other})


def test_a_changed_function_is_not_taken_for_the_same_one(tmp_path):
    def run(nth, **options):
        return simulate(["tight"] * 2, 100, seed=1, by=lambda t: t.low(nth), **options)

    first = run(1, checkpoint=tmp_path / "run")
    assert (first + run(1, first_hand=100)).hands == 200
    with pytest.raises(RazzError, match="lambda> has changed"):
        first + run(2, first_hand=100)
    with pytest.raises(RazzError, match="of another run, with by_digest"):
        run(2, checkpoint=tmp_path / "run")


def test_a_checkpoint_holds_every_key(tmp_path):
    options = {"by": lambda t: (t.random * 2**16).astype(int), "checkpoint": tmp_path / "run"}
    first = simulate(["random"] * 2, 1_500_000, seed=1, **options)
    assert list(first.groups) == list(range(2**16))
    assert simulate(["random"] * 2, 1_500_000, **options) == first


@pytest.mark.parametrize(
    "damage",
    [
        lambda groups: groups.pop(),
        lambda groups: groups[0][0].append(1),
        lambda groups: groups[0][0].__setitem__(0, 91),
        lambda groups: groups[0][1].__setitem__(2, -1),
        lambda groups: groups[0][1].__setitem__(1, "5"),
        lambda groups: groups.append([[90], [0] * 6]),
        lambda groups: groups.append(7),
    ],
)
def test_damaged_groups_are_refused(tmp_path, damage):
    run = {"players": ["tight"] * 2, "by": "hole", "seed": 1, "checkpoint": tmp_path / "run"}
    simulate(hands=30, **run)
    fields = json.loads(run["checkpoint"].read_text())
    del fields["sha256"]
    damage(fields["totals"]["groups"])
    digest = hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
    run["checkpoint"].write_text(json.dumps(fields | {"sha256": digest}))
    with pytest.raises(RazzError, match="it is damaged"):
        simulate(hands=60, **run)


def test_stored_samples_still_open(tmp_path):
    run = {"players": ["tight", "loose"], "cards": {0: "(8-8-)3"}, "by": ["low", "position"]}
    result, group, advice = pickle.loads((DATA / "study-version-1.pickle").read_bytes())
    assert (result, group) == (now := simulate(hands=300, seed=7, **run), now.groups[8, 1])
    assert (advice.values.shape, advice.best[0], advice.seed) == ((91, 3), 1, 7)
    path = shutil.copy(DATA / "checkpoint-study-version-5.json", tmp_path)
    assert simulate(hands=900, checkpoint=path, **run) == simulate(hands=900, seed=7, **run)


def test_they_cannot_be_changed():
    groups = razz.simulate(["tight"] * 2, 99, seed=1, by="position").groups
    for change in (groups.clear, groups.popitem, lambda: groups.update({0: None})):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()
    assert list(groups) == [0, 1]
    assert pickle.loads(pickle.dumps(groups)) == groups


def test_there_are_none_without_by():
    assert simulate(["tight"] * 2, 10).groups is None


@pytest.mark.parametrize(
    ("by", "error", "cause"),
    [
        ("seat", RazzError, "by must be .*hole.*outs"),
        ("door,position", RazzError, "as a list"),
        ([], RazzError, "1 to 3, not 0"),
        (["hole", "door", "low", "outs"], RazzError, "1 to 3, not 4"),
        (["door", "door"], RazzError, "door twice"),
        (5, TypeError, "by must be a name"),
        (["door", len], TypeError, "must stand alone"),
        (lambda t: t.random, TypeError, "must be integers, not float32"),
        (lambda t: t.low(1) - 2, RazzError, "0 to 65,535, not -1"),
        (lambda t: np.full(len(t), 2**16), RazzError, "0 to 65,535, not 65,536"),
        (lambda t: t.hole, RazzError, "one for each"),
        (lambda t: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_bad_by_is_refused_before_any_work(by, error, cause):
    with pytest.raises(error, match=cause):
        simulate(["tight"] * 2, 10**15, by=by)
