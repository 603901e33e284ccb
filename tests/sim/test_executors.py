import json
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import dask
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import razz
from own_players import batch_caller, fails_while, hates_kings, mix, quits
from razz import PlayerError, simulate
from stopping import KILL

PLAYERS = ["tight", "loose", "random"]
OWN = [mix, batch_caller, "tight"]


@pytest.fixture(scope="module")
def client():
    on_loopback = {"host": "127.0.0.1", "dashboard_address": None}
    scheduler = {"dashboard_address": "127.0.0.1:0"}
    with (
        # This long after losing a worker, the cluster closes it for good if it is absent just then,
        # as it is when one test has killed it and a later one restarts it.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            scheduler_kwargs=scheduler,
            **on_loopback,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        pool = request.getfixturevalue("client").get_executor()
    elif request.param == "threads":
        pool = ThreadPoolExecutor(3)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with pool:
        yield pool


def test_an_executor_changes_nothing(executor, tmp_path):
    for players, hands in ((PLAYERS, 600_000), (OWN, 12_000)):
        run = {"players": players, "hands": hands, "first_hand": 9, "seed": 1, "duplicate": True}
        calls = []
        result = simulate(executor=executor, progress=lambda *c, to=calls: to.append(c), **run)
        assert result == simulate(threads=1, **run)
        assert (calls, calls[-1]) == (sorted(set(calls)), (hands, hands))

    for name, where in (("here", None), ("there", executor)):
        simulate(PLAYERS, 100_000, seed=1, executor=where, out=tmp_path / f"{name}.parquet")
    assert pq.read_table(tmp_path / "here.parquet") == pq.read_table(tmp_path / "there.parquet")

    errors = []
    for where in (None, executor):
        with pytest.raises(PlayerError) as raised:
            simulate([hates_kings, "caller"], 20_000, seed=3, executor=where)
        errors.append((str(raised.value), raised.value.number))
    assert errors[0] == errors[1]


def test_a_killed_worker_changes_nothing(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(done, total):
        if victims and done > total // 10:
            assert done < total // 2
            os.kill(victims.pop(), KILL)

    result = simulate(PLAYERS, 8_000_000, seed=1, executor=client.get_executor(), progress=kill_one)
    assert not victims
    assert result == simulate(PLAYERS, 8_000_000, seed=1)
    client.wait_for_workers(2, timeout=120)  # later tests count on both


def test_few_shards_are_in_flight_and_a_stop_cancels_them():
    waiting = []

    class Lazy(Future):
        def done(self):
            return True

        def result(self):
            waiting.remove(self)
            return self.task()

    class OnDemand(Executor):
        def submit(self, function, *arguments):
            waiting.append(Lazy())
            waiting[-1].task = lambda: function(*arguments)
            assert len(waiting) <= 8
            return waiting[-1]

    def stop(done, total):
        if done > 3_000_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(PLAYERS, 10**15, executor=OnDemand(), progress=stop)
    assert {future.cancelled() for future in waiting} == {True}


def test_the_command_sends_a_players_file_to_the_cluster(client, tmp_path):
    (tmp_path / "mine.py").write_text("def wish(): return 1\ndef play(view): return wish()\n")
    command = [sys.executable, "-m", "razz", "simulate", "mine:play", "tight", "--hands", "5k"]
    options = ["--seed", "1", "--json", "--scheduler", client.scheduler.address]
    fields = json.loads(subprocess.check_output([*command, *options], cwd=tmp_path))
    assert tuple(fields["net"]) == simulate(["caller", "tight"], 5000, seed=1).net


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("raise Odd(1, 2)", "failed in hand 0 of seed 1: Odd: 3 ("),
        ("return {}['x']", "KeyError: 'x' ("),
        ("raise SystemExit", "a player called exit ("),
    ],
)
def test_the_command_says_where_a_player_failed_on_the_cluster(client, tmp_path, body, message):
    odd = "class Odd(Exception):\n  def __init__(self, a, b): super().__init__(a + b)\n"
    (tmp_path / "mine.py").write_text(f"{odd}def play(view): {body}")
    command = [sys.executable, "-m", "razz", "simulate", "mine:play", "tight", "--seed", "1"]
    command += ["--scheduler", client.scheduler.address]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.endswith(f"{message}{tmp_path / 'mine.py'}, line 3)\n")


