#!/usr/bin/env python3
"""Plays one game with random moves. Usage: bot.py [anyone|human|bot] [VARIANT]"""
import asyncio
import json
import os
import random
import sys
from typing import Any
from urllib.request import getproxies

import websockets

# Since version 15, websockets sends even loopback connections to http_proxy.
if (direct := getproxies().get("no", "")) != "*":
    os.environ["no_proxy"] = f"localhost,127.0.0.1,::1,{direct}"


def choose(state: dict[str, Any]) -> str:
    free = [f"{chr(ord('a') + col)}{row + 1}"
            for row, line in enumerate(state["board"]) for col, stone in enumerate(line) if stone == "."]
    return random.choice([cell for cell in state.get("allowed", free) if cell not in state.get("forbidden", [])])


async def main(opponent: str = "anyone", variant: str = "tictactoe") -> None:
    room = os.environ.get("INAROW_ROOM")
    request = ({"type": "join", "room": room, "opening_rules": True} if room
               else {"type": "play", "opponent": opponent, "variant": variant})
    url = os.environ.get("INAROW_SERVER") or "ws://127.0.0.1:8080/ws"
    async with websockets.connect(url, max_queue=None) as server:  # A full queue would stop it reading pings.
        token = os.environ.get("INAROW_TOKEN", "").strip()
        await server.send(json.dumps({"type": "hello", "token": token} if token else request))
        while not (message := json.loads(await server.recv())).get("result"):
            if message["type"] == "error":
                raise RuntimeError(message["message"])
            if message["type"] == "welcome" and not message["games"]:  # An unfinished game comes by itself.
                await server.send(json.dumps(request))
            if message.get("turn") and message["turn"] == message["you"]:
                # Think on a thread, because the server drops a client that answers no ping for a minute.
                await server.send(json.dumps({"type": "move", "at": await asyncio.to_thread(choose, message)}))
    print(*message["board"], f"I was {message['you']}: {json.dumps(message['result'])}", sep="\n")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
