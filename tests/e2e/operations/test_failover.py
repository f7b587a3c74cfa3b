"""PostgreSQL's standbys and roles."""

import contextlib
import os
import signal

import pytest

from harness import Service, Table, run, wait_until

from .common import CLOCK, X_WINS, assert_one_line, come_back, stored, wait_for_health
from .old_stores import restore


@pytest.fixture
def standby(postgres, cleanup):
    """The standby's port is known from the start, and it copies the primary when it is first started."""
    standby = postgres.standby()
    cleanup.callback(standby.remove)
    return standby


def with_hosts(database, *hosts):
    return f"postgresql://inarow@{','.join(f'127.0.0.1:{host.port}' for host in hosts)}/{database.rpartition('/')[2]}"


@contextlib.contextmanager
def frozen(server):
    os.kill(server.pid, signal.SIGSTOP)
    os.waitpid(server.pid, os.WUNTRACED)
    yield
    os.kill(server.pid, signal.SIGCONT)


def test_a_url_with_several_hosts_finds_the_writable_one(postgres, database, standby, start_server):
    standby.start()
    assert_one_line(run("inarow-server", "--port", 0, "--database", with_hosts(database, standby)), 1, "read-only")
    server = start_server(database=with_hosts(database, standby, postgres))
    assert Service([server]).table().play(*X_WINS)["result"]["winner"] == "x"


def test_players_are_told_what_survived_a_failover(postgres, database, standby, start_server):
    cluster = Service([start_server(database=with_hosts(database, postgres, standby)) for _ in range(2)])
    behind, untouched, revived = (cluster.table(variant="gomoku", clock=CLOCK) for _ in range(3))
    for table in (behind, untouched, revived):
        table.play("a1", "b2")
    watcher = cluster.connect()
    watcher.ask("watch", game=behind.game)
    regulars = cluster.player(), cluster.player()
    standby.start()
    behind.play("c3", "d4", "e5")
    revived.resign()
    lost = Table(*regulars)
    newcomer = cluster.player()

    postgres.stop(immediate=True)
    standby.promote()
    for client in (behind.x, behind.o, watcher):
        state = client.until("game", game=behind.game)
        assert (state["moves"], state["turn"]) == (["a1", "b2"], "x")
    for client in (revived.x, revived.o):
        assert client.until("game", game=revived.game)["turn"] == "x"
    for client in regulars:
        assert client.until("game", game=lost.game)["result"] == {"winner": None, "reason": "aborted"}
    for server in cluster.servers:
        wait_for_health(server, 200)
    assert newcomer.wait_closed() == 1012

    for table in (behind, untouched, revived):
        table.x.ask("move", game=table.game, at="f6", ply=3)
        table.o.until("moved", ply=3, at="f6")
        table.o.ask("move", game=table.game, at="g7", ply=4)
        table.x.until("moved", ply=4, at="g7")
    assert [message["type"] for message in untouched.x.log].count("game") == 1
    assert all("lost commits" in server.stderr for server in cluster.servers)
    assert stored(cluster.servers[0].restart(), behind.game)["moves"] == ["a1", "b2", "f6", "g7"]
    assert run("inarow-server", "check", "--database", with_hosts(database, standby)).returncode == 0


def test_waits_and_departures_that_a_failover_lost_are_made_good(postgres, database, standby, start_server):
    server = start_server(database=with_hosts(database, postgres, standby))
    table = Service([server]).table()
    cancelled, waiting, newcomer = (server.player() for _ in range(3))
    cancelled.ask("play", opponent="human")
    standby.start()
    cancelled.ask("cancel")
    waiting.ask("play", opponent="human", variant="gomoku")
    table.o.drop()
    table.x.expect("presence", online=False)
    postgres.stop(immediate=True)
    standby.promote()

    waiting.expect("error", code="unavailable")
    wait_for_health(server, 200)
    assert newcomer.ask("play", opponent="human")["type"] == "waiting"
    wait_until(lambda: not stored(server, table.game)["players"]["o"]["online"], "the departure to be stored again")


