"""A card room for play chips, with the expert in the empty seats. It holds no rule of poker.

    pip install "websockets>=15"
    python examples/server.py

Then open the address that it prints. A client sends JSON: {"do": "claim", "seat": 2, "name": "Ann"}
gets a token, and {"do": "resume", "token": ...} takes the seat again on a new connection. "act",
"show" and "muck" take the view's "turn", and "act" the "action" of one of its "options". "leave"
gives the seat up. A refusal has an "error" for people to read, and a "code" for programs.
"""

import argparse
import asyncio
import json
import os
import secrets
import socket
import sqlite3
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from websockets import ConnectionClosed, Origin, Request, Response
from websockets.asyncio.server import ServerConnection, broadcast, serve

import razz

SEATS, BUY_IN, MOST_HANDS_AWAY = 6, 500, 20
SECONDS_BETWEEN_TRIES = 1
PAGE = Path(__file__).with_name("server.html")


@dataclass
class Guest:
    seat: int
    name: str
    is_seated: bool = False  # until the hand ends, the seat and its cards are still the expert's
    is_leaving: bool = False
    hands_away: int = 0


class Room:
    def __init__(self, path: Path, clock: float, pause: float, bot: razz.Strategy) -> None:
        self.path, self.clock, self.pause, self.bot = path.resolve(), clock, pause, bot
        # The standard library's one portable lock, which the system frees however we end.
        self.lock = sqlite3.connect(f"{self.path}.lock", timeout=0)
        try:
            self.lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise OSError("another room is using it") from None
        self.owed_tokens: set[ServerConnection] = set()
        self.guests: dict[str, Guest] = {}  # by token
        self.clients: dict[ServerConnection, str] = {}  # each with its token, or ""
        self.timer: asyncio.TimerHandle | None = None
        self.timed: tuple[int, float] | None = None
        if path.exists():
            saved = json.loads(path.read_text("utf-8"))
            self.table = razz.Table.from_json(saved["table"])
            self.guests = {token: Guest(**guest) for token, guest in saved["guests"].items()}
        else:
            self.table = razz.Table(razz.Rules(), SEATS)
            for seat in range(SEATS):
                self.table.sit(seat, BUY_IN)

    def save(self) -> None:
        """The file holds every card and token, so only its owner may read it."""
        guests = {token: asdict(guest) for token, guest in self.guests.items()}
        draft = self.path.with_name(self.path.name + ".part")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            json.dump({"table": self.table.to_json(), "guests": guests}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)

    def changed(self) -> None:
        """Nobody is told of a step that a crash could still undo."""
        try:
            self.save()
        except OSError as error:
            with suppress(OSError):  # the log may be on the same full disk
                print(f"the room waits, since it cannot be saved: {error}", file=sys.stderr)
            self.timed = None
            self.set_timer(SECONDS_BETWEEN_TRIES, self.changed)
            return
        for client, token in self.clients.items():
            if client in self.owed_tokens:
                broadcast([client], json.dumps({"token": token}))
            self.tell(client)
        self.owed_tokens.clear()
        guest = self.guest_in(self.table.waiting_for[1]) if self.table.waiting_for else None
        delay = self.clock if guest and not guest.is_leaving else self.pause
        timed = self.table.turn, delay if self.table.waiting_for else 4 * self.pause
        if timed != self.timed:  # otherwise the clock runs on
            self.timed = timed
            self.set_timer(timed[1], self.tick)

    def set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(seconds, then)

    def tell(self, client: ServerConnection) -> None:
        guest = self.guests.get(self.clients[client])
        viewer = guest.seat if guest and guest.is_seated else None
        names = [other.name if (other := self.guest_in(seat)) else None for seat in range(SEATS)]
        news = {
            "seat": guest.seat if guest else None,
            "names": names,
            "claimed": [other.seat for other in self.guests.values()],
            "waiting_for": self.table.waiting_for,
            "payoffs": self.table.payoffs,
            "view": json.loads(self.table.view(viewer).to_json()),
        }
        if self.table.hand_number and not self.table.waiting_for:
            players = [name or f"Expert {seat + 1}" for seat, name in enumerate(names)]
            news["history"] = self.table.history(viewer, players=players, time=datetime.now(UTC))
        broadcast([client], json.dumps(news))  # which does not wait for a slow client

    def guest_in(self, seat: int | None) -> Guest | None:
        return next((g for g in self.guests.values() if g.is_seated and g.seat == seat), None)

    def is_here(self, guest: Guest) -> bool:
        return any(self.guests.get(token) is guest for token in self.clients.values())

    def tick(self) -> None:
        self.timed = None
        kind, seat = self.table.waiting_for or (None, None)
        if seat is None:
            if not self.clients:  # the next to connect wakes the room
                return
            self.next_hand()
        elif guest := self.guest_in(seat):
            self.table.time_out()
            if not self.is_here(guest):
                self.table.sit_out(seat)
        elif kind == "action":
            self.table.act(razz.decide(self.bot, self.table.view(seat)), seat)
        else:
            self.table.show(seat)
        self.changed()

    def next_hand(self) -> None:
        for token, guest in list(self.guests.items()):
            guest.hands_away = 0 if self.is_here(guest) else guest.hands_away + 1
            goes = guest.is_leaving or guest.hands_away > MOST_HANDS_AWAY
            if goes or not guest.is_seated:
                self.table.leave(guest.seat)
                self.table.sit(guest.seat, BUY_IN)
                guest.is_seated = True
            if goes:
                del self.guests[token]
        for seat, stack in enumerate(self.table.stacks):
            if stack == 0:
                self.table.add_chips(seat, BUY_IN)
        try:
            self.table.start_hand()
        except razz.RazzError as error:
            if error.code != "too_few_players":
                raise

    def claim(self, seat: Any, name: Any) -> str:
        if type(seat) is not int or seat not in range(SEATS):
            raise ValueError(f"seat must be 0 to {SEATS - 1}")
        if any(guest.seat == seat for guest in self.guests.values()):
            raise razz.RazzError(f"seat {seat} is taken", code="seat_taken")
        if not isinstance(name, str) or not 0 < len(name.strip()) <= 30:
            raise ValueError("a name is 1 to 30 characters")
        self.guests[token := secrets.token_urlsafe()] = Guest(seat, name.strip())
        return token

    def hear(self, client: ServerConnection, message: object) -> None:
        if not isinstance(message, dict):
            raise ValueError("a message is a JSON object")
        do, guest = message["do"], self.guests.get(self.clients[client])
        if do == "claim":
            if guest:
                raise ValueError("you have a seat already")
            self.clients[client] = self.claim(message["seat"], message["name"])
            self.owed_tokens.add(client)
        elif do == "resume":
            if message["token"] not in self.guests:
                raise ValueError("that token's seat has been given up: claim one")
            self.clients[client] = message["token"]
            self.table.sit_in(self.guests[message["token"]].seat)
        elif guest is None:
            raise ValueError("you have no seat: claim one")
        elif do == "leave":
            guest.is_leaving = True  # so each turn that is left times out at once
        elif not guest.is_seated:
            raise ValueError("you are dealt in from the next hand")
        elif do not in ("act", "show", "muck") or message["turn"] is None:
            raise ValueError("say act, show or muck with the turn, or leave")
        elif do == "act":
            self.table.act(message["action"], guest.seat, turn=message["turn"])
        else:
            getattr(self.table, do)(guest.seat, turn=message["turn"])

    async def attend(self, client: ServerConnection) -> None:
        self.clients[client] = ""
        try:
            self.changed()
            async for text in client:
                try:
                    self.hear(client, json.loads(text))
                except (KeyError, TypeError, ValueError, RecursionError) as error:
                    missing = "the message has no " * isinstance(error, KeyError)
                    code = error.code if isinstance(error, razz.RazzError) else "bad_argument"
                    await client.send(json.dumps({"error": f"{missing}{error}", "code": code}))
                else:
                    self.changed()
        except ConnectionClosed:
            pass
        finally:
            del self.clients[client]


