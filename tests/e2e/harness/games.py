"""Starting and playing games."""

from typing import Any

from .client import Client, Message

# Whole games of tic-tac-toe.
X_WINS = ("a1", "a2", "b1", "b2", "c1")
DRAWN = ("a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3", "c3")


class Table:
    """A game between two clients, from the public queue or else a room. `state` is the last that x was told."""

    def __init__(self, x: Client, o: Client, *, public: bool = False, **settings: Any):
        self.x, self.o = x, o
        waiting = x.ask("play", opponent="human" if public else "friend", **settings)
        assert waiting["type"] == "waiting", waiting
        started = o.ask("play", opponent="human", **settings) if public else o.ask("join", room=waiting["room"])
        assert started["type"] == "game" and started["you"] == "o", started
        self.game: str = started["game"]
        self.state = x.expect("game", game=self.game, you="x")

    def play(self, *cells: str) -> Message:
        """Plays the cells in turn. Each move must be the next message that the other player gets."""
        for cell in cells:
            mover, other = (self.x, self.o) if self.state["turn"] == "x" else (self.o, self.x)
            reply = mover.ask("move", game=self.game, at=cell)
            told = other.expect("moved", game=self.game, ply=reply["ply"], at=cell)
            self.state = reply if mover is self.x else told
        return self.state

    def resign(self) -> Message:
        """Ends the game with o's resignation."""
        self.o.ask("resign", game=self.game)
        self.state = self.x.expect("game", game=self.game, turn=None)
        return self.state


def first_free_cell(state: Message) -> str:
    """A legal move in a `game` or `moved` message."""
    free = (f"{chr(ord('a') + col)}{row + 1}" for row, line in enumerate(state["board"])
            for col, stone in enumerate(line) if stone == ".")
    return next(cell for cell in free if cell not in state.get("forbidden", ()))


def play_out(client: Client, state: Message | None = None) -> Message:
    """Follows the protocol's one rule for bots, from this message or the next, and returns the one with the result."""
    state = state or client.receive()
    while not state.get("result"):
        assert state["type"] != "error", state
        if state.get("turn") and state["turn"] == state["you"]:
            client.send("move", game=state["game"], at=first_free_cell(state))
        state = client.receive()
    return state
