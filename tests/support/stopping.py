"""Stopping a call, or the command in a process of its own, as each system would."""

import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ON_WINDOWS = sys.platform == "win32"
KILL = signal.SIGTERM if ON_WINDOWS else signal.SIGKILL
ASKS_TO_STOP = [signal.SIGINT, signal.SIGBREAK if ON_WINDOWS else signal.SIGTERM]
# Windows sends those to a whole console, so there the command raises the one that a file names.
LISTENING = """
import os, signal, sys, threading, time, razz.cli
def listen():
    while not (names := os.listdir(sys.argv[1])):
        time.sleep(0.02)
    signal.raise_signal(int(names[0]))
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=listen, daemon=True).start()
sys.exit(razz.cli.main(sys.argv[2:]))
"""


@contextmanager
def stopped_by_ctrl_c(after):
    """It comes after so many seconds, and must end the block."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running(*arguments):
    """Gives the process, and a function that sends it a signal."""

    def send(number):
        if ON_WINDOWS and number != KILL:
            Path(folder, f"{number:d}").touch()
        else:
            process.send_signal(number)

    with tempfile.TemporaryDirectory() as folder:
        start = ["-c", LISTENING, folder] if ON_WINDOWS else ["-m", "razz"]
        with subprocess.Popen(
            [sys.executable, *start, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=None if ON_WINDOWS else heed_ctrl_c,
        ) as process:
            try:
                yield process, send
            finally:
                process.kill()
