"""The programs of the last release against this server. `.ci/full released` builds them, and sets INAROW_RELEASED."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness import TIMEOUT, X_WINS, Service, environment, run
from operations.common import assert_one_line, come_back, stored

SOURCE = Path(os.environ.get("INAROW_RELEASED", "")).resolve()
BIN = SOURCE / "build/release/bin"
BOTS = {"python": [sys.executable, SOURCE / "clients/examples/bot.py"],
        "node": ["node", SOURCE / "clients/examples/bot.mjs"]}

pytestmark = pytest.mark.skipif("INAROW_RELEASED" not in os.environ,
                                reason="INAROW_RELEASED names no built source tree of the last release")


@pytest.fixture
def start(cleanup, tmp_path):
    def start(server, *command, typed=""):
        env = environment({"INAROW_SERVER": server.url, "HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path),
                           "LC_ALL": "C"})
        keys, keyboard = os.pipe()
        os.write(keyboard, typed.encode())
        os.close(keyboard)
        process = cleanup.enter_context(subprocess.Popen(
            list(map(str, command)), env=env, text=True, stdin=keys, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        os.close(keys)
        cleanup.callback(process.kill)
        return process

    return start


def output_of(process):
    stdout, stderr = process.communicate(timeout=TIMEOUT)
    assert process.returncode == 0, stderr
    return stdout


@pytest.mark.parametrize("variant", ["tictactoe", "renju"])
def test_its_console_plays_the_bot(server, start, variant):
    cells = "".join(f"{row} {col}\n" for col in range(1, 16) for row in range(1, 16))
    screen = output_of(start(server, BIN / "inarow", "--variant", variant, "--vs", "bot", typed=cells))
    game = stored(server, re.search(r"Game (\w+):", screen)[1])
    assert game["result"]["reason"] in ("line", "full")
    assert re.findall(r"played (\w+)", screen) == game["moves"]


def test_its_console_plays_a_person_who_chats(service, start):
    ann = service.player("Ann")
    room = ann.ask("play", opponent="friend", clock={"initial_ms": 600_000})["room"]
    console = start(service, BIN / "inarow", "--room", room, typed="\n".join([*X_WINS[1::2], "a3"]) + "\n")
    ann.expect("game")
    ann.ask("say", text="good luck")
    for cell in X_WINS[:-1:2]:
        ann.ask("move", at=cell)
        ann.until("moved", side="o")
    ann.ask("move", at=X_WINS[-1])
    screen = output_of(console)
    assert "good luck" in screen and "You lose: 3 in a row" in screen


def test_its_console_understands_an_abort(service, start):
    ann = service.player("Ann")
    console = start(service, BIN / "inarow", "--room", ann.ask("play", opponent="friend")["room"], typed="b2\n")
    ann.expect("game")
    ann.ask("abort")
    assert output_of(console).splitlines()[-1].startswith("Unfinished")


@pytest.mark.parametrize("language", BOTS)
def test_its_example_bots_play_the_bot(service, start, language):
    *board, verdict = output_of(start(service, *BOTS[language], "bot", "renju")).splitlines()
    assert len(board) == 15 and verdict.startswith("I was x: ") and "winner" in verdict


def test_its_example_bots_play_each_other(start_service, start):
    service = start_service("--bot-after", 600)
    first, second = [output_of(bot).splitlines() for bot in [start(service, *bot) for bot in BOTS.values()]]
    assert first[:3] == second[:3] and {first[3][:7], second[3][:7]} == {"I was x", "I was o"}


def test_its_referee_runs_a_match(server, start):
    referee = start(server, BIN / "inarow-match", "bot:random", "bot:easy", "--games", 4, "--json",
                    "--server", server.url)
    assert json.loads(output_of(referee))["games"] == 4


def test_a_cluster_is_upgraded_by_stopping_its_old_servers_first(database, start_server):
    old = start_server(database=database, binary=str(BIN / "inarow-server"))
    with old.connect(check_schema=False) as ann:
        ann.ask("hello", name="Ann")
        ann.ask("play", opponent="bot", variant="gomoku")
        assert_one_line(run("inarow-server", "--port", 0, "--database", database), 1, "Stop every old server")
        ann.ask("move", at="e5")
        moves = ["e5", ann.expect("moved", ply=2)["at"]]
    old.stop()

    new = start_server(database=database)
    assert come_back(new, ann)[1]["moves"] == moves
    assert not old.launch().comes_up() and "newer inarow" in old.stderr
    assert Service([new]).table().play(*X_WINS)["result"]["winner"] == "x"


def test_its_server_leaves_a_migrated_folder_alone(server, make_server):
    server.stop()
    before = (server.data / "inarow.db").read_bytes()
    old = make_server(data=server.data, binary=str(BIN / "inarow-server"))
    assert not old.launch().comes_up() and "newer inarow" in old.stderr
    assert (server.data / "inarow.db").read_bytes() == before
