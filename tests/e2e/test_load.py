"""inarow-load: that its counts are the server's, and that it notices what goes wrong."""

import contextlib
import json
import signal
import subprocess
from http import HTTPStatus

import pytest

from harness import TIMEOUT, assert_no_sanitizer_report, environment, program, reserve_port, run, wait_until
from relay import Relay

NO_LIMITS = ("--rate-limit", 0, "--max-per-address", 0)


def moves(server):
    return server.metrics()["inarow_moves_total"]


class Load:
    """A run that goes on until `finish`, so that no test depends on how much fits in a given time."""

    def __init__(self, process):
        self.process = process

    def finish(self, status=0):
        self.process.send_signal(signal.SIGINT)
        stdout, self.stderr = self.process.communicate(timeout=TIMEOUT)
        assert_no_sanitizer_report(self.stderr)
        assert self.process.returncode == status, stdout + self.stderr
        return json.loads(stdout)


@contextlib.contextmanager
def load(servers, *flags, prefix=()):
    command = [*prefix, program("inarow-load"), "--json", "--duration", TIMEOUT, *flags]
    command += [word for server in servers for word in ("--server", server.url)]
    with subprocess.Popen(list(map(str, command)), env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        try:
            assert (line := process.stderr.readline()).startswith("playing"), line
            yield Load(process)
        finally:
            process.kill()


def test_it_counts_what_the_server_counts_and_leaves_no_game_behind(server):
    with load([server], "--games", 20, "--variant", "tictactoe", prefix=["prlimit", "--nofile=20:200"]) as running:
        wait_until(lambda: moves(server) > 400)
        report = running.finish()
    assert report["moves"] == moves(server)
    assert report["moves"] / 9 - 20 <= report["finished_games"] <= report["moves"] / 5
    assert (report["errors"], report["broken_games"], report["reconnects"], report["retries"]) == (0, 0, 0, 0)
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99"] <= report["latency_ms"]["max"]
    wait_until(lambda: server.metrics()["inarow_games_active"] == 0)


def test_a_paced_run_keeps_to_its_rate_and_its_time(server):
    done = run("inarow-load", "--server", server.url, "--games", 5, "--rate", 50, "--duration", 0.5)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout.split()[1]) <= 60
    assert "latency, ms     p50" in done.stdout


def test_against_the_bot(server):
    with load([server], "--games", 3, "--bot", "easy") as running:
        wait_until(lambda: moves(server) > 60)
        report = running.finish()
    assert report["connections"] == 3 and report["bot_reply_ms"]["max"] > 0
    assert 0 <= 2 * report["moves"] - moves(server) <= report["finished_games"]


def test_watchers_and_churn(start_server):
    server = start_server(*NO_LIMITS)
    with load([server], "--games", 4, "--size", 6, "--watchers", 5, "--stalled-watchers", 2, "--churn", 1) as running:
        wait_until(lambda: moves(server) > 400)
        report = running.finish()
    assert report["connections"] == 15
    assert min(report["watched_moves"], report["reconnects"], report["new_players"], report["finished_games"]) > 0


def test_it_plays_on_through_a_crash_and_a_restart(start_server):
    server = start_server(*NO_LIMITS)
    with load([server], "--games", 10, "--variant", "tictactoe") as running:
        for end in (server.kill, server.stop):
            wait_until(lambda: moves(server) > 200 and server.metrics()["inarow_connections"] == 20)
            end()
            server.start()
        report = running.finish()
    assert report["reconnects"] >= 20 and report["broken_games"] == 0


def test_a_player_who_missed_a_whole_game_still_leaves_at_the_end(start_server):
    server = start_server(*NO_LIMITS, "--grace", 0.05)
    starts, endings = [], []

    def cut_o_off_from_the_second_game(message):
        if message["type"] == "game" and message["result"]:
            endings.append(message["result"]["reason"])
        elif message["type"] == "game" and message["you"] == "o":
            starts.append(message["game"])
            return None if len(starts) == 2 else message
        return message

    def keep_o_out_until_it_ends(path):
        return (HTTPStatus.BAD_GATEWAY, []) if len(starts) == 2 and not endings else None

    with Relay(server, on_message=cut_o_off_from_the_second_game, on_upgrade=keep_o_out_until_it_ends) as relay:
        with load([relay], "--games", 1, "--variant", "tictactoe", "--patience", 10) as running:
            wait_until(lambda: len(starts) > 2)
            report = running.finish(status=1)
    assert (report["errors"], report["broken_by"]) == (0, {"abandoned": 1}), running.stderr


@pytest.mark.parametrize("flags, rooms", [([], 2), (["--same-server"], 1)])
def test_the_players_of_a_game_sit_on_different_servers_unless_asked(server, flags, rooms):
    with Relay(server) as first, Relay(server) as second, load([first, second], "--games", 2, *flags) as running:
        running.finish()
    seats = [{(each["room"], each["side"]) for each in relay.requests if "room" in each} for relay in (first, second)]
    assert [len(each) for each in seats] == [2, 2]
    assert len({room for room, _ in seats[0]}) == rooms


def test_a_wrong_reply_fails_the_run(server):
    def spoil(message):
        return message | {"board": ["..."] * 3} if message.get("ply") == 3 else message

    with Relay(server, on_message=spoil) as relay:
        done = run("inarow-load", "--server", relay.url, "--games", 2, "--variant", "tictactoe", "--json")
    assert done.returncode == 1 and "`board` is wrong" in done.stderr
    assert json.loads(done.stdout)["errors"] == 2


def test_a_game_that_ends_otherwise_is_reported(start_server):
    server = start_server("--turn-limit", 0.2)
    with Relay(server) as relay, load([relay], "--games", 1, "--rate", 0.01) as running:
        wait_until(lambda: sum(request["type"] == "play" for request in relay.requests) >= 4)
        report = running.finish(status=1)
    assert report["broken_by"]["timeout"] == report["broken_games"] > 0


def test_it_says_why_it_cannot_start(start_server):
    with reserve_port() as unused:
        done = run("inarow-load", "--server", f"127.0.0.1:{unused.getsockname()[1]}", "--games", 1)
    assert done.returncode == 1 and "Connection refused" in done.stderr
    done = run("inarow-load", "--server", start_server("--max-per-address", 3).url, "--games", 2, "--patience", 2)
    assert done.returncode == 1 and "--max-per-address 0" in done.stderr


@pytest.mark.parametrize("flags", [["--games", "0"], ["--duration", "nan"], ["--bot", "best"], ["--churn", "2"],
                                   ["--server", "ftp://x"], ["--variant", "renju", "--k", "4"]])
def test_a_mistake_is_one_line_and_exit_2(server, flags):
    done = run("inarow-load", *flags, env={"INAROW_SERVER": server.url})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_rolling_restart_ends_no_game(database, start_server):
    servers = [start_server(*NO_LIMITS, database=database) for _ in range(2)]
    with load(servers, "--games", 10, "--variant", "tictactoe", "--watchers", 2, "--churn", 0.2) as running:
        for stopped, other in (servers, reversed(servers)):
            stopped.stop()
            wait_until(lambda: moves(other) > 200)
            stopped.start()
        report = running.finish()
    assert report["reconnects"] >= 20 and report["broken_games"] == 0