def test_a_failover_that_loses_nothing_goes_unnoticed(postgres, database, standby, start_server):
    server = start_server(database=with_hosts(database, postgres, standby))
    table = Service([server]).table()
    table.play(*X_WINS[:2])
    waiting = server.player()
    waiting.ask("play", opponent="human")
    with frozen(server):
        standby.start()
        postgres.stop(immediate=True)
        standby.promote()
    wait_until(lambda: "storing games again" in server.stderr, "the server to find the standby")
    assert table.play(*X_WINS[2:])["result"]["winner"] == "x"
    assert server.player().ask("play", opponent="human")["type"] == "game"
    assert "lost commits" not in server.stderr


def test_no_event_is_appended_past_a_gap(postgres, database, start_server):
    server = start_server(database=database)
    table = Service([server]).table()
    table.play("a1", "b2", "c3")
    postgres.sql("DELETE FROM events WHERE position > 1", database)
    table.o.refused("unavailable", "move", at="a2")
    for client in (table.x, table.o):
        assert client.expect("game")["moves"] == ["a1"]
    table.o.ask("move", at="a3")
    assert stored(server.restart(), table.game)["moves"] == ["a1", "a3"]


def test_a_server_that_the_standby_never_knew_joins_anew(postgres, database, standby, start_server):
    first = start_server(database=with_hosts(database, postgres, standby))
    table = Service([first]).table()
    standby.start()
    late = start_server(database=first.database)
    ann, _ = come_back(late, table.x)
    ann.ask("move", at="a1")
    postgres.stop(immediate=True)
    standby.promote()
    assert ann.wait_closed() == 1012
    wait_for_health(late, 200)
    ann, state = come_back(late, ann)
    assert state["moves"] == []
    ann.ask("move", at="c3")
    table.o.until("moved", ply=1, at="c3")


def test_a_server_that_cannot_rejoin_yet_keeps_trying(postgres, database, start_server):
    server = start_server(database=database)
    client = server.player()
    postgres.sql("ALTER TABLE servers ADD CONSTRAINT no_newcomers CHECK (id < 2); UPDATE servers SET alive = false",
                 database)
    assert client.wait_closed() == 1012
    wait_until(lambda: "no_newcomers" in server.stderr, "a failed attempt")
    postgres.sql("ALTER TABLE servers DROP CONSTRAINT no_newcomers", database)
    wait_until(lambda: server.stderr.count("keeping games in") == 2, "the server to join")
    wait_for_health(server, 200)
    assert Service([server]).table().play(*X_WINS)["result"]["winner"] == "x"


@pytest.fixture
def role(postgres, database):
    """A role that owns nothing, and its URL."""
    name = "only_" + database.rpartition("/")[2]
    postgres.sql(f"CREATE ROLE {name} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC", database)
    return name, database.replace("inarow@", name + "@")


def test_a_role_that_may_not_make_the_tables_is_told_the_grant(postgres, database, role, start_server):
    name, url = role
    grant = f"GRANT CREATE ON SCHEMA public TO {name}"
    assert_one_line(run("inarow-server", "--port", 0, "--database", url), 1, grant)
    postgres.sql(grant, database)
    assert Service([start_server(database=url)]).table().play(*X_WINS)["result"]["winner"] == "x"


def test_a_current_schema_needs_no_right_to_create(postgres, database, role, start_server):
    name, url = role
    start_server(database=database).stop()
    grant = f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {name}"
    assert_one_line(run("inarow-server", "--port", 0, "--database", url), 1, grant)
    postgres.sql(grant, database)
    assert Service([start_server(database=url)]).table().play(*X_WINS)["result"]["winner"] == "x"


def test_a_migration_names_the_role_that_may_do_it(postgres, database, role):
    name, url = role
    restore("format-1-postgresql", postgres, database)
    postgres.sql(f"GRANT ALL ON SCHEMA public TO {name}; GRANT ALL ON ALL TABLES IN SCHEMA public TO {name}", database)
    assert_one_line(run("inarow-server", "--port", 0, "--database", url), 1, "start once as inarow")
