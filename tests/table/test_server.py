"""examples/server.py, with real clients. Its cards are unseeded, so all this holds for any deal."""

import io
import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets import InvalidStatus

import razz
from card_room import SERVER, client, serving
from real_tables import cards_in


@pytest.fixture
def state(tmp_path):
    return tmp_path / "room.json"


def saved_table(state):
    return razz.Table.from_json(json.loads(state.read_text())["table"])


def play(players, hands):
    """Returns all that they heard. Each message is dealt with once every player has had it."""
    answered, ended = None, set()
    while len(ended) < hands:
        news = players[0].until("view")
        turn, wait = news["view"]["turn"], news["waiting_for"]
        ended.update([turn] * (wait is None))
        for player in players:
            if wait and wait[1] == player.seat and news["names"][wait[1]] and turn != answered:
                player.say("act" if wait[0] == "action" else "muck", action=1, turn=turn)
                answered = turn
    for player in players[1:]:
        player.until("view", lambda view: view["turn"] >= turn)


def test_nobody_is_sent_anothers_cards(state):
    with serving(state) as at, client(at) as ann, client(at) as bob, client(at) as watcher:
        watcher.seat = None
        play([ann.claim(1, "Ann"), bob.claim(4, "Bob\n<b>: folds"), watcher], hands=6)
    assert ann.token != bob.token
    for player in (ann, bob, watcher):
        views = [news for news in player.heard if "view" in news]
        assert {news["view"]["seat"] for news in views} == {None, player.seat}
        assert not any("error" in news for news in player.heard)
        for news in views:
            view = razz.View.from_json(json.dumps(news["view"]))
            for event in view.events:
                if event.kind == "deal" and event.seat not in (view.seat, None):
                    down = {3: event.cards[:2], 7: event.cards}.get(event.street, ())
                    assert set(down) <= {None}
            if "history" in news:
                assert cards_in(news["history"]) <= {c for e in view.events for c in e.cards}
                (record,) = razz.read_hands(io.BytesIO(news["history"].encode()))
                assert record.replay().stacks == view.stacks
        others = {ann.token, bob.token} - {getattr(player, "token", None)}
        assert not any(token in json.dumps(player.heard) for token in others)
    assert any(news["view"]["hole"] for news in ann.heard if "view" in news)


def test_bad_messages_get_an_error_and_change_nothing(state):
    with serving(state) as at, client(at) as ann, client(at) as other:
        turn = ann.claim(0, "Ann").my_turn()["view"]["turn"]
        before = state.read_text()
        for who, message, cause in (
            (other, {"do": "claim", "seat": 0, "name": "Bob"}, "seat 0 is taken"),
            (other, {"do": "claim", "seat": 6, "name": "Bob"}, "seat must be 0 to 5"),
            (other, {"do": "claim", "seat": 1, "name": " "}, "a name is 1 to 30"),
            (other, {"do": "resume", "token": "guess"}, "has been given up"),
            (other, {"do": "act", "action": 1, "turn": turn, "seat": 0}, "no seat"),
            (ann, {"do": "act", "action": 1, "turn": turn - 1}, "is stale"),
            (ann, {"do": "act", "action": 1, "turn": None}, "with the turn"),
            (ann, {"do": "act", "action": 1}, "the message has no 'turn'"),
            (ann, {"do": "act", "action": "call", "turn": turn}, "action"),
            (ann, {"do": "to_json", "turn": turn}, "say act, show or muck"),
            (ann, {"do": "claim", "seat": 1, "name": "Ann"}, "a seat already"),
            (ann, [], "a JSON object"),
        ):
            who.socket.send(json.dumps(message))
            assert cause in who.until("error")["error"]
        for text in ("{", "[" * 4000, b"\xff"):
            ann.socket.send(text)
            assert ann.until("error")
        assert state.read_text() == before


def test_the_clock_acts_for_a_player_who_does_not(state):
    with serving(state, clock=0.05) as at, client(at) as ann:
        events = len(ann.claim(2, "Ann").my_turn()["view"]["events"])
        done = ann.until("view", lambda view: len(view["events"]) > events)["view"]["events"][
            events
        ]
        assert (done["seat"], done["kind"] in ("fold", "check", "bring-in")) == (2, True)


def test_a_token_takes_the_seat_again_after_a_lost_connection_or_a_crash(state):
    with serving(state) as at:
        with client(at) as ann:
            news = ann.claim(3, "Ann").my_turn()
        with client(at) as again:
            again.seat = 3
            again.say("resume", token=ann.token)
            assert again.my_turn() == news
    if os.name == "posix":  # elsewhere it has its folder's permissions
        assert state.stat().st_mode & 0o077 == 0
    deck = json.loads(saved_table(state).hand.to_json())["deck"]
    with serving(state) as at, client(at) as again:
        again.seat = 3
        again.say("resume", token=ann.token)
        assert again.my_turn() == news
        assert json.loads(saved_table(state).hand.to_json())["deck"] == deck
        again.go_on(news)


def test_a_crash_at_any_moment_loses_nothing_that_was_told(state):
    for messages in (3, 17, 40):
        with serving(state) as at, client(at) as watcher:
            for _ in range(messages):
                told = watcher.until("view")["view"]
        assert saved_table(state).turn >= told["turn"]


def test_one_who_leaves_is_timed_out_and_the_expert_takes_the_seat(state):
    with serving(state) as at, client(at) as ann:
        ann.claim(5, "Ann").my_turn()
        ann.say("leave")
        news = ann.until("claimed", lambda seats: not seats)
        assert (news["seat"], news["names"][5], news["view"]["hole"]) == (None, None, [])


def test_a_damaged_room_is_named_and_kept(state):
    state.write_text('{"table": "{", "guests": {}}')
    command = [sys.executable, SERVER, "--port", "0", "--state", state]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr.count("\n"), state.read_text()[:11]) == (
        2,
        1,
        '{"table": "',
    )
    assert "cannot restore the table" in done.stderr


def test_it_serves_its_page_on_loopback_and_lets_no_other_site_in(state):
    with serving(state) as at:
        assert urlsplit(at).hostname == "127.0.0.1"
        connection = HTTPConnection(urlsplit(at).netloc)
        connection.request("GET", "/../room.json")
        assert connection.getresponse().read().startswith(b"<!doctype html>")
        connection.close()
        with pytest.raises(InvalidStatus, match="403"), client(at, origin="http://other.test"):
            pass


def test_a_state_file_that_is_in_use_is_refused(state):
    with serving(state):
        command = [sys.executable, SERVER, "--port", "0", "--state", state]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, "another room is using it" in done.stderr) == (2, True)


def test_the_room_waits_while_it_cannot_be_saved(state):
    with serving(state, complaint="cannot be saved") as at, client(at) as ann:
        turn = ann.claim(0, "Ann").my_turn()["view"]["turn"]
        in_the_way = state.with_name(state.name + ".part")
        in_the_way.mkdir()
        ann.say("act", action=1, turn=turn)
        ann.say("dance")
        ann.until("error")  # by which time the action has been heard
        assert (
            saved_table(state).turn
            == turn
            == max(n["view"]["turn"] for n in ann.heard if "view" in n)
        )
        in_the_way.rmdir()
        assert ann.until("view", lambda view: view["turn"] > turn + 1)
