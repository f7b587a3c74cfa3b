"""Files that are missing, cut short, unwritable or too open, and a disk that is full or cannot sync."""

import os
import shutil
import signal
import stat
import subprocess
from pathlib import Path

import pytest

from harness import Service, environment, failing, killed_at, play_out, program, run, wait_until

from .common import assert_one_line, come_back, stored, wait_for_health

# Root may write anywhere, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


def run_under(prefix, *arguments):
    return subprocess.run([*prefix, program("inarow-server"), *map(str, arguments)], env=environment(),
                          capture_output=True, text=True)


def killed_in_a_game(server):
    table = Service([server]).table()
    table.play("a1", "b2")
    server.kill()
    return table


def test_an_empty_database_file_is_refused(server):
    server.stop()
    os.truncate(server.data / "inarow.db", 0)
    assert not server.launch().comes_up()
    assert "empty" in server.stderr and (server.data / "inarow.db").stat().st_size == 0


@pytest.mark.parametrize("keep", [None, 0, 32, -1, "a frame less"])
def test_a_missing_or_cut_write_ahead_log_is_refused_until_it_is_put_back(server, keep):
    table = killed_in_a_game(server)
    log = server.data / "inarow.db-wal"
    whole = log.read_bytes()
    log.unlink()
    if keep is not None:
        log.write_bytes(whole[:-(24 + 4096) if keep == "a frame less" else keep])
    for _ in range(2):
        assert not server.launch().comes_up()
    assert "inarow.db-wal" in server.stderr
    log.write_bytes(whole)
    assert stored(server.start(), table.game)["moves"] == ["a1", "b2"]


@pytest.mark.parametrize("lost", ["all", "some"])
def test_without_the_logs_index_a_loss_is_still_a_warning(server, lost):
    killed_in_a_game(server)
    (server.data / "inarow.db-shm").unlink()
    log = server.data / "inarow.db-wal"
    log.unlink() if lost == "all" else os.truncate(log, log.stat().st_size - 1000)
    server.start()
    assert [line for line in server.stderr.splitlines() if " warning " in line and "inarow.db-wal" in line]


def test_a_backup_is_not_mixed_with_the_log_of_the_database_that_it_replaces(server, tmp_path):
    assert run("inarow-server", "backup", "--data", server.data, "--to", tmp_path / "backup.db").returncode == 0
    assert run("inarow-server", "check", "--data", tmp_path / "backup.db").returncode == 0
    killed_in_a_game(server)
    shutil.copy(tmp_path / "backup.db", server.data / "inarow.db")
    assert_one_line(run("inarow-server", "--port", 0, "--data", server.data), 1, "empty folder")


@pytest.mark.parametrize("write", [1, 8])
def test_a_kill_during_the_very_first_start_leaves_nothing_to_refuse(make_server, write):
    server = make_server(prefix=killed_at("pwrite64", write))
    assert not server.launch().comes_up()
    server.prefix = []
    assert server.start().get("/healthz").status == 200


def test_a_folder_may_have_any_name(start_server, tmp_path):
    server = start_server(data=tmp_path / "50% a?b#c 棋")
    table = killed_in_a_game(server)
    assert (server.data / "inarow.db").exists() and stored(server.start(), table.game)["moves"] == ["a1", "b2"]


def test_stops_kills_and_restored_backups_raise_no_alarm(server, start_server, tmp_path):
    killed_in_a_game(server)
    server.start()
    (tmp_path / "new").mkdir()
    assert run("inarow-server", "backup", "--data", server.data, "--to", tmp_path / "new/inarow.db").returncode == 0
    assert " warning " not in server.restart().stderr + start_server(data=tmp_path / "new").stderr


def test_data_and_backups_are_their_owners_alone(start_server, tmp_path):
    open_handed = ["sh", "-c", 'umask 0; exec "$@"', "sh"]
    (tmp_path / "data").mkdir(0o755)
    server = start_server(data=tmp_path / "data", prefix=open_handed)
    killed_in_a_game(server)
    for file in server.data.iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600, file
    for file in server.data.glob("inarow.db*"):  # As earlier versions left them.
        file.chmod(0o644)
    server.start()
    assert run_under(open_handed, "backup", "--data", server.data, "--to", tmp_path / "backup.db").returncode == 0
    assert not [file for file in [*server.data.iterdir(), tmp_path / "backup.db"] if file.stat().st_mode & 0o007]


def test_a_failed_backup_leaves_nothing(server, tmp_path):
    (tmp_path / "backups").mkdir()
    done = run_under(["prlimit", "--fsize=8192"], "backup", "--data", server.data, "--to", tmp_path / "backups/a.db")
    assert_one_line(done, 1, "a.db")
    assert not list((tmp_path / "backups").iterdir())


def test_an_interrupted_backup_leaves_nothing(server, tmp_path):
    server.stop()
    (tmp_path / "backups").mkdir()
    at_its_sync = ["strace", "--output=/dev/null", "--trace=fsync,fdatasync", "--inject=fsync,fdatasync:signal=TERM"]
    done = run_under(at_its_sync, "backup", "--data", server.data, "--to", tmp_path / "backups/a.db")
    assert done.returncode == -signal.SIGTERM and not list((tmp_path / "backups").iterdir())


