"""Games that go on through any failure, and check everything that their players are told.

Each party of players makes one request at a time. So whatever one of them is told must be either the state that was
last told to any of them or the state that the request in flight leads to: a lost or doubled event is neither.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from accounts import PASSWORD
from harness import TIMEOUT, Client, wait_until

from .club import assert_rating_adds_up
from .traveller import Traveller, view_of

SETTINGS = {"variant": "gomoku", "rows": 5, "cols": 5, "k": 4}
CELLS = [f"{col}{row}" for col in "abcde" for row in range(1, 6)]
CLOCK = {"initial_ms": 3_600_000, "increment_ms": 1000}


def ending(view):
    """The reason for an end that no move brought about."""
    reason = view.result and view.result["reason"]
    return None if reason in ("line", "full") else reason


class Party:
    """Subclasses give `start` and `advance`."""

    def __init__(self, url, number, size):
        self.known = {}
        self.done = Counter()
        self.actions = 0
        self.number = number
        self.random = random.Random(number)
        self.settings = SETTINGS | {"clock": CLOCK if number % 2 else None}
        self.players = [Traveller(url, self) for _ in range(size)]
        self.expected = None

    def told(self, game, view):
        if game not in self.known:
            assert not view.moves and not view.result, f"{game} began as {view}"
        elif view != self.known[game]:
            assert not self.known[game].result and self.may_become(game, view), \
                f"{game} was {self.known[game]}, and is now {view}; expected {self.expected}"
        self.known[game] = view

    def may_become(self, game, view):
        return (game, view.moves, ending(view)) == self.expected and view[:2] != self.known[game][:2]

    def before_return(self):
        """What a dead server sent counts as told, even if nobody has read it yet."""
        for player in self.players:
            while player.hear(0):
                pass

    def unfinished(self):
        return next((game for game, view in self.known.items() if not view.result), None)

    def play(self, crowd):
        try:
            while not crowd.abandoned and (self.unfinished() or not crowd.winding_down):
                if game := self.unfinished():
                    for player in self.players:
                        self.wait(player, lambda: player.views.get(game) == self.known[game], game)
                    self.advance(game)
                    self.actions += 1
                else:
                    self.start()
        finally:
            for player in self.players:
                player.leave()

    def check_stored(self, auditor):
        assert self.known
        for game, view in self.known.items():
            stored = auditor.ask("watch", game=game)
            assert stored["result"] and view_of(stored, stored["moves"]) == view

    def wait(self, player, condition, game):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"{game} is stuck at {player.views.get(game)}: {self.known[game]}"
            player.listen(1)

    def ask(self, player, type, tolerated=(), **fields):
        """Whether it is known to have succeeded."""
        reply = player.request(type, **fields)
        if reply is None:
            time.sleep(0.02)
            return False
        assert reply["type"] != "error" or reply["code"] in tolerated, f"{type} {fields} got {reply}"
        return reply["type"] != "error"

    def move(self, player, game):
        """Sends it until it is answered, as the protocol advises."""
        moves = self.known[game].moves
        cell = self.random.choice([cell for cell in CELLS if cell not in moves])
        self.expected = (game, (*moves, cell), None)
        wait_until(lambda: self.ask(player, "move", game=game, at=cell, ply=len(moves) + 1), "a move to be taken")
        self.wait(player, lambda: len(player.views[game].moves) > len(moves), game)
        self.done["moves"] += 1


class Solo(Party):
    def __init__(self, url, number):
        super().__init__(url, number, 1)

    def may_become(self, game, view):
        """The bot's answer may follow the expected move."""
        if not self.expected or ending(view) or len(view.moves) <= len(self.known[game].moves):
            return False
        return self.expected[0] == game and self.expected[1] in (view.moves, view.moves[:-1])

    def start(self):
        self.ask(self.players[0], "play", opponent="bot", **self.settings)

    def advance(self, game):
        (player,) = self.players
        self.move(player, game)
        self.wait(player, lambda: self.known[game].result or len(self.known[game].moves) % 2 == 0, game)


