"""Stores that a killed server of an earlier format left behind."""

import contextlib
import itertools
import shutil
import sqlite3

import pytest

from harness import killed_at, run, wait_until

from .common import FIXTURES, assert_one_line, sql
from .old_stores import FLAGS, assert_whole, copy_of, restore

each_sqlite = pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("*-sqlite")))
each_postgresql = pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("*-postgresql")))
OLD_SQLITE, OLD_POSTGRESQL = "format-1-sqlite", "format-1-postgresql"


def succeeds(*arguments):
    done = run("inarow-server", *arguments)
    assert done.returncode == 0, done.stderr


def test_the_fixture_has_games_in_its_rows_its_journal_and_its_write_ahead_log(tmp_path):
    whole, bare = (copy_of(OLD_SQLITE, tmp_path / name) / "inarow.db" for name in ("whole", "bare"))
    bare.with_name("inarow.db-wal").unlink()
    assert sql(whole, "SELECT 1 FROM games WHERE finished_us IS NULL AND length(log) > 0")
    assert sql(whole, "SELECT count(*) FROM journal") > sql(bare, "SELECT count(*) FROM journal") > [(0,)]


@each_sqlite
def test_a_sqlite_store_opens_whole(start_server, tmp_path, fixture):
    server = start_server(*FLAGS, data=copy_of(fixture, tmp_path / "old"))
    server.kill()
    assert_whole(server.start(), fixture)


@each_postgresql
def test_a_postgresql_store_opens_whole(postgres, database, make_server, fixture):
    restore(fixture, postgres, database)
    servers = [make_server(*FLAGS, database=database).launch() for _ in range(2)]
    assert_whole([server.wait_listening() for server in servers][0], fixture)


@each_sqlite
def test_it_is_imported_whole(database, start_server, tmp_path, fixture):
    succeeds("import", "--data", copy_of(fixture, tmp_path / "old"), "--database", database)
    assert_whole(start_server(*FLAGS, database=database), fixture)


@each_sqlite
def test_it_is_backed_up_whole_and_in_its_own_format(start_server, tmp_path, fixture):
    old, new = copy_of(fixture, tmp_path / "old"), tmp_path / "new"
    new.mkdir()
    succeeds("backup", "--data", old, "--to", new / "inarow.db")
    for folder in (old, new):
        assert sql(folder / "inarow.db", "PRAGMA user_version") == [(int(fixture.split("-")[1]),)]
    assert_whole(start_server(*FLAGS, data=new), fixture)


def format_and_contents(folder):
    """Of a copy, since opening a database changes its files."""
    copy = shutil.copytree(folder, folder.with_name(folder.name + "-copy"))
    with contextlib.closing(sqlite3.connect(copy / "inarow.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def test_a_kill_at_any_write_leaves_the_old_sqlite_store_or_the_new(make_server, start_server, tmp_path):
    original = format_and_contents(copy_of(OLD_SQLITE, tmp_path / "original"))

    def is_migrated_when_killed_at(write):
        folder = copy_of(OLD_SQLITE, tmp_path / f"write{write}")
        server = make_server(data=folder, prefix=killed_at("pwrite64", write)).launch()
        came_up = server.comes_up()
        if came_up:
            server.kill()
        left = format_and_contents(folder)
        assert left[0] > 1 or (left == original and not came_up)
        return left[0] > 1

    # The search ends at the two writes between which the migration commits.
    after = next(write for write in (4 ** power for power in itertools.count(1)) if is_migrated_when_killed_at(write))
    before = after // 4
    while after - before > 1:
        middle = (before + after) // 2
        before, after = (before, middle) if is_migrated_when_killed_at(middle) else (middle, after)
    for write in (before, after):
        assert_whole(start_server(*FLAGS, data=tmp_path / f"write{write}"), OLD_SQLITE)


def test_a_kill_just_before_the_commit_leaves_the_old_postgresql_store(postgres, database, make_server):
    restore(OLD_POSTGRESQL, postgres, database)
    postgres.sql("""
        CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER stall AFTER INSERT OR UPDATE ON format INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION stall()""", database)

    def contents():
        """Sequences are outside transactions."""
        return [line for line in postgres.dump(database).splitlines() if "setval" not in line]

    original = contents()
    server = make_server(*FLAGS, database=database).launch()
    stalled = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
    wait_until(lambda: postgres.sql(f"SELECT pid FROM {stalled}", database), "the migration's commit")
    server.kill()
    postgres.sql(f"SELECT pg_terminate_backend(pid, 60000) FROM {stalled}", database)
    assert contents() == original
    postgres.sql("DROP FUNCTION stall CASCADE", database)
    assert_whole(server.start(), OLD_POSTGRESQL)


@pytest.mark.parametrize("command", ["serve", "import"])
def test_nothing_is_migrated_under_a_living_server(postgres, database, start_server, tmp_path, command):
    restore(OLD_POSTGRESQL, postgres, database)
    # A heartbeat in the future stays fresh however slow this test is.
    postgres.sql("UPDATE servers SET beat = now() + interval '1 hour' WHERE alive", database)
    original = postgres.dump(database)
    importing = ["import", "--log-level", "error", "--data", copy_of(OLD_SQLITE, tmp_path / "old")]
    arguments = ["--port", 0] if command == "serve" else importing
    assert_one_line(run("inarow-server", *arguments, "--database", database), 1, "Stop every old server")
    assert postgres.dump(database) == original

    postgres.sql("UPDATE servers SET alive = false", database)
    assert_whole(start_server(*FLAGS, database=database), OLD_POSTGRESQL)
