"""examples/server.py in a process of its own, and clients for it."""

import json
import subprocess
import sys
from contextlib import contextmanager

from websockets.sync.client import connect

from paths import EXAMPLES

SERVER = EXAMPLES / "server.py"


@contextmanager
def serving(state, clock=60, pause=0.002, port=0, complaint=None):
    """Gives the address. It ends with SIGKILL, and must have logged no error but the complaint."""
    options = ["--port", port, "--state", state, "--clock", clock, "--pause", pause]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, SERVER, *map(str, options)], **pipes) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()
        logged = server.stderr.read().splitlines()
        assert {complaint in line for line in logged} == {True} if complaint else not logged


class Client:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    def say(self, do, **message):
        self.socket.send(json.dumps({"do": do, **message}))

    def until(self, field, holds=lambda value: True):
        """The next message that has such a field."""
        while True:
            self.heard.append(news := json.loads(self.socket.recv(timeout=60)))
            if field in news and holds(news[field]):
                return news

    def claim(self, seat, name):
        self.say("claim", seat=seat, name=name)
        self.seat, self.token = seat, self.until("token")["token"]
        return self

    def my_turn(self):
        while True:
            news = self.until("waiting_for", lambda wait: wait and wait[1] == self.seat)
            if news["view"]["seat"] == self.seat:
                return news

    def go_on(self, news):
        """Calls, or at the showdown mucks."""
        do = "act" if news["waiting_for"][0] == "action" else "muck"
        self.say(do, action=1, turn=news["view"]["turn"])
        self.until("view", lambda view: view["turn"] > news["view"]["turn"])


@contextmanager
def client(address, **options):
    address = address.replace("http", "ws") + "play"
    with connect(address, proxy=None, max_queue=None, close_timeout=0.1, **options) as socket:
        yield Client(socket)