class Pair(Party):
    def __init__(self, url, number):
        super().__init__(url, number, 2)

    def start(self):
        for player in self.players:
            for game in list(self.known):
                self.wait(player, lambda: player.views.get(game) == self.known[game], game)
        if self.known and self.random.random() < 0.3:
            self.done["rematches"] += self.negotiate(*self.players, list(self.known)[-1], "rematch", "accept")
        for player in self.players:
            if not self.unfinished():
                self.ask(player, "play", room=f"pair-{self.number}", **self.settings)

    def advance(self, game):
        moves = self.known[game].moves
        mover, other = sorted(self.players, key=lambda player: player.sides[game] != "xo"[len(moves) % 2])
        dice = self.random.random()
        self.expected = None
        if len(moves) < 2 or dice < 0.8:
            self.move(mover, game)
        elif dice < 0.9:
            asker, answerer, undone = self.random.choice([(mover, other, 2), (other, mover, 1)])
            self.expected = (game, moves[:-undone], None)
            self.done["takebacks"] += self.negotiate(asker, answerer, game, "takeback", "accept")
        elif dice < 0.96:
            # Draws are always offered by the same player, so that two cannot cross.
            what = self.random.choice(["draw", "takeback"])
            self.done["declines"] += self.negotiate(*self.players, game, what, "decline")
        elif dice < 0.98:
            self.expected = (game, moves, "agreed")
            self.done["draws"] += self.negotiate(*self.players, game, "draw", "accept")
        else:
            self.expected = (game, moves, "resign")
            self.done["resignations"] += self.ask(mover, "resign", game=game)

    def negotiate(self, asker, answerer, game, what, answer):
        """A failure may withdraw the offer at any point."""
        if not self.ask(asker, "offer", ["cannot_offer"], game=game, what=what):
            return False
        answerer.listen(0.2)
        return self.ask(answerer, answer, ["no_such_offer", "cannot_offer"], game=game, what=what)


class RatedPair(Pair):
    def __init__(self, url, number):
        super().__init__(url, number)
        self.settings = {"variant": "freestyle", "clock": CLOCK, "rated": True}
        self.url = url
        self.handles = [f"rated{number}{letter}" for letter in "ab"]
        for player, handle in zip(self.players, self.handles):
            assert self.ask(player, "register", handle=handle, password=PASSWORD)

    def advance(self, game):
        """The cells are a corner of the larger board, so somebody must resign before they run out."""
        if len(self.known[game].moves) < 8:
            return super().advance(game)
        self.expected = (game, self.known[game].moves, "resign")
        self.ask(self.random.choice(self.players), "resign", game=game)

    def check_stored(self, auditor):
        super().check_stored(auditor)
        self.done["rated games"] = len(self.known)
        for player, handle in zip(self.players, self.handles):
            changes = [view.result["rating_change"][player.sides[game]] for game, view in self.known.items()]
            assert_rating_adds_up(self.url, handle, "freestyle", changes)


class Crowd:
    """Plays while its `with` lasts, then plays every game to its end and checks that each was stored as told."""

    def __init__(self, url, pairs=6, solos=2, rated_pairs=0):
        self.winding_down = self.abandoned = False
        self._url = url
        self._parties = [Pair(url, number) for number in range(pairs)] + [Solo(url, number) for number in range(solos)]
        self._parties += [RatedPair(url, pairs + number) for number in range(rated_pairs)]
        self._pool = ThreadPoolExecutor(len(self._parties))

    def __enter__(self):
        self._plays = [self._pool.submit(party.play, self) for party in self._parties]
        return self

    def __exit__(self, failure, *details):
        self.winding_down, self.abandoned = True, failure is not None
        self._pool.shutdown()
        if not failure:
            self._raise_any_failure()
            self._check_stored()

    @property
    def done(self):
        """How many of each kind of request succeeded. Read it after the `with`."""
        return sum((party.done for party in self._parties), Counter())

    def let_play(self, actions):
        """Returns, in the thick of play, when the parties have made that many more requests between them."""
        goal = self._actions() + actions
        wait_until(lambda: self._raise_any_failure() or self._actions() >= goal, "the games to go on")

    def _actions(self):
        return sum(party.actions for party in self._parties)

    def _raise_any_failure(self):
        for play in self._plays:
            if play.done():
                play.result()

    def _check_stored(self):
        with Client(self._url) as auditor:
            for party in self._parties:
                party.check_stored(auditor)
