"""The bots in clients/examples. INAROW_EXAMPLE_PYTHON names another Python to run the first one with."""

import os
import subprocess
import sys

import pytest

from harness import ROOT, TIMEOUT, environment, reserve_port

BOTS = {
    "python": [os.environ.get("INAROW_EXAMPLE_PYTHON", sys.executable), ROOT / "clients/examples/bot.py"],
    "node": ["node", ROOT / "clients/examples/bot.mjs"],
}


@pytest.fixture
def start_bot(cleanup):
    def start(language, url, *arguments, room=""):
        bot = subprocess.Popen([*BOTS[language], *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                               env=environment({"INAROW_SERVER": url, "INAROW_ROOM": room}))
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


@pytest.mark.parametrize("language", BOTS)
def test_a_bot_fails_when_it_cannot_play(server, start_bot, language):
    assert "Nobody waits" in "".join(finish(start_bot(language, server.url, room="den"), 1))
    with reserve_port() as nobody_listens:
        finish(start_bot(language, f"ws://127.0.0.1:{nobody_listens.getsockname()[1]}/ws"), 1)
