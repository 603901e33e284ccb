import json
import os
import random
import subprocess
import sys
import threading
from xml.etree import ElementTree

import matplotlib
import pyarrow.parquet as pq
import pytest

import razz
from own_players import batch_caller, hates_kings, mix
from paths import DATA
from razz import EventKind, PlayerError, play_hand, simulate
from tables import cards_by_seat, random_rules, random_stacks


def rows_of(hand, number, names, shift):
    dealt = cards_by_seat(hand)
    for player, name in enumerate(names):
        seat = (player + shift) % len(names)
        own = [event for event in hand.events if event.seat == seat]
        folded_early = any(e.kind is EventKind.FOLD and e.street < 7 for e in own)
        cards = dealt[seat] + ([] if folded_early else dealt.get(None, []))
        signs = {EventKind.RETURN: -1, EventKind.AWARD: 0}
        yield {
            "hand": number,
            "player": player,
            "name": name,
            "seat": seat,
            "cards": razz.format_cards(cards),
            "last_street": len(cards),
            "showdown": seat in hand.showdown_order,
            "put_in": sum(event.amount * signs.get(event.kind, 1) for event in own),
            "result": hand.payoffs[seat],
            "low": razz.evaluate(cards) if len(cards) >= 5 else None,
        }


@pytest.mark.parametrize("seed", range(12))
def test_rows_are_those_of_the_hands(tmp_path, seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    stacks = random_stacks(rng, rules) if seed > 1 else [500] * 8
    kinds = ["caller"] * 4 + ["random", mix, batch_caller][: rng.choice([1, 3])]
    players, seats = rng.choices(kinds, k=len(stacks)), len(stacks)
    set_up = {"rules": rules, "stacks": stacks, "seed": seed, "duplicate": seed % 2 == 0}
    path = tmp_path / "rows.parquet"
    result = simulate(players, 40 * seats, first_hand=840, out=path, **set_up)
    assert result == simulate(players, 40 * seats, first_hand=840, **set_up)

    expected = []
    for number in range(840, 840 + 40 * seats):
        hand = play_hand(players, number=number, **set_up)
        expected += rows_of(hand, number, result.players, number * result.duplicate)
    table = pq.read_table(path)
    assert table.to_pylist() == expected
    about = json.loads(table.schema.metadata[b"razz"])
    assert (about["version"], about["seed"], razz.Rules(**about["rules"])) == (5, seed, rules)


def test_rows_are_as_in_version_1(tmp_path):
    simulate(["caller", "random"], 5, seed=1, out=tmp_path / "rows.parquet")
    sample = pq.read_table(DATA / "rows-version-1.parquet")
    assert pq.read_table(tmp_path / "rows.parquet").equals(sample)


def test_a_long_run_is_written_in_groups(tmp_path, run):
    path = tmp_path / "Rows.PARQUET"
    output = run("simulate", "tight", "loose", "--hands", "200k", "--out", path, "--json")[1]
    assert pq.ParquetFile(path).num_row_groups > 2
    sums = pq.read_table(path).group_by("player").aggregate([("result", "sum")]).sort_by("player")
    assert sums["result_sum"].to_pylist() == json.loads(output)["net"]


def test_a_failed_run_leaves_the_old_file(tmp_path):
    path = tmp_path / "rows.parquet"
    path.write_text("old")
    with pytest.raises(PlayerError):
        simulate([hates_kings, "caller"], seed=3, out=path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")
@pytest.mark.parametrize("option", ["--out", "--checkpoint"])
def test_a_file_that_cannot_grow(tmp_path, option):
    import resource

    done = subprocess.run(
        [sys.executable, "-m", "razz", "simulate", "tight", "loose", option, "a.parquet"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (2, "razz: a.parquet: File too large\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="uses modes and links")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link.parquet").symlink_to(real)
    simulate(["caller"] * 2, 3, out=link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert len(pq.read_table(real)) == 6


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    (path := tmp_path / "rows.parquet").write_text("old")
    with path.open() as reader:
        (closing := threading.Timer(0.5, reader.close)).start()
        simulate(["caller"] * 2, 3, out=path)
        closing.join()
    assert (len(pq.read_table(path)), list(tmp_path.iterdir())) == (6, [path])


@pytest.mark.skipif(sys.platform != "win32", reason="others replace a file that is open")
def test_a_file_that_stays_open_loses_neither_the_old_rows_nor_the_new(tmp_path):
    (path := tmp_path / "rows.parquet").write_text("old")
    with path.open(), pytest.raises(PermissionError, match="another program has it") as raised:
        simulate(["caller"] * 2, 3, out=path)
    (new,) = set(tmp_path.iterdir()) - {path}
    assert new.name in str(raised.value)
    assert (path.read_text(), len(pq.read_table(new))) == ("old", 6)


@pytest.mark.parametrize("hands", [1, 50_000])
def test_the_plot_names_each_player_and_result(tmp_path, run, hands):
    path = tmp_path / "run.svg"
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        run("simulate", "tight", "random", "--hands", hands, "--seed", 1, "--plot", path)
    result = simulate(["tight", "random"], hands, seed=1)
    texts = [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]
    assert f"1 random: {result.big_bets_per_100[1]:+.2f} ± {result.ci95[1]:.2f}" in texts


@pytest.mark.parametrize(
    ("option", "name", "message"),
    [
        ("--out", "rows.csv", "end the name with .parquet"),
        ("--out", "no/rows.parquet", "No such file"),
        ("--plot", "run.txt", "end the name with .png"),
        ("--plot", "no/run.png", "No such file"),
    ],
)
def test_a_bad_name_is_refused_before_the_run(tmp_path, run, option, name, message):
    status, _, error = run(
        "simulate", "tight", "loose", "--hands", "1000B", option, tmp_path / name
    )
    assert (status, message in error) == (2, True)


@pytest.mark.parametrize(
    ("module", "option", "remedy"),
    [("pyarrow", "--out", "[parquet]"), ("distributed", "--scheduler", "[dask]")],
)
def test_a_missing_extra_is_named(tmp_path, module, option, remedy):
    code = f"import sys; sys.modules[{module!r}] = None; import razz.__main__"
    command = [sys.executable, "-c", code, "simulate", "tight", "loose", option, "a.parquet"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, remedy in done.stderr, done.stderr.count("\n")) == (2, True, 1)
