"""What waits, and what goes on, while another server holds one of the cluster's locks."""

import contextlib
import zlib

import pytest

from accounts import register
from harness import Service, Table, wait_until

from .common import X_WINS

QUEUE = "queue tictactoe 3 3 3 0 0 casual none"


@pytest.fixture
def held(postgres, database):
    """held(place): the lock is taken as a server of any version of this format takes it."""
    @contextlib.contextmanager
    def hold(place):
        key = int.from_bytes(zlib.crc32(f"place{place}".encode()).to_bytes(4, "big"), "big", signed=True)
        with postgres.session(f"SELECT pg_advisory_lock('mail'::regclass::int, {key})", database):
            yield

    return hold


@pytest.mark.parametrize("place, wish", [("room den", {"room": "den"}), (QUEUE, {"opponent": "human"})])
def test_a_busy_place_holds_up_neither_moves_nor_other_places(postgres, start_cluster, held, place, wish):
    cluster = start_cluster()
    here, there = (Service([server]) for server in cluster.servers)
    table, seeker, others = here.table(), here.player(), (there.player(), there.player())
    with held(place):
        seeker.send("play", **wish)
        wait_until(lambda: postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "the server to wait for the lock")
        assert table.play(*X_WINS)["result"]["winner"] == "x"
        Table(*others, public=True, variant="gomoku")
        assert postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted")
    seeker.expect("waiting")


def test_an_outage_of_the_moves_connection_alone_passes(postgres, database, start_server):
    server = start_server(database=database)
    table = Table(register(server, "ann"), register(server, "bob"))
    table.play("a1")
    postgres.sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database()"
                 " AND pid NOT IN (pg_backend_pid(), (SELECT pid FROM servers WHERE alive))", database)
    wait_until(lambda: table.o.request("move", at="b1", ply=2)["type"] != "error", "the move to be taken")
    table.x.until("moved", ply=2)
    assert server.stderr.count("cannot store games") == server.stderr.count("storing games again") == 1