@pytest.mark.parametrize("left_by", ["stop", "kill", "kill, without the index"])
def test_a_read_only_folder_can_be_backed_up_and_checked(server, start_server, tmp_path, cleanup, left_by):
    table = Service([server]).table()
    table.play("a1", "b2")
    server.stop() if left_by == "stop" else server.kill()
    if "index" in left_by:
        (server.data / "inarow.db-shm").unlink()
    for file in server.data.iterdir():
        file.chmod(0o400)
    server.data.chmod(0o500)
    cleanup.callback(server.data.chmod, 0o700)
    (tmp_path / "new").mkdir()
    for command in (["backup", "--to", tmp_path / "new/inarow.db"], ["check"]):
        done = run_under(AS_A_USER, *command, "--data", server.data)
        assert done.returncode == 0, done.stderr
    assert stored(start_server(data=tmp_path / "new"), table.game)["moves"] == ["a1", "b2"]


@pytest.mark.parametrize("then", ["killed", "recovers"])
def test_a_move_whose_sync_failed_is_stored_or_refused_but_never_both(server, then):
    table = Service([server]).table()
    table.play("a1")
    with failing(server, "fsync,fdatasync", "EIO"):
        table.o.send("move", at="b2", id="unsynced")
        wait_for_health(server, 503)
        table.x.assert_quiet()
        if then == "killed":
            server.kill()
    if then == "recovers":
        wait_for_health(server, 200)
        table.o.take(id="unsynced")
        server.kill()
    table.o.wait_closed()
    replies = [message["type"] for message in table.o.log if message.get("id") == "unsynced"]
    moves = stored(server.start(), table.game)["moves"]
    assert (replies, moves) in [(["error"], ["a1"]), (["moved"], ["a1", "b2"]), ([], ["a1"]), ([], ["a1", "b2"])]


@pytest.fixture
def small_disk(tmp_path, cleanup):
    """A disk of 32 MB in a mount namespace: the command that enters it, and its path inside and outside."""
    inside = tmp_path / "disk"
    inside.mkdir()
    holder = cleanup.enter_context(subprocess.Popen(
        ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=32m none "$0" && echo && cat',
         inside], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    if not holder.stdout.readline():
        pytest.skip("this system does not let a test mount a disk of its own")
    enter = ["nsenter", "--preserve-credentials", "--user", "--mount", f"--target={holder.pid}"]
    return enter, inside, Path(f"/proc/{holder.pid}/root{inside}")


def fill_up(disk, leaving=0):
    with (disk / "another program's file").open("wb", buffering=0) as file:
        file.write(bytes(shutil.disk_usage(disk).free - leaving))
    assert shutil.disk_usage(disk).free == leaving


def test_keep_days_rescues_a_disk_that_the_games_have_filled(small_disk, start_server):
    enter, inside, outside = small_disk
    server = start_server("--rate-limit", 0, data=inside, prefix=enter)
    fill_up(outside, leaving=2 << 20)
    ann = server.player()
    old = []
    while (reply := ann.request("play", opponent="bot"))["type"] == "game" and ann.request("resign")["type"] == "game":
        old.append(reply["game"])
    wait_for_health(server, 503)
    server.kill()

    server.flags += ["--keep-days", "0.00000001"]
    server.start()
    wait_until(lambda: server.get(f"/games/{old[-1]}").status == 404, "the games to be pruned")
    for _ in old:  # Without the rescue, this many filled the disk.
        ann = server.player()
        ann.ask("play", opponent="bot")
        ann.ask("resign")
        ann.close()


def test_pruning_goes_on_while_the_disk_is_full(small_disk, start_server):
    enter, inside, outside = small_disk
    server = start_server("--keep-days", "0.00000001", data=inside, prefix=enter)
    ann = server.player()
    old = play_out(ann, ann.ask("play", opponent="bot"))["game"]
    fill_up(outside)
    while ann.request("play", opponent="bot")["type"] == "game":
        ann.request("resign")
    wait_until(lambda: server.get(f"/games/{old}").status == 404, "the game to be pruned")
    wait_for_health(server, 200)
    assert Service([server]).table().play("a1")["ply"] == 1


def test_keep_days_rescues_a_disk_that_another_program_has_filled(small_disk, start_server):
    enter, inside, outside = small_disk
    server = start_server("--rate-limit", 0, data=inside, prefix=enter)
    ann = server.player()
    old = [play_out(ann, ann.ask("play", opponent="bot"))["game"] for _ in range(20)]
    unfinished = ann.ask("play", opponent="bot")["game"]
    server.stop()
    fill_up(outside)

    server.flags += ["--keep-days", "0.00000001"]
    server.start()
    wait_until(lambda: server.get(f"/games/{old[-1]}").status == 404, "the games to be pruned")
    wait_for_health(server, 200)
    assert play_out(*come_back(server, ann))["game"] == unfinished
