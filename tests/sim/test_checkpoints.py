import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from own_players import call, hates_kings, mix
from paths import DATA
from razz import PlayerError, RazzError, Rules, simulate
from stopping import ASKS_TO_STOP, KILL, running

PLAYERS = ["tight", "loose"]
SAMPLE = DATA / "checkpoint-version-1.json"
SAMPLE_RUN = {"players": [call, "random"], "rules": Rules(rake_bps=500), "duplicate": True}


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path / "run.json"))


def saved_hands(path):
    return (json.loads(path.read_text())["totals"] or {"hands": 0})["hands"] if path.exists() else 0


def first_saved_by(process, path):
    while process.poll() is None:
        with suppress(PermissionError):  # as on Windows, while the file is being replaced
            if hands := saved_hands(path):
                return hands
        time.sleep(0.02)
    pytest.fail("the command ended before it saved any hands")


def test_version_1_resumes_and_can_be_extended(path):
    calls = []
    result = simulate(
        hands=1500, checkpoint=path, progress=lambda *c: calls.append(c), **SAMPLE_RUN
    )
    assert result == simulate(hands=1500, seed=7, **SAMPLE_RUN)
    assert min(calls)[0] > 1000
    assert (saved_hands(path), list(path.parent.iterdir())) == (1500, [path])


def test_a_finished_run_is_not_played_again(tmp_path):
    asked = []
    run = {"players": [lambda view: asked.append(1) or 1] * 2, "checkpoint": tmp_path / "run"}
    result = simulate(hands=500, first_hand=40, **run)
    to_play_and_check = len(asked)
    assert simulate(hands=500, first_hand=40, **run) == result
    assert len(asked) - to_play_and_check == to_play_and_check - result.actions


@pytest.mark.parametrize("stop", [KILL, *ASKS_TO_STOP])
def test_a_stopped_command_resumes_to_the_same_totals(tmp_path, run, stop):
    path = tmp_path / "run.json"
    arguments = ["simulate", *PLAYERS, "--checkpoint", str(path), "--json", "--hands"]
    with running(*arguments, "1000B", "--threads", "1") as (process, send):
        status, _, refusal = run(*arguments, first_saved_by(process, path) + 50_000_000)
        send(stop)
        output, errors = process.communicate()
    done = saved_hands(path)
    assert (status, "another run is using it" in refusal) == (2, True)
    if stop != KILL:
        assert list(tmp_path.iterdir()) == [path]
        assert (process.returncode, json.loads(output)["hands"]) == (130, done)
        assert f"{done:,} of 1,000,000,000,000 hands were finished and saved" in errors

    fields = json.loads(run(*arguments, done + 300_000)[1])
    whole = simulate(PLAYERS, done + 300_000, seed=fields["seed"])
    assert fields == json.loads(json.dumps({name: getattr(whole, name) for name in fields}))


def test_a_players_failure_keeps_what_was_finished(tmp_path):
    with pytest.raises(PlayerError) as raised:
        simulate([hates_kings, "caller"], seed=3, checkpoint=tmp_path / "run")
    assert 0 < saved_hands(tmp_path / "run") <= raised.value.number


def assert_refused(path, message, **changes):
    before = path.read_bytes()
    with pytest.raises(RazzError, match=message):
        simulate(**{"hands": 2000, "checkpoint": path, **SAMPLE_RUN, **changes})
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": [mix, "random"]}, "own_players:call.*not.*own_players:mix"),
        ({"players": ["random", call]}, "another run, with players"),
        ({"rules": Rules()}, "rake_bps 500, not 0"),
        ({"stacks": [50, 50]}, "stacks"),
        ({"seed": 8}, "seed 7, not 8"),
        ({"duplicate": False}, "duplicate true, not false"),
        ({"first_hand": 2}, "first_hand 0, not 2"),
        ({"hands": 998}, "1,000 hands already"),
        ({"out": "rows.parquet"}, "cannot go with out"),
    ],
)
def test_another_set_up_is_refused(path, changes, message):
    assert_refused(path, message, **changes)


def test_every_cut_and_every_changed_byte_is_refused(path):
    good = path.read_bytes().strip()
    for at in range(len(good)):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :]):
            path.write_bytes(bad)
            assert_refused(path, "cannot resume")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"[" * 10**5, "damaged"),
        (b" " * 2**21, "other kind"),
        (b"PAR1\xff\x00", "other kind"),
        (b'{"format": "razz checkpoint", "version": 2}', "later release"),
        (b'{"format": "razz checkpoint", "version": 6}', ": it comes from a later release"),
    ],
    ids=range(6),
)
def test_other_files_are_refused(path, data, message):
    path.write_bytes(data)
    assert_refused(path, message)


