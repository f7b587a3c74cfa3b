"""The bots in clients/examples. INAROW_EXAMPLE_PYTHON names another Python to run the first one with."""

import os
import subprocess
import sys

import pytest

from harness import ROOT, TIMEOUT, environment, reserve_port
from matches import PATIENT, Matches, python_player
from mock_server import GAME, mock_server_fixture  # noqa: F401
from proxy import proxy_fixture  # noqa: F401

BOTS = {
    "python": [os.environ.get("INAROW_EXAMPLE_PYTHON", sys.executable), ROOT / "clients/examples/bot.py"],
    "node": ["node", ROOT / "clients/examples/bot.mjs"],
}


@pytest.fixture
def start_bot(cleanup):
    def start(language, url, *arguments, room="", env=None):
        bot = subprocess.Popen([*BOTS[language], *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               stderr=subprocess.PIPE, text=True,
                               env=environment({"INAROW_SERVER": url, "INAROW_ROOM": room} | (env or {})))
        cleanup.enter_context(bot)
        cleanup.callback(bot.kill)
        return bot

    return start


def finish(bot, status=0):
    stdout, stderr = bot.communicate(timeout=TIMEOUT)
    assert bot.returncode == status, stderr
    return (stderr if status else stdout).splitlines()


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_plays_the_servers_bot(start_service, start_bot, language):
    service = start_service("--bot-after", 0.05)
    for arguments, rows in [([], 3), (["bot", "renju"], 15)]:
        *board, verdict = finish(start_bot(language, service.url, *arguments))
        assert len(board) == rows and verdict.startswith("I was x: ") and "winner" in verdict


def test_the_bots_play_each_other(start_service, start_bot):
    service = start_service("--bot-after", 600)
    first, second = map(finish, [start_bot(language, service.url) for language in BOTS])
    assert first[:3] == second[:3] and {first[3][:7], second[3][:7]} == {"I was x", "I was o"}


def test_the_bots_join_their_rooms(service, start_bot):
    host = service.connect()
    seats = host.ask("host", variant="gomoku")["seats"]
    bots = [start_bot(language, service.url, room=seats[side]) for language, side in zip(BOTS, "xo")]
    end = host.until("moved", turn=None)
    assert [finish(bot)[:-1] for bot in bots] == [end["board"]] * 2


@pytest.mark.parametrize("variant, rule", [("standard", "swap2"), ("renju", "taraguchi10")])
@pytest.mark.parametrize("sides", ["xo", "ox"])
def test_the_bots_play_an_opening_rule_to_the_end(server, start_bot, variant, rule, sides):
    host = server.connect()
    seats = host.ask("host", variant=variant, opening_rule=rule)["seats"]
    bots = [start_bot(language, server.url, room=seats[side]) for language, side in zip(BOTS, sides)]
    end = host.until("moved", turn=None)
    assert [finish(bot)[:-1] for bot in bots] == [end["board"]] * 2


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_signs_in_with_its_token_and_finishes_the_game_that_it_left(server, start_bot, language):
    owner = server.player()
    env = {"INAROW_TOKEN": owner.ask("new_token", label="bot")["token"]}
    left = owner.ask("play", opponent="bot")["game"]
    for _ in range(2):
        finish(start_bot(language, server.url, "bot", env=env))
    assert [game["game"] == left for game in owner.ask("history")["games"]] == [False, True]
    assert "token" in "".join(finish(start_bot(language, server.url, "bot", env={"INAROW_TOKEN": "x" * 26}), 1))


def test_the_node_bot_names_its_missing_package_in_one_line(start_bot, tmp_path):
    (tmp_path / "no-ws.cjs").write_text("""
        delete globalThis.WebSocket;
        const modules = require("module"), load = modules._load;
        modules._load = (name, ...rest) => load(/(^|\\/)ws$/.test(name) ? "not-installed" : name, ...rest);""")
    [line] = finish(start_bot("node", "", env={"NODE_OPTIONS": f'--require "{tmp_path}/no-ws.cjs"'}), 1)
    assert "npm install ws" in line


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_fails_when_it_cannot_play(server, start_bot, language):
    assert "Nobody waits" in "".join(finish(start_bot(language, server.url, room="den"), 1))
    with reserve_port() as nobody_listens:
        finish(start_bot(language, f"ws://127.0.0.1:{nobody_listens.getsockname()[1]}/ws"), 1)


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_reaches_a_local_server_past_a_proxy(server, start_bot, proxy, language):
    assert "winner" in finish(start_bot(language, server.url, "bot", env=proxy.environment))[-1]
    assert proxy.requests == []


def test_the_referee_leads_a_script_past_a_proxy(proxy, tmp_path):
    matches = Matches(tmp_path)
    matches.env |= proxy.environment
    script = python_player("script", "tests/e2e/players/script.py", "proxy", python=BOTS["python"][0])
    report = matches.report(script, "bot:random", "--games", 1, *PATIENT)
    assert (report["games"], report["forfeits"], proxy.requests) == (1, [], [])


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_answers_pings_while_it_thinks(mock_server, start_bot, tmp_path, language):
    # Both bots think by drawing a random number, which here takes until their standard input gives a byte.
    (tmp_path / "sitecustomize.py").write_text("import os, random\nrandom.choice = lambda c: os.read(0, 1) and c[0]")
    (tmp_path / "slow.cjs").write_text("Math.random = () => require('fs').readSync(0, Buffer.alloc(1)) - 1;")
    bot = start_bot(language, mock_server.url,
                    env={"PYTHONPATH": str(tmp_path), "NODE_OPTIONS": f'--require "{tmp_path}/slow.cjs"'})
    mock_server.start_game()
    for _ in range(50):  # This is more than websockets would queue before it stops reading.
        mock_server.send("said", game=GAME, side="o", text="hurry up")
        mock_server.ping()
    print(file=bot.stdin, flush=True)
    assert mock_server.receive() == {"type": "move", "at": "a1"}
