"""Training: that it learns, and that nothing but its arguments changes what it learns."""

import ctypes
import json
import struct
import subprocess
import sys
import time

import pytest

import c_library
import razz
from column_players import mix_columns
from razz import Rules, train
from stopping import ASKS_TO_STOP, KILL, running
from strategy_files import sealed

# A cap of one bet keeps the first lessons short, in which every line is as likely as any other.
QUICK = {"rules": Rules(max_bets=1), "seed": 1}


def won_from(player, *others, hands=200_000, **options):
    result = razz.simulate([player, *others], hands, seed=1, duplicate=True, **options)
    return result.big_bets_per_100[0], result.ci95[0]


def test_a_short_run_lowers_exploitability():
    before, between, after = (
        razz.exploitability(train(deals=deals, seed=1), hands=600, seed=1)
        for deals in (64, 1000, 8000)
    )
    assert before.big_bets_per_100 - before.ci95 > between.big_bets_per_100 + between.ci95
    assert between.big_bets_per_100 - between.ci95 > after.big_bets_per_100 + after.ci95
    assert after.big_bets_per_100 < 8


def test_a_counter_strategy_to_tight_beats_it_by_more_than_the_expert_does():
    counter, doubt = won_from(train(deals=400_000, against="tight", seed=1), "tight")
    expert, more_doubt = won_from("expert", "tight")
    assert counter - doubt > expert + more_doubt


def test_a_counter_strategy_finds_the_leaks_of_a_strategy():
    weak = train(deals=300, **QUICK)
    rate, doubt = won_from(train(deals=4000, against=weak, **QUICK), weak, rules=QUICK["rules"])
    assert rate > max(5, doubt)


def test_it_learns_a_ring():
    """A strategy that knows only heads-up play is far too loose for six."""
    rules, others = QUICK["rules"], ["expert"] * 5
    heads_up, doubt = won_from(train(2, 1000, **QUICK), *others, hands=90_000, rules=rules)
    ring = train(6, 200_000, against="expert", **QUICK)
    rate, more_doubt = won_from(ring, *others, hands=90_000, rules=rules)
    assert rate - more_doubt > heads_up + doubt


def test_it_learns_the_rules_that_it_is_given():
    """Huge antes make any hand worth a call, and a heavy rake makes few worth one."""

    def showdowns(**fields):
        strategy = train(deals=1500, rules=Rules(max_bets=1, **fields), seed=1)
        return razz.simulate([strategy] * 2, 2000, rules=Rules(max_bets=1), seed=1).showdowns

    assert showdowns(ante=200) > 1.5 * showdowns() > 3 * showdowns(rake_bps=5000)


@pytest.mark.parametrize(
    ("players", "against"), [([2, 3, 8], None), (2, "expert"), (2, "solver"), ([2, 5], "loose")]
)
def test_one_seed_gives_one_strategy(players, against):
    deals, told = 10 if against == "solver" else 150, []
    alone = train(players, deals, against=against, threads=1, **QUICK)
    shared = train(
        players,
        deals,
        against=against,
        threads=3,
        progress=lambda *both: told.append(both),
        **QUICK,
    )
    assert alone == shared
    assert (
        alone._bytes()[400:]
        != train(players, deals, against=against, rules=QUICK["rules"], seed=2)._bytes()[400:]
    )
    assert told == sorted(told)
    assert told[-1] == (deals * (1 if players == 2 else len(players)),) * 2


def test_every_kind_of_opponent_that_plays_alike_teaches_alike():
    calls = c_library.Decide(lambda *_: 1)
    options = {"players": [2, 3], "deals": 1500, **QUICK}
    assert train(against=razz.ColumnPolicy(mix_columns), **options) == train(
        against="random", **options
    )
    options["deals"] = 100
    expected = train(against="caller", **options)
    assert train(against=razz.NativePlayer(calls), **options) == expected
    assert train(against=razz.BatchPolicy(lambda _, legal: [1] * len(legal)), **options) == expected


@pytest.mark.parametrize(
    "against",
    [
        razz.ColumnPolicy(lambda t: 1 / 0),
        razz.ColumnPolicy(lambda t: t.choose() * 0),
        razz.NativePlayer(ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 2)(lambda *_: 7)),
    ],
)
def test_an_opponent_that_fails(against):
    with pytest.raises(razz.PlayerError, match=r"failed in hand .*(ZeroDivision|IllegalAction)"):
        train(3, 100, against=against, seed=1)


def test_ctrl_c_saves_and_the_run_goes_on_to_the_same_result(tmp_path):
    options = {"players": 4, "deals": 9000, "rules": QUICK["rules"], "checkpoint": tmp_path / "run"}
    starts = []

    def stop(done, total):
        if done >= total * (0.2, 0.55)[len(starts)]:
            starts.append(done)
            raise KeyboardInterrupt

    against = razz.ColumnPolicy(mix_columns)  # with which progress is told of every lesson
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt) as stopped:
            train(**options, against=against, progress=stop)
        assert (
            f"{starts[-1]:,} of 9,000 deals were finished and saved" in stopped.value.__notes__[0]
        )
    told = []
    resumed = train(**options, against=against, progress=lambda done, _: told.append(done))
    seed = int(repr(resumed).split()[-1][:-1])
    assert told[0] > starts[-1]
    assert resumed == train(4, 9000, rules=QUICK["rules"], against="random", seed=seed)