@pytest.mark.parametrize(
    "change",
    [
        {"hands": 0},
        {"hands": 999},
        {"net": [1]},
        {"won": "ab"},
        {"net_squared": [0, 0]},
        {"rake": 1750},
        {"net": [-353, -1399]},
        {"won": [1001, 0]},
        {"entered": [-1, 0]},
    ],
)
def test_impossible_totals_are_refused_whatever_the_checksum(path, change):
    fields = json.loads(path.read_text())
    fields["totals"] |= change
    del fields["sha256"]
    fields["sha256"] = hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
    path.write_text(json.dumps(fields))
    assert_refused(path, "damaged")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_checkpoint_saved_again_by_an_editor_still_opens(path, encoding):
    text = json.dumps(json.loads(path.read_text()), indent=2)
    path.write_text(text, encoding, newline="\r\n")
    assert simulate(hands=1000, checkpoint=path, **SAMPLE_RUN).seed == 7


def test_a_place_that_cannot_be_written_fails_at_once(tmp_path, run):
    path = tmp_path / "no" / "run.json"
    status, _, error = run("simulate", *PLAYERS, "--hands", "1000B", "--checkpoint", path)
    with pytest.raises(FileNotFoundError) as missing:
        path.parent.stat()
    assert (status, error) == (2, f"razz: {path}: {missing.value.strerror}\n")


def test_two_runs_in_one_process_cannot_share_one(path):
    if os.name == "posix":
        (link := path.with_name("link.json")).symlink_to(path)
    else:
        link = path.with_name(path.name.upper())
    refusals = []

    def start_another(done, total):
        for name in (path, link):
            with ThreadPoolExecutor(1) as pool:
                other = pool.submit(simulate, hands=1200, checkpoint=name, **SAMPLE_RUN)
                refusals.append(str(other.exception()))

    simulate(hands=3000, checkpoint=path, progress=start_another, **SAMPLE_RUN)
    assert {"another run is using it" in refusal for refusal in refusals} == {True}
    assert saved_hands(path) == 3000


def test_a_relative_name_is_kept_to_its_folder(path, monkeypatch):
    (elsewhere := path.parent / "elsewhere").mkdir()
    (elsewhere / path.name).write_text("another file")
    monkeypatch.chdir(path.parent)
    simulate(
        hands=3000, checkpoint=path.name, progress=lambda *_: os.chdir(elsewhere), **SAMPLE_RUN
    )
    assert (saved_hands(path), (elsewhere / path.name).read_text()) == (3000, "another file")


@pytest.mark.parametrize(
    "source",
    ["os.chdir('other')\nplay = lambda view: 1", "play = lambda view: os.chdir(OTHER) or 1"],
)
def test_the_commands_files_stay_put_when_a_player_moves(tmp_path, source):
    (tmp_path / "other").mkdir()
    (tmp_path / "mine.py").write_text(f"import os\nOTHER = os.path.abspath('other')\n{source}")
    command = [sys.executable, "-m", "razz", "simulate", "mine:play", "tight", "--hands", "99"]
    options = ["--checkpoint", "run.json", "--plot", "run.svg"]
    subprocess.run([*command, *options], cwd=tmp_path, check=True, capture_output=True)
    assert (saved_hands(tmp_path / "run.json"), list((tmp_path / "other").iterdir())) == (99, [])


def test_a_read_only_checkpoint_is_read_but_never_extended(path):
    path.chmod(0o444)
    assert_refused(path, "read-only")
    assert simulate(hands=1000, checkpoint=path, **SAMPLE_RUN).seed == 7


@pytest.mark.skipif(os.name != "posix", reason="changes user")
def test_a_read_only_folder_is_refused_before_any_hand():
    # Root may write anywhere, so it becomes someone else, once all that is needed is loaded.
    code = """
import os, sys, razz
run = {"players": ["tight", "loose"], "seed": 1, "checkpoint": sys.argv[1] + "/run.json"}
first = razz.simulate(hands=100, **run)
os.chmod(run["checkpoint"], 0o666)
os.chmod(sys.argv[1], 0o555)
if os.getuid() == 0:
    os.setuid(65534)
assert razz.simulate(hands=100, **run) == first
try:
    razz.simulate(hands=10**7, progress=print, **run)
except PermissionError as error:
    print(error.filename)
"""
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    assert output == f"{folder}/run.json\n"
