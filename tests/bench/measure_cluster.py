#!/usr/bin/python3
"""Measures servers that share PostgreSQL. Usage: tests/bench/measure_cluster.py [CASE...]; see docs/performance.md."""

import contextlib
import functools
import selectors
import signal
import time
from collections.abc import Iterator
from typing import Any

from measure import SECONDS, Server, alone, compare, cpu_seconds, play, ratio, run_cases, serving, start_load

from harness import Postgres

# Every transaction marks one of these tables, and a deferred trigger runs as it commits, with its locks still held.
DELAY_COMMITS = """
    CREATE FUNCTION delay() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.005); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER delay AFTER UPDATE ON servers INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION delay();
    CREATE CONSTRAINT TRIGGER delay AFTER UPDATE ON express_marks INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION delay();
"""


@contextlib.contextmanager
def cluster(count: int) -> Iterator[tuple[Postgres, list[Server]]]:
    with contextlib.ExitStack() as stack:
        postgres = Postgres(durable=True)
        stack.callback(postgres.remove)
        postgres.start()
        yield postgres, [stack.enter_context(serving(database=postgres.url())) for _ in range(count)]


def case_moves() -> None:
    def shared(count: int) -> dict[str, Any]:
        with cluster(count) as (postgres, servers):
            assert postgres.process
            figures = play(servers, "--games", 1000, seconds=2 * SECONDS, others=(postgres.process.pid,))
            size = int(postgres.sql("SELECT pg_database_size('postgres') - pg_database_size('template1')"))
            return figures | {"all us/move": figures["CPU us/move"] + figures["PostgreSQL us/move"],
                              "bytes/move": size / sum(server.metrics()["inarow_moves_total"] for server in servers)}

    compare(sqlite=lambda: alone("--games", 1000, seconds=2 * SECONDS),
            **{f"servers_{count}": functools.partial(shared, count) for count in (1, 2, 4)})


def case_growth() -> None:
    """Both clusters stay up and their loads take turns, so that drift in the machine's speed cancels out."""
    turn = 0.5

    def totals(postgres: Postgres, servers: list[Server]) -> tuple[float, float]:
        assert postgres.process
        return (sum(map(cpu_seconds, [postgres.process.pid, *(server.pid for server in servers)])),
                sum(server.metrics()["inarow_moves_total"] for server in servers))

    def in_turns() -> dict[str, Any]:
        with cluster(2) as two, cluster(4) as four, contextlib.ExitStack() as stack:
            loads = []
            for _, servers in (two, four):
                loads.append(stack.enter_context(start_load(servers, "--games", 1000, seconds=3600)))
                stack.callback(loads[-1].kill)
                loads[-1].send_signal(signal.SIGSTOP)

            def take_turns(seconds: float) -> list[tuple[float, float]]:
                for load in loads * round(seconds / turn):
                    load.send_signal(signal.SIGCONT)
                    time.sleep(turn)
                    assert load.poll() is None, load.communicate()
                    load.send_signal(signal.SIGSTOP)
                return [totals(*two), totals(*four)]

            cost = [1e6 * (after[0] - before[0]) / (after[1] - before[1])
                    for before, after in zip(take_turns(SECONDS / 2), take_turns(2 * SECONDS))]
        return {"two us/move": cost[0], "four us/move": cost[1], "four / two": cost[1] / cost[0]}

    compare(in_turns=in_turns)


def pairings_a_second(servers: list[Server], in_rooms: bool) -> float:
    """Each server brings eight players, who ask for a game, resign it at once, and ask again."""
    with selectors.DefaultSelector() as readable:
        for number in range(8 * len(servers)):
            # The two in a room are on neighbouring servers.
            player = servers[number % len(servers)].player(check_schema=False)
            wish = {"room": f"room{number // 2}"} if in_rooms else {"opponent": "human"}
            readable.register(player.socket, selectors.EVENT_READ, (player, wish))
            player.send("play", **wish)
        pairings, end = 0, time.monotonic() + SECONDS
        while time.monotonic() < end:
            for player, wish in (key.data for key, _ in readable.select(1)):
                with contextlib.suppress(TimeoutError):
                    player.unread.insert(0, player.receive(0))
                for message in player.unread:
                    assert message["type"] != "error", message
                    if message.get("result"):
                        player.send("play", **wish)
                    elif message.get("you") == "x":
                        pairings += 1
                        player.send("resign")
                player.unread.clear()
                player.log.clear()
    return pairings / SECONDS


def case_pairings() -> None:
    def delayed(count: int, in_rooms: bool) -> dict[str, Any]:
        with cluster(count) as (postgres, servers):
            postgres.sql(DELAY_COMMITS)
            return {"pairings/s": pairings_a_second(servers, in_rooms)}

    for place in ("rooms", "queue"):
        medians = compare(**{f"{place}_{count}": functools.partial(delayed, count, place == "rooms")
                             for count in (1, 2, 4)})
        ratio(medians, "pairings/s", f"{place}_4", f"{place}_1")


if __name__ == "__main__":
    run_cases(globals())
