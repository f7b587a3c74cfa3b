"""The image named by INAROW_IMAGE, run without a Docker engine: in its own files and PID namespace, on our network."""

import asyncio
import json
import os
import signal
import subprocess
import urllib.request
from pathlib import Path

import pytest
import websockets


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


class Container:
    def __init__(self, name):
        self.root = Path(buildah("mount", name))
        self.config = json.loads(buildah("inspect", name))["Docker"]["config"]
        self.env = dict(pair.split("=", 1) for pair in self.config["Env"]) | {"HOME": self.config["WorkingDir"]}

    def command(self, *words):
        return ["chroot", f"--userspec={self.config['User']}", str(self.root), *words]

    def as_pid_1(self, *flags):
        return ["unshare", "--pid", "--fork", *self.command(*self.config["Entrypoint"], *flags)]

    def is_healthy(self, port):
        kind, *check = self.config["Healthcheck"]["Test"]
        assert kind == "CMD"
        return subprocess.run(self.command(*check), env=self.env | {"INAROW_PORT": str(port)}).returncode == 0


@pytest.fixture
def container():
    name = buildah("from", "--pull-never", os.environ["INAROW_IMAGE"])
    yield Container(name)
    buildah("rm", name)


async def start_game(port):
    async with websockets.connect(f"ws://127.0.0.1:{port}/ws") as socket:
        for request in ({"type": "hello"}, {"type": "play", "opponent": "bot"}):
            await socket.send(json.dumps(request))
            reply = json.loads(await socket.recv())
        return reply["game"]


def test_the_defaults_suit_a_container(container):
    assert container.env["INAROW_HOST"] == "0.0.0.0"
    assert list(container.config["ExposedPorts"]) == ["8080/tcp"]
    assert list(container.config["Volumes"]) == [container.env["INAROW_DATA"]]
    assert not (container.root / "usr/bin/g++").exists()


def test_it_plays_as_pid_1_and_keeps_its_games(container, start_server, play_a_game):
    command = container.as_pid_1("--host", "127.0.0.1", "--port", "0")
    launcher, port = start_server(command, env=container.env)
    server = int(Path(f"/proc/{launcher.pid}/task/{launcher.pid}/children").read_text())
    status = dict(line.split(":", 1) for line in Path(f"/proc/{server}/status").read_text().splitlines())
    assert status["NSpid"].split()[-1] == "1"
    assert "0" not in status["Uid"].split()

    assert container.is_healthy(port)
    play_a_game(container.command("inarow"), port, env=container.env)
    game = asyncio.run(start_game(port))
    os.kill(server, signal.SIGTERM)
    assert launcher.wait(timeout=10) == 0
    assert not container.is_healthy(port)
    assert (container.root / "data/inarow.db").exists()

    _, port = start_server(command, env=container.env)
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/games/{game}") as response:
        assert json.load(response)["result"] is None
