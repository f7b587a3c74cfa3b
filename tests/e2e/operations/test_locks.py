"""The cluster's locks: what waits for one, what goes on meanwhile, and what they guard."""

import contextlib
import functools
import random
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts import register, tab
from contests import Contest
from harness import Service, Table, run, wait_until

from .common import CLOCK, X_WINS

QUEUE = "queue tictactoe 3 3 3 0 0 casual none"
RATED = {"rated": True, "clock": CLOCK}
ROUNDS = 30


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


def seek_and_cancel(cluster, seed):
    """Each wait must end in one game or one cancellation, never both or neither."""
    dice, client = random.Random(seed), cluster.player()
    expected = 0
    for _ in range(ROUNDS):
        reply = client.ask("play", **dice.choice([{"opponent": "human"}, {"room": "den"}, {"room": "hall"}]))
        expected += reply["type"] == "game" or client.request("cancel")["type"] == "error"
    client.ask("ping")
    assert len({message["game"] for message in client.log if message["type"] == "game"}) == expected
    return expected


def meddle(cluster, seed, tokens, cup, rooms):
    """Requests that take several locks, in every order. Any may be refused, but not for a failure."""
    dice, client = random.Random(seed), None
    for _ in range(2 * ROUNDS):
        if not client or dice.random() < 0.1:
            if client:
                client.drop()
            client = tab(cluster, dice.choice(tokens))
        games = [message["game"] for message in client.log if message["type"] == "game"] or [None]
        type, fields = dice.choice([
            ("invite", {"to": f"member{dice.randrange(len(tokens))}", **RATED}), ("invite", {"public": True}),
            ("join", {"room": dice.choice(rooms[-3:])}), ("withdraw", {"room": dice.choice(rooms[-3:])}),
            ("play", {"opponent": "human", **RATED}), ("cancel", {}), ("rename", {"name": f"Name {seed}"}),
            ("enter", {"tournament": cup}), ("leave", {"tournament": cup}), ("resign", {"game": games[-1]}),
            ("offer", {"game": games[-1], "what": "rematch"})])
        reply = client.request(type, **fields)
        assert reply.get("code") != "unavailable" and reply.get("field") in (None, "to"), reply
        if reply["type"] == "invitation":
            rooms.append(reply["room"])
    client.drop()


def test_servers_that_contend_pair_nobody_twice_and_never_deadlock(postgres, database, start_cluster):
    cluster = start_cluster("--rate-limit", 0, "--max-per-address", 0, size=3)
    tokens = [register(cluster, f"member{number}").token for number in range(4)]
    cup, rooms = Contest(cluster, "ladder").id, ["nowhere"]
    with ThreadPoolExecutor(14) as pool:
        meddlers = [pool.submit(meddle, cluster, seed, tokens, cup, rooms) for seed in range(6)]
        assert sum(pool.map(functools.partial(seek_and_cancel, cluster), range(8))) > 0
        for meddler in meddlers:
            meddler.result()
    wait_until(lambda: postgres.sql("SELECT count(*) FROM waits", database) == "0", "every wait to end")
    assert not any(" error " in server.stderr for server in cluster.servers)
    assert run("inarow-server", "check", "--database", database).returncode == 0
