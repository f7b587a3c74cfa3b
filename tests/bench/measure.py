#!/usr/bin/python3
"""Measures a release build against itself. Usage: tests/bench/measure.py [CASE...]; see docs/performance.md."""

import contextlib
import json
import os
import re
import resource
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Server, program  # noqa: E402

SECONDS = float(os.environ.get("INAROW_BENCH_SECONDS", 5))
RUNS = int(os.environ.get("INAROW_BENCH_RUNS", 3))
UNLIMITED = ("--rate-limit", 0, "--max-per-address", 0, "--max-connections", 0)
# Under build/ rather than /tmp, which may be in memory, where a sync is free.
SCRATCH = Path(program("inarow-server")).parent.parent


def cpu_seconds(pid: int) -> float:
    """Of the process and its children, living or not."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


@contextlib.contextmanager
def serving(*flags: object, threads: int = 1, limits: tuple[object, ...] = UNLIMITED,
            **options: Any) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        server = Server(Path(folder), (*limits, "--threads", threads, *flags), **options).start()
        try:
            yield server
        finally:
            server.finish()


def start_load(servers: list[Server], *flags: object, seconds: float) -> subprocess.Popen[str]:
    """Returns once every player is seated."""
    command = [program("inarow-load"), "--json", "--variant", "freestyle", "--duration", seconds, *flags,
               *(word for server in servers for word in ("--server", server.url))]
    load = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert load.stderr and any("playing" in line for line in load.stderr), "the load never began"
    return load


def finish_load(load: subprocess.Popen[str]) -> dict[str, Any]:
    report, complaints = load.communicate()
    assert load.returncode == 0, complaints
    return json.loads(report)


def play(servers: list[Server], *flags: object, seconds: float = SECONDS,
         others: tuple[int, ...] = ()) -> dict[str, Any]:
    pids = [server.pid for server in servers] + list(others)
    load = start_load(servers, *flags, seconds=seconds)
    before = [cpu_seconds(pid) for pid in pids]
    assert load.stderr and any("stopping" in line for line in load.stderr), "the load never ended"
    spent = [cpu_seconds(pid) - start for pid, start in zip(pids, before)]
    report = finish_load(load)
    each = [1e6 * cpu / report["moves"] for cpu in spent]
    return {"moves/s": report["moves_per_second"], "p50 ms": report["latency_ms"]["p50"],
            "p99 ms": report["latency_ms"]["p99"], "CPU us/move": sum(each[:len(servers)]),
            **({"PostgreSQL us/move": sum(each[len(servers):])} if others else {})}


def compare(**variants: Any) -> dict[str, dict[str, float]]:
    """Runs the variants in turn, RUNS times over, and prints the median of each figure."""
    rounds = [{name: measure() for name, measure in variants.items()} for _ in range(RUNS)]
    medians = {name: {figure: statistics.median(run[name][figure] for run in rounds) for figure in rounds[0][name]}
               for name in variants}
    for name, figures in medians.items():
        print(f"  {name:16}", ", ".join(f"{figure} {value:.5g}" for figure, value in figures.items()), flush=True)
    return medians


def ratio(medians: dict[str, dict[str, float]], figure: str, above: str, below: str) -> None:
    print(f"  {figure}, {above} / {below}: {medians[above][figure] / medians[below][figure]:.2f}", flush=True)


def alone(*flags: object, seconds: float = SECONDS, **options: Any) -> dict[str, Any]:
    with serving(**options) as server:
        return play([server], *flags, seconds=seconds)


def case_scale() -> None:
    # Long enough for the games of the larger load to end and start again, as those of the smaller do.
    medians = compare(games_900=lambda: alone("--games", 900), games_9000=lambda: alone("--games", 9000, seconds=40))
    ratio(medians, "CPU us/move", "games_9000", "games_900")


def case_paced() -> None:
    half = compare(flat_out=lambda: alone("--games", 1000))["flat_out"]["moves/s"] / 2
    paced = compare(half=lambda: alone("--games", 1000, "--rate", round(half)))["half"]
    print(f"  p99 / p50 at half: {paced['p99 ms'] / paced['p50 ms']:.2f}")


def case_lone() -> None:
    def lone_game() -> dict[str, Any]:
        with serving() as server:
            figures = play([server], "--games", 1)
            metrics = server.metrics()
            commit = metrics["inarow_commit_seconds_sum"] / metrics["inarow_commit_seconds_count"]
            return figures | {"commit ms": 1000 * commit}

    compare(one_game=lone_game)


def million_games() -> Path:
    """A data folder with a million accounts and a million games."""
    million = SCRATCH / "million-games"
    if not million.exists():
        subprocess.run([SCRATCH / "test-bin/fill_database", million, "1000000"], check=True)
    print(f"  {million} takes {(million / 'inarow.db').stat().st_size / 2**20:.0f} MB, and is kept for the next run")
    return million


def case_profiles() -> None:
    def answer_ms(server: Server, path: str) -> float:
        began = time.perf_counter()
        status = server.get(path).status
        assert status == 200, path
        return 1000 * (time.perf_counter() - began)

    with serving(data=million_games()) as server:
        for path in ("/healthz", "/players/player{}", "/players/player{}/games", "/players/player0/games",
                     "/leaderboard/freestyle"):
            times = sorted(answer_ms(server, path.format(number)) for number in range(1, 10**6, 5003))
            print(f"  {path}: median {statistics.median(times):.1f} ms, p99 {times[len(times) * 99 // 100]:.1f} ms")


def case_history() -> None:
    def with_past(data: Path | None) -> dict[str, Any]:
        with serving(data=data) as server:
            server.stop()
            began = time.monotonic()
            server.start()
            idle = {"start-up ms": 1000 * (time.monotonic() - began), "idle MB": resident_mb(server.pid)}
            return idle | play([server], "--games", 1000)

    million = million_games()
    medians = compare(none=lambda: with_past(None), million=lambda: with_past(million))
    for figure in ("CPU us/move", "start-up ms", "idle MB"):
        ratio(medians, figure, "million", "none")


def watch(server: Server, game: str) -> socket.socket:
    """A bare socket, so that reading for a thousand costs this process little."""
    watcher = socket.create_connection(("127.0.0.1", server.port))
    watcher.sendall(b"GET /ws HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")
    watcher.recv(4096)
    request = json.dumps({"type": "watch", "game": game}).encode()
    watcher.sendall(bytes([0x81, 0x80 | len(request), 0, 0, 0, 0]) + request)
    assert b'"board"' in watcher.recv(4096)
    return watcher


def case_watchers() -> None:
    """The players are in a process of their own, where the watchers' reading cannot delay them."""
    def watched_by(count: int) -> dict[str, Any]:
        with (serving("--log-level", "debug") as server, selectors.DefaultSelector() as readers,
              contextlib.ExitStack() as sockets):
            # Nobody makes 26 in a row, so this is one game from start to end.
            load = start_load([server], "--games", 1, "--size", 26, "--k", 26, "--rate", 50, seconds=2 * SECONDS)
            game = re.findall(r"game (\w+) begins", server.stderr)[0]
            for number in range(count):
                watcher = sockets.enter_context(watch(server, game))
                if number % 10:
                    readers.register(watcher, selectors.EVENT_READ)
            while load.poll() is None:
                for ready, _ in readers.select(0.1):
                    os.read(ready.fd, 1 << 16)
            latency = finish_load(load)["latency_ms"]
        return {"p50 ms": latency["p50"], "p99 ms": latency["p99"]}

    ratio(compare(nobody=lambda: watched_by(0), thousand=lambda: watched_by(1000)), "p50 ms", "thousand", "nobody")


def case_soak() -> None:
    minutes = 10
    with serving("--grace", 5, threads=2) as server:
        load = start_load([server], "--games", 500, "--rate", 3000, "--churn", 0.5, seconds=60 * minutes)
        reports = []
        waiter = threading.Thread(target=lambda: reports.append(finish_load(load)))
        waiter.start()
        for minute in range(1, minutes + 1):
            time.sleep(59.5)
            print(f"  minute {minute}: {resident_mb(server.pid):.1f} MB", flush=True)
        waiter.join()
        print(" ", {key: reports[0][key] for key in ("moves", "finished_games", "reconnects")})


def run_cases(names: dict[str, Any]) -> None:
    """Runs the functions named case_... that the command line chooses, or else all of them."""
    cases = {name.removeprefix("case_"): case for name, case in names.items() if name.startswith("case_")}
    if unknown := set(sys.argv[1:]) - set(cases):
        sys.exit(f"no such case: {', '.join(unknown)}; there are {', '.join(cases)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for chosen in sys.argv[1:] or cases:
        print(chosen, flush=True)
        cases[chosen]()


if __name__ == "__main__":
    run_cases(globals())
