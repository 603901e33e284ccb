"""How long Ctrl-C takes to stop work that would go on for a long time."""

import os
import signal
import threading
import time

import pytest

import razz

FIVE_WAY = ["KKQ", "JJT", "998", "776", "A55"]
WORK = {
    "simulate": lambda n: razz.simulate(["loose", "caller"] * 4, 10**15, threads=n),
    "exact equity": lambda n: razz.equity(FIVE_WAY, method="exact", threads=n),
    "sampled equity": lambda n: razz.equity(FIVE_WAY, method="sample", samples=10**15, threads=n),
    "solve": lambda n: razz.solve(["(xx)5 K 7", "(xx)6 8 Q"], pot=84, threads=n),
    "train": lambda n: razz.train(deals=10**9, threads=n),
    "exploitability": lambda n: razz.exploitability("expert", street=5, hands=10**6, threads=n),
    "simulating solver": lambda n: razz.simulate(["solver", "loose"], 10**15, threads=n),
    "a network's search": lambda n: razz.solve(["(xx)5", "(xx)6"], pot=4, accuracy=1e-6, threads=n),
    "simulating master": lambda n: razz.simulate(["master", "loose"], 10**15, threads=n),
    "advise": lambda n: razz.advise(
        razz.spot(["(A4)Q", "(xx)9", "(xx)6"]), samples=10**7, threads=n
    ),
    "tournament": lambda n: razz.tournament(
        ["equity"] * 2, 10**9, stack=10**5, levels=[razz.Rules()], hands_per_level=1, threads=n
    ),
}


@pytest.mark.parametrize("name", WORK)
def test_ctrl_c(note, name):
    sent, delays = [], []

    def interrupt():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    for attempt in range(10):
        threading.Timer(0.1 + attempt / 200, interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            WORK[name](1024 if attempt % 2 else None)
        delays.append(time.perf_counter() - sent[-1])
    note(f"Ctrl-C stopped {name} within {max(delays):.3f} s in ten tries (target: 0.5 s)")
