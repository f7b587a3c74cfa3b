"""Rated tournaments that go on through any failure, and are checked against what their players were told."""

import contextlib
import http.client
import itertools
import json
import threading
import time
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from accounts import PASSWORD
from contests import CLOCK, assert_adds_up
from harness import TIMEOUT, Client, first_free_cell, wait_until

ROUNDS = 3


def fetch(url, path):
    """A route of the service whose WebSocket is at `url`, or None while that is away."""
    with contextlib.suppress(OSError, json.JSONDecodeError, http.client.HTTPException):
        with urllib.request.urlopen("http" + url.removeprefix("ws").removesuffix("/ws") + path, timeout=TIMEOUT) as got:
            return json.load(got)


def fetch_surely(url, path):
    return wait_until(lambda: fetch(url, path), path)


def assert_rating_adds_up(url, handle, variant, changes):
    """Each game has changed the rating once, by as much as its result says."""
    rating = fetch_surely(url, f"/players/{handle}")["ratings"][variant]
    assert (rating["games"], rating["rating"]) == (len(changes), 1500 + sum(changes))


class Member:
    """An account that plays whatever comes, and remembers what it was told."""

    def __init__(self, url, handle):
        self.url, self.handle = url, handle
        with Client(url) as client:
            client.ask("hello")
            client.ask("register", handle=handle, password=PASSWORD)
        self.id, self.token = client.player_id, client.token
        self.started, self.results = set(), {}

    def try_to_ask(self, type, **fields):
        """The reply, or None if a failure came between."""
        with contextlib.suppress(ConnectionError), Client(self.url, check_schema=False) as client:
            for kind, content in (("hello", {"token": self.token, "shared": True}), (type, fields)):
                reply = client.request(kind, **content)
                if reply.get("code") == "unavailable":
                    return None
                assert reply["type"] != "error", reply
            return reply

    def play(self, done):
        while not done.is_set():
            with contextlib.suppress(ConnectionError), Client(self.url, check_schema=False) as client:
                client.send("hello", token=self.token, shared=True)
                self._play_on(client, done)
            time.sleep(0.01)

    def _play_on(self, client, done):
        while not done.is_set():
            try:
                message = client.receive(0.1)
            except TimeoutError:
                continue
            if message.get("code") == "unavailable":
                return
            if message["type"] == "game":
                self.started.add(message["game"])
            if message.get("result"):
                self.results[message["game"]] = message["result"]
            elif message.get("turn") and message["turn"] == message["you"]:
                client.send("move", game=message["game"], at=first_free_cell(message))


class Club:
    """Holds Swisses and round robins while its `with` lasts, finishes the last one, and checks them all."""

    def __init__(self, url):
        self._url = url
        self._organizer, *self._members = (Member(url, f"member{number}") for number in range(ROUNDS + 2))
        self._winding_down, self._done = threading.Event(), threading.Event()
        self._pool = ThreadPoolExecutor(len(self._members) + 1)
        self.tables = []

    def __enter__(self):
        self._plays = [self._pool.submit(member.play, self._done) for member in self._members]
        self._organizing = self._pool.submit(self._hold_tournaments)
        return self

    def __exit__(self, failure, *details):
        self._winding_down.set()
        try:
            if not failure:
                self._organizing.result()
        finally:
            self._done.set()
            self._pool.shutdown()
        if not failure:
            for play in self._plays:
                play.result()
            self._check()

    def _persist(self, attempt, what):
        return wait_until(lambda: self._done.is_set() or attempt(), what, timeout=10 * TIMEOUT)

    def _hold_tournaments(self):
        for number, system in enumerate(itertools.cycle(("swiss", "round_robin"))):
            cup = self._persist(lambda: self._organize(f"Cup {number}", system), "a tournament")
            for member in self._members:
                self._persist(lambda: member.try_to_ask("enter", tournament=cup), "an entry")
            self._persist(lambda: self._start(cup), "the start")
            self.tables.append(self._persist(lambda: self._table(cup, "finished"), "the end"))
            if self._winding_down.is_set():
                return

    def _organize(self, name, system):
        """An `organize` whose answer was lost may have made it."""
        if not (listing := fetch(self._url, "/tournaments")):
            return None
        made = next((entry for entry in listing["tournaments"] if entry["name"] == name), None)
        made = made or self._organizer.try_to_ask("organize", name=name, system=system, games=2, clock=CLOCK,
                                                  rounds=ROUNDS if system == "swiss" else None, rated=True,
                                                  public=True, break_ms=0)
        return made and made["tournament"]

    def _start(self, cup):
        if self._table(cup, "open"):
            self._organizer.try_to_ask("direct", tournament=cup, action="start")
        return self._table(cup, "running", "finished")

    def _table(self, cup, *states):
        table = fetch(self._url, f"/tournaments/{cup}")
        return table if table and table["state"] in states else None

    def _check(self):
        ids = [member.id for member in self._members]
        for table in self.tables:
            assert_adds_up(table)
            seats = Counter((p["round"], p[seat]) for p in table["pairings"] for seat in ("first", "second"))
            assert seats == dict.fromkeys(itertools.product(range(1, ROUNDS + 1), ids), 2), table
        pairings = [pairing for table in self.tables for pairing in table["pairings"]]
        results = {p["game"]: fetch_surely(self._url, f"/games/{p['game']}")["result"] for p in pairings}
        # Whoever begins wins a game of first free cells.
        assert all(p["points"] == [1, 0] and results[p["game"]]["reason"] == "line" for p in pairings)
        for member in self._members:
            sides = {p["game"]: "xo"[p["second"] == member.id] for p in pairings
                     if member.id in (p["first"], p["second"])}
            assert member.started == sides.keys() and member.results.items() <= results.items()
            changes = [results[game]["rating_change"][side] for game, side in sides.items()]
            assert_rating_adds_up(self._url, member.handle, "tictactoe", changes)
