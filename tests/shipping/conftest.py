import itertools
import os
import re
import signal
import subprocess

import pytest


@pytest.fixture
def start_server():
    """Starts a server by this command line, and gives the process and its port."""
    started = []

    def start(command, **options):
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                                   start_new_session=True, **options)
        started.append(process)
        line = process.stdout.readline()
        listening = re.fullmatch(r"listening on ws://127\.0\.0\.1:(\d+)/ws\n", line)
        assert listening, line
        return process, int(listening[1])

    yield start
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)  # The server may be a child of the command.
        process.communicate()


@pytest.fixture
def play_a_game():
    """Has the console with this command line try every cell in turn against the bot, which must end the game."""

    def play(console, port, **options):
        cells = "".join(f"{row} {col}\n" for row, col in itertools.product("123", repeat=2))
        flags = ["--server", f"127.0.0.1:{port}", "--variant", "tictactoe", "--vs", "bot", "--lang", "en"]
        screen = subprocess.run(
            console + flags, input=cells, stdout=subprocess.PIPE, text=True, timeout=60, check=True, **options
        ).stdout
        assert re.search("You win|You lose|Draw", screen) and "resigned" not in screen, screen

    return play
