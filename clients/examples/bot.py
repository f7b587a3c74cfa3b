#!/usr/bin/env python3
"""Plays one game with random moves. Usage: bot.py [anyone|human|bot] [VARIANT]"""
import asyncio
import json
import os
import random
import sys
from typing import Any

import websockets


def choose(state: dict[str, Any]) -> str:
    free = [f"{chr(ord('a') + col)}{row + 1}"
            for row, line in enumerate(state["board"]) for col, stone in enumerate(line) if stone == "."]
    return random.choice([cell for cell in free if cell not in state.get("forbidden", [])])


async def main(opponent: str = "anyone", variant: str = "tictactoe") -> None:
    room = os.environ.get("INAROW_ROOM")
    request = {"type": "join", "room": room} if room else {"type": "play", "opponent": opponent, "variant": variant}
    async with websockets.connect(os.environ.get("INAROW_SERVER") or "ws://127.0.0.1:8080/ws") as server:
        await server.send(json.dumps(request))
        while not (message := json.loads(await server.recv())).get("result"):
            if message["type"] == "error":
                raise RuntimeError(message["message"])
            if message.get("turn") and message["turn"] == message["you"]:
                await server.send(json.dumps({"type": "move", "at": choose(message)}))
    print(*message["board"], f"I was {message['you']}: {json.dumps(message['result'])}", sep="\n")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
