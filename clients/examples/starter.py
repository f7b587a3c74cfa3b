#!/usr/bin/env python3
"""Stays online and plays a whole tournament. Fill in `choose`. Needs the package websockets.

    INAROW_TOKEN=... python3 starter.py LINK

LINK is the tournament's link, or its id on INAROW_SERVER. Under inarow-match, which sets INAROW_ROOM, it plays one
game instead.
"""
import asyncio
import json
import os
import random
import re
import sys
import traceback
from typing import Any
from urllib.request import getproxies

import websockets
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI


def choose(board: list[str], stone: str, legal: list[tuple[int, int]]) -> tuple[int, int]:
    """Returns the (row, col) to play, which must be one of `legal`. Both count from 0.

    board[row][col] is ".", "x" or "o", and `stone` is the one that you place. Each call has a thread of its own.
    """
    return random.choice(legal)


# Nothing below needs to change.

Message = dict[str, Any]
SITE, _, TOURNAMENT = sys.argv[-1].strip().rpartition("#tournament=")
TOURNAMENT = TOURNAMENT.lower()
SITE = os.environ.get("INAROW_SERVER", "").strip() or SITE or "ws://127.0.0.1:8080"
URL = re.sub("^http", "ws", SITE.rstrip("/").removesuffix("/ws")) + "/ws"
TOKEN = os.environ.get("INAROW_TOKEN", "").strip()
ROOM = os.environ.get("INAROW_ROOM")
DO_NOT_RECONNECT = {4001: "Another program has connected with this token.", 4002: "The token has been revoked.",
                    4003: "This player has been banned."}

# Since version 15, websockets sends even loopback connections to http_proxy.
if (direct := getproxies().get("no", "")) != "*":
    os.environ["no_proxy"] = f"localhost,127.0.0.1,::1,{direct}"


def answer(state: Message) -> Message:
    """Returns the move. A bot that fails resigns, so that nobody waits for its clock to run out."""
    board = state["board"]
    names = {(row, col): f"{chr(ord('a') + col)}{row + 1}"
             for row, line in enumerate(board) for col, stone in enumerate(line) if stone == "."}
    legal = [cell for cell, name in names.items()
             if name in state.get("allowed", [name]) and name not in state.get("forbidden", [])]
    try:
        row, col = choose(list(board), state.get("stone", state["you"]), list(legal))
        if (row, col) not in legal:
            raise ValueError(f"choose returned {(row, col)}, which is not legal")
    except Exception:
        traceback.print_exc()
        return {"type": "resign", "game": state["game"]}
    ply = 1 + sum(stone != "." for line in board for stone in line)
    return {"type": "move", "game": state["game"], "ply": ply, "at": names[row, col]}


class Bot:
    def __init__(self) -> None:
        self.me = ""
        self.entered = False
        self.thinking: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        while True:
            try:
                # A full queue would stop it reading pings.
                async with websockets.connect(URL, max_queue=None) as server:
                    return await self.play(server)
            except (OSError, asyncio.TimeoutError, ConnectionClosed, InvalidHandshake, InvalidURI) as error:
                if why := DO_NOT_RECONNECT.get(getattr(getattr(error, "rcvd", None), "code", 0)):
                    raise SystemExit(why)
                if not self.me:
                    raise SystemExit(f"Cannot play on {URL}: {error}")
                print(f"Reconnecting: {error}", file=sys.stderr)
            await asyncio.sleep(0.5 + random.random())

    async def play(self, server: Any) -> None:
        """Returns when all is over. After a hello, the server sends each unfinished game by itself."""
        async def send(**request: Any) -> None:
            await server.send(json.dumps(request))

        async def move(state: Message) -> None:
            try:
                await send(**await asyncio.to_thread(answer, state))
            except ConnectionClosed:
                pass  # The next connection is told of this turn again.

        await (send(type="join", room=ROOM, opening_rules=True) if ROOM else send(type="hello", token=TOKEN))
        while True:
            message = json.loads(await server.recv())
            if message["type"] == "welcome":
                self.me = message["player"]["id"]
                await send(type="tournament", tournament=TOURNAMENT)
            elif message["type"] == "tournament" and message["tournament"] == TOURNAMENT:
                mine = {row["player"]["id"]: row for row in message["standings"]}.get(self.me, {})
                status = mine.get("status")
                if message["state"] == "finished" and mine:
                    return print(f"Finished: rank {mine['rank']} of {message['entered']}, score {mine['score']}")
                if status == "playing" and not self.entered:
                    self.entered = True
                    print(f"Entered {message['name']} as {mine['player']['name']}", flush=True)
                elif self.entered and status not in ("playing", "absent"):
                    raise SystemExit("This player has been taken out of the tournament.")
                elif status != "playing":  # A missed game leaves a player out until they enter again.
                    await send(type="enter", tournament=TOURNAMENT)
            elif message["type"] == "error":
                if message["code"] in ("rate_limited", "unavailable"):
                    raise ConnectionError(message["message"])
                if not self.entered and message["code"] not in ("game_over", "stale_move"):
                    raise SystemExit(message["message"])
            elif result := message.get("result"):
                print(f"Game {message['game']}: I was {message['you']}, winner {result['winner'] or 'none'}",
                      f"({result['reason']})", flush=True)
                if ROOM:
                    return
            elif message.get("turn") and message["turn"] == message["you"]:
                self.thinking.add(task := asyncio.create_task(move(message)))
                task.add_done_callback(self.thinking.discard)


if __name__ == "__main__":
    if not ROOM and (not TOKEN or len(sys.argv) != 2):
        sys.exit("Usage: INAROW_TOKEN=... python3 starter.py LINK")
    try:
        asyncio.run(Bot().run())
    except KeyboardInterrupt:
        sys.exit(130)
