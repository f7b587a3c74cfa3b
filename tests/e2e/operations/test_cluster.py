"""Failures among servers that share a database. Ann, as x, is on the first server and Bob on the second."""

import os
import signal
import time

import pytest

from harness import Service, Table, play_out, racing_a_timer, run

from .common import CLOCK, X_WINS, assert_one_line, come_back, stored, wait_for_health, wait_for_result
from .relay import DatabaseRelay


def test_a_killed_servers_player_goes_on_at_another(start_cluster):
    cluster = start_cluster(size=3)
    first, second, third = cluster.servers
    table = cluster.table()
    table.play("a1", "b2")
    first.kill()
    ann, state = come_back(third, table.x)
    assert state["moves"] == ["a1", "b2"]
    ann.ask("move", at="a2")
    table.o.until("moved", ply=3)
    table.o.ask("move", at="c3")
    ann.until("moved", ply=4)


def test_a_killed_servers_games_end_by_the_usual_rules(start_cluster):
    cluster = start_cluster("--grace", 0.5)
    first, second = cluster.servers
    shared = cluster.table()
    unheld = Service([first]).table()
    nameless = Table(first.connect(), second.player())
    first.player().ask("play", opponent="human", variant="gomoku")
    first.kill()

    shared.o.expect("presence", side="x", online=False)
    assert shared.o.expect("game")["result"] == {"winner": "o", "reason": "abandoned"}
    assert nameless.o.until("game")["result"] == {"winner": None, "reason": "aborted"}
    assert wait_for_result(second, unheld.game) == {"winner": None, "reason": "aborted"}
    assert second.player().ask("play", opponent="human", variant="gomoku")["type"] == "waiting"


@pytest.mark.parametrize("declared_dead", [False, True])
def test_a_frozen_server_that_wakes_announces_nothing_false(start_cluster, declared_dead):
    cluster = start_cluster()
    first, second = cluster.servers
    table = cluster.table()
    watcher = first.connect()
    watcher.ask("watch", game=table.game)
    os.kill(first.pid, signal.SIGSTOP)
    os.waitpid(first.pid, os.WUNTRACED)
    table.x.send("move", at="a1")
    if declared_dead:
        table.o.expect("presence", side="x", online=False)
    ann, _ = come_back(second, table.x)
    ann.ask("move", at="c3")
    os.kill(first.pid, signal.SIGCONT)

    assert table.x.wait_closed() in (1012, 4001)
    if declared_dead:
        assert watcher.wait_closed() == 1012
    assert all(message["at"] == "c3" for message in table.x.log + watcher.log if message["type"] == "moved")
    wait_for_health(first, 200)
    bob, state = come_back(first, table.o)
    assert state["moves"] == ["c3"]
    bob.ask("move", at="b2")
    ann.until("moved", ply=2)


def test_a_database_outage_costs_nobody_their_game_or_their_time(postgres, start_cluster):
    cluster = start_cluster()
    with racing_a_timer(5 + 5.2):  # The clock, and the wait that must not count.
        table = cluster.table(clock={"initial_ms": 5000})
        table.play("a1")
        postgres.stop(immediate=True)
        table.o.refused("unavailable", "play", opponent="bot")
        for server in cluster.servers:
            wait_for_health(server, 503)
        table.o.refused("unavailable", "move", at="b2")
        table.x.assert_quiet(5.2)  # Longer than Bob's clock, and than a server may go without a heartbeat.

        postgres.start()
        for server in cluster.servers:
            wait_for_health(server, 200)
        assert table.play("c3", "a2")["result"] is None
    assert stored(cluster, table.game)["moves"] == ["a1", "c3", "a2"]


def test_a_server_cut_off_from_notifications_catches_up(postgres, database, start_cluster):
    table = start_cluster().table(clock=CLOCK)
    listeners = "pg_stat_activity WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT 1$)'"
    assert postgres.sql(f"SELECT count(pg_terminate_backend(pid)) FROM {listeners}", database) == "2"
    table.play("a1")
    table.o.assert_quiet()


@pytest.fixture
def relayed(postgres, database, start_server, cleanup):
    """A cluster whose first server reaches the database through a relay, and a way to lose its next commit's answer."""
    relay = cleanup.enter_context(DatabaseRelay(postgres.port))
    cluster = Service([start_server(database=database.replace(f":{postgres.port}/", f":{relay.port}/")),
                       start_server(database=database)])

    def lose_next_answer():
        count = "SELECT count(*) FROM events"
        before = postgres.sql(count, database)
        relay.cut_once(lambda: postgres.sql(count, database) != before)
        return relay.has_cut

    return cluster, lose_next_answer


def test_a_move_whose_commit_went_unanswered_happens_once(relayed):
    cluster, lose_next_answer = relayed
    table = cluster.table()
    has_cut = lose_next_answer()
    table.play("a1")
    assert has_cut.is_set()
    wait_for_health(cluster.servers[0], 200)
    assert table.play(*X_WINS[1:])["result"]["winner"] == "x"
    assert stored(cluster, table.game)["moves"] == list(X_WINS)


@pytest.mark.parametrize("opponent", ["bot", "human"])
def test_a_game_whose_commit_went_unanswered_starts_once(relayed, opponent):
    cluster, lose_next_answer = relayed
    ann, bob = cluster.player(), cluster.player()
    bob.ask("play", opponent="human")
    has_cut = lose_next_answer()
    game = ann.ask("play", opponent=opponent)["game"]
    assert has_cut.is_set()
    if opponent == "human":
        bob.expect("game", game=game)
    assert cluster.servers[1].player(token=ann.token).welcome["games"] == [game]


def test_servers_that_start_together_make_the_tables_once(postgres, database, start_cluster):
    cluster = start_cluster(size=4)
    assert postgres.sql("SELECT count(*) FROM format", database) == "1"
    for _ in range(2):
        assert cluster.table().play(*X_WINS)["result"]["winner"] == "x"


def test_a_newer_schema_is_refused(postgres, database, start_server):
    start_server(database=database).stop()
    postgres.sql("UPDATE format SET version = 999", database)
    assert_one_line(run("inarow-server", "--port", 0, "--database", database), 1, "newer")
    assert postgres.sql("SELECT version FROM format", database) == "999"


def test_import_moves_everything_over_and_can_be_run_again(database, start_server):
    def run_import():
        return run("inarow-server", "import", "--data", old.data, "--database", database)

    old = start_server()
    ann = old.player("Ann")
    finished = [play_out(ann, ann.ask("play", opponent="bot"))["game"] for _ in range(3)]
    history, records = ann.ask("history")["games"], [stored(old, game)["moves"] for game in finished]
    table = Table(ann, old.player("Bob"), public=True, clock=CLOCK)
    clock = table.play("a1", "b2")["clock"]
    assert_one_line(run_import(), 1, "nother")
    old.kill()
    time.sleep(1)

    assert run_import().returncode == 0
    began = time.monotonic()
    new = start_server(database=database)
    ann, state = come_back(new, ann)
    assert state["moves"] == ["a1", "b2"]
    assert clock["x_ms"] - state["clock"]["x_ms"] <= (time.monotonic() - began) * 1000 + 500
    ann.ask("move", at="c3")

    assert run_import().returncode == 0
    assert come_back(new, table.o)[1]["moves"] == ["a1", "b2", "c3"]
    assert ann.ask("history")["games"] == history
    assert [stored(new, game)["moves"] for game in finished] == records
    assert [game["game"] for game in ann.ask("list")["games"]] == [table.game]