def test_after_kill_9_it_resumes_to_the_same_result(tmp_path):
    """The run saves after every lesson, and is killed once in each of its two terms."""
    path = tmp_path / "run"
    code = f"""
import os, sys, razz, razz._policy.train as module
module._SECONDS_BETWEEN_SAVES, save = 0, module._Resumable.save
def save_and_die(self, training):
    save(self, training)
    if training.deals()[0] >= int(sys.argv[1]):
        os.kill(os.getpid(), {KILL:d})
module._Resumable.save = save_and_die
razz.train([3, 4, 5, 6, 7, 8], 400, rules=razz.Rules(max_bets=1), seed=1, checkpoint={str(path)!r})
"""
    for deals in (100, 500):
        killed = subprocess.run([sys.executable, "-c", code, str(deals)], check=False)
        assert abs(killed.returncode) == KILL
    told = []
    resumed = train(
        range(3, 9), 400, checkpoint=path, progress=lambda n, _: told.append(n), **QUICK
    )
    assert told[0] >= 500
    assert resumed == train(range(3, 9), 400, **QUICK)


def test_the_command_stops_on_a_signal_and_keeps_other_runs_off(tmp_path):
    path = tmp_path / "run"
    command = ("train", "--deals", "1B", "--out", tmp_path / "out", "--checkpoint", path)
    with running(*command) as (process, send):
        while not path.exists() and process.poll() is None:
            time.sleep(0.02)
        with pytest.raises(razz.RazzError, match="another run is using it"):
            train(checkpoint=path)
        send(ASKS_TO_STOP[-1])
        assert process.wait(60) == 130
    assert sorted(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deals": 3}, "deals 2, not 3"),
        ({"players": 3}, r"players \(2,\), not \(3,\)"),
        ({"seed": 2}, "seed 1, not 2"),
        ({"rules": Rules(ante=3)}, "ante 2, not 3"),
        ({"against": None}, "against a player, not itself"),
        ({"against": "loose"}, "its opponent was another"),
        ({"against": "expert"}, "its opponent was another"),
    ],
)
def test_a_checkpoint_of_another_run_is_refused_and_kept(tmp_path, change, message):
    options = {"deals": 2, "against": "tight", "seed": 1, "checkpoint": tmp_path / "run"}
    train(**options)
    before = (tmp_path / "run").read_bytes()
    with pytest.raises(razz.RazzError, match=f"cannot resume from the checkpoint .*{message}"):
        train(**options | change)
    assert (tmp_path / "run").read_bytes() == before


def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "run"
    options = {"deals": 2, "against": "tight", "seed": 1, "checkpoint": path}
    strategy = train(**options)
    whole = path.read_bytes()
    signature, contents = whole[:16], whole[28:-4]
    for file, message in [
        (b"", "it is empty"),
        (whole[:-9], "cut short"),
        (strategy._bytes(), "some other kind of file"),
        (whole[:-9] + b"?" + whole[-8:], "checksum"),
        (sealed(contents, signature, 3), "later release"),
        (sealed(contents[:-4] + struct.pack("<f", float("nan")), signature), "out of range"),
        (
            sealed(contents[:-260] + struct.pack("<f", 9) + contents[-256:], signature),
            "out of range",
        ),
    ]:
        path.write_bytes(file)
        with pytest.raises(razz.RazzError, match=message):
            train(**options)
        assert path.read_bytes() == file
    with pytest.raises(razz.RazzError, match="it is not a file"):
        train(checkpoint=tmp_path)
    with pytest.raises(FileNotFoundError):
        train(checkpoint=tmp_path / "nowhere" / "run")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"players": 1}, razz.RazzError, "players must be 2 to 8"),
        ({"players": [2, 9]}, razz.RazzError, "players must be 2 to 8"),
        ({"players": []}, razz.RazzError, "at least one size"),
        ({"players": "six"}, TypeError, "players"),
        ({"deals": 0}, razz.RazzError, "deals must be 1"),
        ({"deals": 1e6}, TypeError, "deals"),
        ({"rules": {}}, TypeError, "rules"),
        ({"against": "nobody"}, razz.RazzError, "expert"),
        ({"against": lambda view: 1}, TypeError, "ColumnPolicy"),
        ({"seed": -1}, razz.RazzError, "seed"),
        ({"threads": 0}, razz.RazzError, "threads"),
        ({"progress": 1}, TypeError, "progress"),
    ],
)
def test_bad_input(options, error, message):
    with pytest.raises(error, match=message):
        train(**options)


def test_the_command(run, tmp_path):
    out = tmp_path / "mine.strategy"
    options = ("--out", out, "--deals", 50, "--max-bets", 1, "--seed", 1)
    status, output, _ = run("train", "--players", "3-4,6", "--against", "loose", *options, "--json")
    expected = {"players": [3, 4, 6], "deals": 50, "seed": 1, "against": "loose", "out": str(out)}
    assert (status, {name: json.loads(output)[name] for name in expected}) == (0, expected)
    assert razz.Strategy.load(out) == train([3, 4, 6], 50, against="loose", **QUICK)
    assert "50 deals at tables of 2 against itself" in run("train", *options, "--force")[1]
    for more, message in [
        (("--players", "4-3"), "from 2 to 8"),
        (("--players", "9"), "from 2 to 8"),
        (("--checkpoint", out), "a file of their own"),
        (("--against", "column_players:short_on_views"), "too slow"),
        (("--out", tmp_path / "nowhere" / "file"), "No such file"),
    ]:
        status, _, errors = run("train", *options, *more)
        assert (status, message in errors) == (2, True)
