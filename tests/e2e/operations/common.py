import contextlib
import sqlite3

from harness import ROOT, wait_until

FIXTURES = ROOT / "tests/e2e/fixtures"
SQLITE_FILES = ("inarow.db", "inarow.db-wal")
CLOCK = {"initial_ms": 600_000, "increment_ms": 0}
X_WINS = ("a1", "b1", "a2", "b2", "a3")


def sql(path, statement, *arguments):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement, arguments).fetchall()


def come_back(server, client):
    """The player's new connection, and the state of their one unfinished game."""
    again = server.player(token=client.token)
    return again, again.take(type="game")


def stored(server, game):
    response = server.get(f"/games/{game}")
    assert response.status == 200, response.text
    return response.json()


def wait_for_result(server, game):
    return wait_until(lambda: stored(server, game)["result"], "the game to end")


def wait_for_health(server, status):
    wait_until(lambda: server.get("/healthz").status == status, f"/healthz to say {status}")


def assert_one_line(done, status, word):
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    assert len(done.stderr.splitlines()) == 1 and word in done.stderr, done.stderr


def lasting_part(state):
    """A `game` message without what depends on the moment, or may be added to it later."""
    part = {field: state[field] for field in ("variant", "rows", "cols", "k", "turn", "result")}
    part["moves"] = " ".join(state["moves"])
    part["players"] = {side: [who["id"], who["name"], who["bot"]] for side, who in state["players"].items()}
    if state["clock"]:
        part["clock"] = {field: value for field, value in state["clock"].items() if field != f"{state['turn']}_ms"}
    return part
