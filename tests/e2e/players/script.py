"""A WebSocket bot that plays the first free cell, and has the habits that its arguments name."""

import asyncio
import json
import os
import subprocess
import sys
import time
import urllib.request

import websockets

habits = sys.argv[1:]


async def main():
    if "proxy" in habits:  # This is what websockets 15 asks, and older versions do not.
        assert urllib.request.proxy_bypass(os.environ["INAROW_SERVER"].split("/")[2])
        assert urllib.request.proxy_bypass("intranet.example")
    async with websockets.connect(os.environ["INAROW_SERVER"]) as socket:
        if "hello" in habits:
            await socket.send(json.dumps({"type": "hello"}))
        join = {"type": "join", "room": os.environ["INAROW_ROOM"]}
        await socket.send(json.dumps(join | ({"opening_rules": True} if "openings" in habits else {})))
        async for text in socket:
            message = json.loads(text)
            if message.get("result") or (message["type"] == "error" and "give-up" in habits):
                return
            if not message.get("turn") or message["turn"] != message["you"]:
                continue
            is_later = "stone" not in message and "x" in "".join(message["board"])
            if "crash" in habits or ("crash-later" in habits and is_later):
                print("KeyError: 'plan'", file=sys.stderr, flush=True)
                os._exit(3)
            if "hang" in habits:
                subprocess.Popen(["sleep", "600"], start_new_session=True)
                time.sleep(600)
            while "flood" in habits:
                print("more " * 200)
            row, col = divmod("".join(message["board"]).index("."), len(message["board"][0]))
            if "retry" in habits:
                await socket.send(json.dumps({"type": "move", "at": "z26"}))
            request = {"type": "move", "row": 99 if "illegal" in habits else row + 1, "col": col + 1}
            await socket.send(json.dumps({"type": "resign"} if "resign" in habits else request))


asyncio.run(main())
if "linger" in habits:
    time.sleep(600)
