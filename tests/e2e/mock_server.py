"""A WebSocket server that says only what a test tells it to, for what a real one cannot be made to say on cue."""

import asyncio
import json

import pytest
import websockets

from harness import TIMEOUT

GAME = "7m2qd0x4ha"


class MockServer:
    """It serves one connection, and runs only while one of its methods does."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.accepted = self.loop.create_future()
        self.listener = self.run(self.listen())
        self.url = f"ws://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}/ws"

    async def listen(self):
        async def serve(socket):
            self.accepted.set_result(socket)
            await socket.wait_closed()

        return await websockets.serve(serve, "127.0.0.1", 0, close_timeout=0)

    def run(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, TIMEOUT))

    def receive(self):
        return json.loads(self.run(self.run(self.accepted).recv()))

    def send(self, kind, **fields):
        self.run(self.run(self.accepted).send(json.dumps({"type": kind, **fields})))

    def ping(self):
        """Returns when the client has answered."""
        self.run(self.run(self.run(self.accepted).ping()))

    def welcome(self):
        assert self.receive()["type"] == "hello"
        self.send("welcome", protocol=1, player={"id": "000000000001", "name": "Ann"}, token="t" * 26, games=[])

    def start_game(self):
        """Answers a request for a game with tic-tac-toe, in which the client is x and Bob is o."""
        request = self.receive()
        players = {side: {"id": f"{number:012}", "name": name, "bot": None, "online": True}
                   for side, number, name in [("x", 1, "Ann"), ("o", 2, "Bob")]}
        self.send("game", **({"id": request["id"]} if "id" in request else {}), game=GAME, variant="tictactoe", rows=3,
                  cols=3, k=3, players=players, you="x", moves=[], board=["..."] * 3, turn="x", result=None, clock=None)

    def close(self):
        self.listener.close()
        self.run(self.listener.wait_closed())
        self.loop.close()


@pytest.fixture(name="mock_server")
def mock_server_fixture():
    server = MockServer()
    yield server
    server.close()
