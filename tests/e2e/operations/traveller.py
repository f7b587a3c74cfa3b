"""A player who keeps coming back, and remembers what they were told of each game."""

import contextlib
from typing import NamedTuple

from harness import Client, wait_until


class View(NamedTuple):
    """What no restart may change."""

    moves: tuple
    result: dict | None
    resting_ms: int | None  # The clock of the side that is not to move.


def view_of(message, moves):
    resting = {"x": "o_ms", "o": "x_ms"}.get(message["turn"])
    clock = message.get("clock")
    return View(tuple(moves), message["result"], clock[resting] if clock and resting else None)


class Traveller:
    """`witness` hears of each view. Its `before_return` is called when the connection has been lost."""

    def __init__(self, url, witness):
        self.views = {}
        self.sides = {}
        self._url = url
        self._witness = witness
        self._token = None
        self._client = None

    def request(self, type, **fields):
        """The reply, or None if it was `unavailable` or the connection was lost, in which case they are back."""
        try:
            reply = self._connected().request(type, **fields)
        except ConnectionError:
            self._lose_connection()
            self._connected()
            return None
        self._absorb()
        return None if reply.get("code") == "unavailable" else reply

    def listen(self, seconds):
        """The next message, if one comes within that time."""
        self._connected()
        return self.hear(seconds)

    def hear(self, seconds):
        """As `listen`, without coming back."""
        message = None
        if self._client:
            try:
                with contextlib.suppress(TimeoutError):
                    message = self._client.receive(seconds)
                self._absorb()
            except ConnectionError:
                self._lose_connection()
        return message

    def leave(self):
        if self._client:
            self._client.drop()
        self._client = None

    def _lose_connection(self):
        try:
            self._absorb()
        finally:
            self.leave()

    def _connected(self):
        if not self._client:
            self._witness.before_return()
            wait_until(self._come_back, "a server to take the player back")
        return self._client

    def _come_back(self):
        try:
            self._client = client = Client(self._url, check_schema=False)
            welcome = client.request("hello", token=self._token)
            if welcome["type"] == "error":
                never_seated = welcome["code"] == "bad_token" and not self._witness.known
                assert never_seated or welcome["code"] == "unavailable", welcome
                self._token = None if never_seated else self._token
                raise ConnectionError
            self._token = welcome["token"]
            for game in welcome["games"]:
                client.take(type="game", game=game)
            for game in self._witness.known.keys() - welcome["games"]:
                if game not in self.views or not self.views[game].result:
                    state = client.request("watch", game=game)
                    if state.get("code") == "unavailable":
                        raise ConnectionError
                    assert state.get("result"), f"{game} is neither in `welcome` nor finished: {state}"
            self._absorb()
            return True
        except ConnectionError:
            if self._client:
                self._lose_connection()
            return False

    def _absorb(self):
        messages, self._client.log, self._client.unread = self._client.log, [], []
        for message in messages:
            if message["type"] not in ("game", "moved"):
                continue
            game = message["game"]
            if message["type"] == "moved":
                moves = (*self.views[game].moves, message["at"])
                assert message["ply"] == len(moves), f"a move was skipped or told twice: {message}"
            else:
                moves = message["moves"]
            self.sides[game] = message["you"] or self.sides.get(game)
            self.views[game] = view_of(message, moves)
            self._witness.told(game, self.views[game])