def page_unless_playing(client: ServerConnection, request: Request) -> Response | None:
    if request.path == "/play":
        return None
    response = client.respond(200, PAGE.read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    return response


async def main() -> None:
    parser = argparse.ArgumentParser(description="A Razz room on this computer.")
    parser.add_argument("--port", type=int, default=8765, help="0 for any that is free")
    parser.add_argument("--state", type=Path, default=Path("room.json"), help="where it is saved")
    parser.add_argument("--clock", type=float, default=30, help="seconds for a player's turn")
    parser.add_argument("--pause", type=float, default=0.8, help="seconds for the expert's")
    for setting in razz.Style():
        parser.add_argument(f"--{setting}", type=float, default=0, help="of the expert's style")
    options = parser.parse_args()
    try:
        bot = razz.expert().with_style(**{name: getattr(options, name) for name in razz.Style()})
    except razz.RazzError as error:
        parser.error(str(error))
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
        room = Room(options.state, options.clock, options.pause, bot)
        room.save()
        room.changed()
    except (OSError, KeyError, TypeError, ValueError, sqlite3.Error) as error:
        parser.exit(2, f"cannot open the room in {options.state} on port {options.port}: {error}\n")
    port = listener.getsockname()[1]
    # Any site could have a visitor's browser connect to this computer, so ours alone is let in.
    origins = [None, *(Origin(f"http://{host}:{port}") for host in ("127.0.0.1", "localhost"))]
    async with serve(
        room.attend,
        sock=listener,
        origins=origins,
        max_size=4096,
        process_request=page_unless_playing,
    ) as server:
        print(f"http://127.0.0.1:{port}/", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main())
