"""examples/server.mjs, with real clients. It is unseeded, so all this holds for any deal."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from paths import EXAMPLES

SERVER = EXAMPLES / "server.mjs"


@contextmanager
def serving(clock=60, pause=0.002):
    """Gives a way to connect. The server must log nothing, and still be running at the end."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = ["node", SERVER, "0", str(clock), str(pause)]
    with subprocess.Popen(command, **pipes) as server, ExitStack() as stack:
        try:
            host, port = server.stdout.readline().split(":")
            assert host == "127.0.0.1"
            yield lambda: Client(stack, int(port))
            assert server.poll() is None
        finally:
            server.kill()
        assert server.stderr.read() == ""


class Client:
    def __init__(self, stack, port):
        self.socket = stack.enter_context(socket.create_connection(("127.0.0.1", port), 60))
        self.lines, self.heard = stack.enter_context(self.socket.makefile("rb")), []

    def say(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\r\n")

    def until(self, holds):
        while True:
            self.heard.append(news := json.loads(self.lines.readline()))
            if holds(news):
                return news

    def my_turn(self):
        return self.until(
            lambda news: (news.get("waitingFor") or {}).get("seat", -1) == news.get("seat")
        )

    def refusal(self, **message):
        self.say(**message)
        return self.until(lambda news: "code" in news)["code"]

    def play(self, turns):
        """Takes its last option, and at the showdown shows."""
        answered = set()
        while len(answered) < turns:
            news = self.my_turn()
            options, turn = news["view"]["options"], news["waitingFor"]["turn"]
            if turn not in answered:
                self.say(action=options[-1]["action"] if options else "show", turn=turn)
                answered.add(turn)
        self.socket.shutdown(socket.SHUT_RDWR)


def test_it_is_short():
    assert len(SERVER.read_text().splitlines()) < 100


def test_clients_play_and_see_no_other_seats_cards():
    with serving() as connect, ThreadPoolExecutor(3) as threads:
        clients = [connect() for _ in range(3)]
        list(threads.map(lambda client: client.play(60), clients))
    assert {client.heard[0]["seat"] for client in clients} == {1, 2, 3}
    for client in clients:
        results = {
            news["view"]["turn"]: news["payoffs"] for news in client.heard if news["payoffs"]
        }
        assert len(results) > 1
        assert all(sum(payoffs) == 0 for payoffs in results.values())
        for news in client.heard:
            for event in news["view"]["events"]:
                if event["kind"] == "deal" and event["seat"] != news["seat"]:
                    down = {3: event["cards"][:2], 7: event["cards"]}.get(event["street"], [])
                    assert set(down) <= {None}


def test_each_refusal_has_its_code():
    with serving() as connect:
        ann = connect()
        turn = ann.my_turn()["waitingFor"]["turn"]
        bob = connect()
        assert ann.refusal(action="call", turn=turn - 1) == "stale_turn"
        assert ann.refusal(action="muck", turn=turn) == "illegal_action"
        assert ann.refusal(action="call") == ann.refusal(action=[], turn=turn) == "bad_argument"
        assert bob.refusal(action="call", turn=turn) == "not_in_hand"
        firsts = [connect().until(lambda news: True) for _ in range(4)]
        assert [news.get("code") for news in firsts] == [None, None, None, "seat_taken"]


def test_a_seat_that_was_never_dealt_in_is_freed_at_once():
    with serving() as connect:
        ann = connect()
        ann.my_turn()
        for _ in range(6):
            passer = connect()
            assert passer.until(lambda news: True)["seat"] == 2
            passer.socket.shutdown(socket.SHUT_WR)
            passer.lines.read()
            ann.until(lambda news: True), ann.until(lambda news: True)


@pytest.mark.parametrize("junk", [b"POST / HTTP/1.1\r\n", b"\xff" * 5000], ids=["http", "long"])
def test_what_is_no_client_is_cut_off_and_its_seat_is_freed(junk):
    with serving(clock=0.01) as connect:
        ann, stranger = connect(), connect()
        ann.until(lambda news: 2 in news["view"]["dealtIn"])
        stranger.socket.sendall(junk)
        stranger.lines.read()
        ann.until(lambda news: news["view"]["stacks"][2] is None)
