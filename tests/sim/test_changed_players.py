"""A checkpoint refuses a player that has changed, and resumes one that merely keeps state."""

import json
import os
import pickle
import random
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest

import razz
from own_players import leaning
from razz import BatchPolicy, ColumnPolicy, RazzError, simulate


@pytest.fixture
def play(tmp_path):
    def some_hands(player, hands, **options):
        checkpoint = tmp_path / "run.json"
        return simulate([player, "tight"], hands, seed=1, checkpoint=checkpoint, **options)

    return some_hands


@dataclass
class Bot:
    by: float
    decisions: int = 0
    seen: list = field(default_factory=list)
    rng: random.Random = field(default_factory=random.Random)

    def __call__(self, view):
        self.decisions += 1
        self.seen.append(self.rng.random())
        self.last_pot = view.pot
        return leaning(view, self.by)


class Slotted:
    __slots__ = ("by",)

    def __init__(self, by):
        self.by = by

    def __call__(self, view):
        return leaning(view, self.by)


def by_table(table, view):
    return leaning(view, table[0])


class Named(NamedTuple):
    by: float

    def __call__(self, view):
        return leaning(view, self.by)


def counting(both, view):
    both["calls"] += 1
    return leaning(view, both["by"])


def second_of(first, second, view):
    return second(view)


def in_batches(by, observations, legal):
    return np.where(legal[:, 2] & (observations[:, -1] < by), 2, 1)


MAKERS = {
    "a keyword": lambda by: partial(leaning, by=by),
    "a keyword that was not given": lambda by: partial(leaning, by=0, **{"also": by} if by else {}),
    "a list": lambda by: partial(by_table, [by]),
    "a dict": lambda by: partial(by_table, {0: by}),
    "a dict that keeps count too": lambda by: partial(counting, {"by": by, "calls": 0}),
    "a table's own method": lambda by: partial(
        lambda get, view: leaning(view, get(0)), {0: by}.get
    ),
    "one object twice, or two": lambda by: partial(
        second_of, *([Slotted(0)] * 2 + [Slotted(by)] * bool(by))[-2:]
    ),
    "a named tuple": Named,
    "a long double": lambda by: partial(leaning, by=np.longdouble(by)),
    "an array": lambda by: partial(by_table, np.full(5000, by)),
    "a closure": lambda by: lambda view: leaning(view, by),
    "a default": lambda by: lambda view, by=by: leaning(view, by),
    "an object": Bot,
    "its method": lambda by: Bot(by).__call__,
    "an object with slots": Slotted,
    "a batch policy": lambda by: BatchPolicy(partial(in_batches, by)),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_setting_may_change_only_on_purpose(play, tmp_path, kind):
    make = MAKERS[kind]
    play(make(0.0), 100)
    before = (tmp_path / "run.json").read_bytes()
    with pytest.raises(RazzError, match="player 0, .* has changed .*allow_changed_players=True"):
        play(make(0.5), 200)
    assert (tmp_path / "run.json").read_bytes() == before

    first = play(make(0.0), 200)
    assert first == simulate([make(0.0), "tight"], 200, seed=1)
    rest = simulate([make(0.5), "tight"], 100, seed=1, first_hand=200, allow_changed_players=True)
    assert play(make(0.5), 300, allow_changed_players=True) == first + rest
    assert play(make(0.5), 400).hands == 400
    with pytest.raises(RazzError, match="has changed"):
        play(make(0.0), 500)


def test_a_player_that_keeps_state_resumes_as_it_is_or_afresh(play):
    bot = Bot(0.3)
    play(bot, 100), play(bot, 200), play(Bot(0.3), 300)
    assert play(bot, 400) == simulate([Bot(0.3), "tight"], 400, seed=1)


def test_a_setting_that_holds_itself_or_is_very_deep(play):
    loop, deep = [0.3], [0.3]
    loop.append(loop)
    for _ in range(10**4):
        deep = [0.3, deep]
    player = partial(lambda one, other, view: by_table(one, view), loop, deep)
    assert (play(player, 50).hands, play(player, 99).hands) == (50, 99)


def test_weights_in_a_file_or_a_librarys_object_may_not_change(play, tmp_path):
    weights = tmp_path / "weights.npy"

    def from_a_file(t):
        return t.choose(raises=np.polynomial.Polynomial(np.load(weights))(t.low(3)) > 0)

    np.save(weights, [8.5, -1])
    play(ColumnPolicy(from_a_file), 100), play(ColumnPolicy(from_a_file), 200)
    np.save(weights, [9.5, -1])
    with pytest.raises(RazzError, match=r"has changed \(in its decisions\)"):
        play(ColumnPolicy(from_a_file), 300)


def test_a_change_that_hardly_ever_shows_is_known_by_its_source(play):
    def bot(view):
        return 1

    play(bot, 100)

    def bot(view):
        """Neither this nor a comment counts."""
        return 1  # as before

    play(bot, 200)

    def bot(view):
        return 1 if view.pot < 10**6 else 0

    with pytest.raises(RazzError, match=r"has changed \(in its source\)"):
        play(bot, 300)


def test_a_player_that_cannot_be_checked_resumes_only_on_purpose(play):
    def brittle(view):
        assert view.random > 0.01  # which some decision of a thousand hands is not
        return 1

    play(brittle, 1)
    with pytest.raises(RazzError, match="cannot be checked.*allow_changed_players=True"):
        play(brittle, 2)
    assert play(brittle, 2, allow_changed_players=True).hands == 2


def half(player, first=0, hands=1000, **options):
    return simulate({"one": player, "other": "tight"}, hands, seed=1, first_hand=first, **options)


@pytest.mark.parametrize("stored", [lambda result: result, lambda r: pickle.loads(pickle.dumps(r))])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tight", "loose"),
        ("expert", "caller"),
        (partial(leaning, by=0.1), partial(leaning, by=0.2)),
        (ColumnPolicy(lambda t: t.choose(raises=True)), ColumnPolicy(lambda t: t.choose())),
    ],
)
def test_only_the_same_players_results_add(one, other, stored):
    assert stored(half(one)) + stored(half(one, 1000)) == half(one, hands=2000)
    with pytest.raises(RazzError, match="player 0, one, has changed .*allow_changed_players"):
        stored(half(one)) + stored(half(other, 1000))
    assert (stored(half(one)) + half(other, 1000, allow_changed_players=True)).hands == 2000


