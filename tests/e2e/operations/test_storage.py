"""The data folder: what is refused, a failing disk, and backups."""

import contextlib
import os
import resource
import shutil
import sqlite3

import pytest

from harness import Service, racing_a_timer, run

from .common import X_WINS, assert_one_line, come_back, sql, stored, wait_for_health
from .crowd import Crowd


def make_newer(path):
    sql(path, "PRAGMA user_version = 999")


def make_foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def overwrite_with_text(path):
    path.write_text("Dear diary,\n" * 1000)


def truncate(path):
    os.truncate(path, path.stat().st_size // 2)


def wipe_last_page(path):
    ((size,),) = sql(path, "PRAGMA page_size")
    path.write_bytes(path.read_bytes()[:-size] + b"\xff" * size)


def misspell_a_column(path):
    path.write_bytes(path.read_bytes().replace(b"games_again", b"games_agaim"))


def contents(folder):
    """SQLite's shared-memory index and empty files hold nothing."""
    return {path.name: path.read_bytes() for path in folder.iterdir()
            if path.stat().st_size and not path.name.endswith("-shm")}


@pytest.mark.parametrize("spoil, word", [(make_newer, "newer"), (make_foreign, "inarow.db"), (truncate, "damaged"),
                                         (overwrite_with_text, "damaged"), (wipe_last_page, "damaged"),
                                         (misspell_a_column, "games_again")])
def test_a_database_that_cannot_be_trusted_is_refused_and_left_alone(server, spoil, word):
    Service([server]).table().play("a1", "b2")
    server.stop()
    spoil(server.data / "inarow.db")
    before = contents(server.data)
    assert_one_line(run("inarow-server", "--port", 0, "--data", server.data), 1, word)
    assert contents(server.data) == before


def test_a_newer_database_left_by_a_crash_is_not_checkpointed(server, tmp_path):
    server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "inarow.db", isolation_level=None)) as newer:
        newer.execute("PRAGMA user_version = 999")
        crashed = shutil.copytree(server.data, tmp_path / "crashed")
    before = contents(crashed)
    assert "inarow.db-wal" in before
    assert_one_line(run("inarow-server", "--port", 0, "--data", crashed), 1, "newer")
    assert contents(crashed) == before


def test_a_second_server_on_the_folder_is_refused(server):
    table = Service([server]).table()
    assert_one_line(run("inarow-server", "--port", 0, "--data", server.data), 1, "nother")
    assert table.play(*X_WINS)["result"]["winner"] == "x"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert_one_line(run("inarow-server", "--port", 0, "--data", tmp_path / "file/data"), 1, "file/data")


@contextlib.contextmanager
def disk_ending_at(server, size):
    """Any write beyond that offset of a file fails."""
    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    pid = server.pid
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    if server.process:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def test_a_failing_disk_announces_nothing_and_service_returns(server):
    table = Service([server]).table()
    table.play("a1")
    with disk_ending_at(server, 0):
        table.o.refused("unavailable", "move", at="b2")
        table.o.refused("unavailable", "resign")
        table.o.refused("unavailable", "play", opponent="bot")
        wait_for_health(server, 503)
        assert run("inarow-server", "health", "--port", server.port).returncode == 1
        table.x.assert_quiet()
    wait_for_health(server, 200)
    table.play("c3")
    server.kill()
    assert come_back(server.start(), table.o)[1]["moves"] == ["a1", "c3"]


def test_a_move_half_written_to_a_full_disk_is_not_there_after_a_crash(server):
    table = Service([server]).table()
    table.play("a1")
    with disk_ending_at(server, (server.data / "inarow.db-wal").stat().st_size + 1000):
        table.o.refused("unavailable", "move", at="b2")
        server.kill()
    assert stored(server.start(), table.game)["moves"] == ["a1"]


def test_no_flag_falls_while_the_disk_is_full(server):
    with racing_a_timer(2 + 2.2):  # The clock, and the wait that must not count.
        table = Service([server]).table(clock={"initial_ms": 2000})
        with disk_ending_at(server, 0):
            table.x.refused("unavailable", "move", at="a1")
            table.o.assert_quiet(2.2)
        wait_for_health(server, 200)
        assert table.x.ask("move", at="a1")["result"] is None


def test_games_go_on_through_a_disk_that_comes_and_goes(start_server):
    server = start_server("--rate-limit", 0)
    with Crowd(server.url) as crowd:
        for _ in range(3):
            crowd.let_play(50)
            with disk_ending_at(server, 0):
                wait_for_health(server, 503)
        wait_for_health(server, 200)
    assert crowd.done["moves"]


def test_a_backup_taken_under_load_can_be_restored(start_server, tmp_path):
    server = start_server("--rate-limit", 0)
    table = Service([server]).table()
    table.play("a1", "b2")
    with Crowd(server.url) as crowd:
        crowd.let_play(50)
        done = run("inarow-server", "backup", "--data", server.data, "--to", tmp_path / "backup.db")
        assert done.returncode == 0, done.stderr
    table.play("c3")

    (tmp_path / "new").mkdir()
    shutil.copy(tmp_path / "backup.db", tmp_path / "new/inarow.db")
    ann, state = come_back(start_server(data=tmp_path / "new"), table.x)
    assert state["moves"] == ["a1", "b2"]
    assert ann.ask("move", at="a2")["ply"] == 3


def test_a_backup_never_replaces_the_database_or_invents_one(server, tmp_path):
    table = Service([server]).table()
    assert run("inarow-server", "backup", "--data", server.data, "--to", server.data / "inarow.db").returncode != 0
    table.play("a1")
    assert stored(server.restart(), table.game)["moves"] == ["a1"]

    done = run("inarow-server", "backup", "--data", tmp_path / "typo", "--to", tmp_path / "backup.db")
    assert done.returncode != 0 and "typo" in done.stderr
    assert not (tmp_path / "typo").exists() and not (tmp_path / "backup.db").exists()
