#!/usr/bin/env python3
"""Makes an account for each handle in a class list, and prints their tokens and passwords as CSV.

    python3 enrol.py class.txt >> accounts.csv

The list has a handle on each line, and may have a name after a comma, a semicolon or a tab.
The server is INAROW_SERVER, or else the one on this machine.
"""
import asyncio
import codecs
import csv
import json
import os
import re
import secrets
import sys
import unicodedata
from pathlib import Path
from typing import Any
from urllib.request import getproxies

import websockets
from websockets.exceptions import WebSocketException

SITE = os.environ.get("INAROW_SERVER", "").strip() or "ws://127.0.0.1:8080"
URL = re.sub("^http", "ws", SITE.rstrip("/").removesuffix("/ws")) + "/ws"

# Since version 15, websockets sends even loopback connections to http_proxy.
if (direct := getproxies().get("no", "")) != "*":
    os.environ["no_proxy"] = f"localhost,127.0.0.1,::1,{direct}"


class Refused(Exception):
    pass


def read_class(path: Path) -> list[tuple[str, str]]:
    """Returns each handle and name. Any mistake ends the program before an account is made."""
    saved = path.read_bytes()
    text = saved.decode("utf-16" if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    students: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        handle, name, *_ = [part.strip(' \t",;') for part in re.split("[,;\t]", line.strip(" "), maxsplit=1)] + [""]
        handle = handle.removeprefix("@")
        if not handle and not name:
            continue
        if not re.fullmatch("[A-Za-z0-9_][A-Za-z0-9_-]{2,19}", handle):
            sys.exit(f"{path}, line {number}: {handle!r} is not 3 to 20 ASCII letters, digits, '_' or inner '-'")
        if handle.lower() in students:
            sys.exit(f"{path}, line {number}: {handle} is there twice")
        students[handle.lower()] = handle, name or handle
    return list(students.values())


async def enrol(handle: str, name: str) -> tuple[str, str]:
    """Returns a token that can only play, and the password."""
    async with websockets.connect(URL) as server:
        async def ask(**request: Any) -> Any:
            await server.send(json.dumps(request | {"id": 1}))
            while "id" not in (reply := json.loads(await server.recv())):
                pass
            if reply.get("code") == "rate_limited":
                print(f"{handle}: waiting, as the server asks", file=sys.stderr)
                await asyncio.sleep(reply.get("retry_after_ms", 1000) / 1000)
                return await ask(**request)
            if reply["type"] == "error":
                raise Refused(reply["message"])
            return reply

        password = "-".join(secrets.token_hex(2) for _ in range(4))
        await ask(type="hello", name=name)
        # The handle is taken last, so that a failure never leaves an account that nobody can use.
        token = (await ask(type="new_token", label="contest"))["token"]
        await ask(type="register", handle=handle, password=password)
        return token, password


def main(path: Path) -> int:
    students = read_class(path)
    table = csv.writer(sys.stdout, lineterminator="\n")
    if os.fstat(sys.stdout.fileno()).st_size == 0:  # A file that is being added to has its header.
        table.writerow(["handle", "token", "password"])
    status = 0
    for handle, name in students:
        try:
            table.writerow([handle, *asyncio.run(enrol(handle, name))])
            sys.stdout.flush()
        except Refused as refusal:
            print(f"{handle}: {refusal}", file=sys.stderr)
            status = 1
        except (OSError, asyncio.TimeoutError, WebSocketException) as error:
            sys.exit(f"Cannot enrol {handle} on {URL}: {error}")
    return status


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python3 enrol.py class.txt >> accounts.csv")
    try:
        sys.exit(main(Path(sys.argv[1])))
    except UnicodeError:
        sys.exit(f"{sys.argv[1]}: save it as UTF-8")
    except OSError as error:
        sys.exit(str(error))
