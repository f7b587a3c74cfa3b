#!/usr/bin/python3
"""Measures people's moves beside all else that a server does. Usage: tests/bench/measure_together.py [CASE...].

See docs/performance.md. With INAROW_BENCH_DATABASE, the URL of an empty one, the server uses PostgreSQL.
"""

import contextlib
import functools
import threading
from collections.abc import Iterator
from typing import Any

from measure import SECONDS, Server, compare, finish_load, ratio, run_cases, serving, start_load
from measure_reviews import busy
from measure_tournaments import DATABASE, large_swiss


@contextlib.contextmanager
def bots(server: Server) -> Iterator[None]:
    with start_load([server], "--games", 100, "--bot", "max", seconds=3600) as load:
        try:
            yield
        finally:
            load.kill()


@contextlib.contextmanager
def logins(server: Server) -> Iterator[None]:
    """Ten at a time, without a pause."""
    account = {"handle": f"ann{server.pid}", "password": "a benchmark's password"}
    server.player().ask("register", **account)
    over = threading.Event()

    def log_in() -> None:
        while not over.is_set():
            clients = [server.connect(check_schema=False) for _ in range(10)]
            for client in clients:
                client.send("login", **account)
            for client in clients:
                client.expect("welcome")
                client.drop()

    thread = threading.Thread(target=log_in)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


LOADS = {"bots": bots, "reviews": busy, "logins": logins}


def beside(*names: str) -> dict[str, Any]:
    """The tournament's second round, of 1,000 entrants, is paired and started while the people play."""
    with serving(threads=2, database=DATABASE) as server, contextlib.ExitStack() as stack:
        cup = large_swiss(server) if "tournament" in names else None
        for name in LOADS.keys() & names:
            stack.enter_context(LOADS[name](server))
        people = start_load([server], "--games", 50, "--rate", 500, seconds=SECONDS)
        if cup:
            cup.organizer.send("direct", tournament=cup.id, action="resume")
        latency = finish_load(people)["latency_ms"]
        if cup:
            cup.in_play(500, round=2)
            cup.direct("finish")
    return {"p50 ms": latency["p50"], "p99 ms": latency["p99"]}


def case_all() -> None:
    ratio(compare(idle=beside, all=lambda: beside(*LOADS, "tournament")), "p99 ms", "all", "idle")


def case_each() -> None:
    compare(idle=beside, **{name: functools.partial(beside, name) for name in (*LOADS, "tournament")})


if __name__ == "__main__":
    run_cases(globals())
