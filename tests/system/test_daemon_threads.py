"""Python may exit while a daemon thread is in the core, or in Python that the core called."""

import subprocess
import sys

import pytest

PROGRAM = """
import gc, pickle, sys, threading, time, types, numpy, razz
hand = razz.play_hand(["caller"] * 8, seed=1, number=0)
view, tables = hand.view(0), razz.VectorEnv(2)
tables.reset()

def slowly(result=None, sleep=time.sleep):
    sleep(0.01)
    return result

class Number:
    def __index__(self): return slowly(1)
    def __del__(self, slowly=slowly): slowly()
class Cards:
    def __len__(self): return slowly(5)
    def __getitem__(self, index): return slowly(index)
class Actions:
    def __array__(self, *_, **__): return slowly(numpy.ones(2, int))
class Failure(Exception):
    def __str__(self): return slowly("why")
def fail(*_):
    raise Failure
def slow_collections():
    gc.set_threshold(1)
    gc.callbacks[:] = [lambda *_: threading.current_thread().daemon and slowly()]

def work():
    while True:
        try:
            {work}
        except razz.RazzError:
            pass

sys.setswitchinterval(1e-5)
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.15)
class SlowToGo:
    def __del__(self, lock=threading.Lock()):  # on Windows it is too late to sleep
        lock.acquire(), lock.acquire(timeout=0.15)
sys.modules["late"] = types.ModuleType("late")
sys.modules["late"].keeps_the_exit_waiting = SlowToGo()
"""


@pytest.mark.parametrize(
    "work",
    [
        "razz.simulate(['random'] * 2, 10**15)",
        "razz.simulate(['random'] * 2, 10**15, progress=lambda *_: time.sleep(0.1))",
        "razz.evaluate_batch(numpy.broadcast_to(numpy.arange(7), (10**6, 7)))",
        "razz.equity(['A23', '456', '789', 'TJQ'])",
        "razz.solve(['(xx)5K72', '(xx)68Q3'], pot=84, accuracy=1e-5)",
        "razz.exploitability('expert', hands=10**6)",
        "hand.pots",
        "hand.events",
        "view.events",
        "pickle.loads(pickle.dumps(view))",
        "razz.Hand(razz.Rules(ante=Number()), [Number(), 9])",
        "razz.evaluate(Cards())",
        "tables.step(Actions())",
        "razz.simulate([lambda view: Number(), 'caller'])",
        "razz.simulate([fail] * 2)",
        "razz.simulate([razz.BatchPolicy(fail)] * 2, 9)",
        "slow_collections(); [view.boards for _ in range(999)]",
    ],
)
def test_exit(work):
    command = [sys.executable, "-c", PROGRAM.format(work=work)]
    done = subprocess.run(command, capture_output=True, check=False, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