LATE_RESULT = """
import builtins, sys, threading, time
from razz.cli._cluster import cluster_at

def arrive():
    if hasattr(builtins, "arriving"):  # in this process, and not the worker's
        builtins.arriving.set()
        while not builtins.shard.done():
            time.sleep(0.01)

class Late:
    def __reduce__(self):
        return arrive, ()

builtins.arriving = threading.Event()
with cluster_at(sys.argv[1], []) as executor:
    builtins.shard = executor.submit(Late)
    builtins.arriving.wait()
    print(builtins.shard.cancel())
"""


def test_the_command_is_quiet_about_a_result_that_arrives_as_it_is_cancelled(client):
    command = [sys.executable, "-c", LATE_RESULT, client.scheduler.address]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_a_players_exit_ends_no_worker(client):
    workers = client.run(os.getpid)
    with pytest.raises(SystemExit) as raised:
        simulate([quits, "caller"], 500, executor=client.get_executor())
    assert (raised.value.code, client.run(os.getpid)) == (3, workers)


def test_a_mended_player_does_not_get_the_last_runs_error(client, tmp_path):
    (tmp_path / "broken").touch()
    run = {"players": [partial(fails_while, str(tmp_path / "broken")), "caller"], "seed": 1}
    with pytest.raises(PlayerError) as kept:  # its traceback keeps the failed task alive
        simulate(hands=60, executor=client.get_executor(), **run)
    (tmp_path / "broken").unlink()
    assert simulate(hands=60, executor=client.get_executor(), **run) == simulate(hands=60, **run)
    assert "not yet mended" in str(kept.value)


def test_identical_runs_share_no_task(client):
    """If they did, stopping either would cancel the other's."""
    keys = []

    class Watched(Executor):
        def submit(self, *task):
            future = client.submit(*task)
            keys.append(future.key)
            return client.get_executor().submit(*task)

    for _ in range(2):
        simulate(PLAYERS, 200, seed=1, executor=Watched())
    assert len(set(keys)) == len(keys) > 2


def test_a_cancelled_shard_ends_the_wait_for_a_lost_one():
    futures = []

    class Restarted(Executor):
        def submit(self, *task):
            futures.append(Future())
            if len(futures) == 3:
                threading.Timer(0.05, futures[-1].cancel).start()
            return futures[-1]

    with pytest.raises(razz.RazzError, match="cancelled"):
        simulate(PLAYERS, executor=Restarted())


def test_a_shard_cancelled_on_the_cluster_cancels_the_others_there(client, monkeypatch):
    """Dask reports it on its event loop, from where a cancel never reaches the cluster."""
    tasks = []

    def submit(*task, **options):
        tasks.append(Client.submit(client, *task, **options))
        if len(tasks) == 4:
            threading.Timer(0.2, tasks[-1].cancel).start()
        return tasks[-1]

    monkeypatch.setattr(client, "submit", submit)
    with pytest.raises(razz.RazzError, match="cancelled"):
        simulate(PLAYERS, executor=client.get_executor(resources={"that no worker has": 1}))
    assert [task.status for task in tasks] == ["cancelled"] * 4


def test_a_restarted_cluster_is_named_and_the_checkpoint_resumes(client, tmp_path):
    restart = threading.Thread(target=client.restart)

    def restart_once(done, total):
        if restart.ident is None and done > 3_000_000:  # by when some shards always wait their turn
            restart.start()

    run = {"players": PLAYERS, "seed": 1, "checkpoint": tmp_path / "run.json"}
    with pytest.raises(razz.RazzError, match="cancelled .* restarted"):
        simulate(hands=10**12, executor=client.get_executor(), progress=restart_once, **run)
    restart.join()
    hands = json.loads(run["checkpoint"].read_text())["totals"]["hands"] + 999
    result = simulate(hands=hands, executor=client.get_executor(), **run)
    assert result == simulate(PLAYERS, hands, seed=1)


def test_a_client_is_not_an_executor(client):
    with pytest.raises(TypeError, match="get_executor"):
        simulate(PLAYERS, executor=client)


def test_a_worker_with_another_release_is_refused(monkeypatch):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            monkeypatch.setattr(razz._core, "__version__", "0.0.1")
            return super().submit(*task)

    with Elsewhere() as pool, pytest.raises(razz.RazzError, match="a worker has razz 0.0.1"):
        simulate(PLAYERS, executor=pool)


def test_an_executor_changes_no_tournament(executor):
    options = {"stack": 100, "levels": [razz.Rules()], "hands_per_level": 1, "seed": 1}
    for players, runs in ((PLAYERS, 20_000), (OWN, 300)):
        here = razz.tournament(players, runs, prizes=[2, 1], **options)
        assert razz.tournament(players, runs, prizes=[2, 1], executor=executor, **options) == here
