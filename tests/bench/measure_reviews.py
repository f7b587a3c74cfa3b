#!/usr/bin/python3
"""Measures reviews on a release build. Usage: tests/bench/measure_reviews.py [CASE...]; see docs/performance.md."""

import contextlib
import functools
import itertools
import statistics
import threading
import time
from collections.abc import Iterator
from typing import Any

from measure import RUNS, SECONDS, Server, compare, cpu_seconds, finish_load, ratio, run_cases, serving, start_load

from harness import Client

MOVES = 60


@functools.cache
def bot_games() -> list[list[str]]:
    """The first 60 moves of games that the `medium` bot plays against itself, by way of two tables."""
    games: list[list[str]] = []
    with serving("--seed", 1) as server:
        while len(games) < 2 * RUNS:
            players = [server.connect(check_schema=False) for _ in range(2)]
            for player, side in zip(players, "ox"):
                player.ask("play", opponent="bot", level="medium", variant="standard", side=side)
            moves: list[str] = []
            for listener, mover in itertools.cycle((players, players[::-1])):
                state = listener.until("moved", ply=len(moves) + 1)
                moves.append(state["at"])
                if state["result"] or len(moves) == MOVES:
                    break
                mover.ask("move", at=state["at"])
            if len(moves) == MOVES:
                games.append(moves)
    return games


def review(client: Client, moves: list[str]) -> None:
    message = client.ask("review", variant="standard", moves=moves)
    while not message["done"]:
        message = client.receive(timeout=300)


@contextlib.contextmanager
def busy(server: Server) -> Iterator[None]:
    """Keeps reviews waiting, and has somebody analyse one position after another."""
    for moves, cut in itertools.product(bot_games(), range(5)):
        server.connect(check_schema=False).ask("review", variant="standard", moves=moves[:MOVES - cut])
    over = threading.Event()

    def step_through(client: Client) -> None:
        for ply in itertools.takewhile(lambda _: not over.is_set(), itertools.cycle(range(MOVES))):
            client.ask("analyse", variant="standard", moves=bot_games()[0][:ply])

    stepper = threading.Thread(target=step_through, args=(server.connect(check_schema=False),))
    stepper.start()
    try:
        yield
    finally:
        over.set()
        stepper.join()


def case_time() -> None:
    games, seconds = bot_games(), []
    with serving() as server:
        client = server.connect(check_schema=False)
        for moves in games * 2:
            began = time.monotonic()
            review(client, moves)
            seconds.append(time.monotonic() - began)
        cpu = cpu_seconds(server.pid) / len(games)
    first, again = seconds[:len(games)], seconds[len(games):]
    print(f"  {len(first)} reviews of {MOVES} moves: median {statistics.median(first):.1f} s,"
          f" longest {max(first):.1f} s, CPU {cpu:.1f} s each;"
          f" asked for again, {1000 * statistics.median(again):.1f} ms")


def case_bots() -> None:
    def beside(reviews: bool) -> dict[str, Any]:
        with serving() as server, busy(server) if reviews else contextlib.nullcontext():
            load = start_load([server], "--games", 5, "--bot", "medium", "--rate", 50, seconds=SECONDS)
            replies = finish_load(load)["bot_reply_ms"]
            return {"bot's p50 ms": replies["p50"], "bot's p99 ms": replies["p99"]}

    ratio(compare(idle=lambda: beside(False), reviews=lambda: beside(True)), "bot's p99 ms", "reviews", "idle")


if __name__ == "__main__":
    run_cases(globals())
