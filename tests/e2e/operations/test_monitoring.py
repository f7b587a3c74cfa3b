"""Logs, metrics and the health command."""

import http.server
import json
import os
import re
import subprocess
import threading
from collections import Counter

import pytest

from accounts import PASSWORD as ANNS_PASSWORD, register
from harness import Refused, Service, Table, reserve_port, run, wait_until

from .common import X_WINS, come_back, wait_for_health

GAUGES = ("inarow_connections", "inarow_games_active", "inarow_players_waiting")
TEXT_ENTRY = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z (debug|info|warning|error) \S.*")
PASSWORD = "hunter2secret"


def behave_awkwardly(server):
    """Puts odd text wherever a client can, and returns the tokens that were sent."""
    table = Table(server.player('"},{"level":"x\\'), server.player("%s {} 五子棋"))
    table.play("a1")
    table.x.ask("say", text="private words")
    come_back(server, table.o)
    stranger = server.connect()
    stranger.refused("bad_request", "hello", name="Eve\nforged\x1b[2J")
    stranger.refused("bad_request", "x\r\nforged\u2028forged")
    stranger.refused("bad_token", "hello", token=table.x.token[:-1])
    with pytest.raises(Refused):
        server.connect(headers={"Origin": 'http://"\\\t%0aforged'})
    server.get(f"/games/%0aforged?token={table.x.token}", {"X-Forwarded-For": '"\\\x85forged'})
    server.stop()
    return table.x.token[:-1], table.o.token


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_each_entry_is_one_line_and_holds_no_secret(start_server, log_format):
    server = start_server("--log-level", "debug", "--log-format", log_format, "--trusted-proxy", "127.0.0.1")
    secrets = [*behave_awkwardly(server), "private words"]
    assert not [secret for secret in secrets if secret in server.stderr]
    lines = server.stderr.splitlines()
    if log_format == "json":
        entries = [json.loads(line) for line in lines]
        assert all(entry.keys() == {"time", "level", "message"} for entry in entries)
        lines = ["{time} {level} {message}".format(**entry) for entry in entries]
    assert all(TEXT_ENTRY.fullmatch(line) and line.isprintable() for line in lines), server.stderr
    assert {"debug", "info"} <= {line.split()[1] for line in lines}


@pytest.mark.parametrize("flags, shown", [((), {"info"}), (("--log-level", "error"), set())])
def test_the_level_sets_how_much_is_logged(start_server, flags, shown):
    server = start_server(*flags)
    Service([server]).table().play(*X_WINS)
    server.stop()
    assert {line.split()[1] for line in server.stderr.splitlines()} == shown


def test_tokens_are_not_stored(server):
    table = Service([server]).table()
    server.stop()
    assert all(table.x.token.encode() not in path.read_bytes() for path in server.data.iterdir())


def test_the_database_password_stays_out_of_the_log(postgres, database, start_server):
    server = start_server("--log-level", "debug", database=database.replace("@", f":{PASSWORD}@"))
    postgres.stop(immediate=True)
    wait_for_health(server, 503)
    server.stop()
    assert server.stderr and PASSWORD not in server.stderr


@pytest.mark.parametrize("url", [
    "postgresql://ann:{password}@127.0.0.1:{port}/games",
    "postgresql://127.0.0.1:{port}/games?password={password}",
    "postgresql://ann:{password}%zz@127.0.0.1:{port}/games",
    "postgresql://ann:{password}@[::1:{port}/games",
    "mysql://ann:{password}@127.0.0.1:{port}/games",
])
def test_a_url_that_fails_is_refused_without_its_password(url):
    with reserve_port() as closed:
        url = url.format(password=PASSWORD, port=closed.getsockname()[1])
        done = run("inarow-server", "--port", 0, "--database", url)
    assert done.returncode in (1, 2) and len(done.stderr.splitlines()) == 1, done.stderr
    assert PASSWORD not in done.stderr + done.stdout


