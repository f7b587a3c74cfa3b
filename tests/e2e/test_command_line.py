"""The server's flags, environment, log and signals."""

import contextlib
import json
import re
import signal
import socket
import subprocess

import pytest

from harness import TIMEOUT, Client, Table, environment, play_out, program, run

FLAGS = ["--host", "--port", "--data", "--database", "--threads", "--bot-after", "--grace", "--turn-limit",
         "--bot-think-ms", "--seed", "--rate-limit", "--max-per-address", "--allow-origin", "--trusted-proxy",
         "--public-url"]


def assert_one_line(done, status, word):
    assert (done.returncode, done.stdout) == (status, ""), done
    assert len(done.stderr.splitlines()) == 1 and word in done.stderr, done


def test_help_names_every_flag_and_its_variable():
    done = run("inarow-server", "--help")
    assert done.returncode == 0
    for flag in FLAGS:
        assert flag in done.stdout and "INAROW_" + flag[2:].upper().replace("-", "_") in done.stdout


def test_version():
    done = run("inarow-server", "--version")
    assert done.returncode == 0 and re.search(r"\d+\.\d+\.\d+", done.stdout)


@pytest.mark.parametrize("flags", [
    ["--nope"], ["--port", "65536"], ["--port", "http"], ["--port", "-1"], ["--threads", "-1"], ["--grace", "-1"],
    ["--bot-after", "soon"], ["--bot-after", "nan"], ["--turn-limit", "1e99"], ["--rate-limit", "-5"],
    ["--trusted-proxy", "192.0.2"], ["--public-url", "games"], ["--database", "mysql://"], ["--log-level", "loud"],
], ids=" ".join)
def test_a_bad_flag_is_one_line_and_exit_2(tmp_path, flags):
    done = run("inarow-server", *flags, env={"INAROW_PORT": "0", "INAROW_DATA": str(tmp_path / "data")})
    assert_one_line(done, 2, flags[0])
    assert not (tmp_path / "data").exists()


def test_a_bad_variable_is_not_ignored(tmp_path):
    assert_one_line(run("inarow-server", "--port", 0, "--data", tmp_path, env={"INAROW_GRACE": "-1"}), 2, "grace")


def test_a_port_in_use_is_one_line_and_exit_1(server, tmp_path):
    assert_one_line(run("inarow-server", "--port", server.port, "--data", tmp_path / "other"), 1, str(server.port))


def test_a_variable_acts_as_a_flag_and_the_flag_wins(start_server):
    server = start_server("--grace", 500, env={"INAROW_BOT_AFTER": "900.5", "INAROW_GRACE": "5"})
    assert 800000 < server.connect().ask("play", variant="gomoku")["bot_in_ms"] <= 900500
    table = Table(server.player(), server.player())
    table.x.drop()
    assert table.o.expect("presence")["forfeit_in_ms"] > 400000


def test_a_variable_holds_a_repeated_flags_values(start_server):
    server = start_server(env={"INAROW_ALLOW_ORIGIN": "https://one.example, https://two.example"})
    for origin in ["https://one.example", "https://two.example"]:
        server.connect(headers={"Origin": origin}).ask("list")


def test_the_host_may_be_a_name(start_server):
    server = start_server("--host", "localhost")
    with Client(f"ws://localhost:{server.port}/ws") as client:
        assert client.ask("list")["games"] == []


@pytest.mark.parametrize("variable, below", [("XDG_DATA_HOME", "inarow"), ("HOME", ".local/share/inarow")])
def test_by_default_it_listens_on_loopback_and_keeps_data_in_the_users_folder(tmp_path, variable, below):
    env = environment({"XDG_DATA_HOME": "", variable: str(tmp_path / "a b")})
    with subprocess.Popen([program("inarow-server"), "--port", "0"], env=env, stdout=subprocess.PIPE) as process:
        try:
            assert re.fullmatch(rb"listening on ws://127\.0\.0\.1:\d+/ws\n", process.stdout.readline())
        finally:
            process.terminate()
        assert process.communicate(timeout=TIMEOUT)[0] == b"" and process.returncode == 0
    assert list((tmp_path / "a b" / below).iterdir())


def test_a_seed_repeats_the_random_moves_but_no_id_or_token(start_server):
    def two_games(*flags):
        client = start_server(*flags).player()
        ends = [play_out(client, client.ask("play", opponent="bot", variant="gomoku")) for _ in range(2)]
        assert ends[0]["board"] != ends[1]["board"]
        return [end["board"] for end in ends], {client.token, client.player_id, ends[0]["game"]}

    (boards, ids), (same_boards, other_ids) = two_games("--seed", 7), two_games("--seed", 7)
    assert boards == same_boards and not ids & other_ids
    assert two_games("--seed", 8)[0] != boards
    assert two_games()[0] != two_games()[0]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_closes_with_1001_and_waits_for_nobody(start_server, how):
    server = start_server("--bot-think-ms", 600000, "--handshake-limit", 600)
    idle, waiting, playing = server.connect(), server.connect(), server.player()
    waiting.ask("play")
    playing.ask("play", opponent="bot", level="max", variant="freestyle", side="o", opening=["h8", "i9"])
    with contextlib.closing(socket.create_connection(("127.0.0.1", server.port))):
        server.stop(how)
    assert [client.wait_closed() for client in [idle, waiting, playing]] == [1001] * 3


def test_a_json_log_is_one_object_a_line_whatever_players_are_called(start_server):
    server = start_server("--log-format", "json", "--log-level", "debug")
    Table(server.player('"},{"\\ %s {}'), server.player()).resign()
    server.stop()
    lines = [json.loads(line) for line in server.stderr.splitlines()]
    assert lines and all(isinstance(line, dict) for line in lines)


def test_the_log_level_quiets_the_log(start_server):
    server = start_server("--log-level", "error")
    Table(server.player(), server.player()).resign()
    server.stop()
    assert server.stderr == ""
