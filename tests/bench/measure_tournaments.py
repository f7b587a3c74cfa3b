#!/usr/bin/python3
"""Measures tournaments on a release build. Usage: tests/bench/measure_tournaments.py [CASE...].

See docs/performance.md. With INAROW_BENCH_DATABASE, the URL of an empty one, the server uses PostgreSQL.
"""

import contextlib
import os
import random
import selectors
import time
from typing import Any

from measure import Server, compare, cpu_seconds, finish_load, ratio, run_cases, serving, start_load

from contests import Contest
from harness import Client, seconds_of

DATABASE = os.environ.get("INAROW_BENCH_DATABASE")


def large_swiss(server: Server) -> Contest:
    """Paused after its first round, so that the next is paired by scores and earlier opponents."""
    cup = Contest(server, "swiss", rounds=9, variant="freestyle")
    for _ in range(1000):
        cup.enter(server.player(check_schema=False))
    cup.direct("start")
    pairings = cup.in_play(500)
    cup.direct("pause")
    for pairing in pairings:
        cup.resign(pairing)
    time.sleep(2)  # Its entrants are told of the last result.
    return cup


def case_swiss() -> None:
    """The other games last for the 2 s in which the round must start, so that no idle time hides its effect."""
    def beside(starts_round: bool) -> dict[str, Any]:
        with serving(threads=2, database=DATABASE) as server:
            cup = large_swiss(server)
            load = start_load([server], "--games", 50, "--rate", 500, seconds=2)
            began = time.time()
            if starts_round:
                cup.organizer.send("direct", tournament=cup.id, action="resume")
            latency = finish_load(load)["latency_ms"]
            figures = {"p50 ms": latency["p50"], "p99 ms": latency["p99"]}
            if starts_round:
                last = server.get(f"/games/{cup.in_play(500, round=2)[-1]['game']}").json()
                figures["paired and started s"] = seconds_of(last["started_at"]) - began
            cup.direct("finish")
            return figures

    ratio(compare(idle=lambda: beside(False), round_of_1000=lambda: beside(True)), "p99 ms", "round_of_1000", "idle")


def play_at_random(bots: list[Client], games: int) -> None:
    """One thread answers for all the bots, until each has finished so many games."""
    dice, results = random.Random(1), 0
    with selectors.DefaultSelector() as readable:
        for bot in bots:
            readable.register(bot.socket, selectors.EVENT_READ, bot)
        while results < games * len(bots):
            ready = readable.select(60)
            assert ready, "the tournament stands still"
            for bot in (key.data for key, _ in ready):
                with contextlib.suppress(TimeoutError):
                    bot.unread.insert(0, bot.receive(0))
                for message in bot.unread:
                    assert message["type"] != "error", message
                    results += bool(message.get("result"))
                    if message.get("turn") and message["turn"] == message["you"]:
                        cell = dice.choice([at for at, stone in enumerate("".join(message["board"])) if stone == "."])
                        row, col = divmod(cell, len(message["board"][0]))
                        bot.send("move", row=row + 1, col=col + 1)
                bot.unread.clear()
                bot.log.clear()


def case_round_robin() -> None:
    """Under the default limits, from one address."""
    def double_round_robin(variant: str) -> dict[str, Any]:
        with serving(threads=2, limits=(), database=DATABASE) as server:
            cup = Contest(server, "round_robin", games=2, variant=variant)
            bots = [cup.enter(server.player(check_schema=False)) for _ in range(40)]
            began, cpu = time.monotonic(), cpu_seconds(server.pid)
            cup.direct("start")
            play_at_random(bots, 78)
            figures = {"s": time.monotonic() - began, "server's CPU s": cpu_seconds(server.pid) - cpu}
            table = cup.table()
            assert (table["state"], len(table["pairings"])) == ("finished", 1560)
            return figures | {"moves": server.metrics()["inarow_moves_total"]}

    compare(tictactoe=lambda: double_round_robin("tictactoe"), gomoku=lambda: double_round_robin("gomoku"))


if __name__ == "__main__":
    run_cases(globals())