def test_metrics_follow_the_games_and_return_to_zero(start_service):
    service = start_service("--grace", 0.1)

    def totals(*names):
        samples = [server.metrics() for server in service.servers]
        return [sum(sample[name] for sample in samples) for name in names]

    finished, playing, waiter, watcher = service.table(), service.table(), service.player(), service.connect()
    finished.play(*X_WINS)
    playing.play("a1")
    waiter.ask("play", opponent="human")
    watcher.ask("watch", game=playing.game)
    wait_until(lambda: totals("inarow_connections", "inarow_players_waiting") == [6, 1], "the gauges to rise")
    wait_until(lambda: service.servers[0].metrics()["inarow_games_active"] == 1, "one game to be active")
    wait_until(lambda: totals("inarow_moves_total", "inarow_move_seconds_count") == [6, 6], "six moves to be counted")
    assert min(totals("inarow_move_seconds_sum", "inarow_commit_seconds_sum")) > 0

    page = service.get("/metrics").text
    subprocess.run(["promtool", "check", "metrics"], input=page, text=True, check=True)
    assert not [word for word in ("Ann", playing.x.player_id, playing.game, "127.0.0.1") if word in page]

    for client in (finished.x, finished.o, playing.x, playing.o, waiter, watcher):
        client.drop()
    wait_until(lambda: totals(*GAUGES) == [0, 0, 0], "the gauges to return to zero")


def test_refusals_ends_and_logins_are_each_counted_once(start_service):
    service = start_service()
    won, resigned = service.table(), service.table()
    won.play(*X_WINS)
    resigned.o.refused("not_your_turn", "move", at="a1")
    resigned.resign()
    register(service, "ann")
    for _ in range(2):
        service.connect().refused("bad_login", "login", handle="ann", password="not her password")
    service.connect().ask("login", handle="ann", password=ANNS_PASSWORD)

    counts = sum((Counter(server.metrics()) for server in service.servers), Counter())
    assert {name: count for name, count in counts.items() if "_total{" in name} == {
        'inarow_games_ended_total{reason="line"}': 1, 'inarow_games_ended_total{reason="resign"}': 1,
        'inarow_refusals_total{code="not_your_turn"}': 1, 'inarow_refusals_total{code="bad_login"}': 2,
        'inarow_logins_total{outcome="accepted"}': 1, 'inarow_logins_total{outcome="wrong"}': 2}
    wait_until(lambda: 50_000 < service.servers[0].metrics()["inarow_store_bytes"] < 50_000_000, "the store's size")


def test_the_queues_of_bots_and_jobs_are_shown(start_server):
    """With one core there is one thread for bots and reviews, and the bot keeps it."""
    server = start_server("--bot-think-ms", 600_000, prefix=["taskset", "--cpu-list", min(os.sched_getaffinity(0))])
    player = server.player()
    player.ask("play", opponent="bot", level="max", variant="freestyle", opening=["h8", "h9"], side="o")
    for last in ("c1", "c2", "c3"):
        server.connect().ask("review", variant="tictactoe", moves=["a1", "b1", last])
    queues = ('inarow_bot_queue{kind="move"}', 'inarow_jobs_waiting{kind="review"}')
    wait_until(lambda: [server.metrics()[name] for name in queues] == [1, 2], "the queues to fill")
    player.ask("resign")
    wait_until(lambda: [server.metrics()[name] for name in queues] == [0, 0], "the queues to empty")


def test_health_asks_the_server_that_the_variables_name(server):
    variables = {"INAROW_HOST": "0.0.0.0", "INAROW_PORT": str(server.port)}
    assert run("inarow-server", "health", env=variables).returncode == 0
    server.stop()
    assert run("inarow-server", "health", env=variables).returncode == 1


def test_health_is_not_fooled_by_another_web_server():
    class Agreeable(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"ok\n")

    with http.server.HTTPServer(("127.0.0.1", 0), Agreeable) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        assert run("inarow-server", "health", "--port", other.server_port).returncode == 1
