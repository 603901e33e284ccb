"""Starts the command so that it can be stopped as each system would stop it."""

import signal
import subprocess
import sys

if sys.platform == "win32":
    # Ctrl-C cannot be sent to one process. Ctrl-Break can, and SIGTERM is a kill.
    KILL, ASKS_TO_STOP = signal.SIGTERM, [signal.CTRL_BREAK_EVENT]
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    KILL, ASKS_TO_STOP = signal.SIGKILL, [signal.SIGINT, signal.SIGTERM]
    APART = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}


def start_razz(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", "razz", *arguments], **pipes, **APART)