@pytest.mark.parametrize("hands", [1000, 50_000])
def test_results_do_not_add_across_a_change_in_place(hands):
    top = [8]
    policy = ColumnPolicy(lambda t: t.choose(raises=t.low(3) <= top[0]))
    first = half(policy, hands=hands)
    top[0] = 9
    with pytest.raises(RazzError, match="player 0, one, cannot be checked"):
        first + half(policy, hands)


def test_a_plain_run_asks_a_player_of_its_own_hands_alone():
    asked = []
    result = simulate([lambda view: asked.append(1) or 1] * 2, 300, seed=1)
    assert len(asked) == result.actions


def test_an_opponent_in_training_may_change_only_on_purpose(tmp_path):
    def train(top, **options):
        against = ColumnPolicy(lambda t: t.choose(raises=t.low(3) <= top))
        return razz.train(deals=20, against=against, seed=1, checkpoint=tmp_path / "run", **options)

    first = train(8)
    with pytest.raises(RazzError, match="has changed .*allow_changed_players"):
        train(9)
    assert train(8) == first == train(9, allow_changed_players=True)


BOT = """
import logging, random, dataclasses, helper
Start = dataclasses.make_dataclass("Start", ["ranks"], frozen=True)
Start.__module__ = "bot"
STARTS = set(map(Start, ["A2", "A3", "A4", "23", "24", "34"]))
LIMIT, WORDS, calls, log = 0.3, {"a", "b", "c"}, 0, logging.getLogger("bot")
def wish(view, by):
    return view.random < by and "a" in WORDS and "a" in {"a", "z", "q"}
def play(view):
    global calls
    calls += random.randint(1, 9)
    log.debug("deciding among %s", len(STARTS))
    return view.legal_actions[-1] if wish(view, by=LIMIT + helper.extra()) else 1
"""
HELPER = "def extra(): return 0.1"


@pytest.mark.parametrize(
    ("old", "new", "resumes"),
    [
        ("", "", True),
        ("def play(view):", '\n# A comment.\ndef play(view):\n    """And a docstring."""', True),
        ("import logging", "def unused(): pass\nimport logging", True),
        ("else 1", "else view.legal_actions[0]", False),
        ("0.3", "0.4", False),
        ("random < by", "random > by", False),
        ("return 0.1", "return 0.2", False),
    ],
)
def test_another_file_of_the_same_name(tmp_path, old, new, resumes):
    def command(folder, hands, *options):
        (tmp_path / folder).mkdir(exist_ok=True)
        for name, text in (("bot.py", BOT), ("helper.py", HELPER)):
            (tmp_path / folder / name).write_text(text.replace(old, new) if folder == "b" else text)
        arguments = [f"{folder}/bot.py:play", "tight", "--checkpoint", "run.json", "--json"]
        return subprocess.run(
            [sys.executable, "-m", "razz", "simulate", *arguments, "--hands", hands, *options],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": hands},
            capture_output=True,
            text=True,
            check=False,
        )

    assert command("a", "100").returncode == 0
    done = command("b", "200")
    if not resumes:
        assert (done.returncode, "bot:play, has changed" in done.stderr) == (2, True)
        done = command("b", "200", "--allow-changed-players")
    assert json.loads(done.stdout)["hands"] == 200


def test_a_player_is_known_from_its_own_seat(tmp_path):
    def run(tops, hands):
        policy = ColumnPolicy(lambda t: t.choose(folds=t.low(3) > np.array(tops)[t.seat]))
        return simulate(["tight", policy], hands, seed=1, checkpoint=tmp_path / "run.json")

    run([14, 14], 100)
    with pytest.raises(RazzError, match="player 1, .* has changed"):
        run([14, 6], 200)
