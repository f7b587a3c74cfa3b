"""Running the programs that keep a bot online: inarow-bridge and the starters."""

import itertools
import os
import subprocess
import sys

import pytest

from harness import ROOT, TIMEOUT, assert_no_sanitizer_report, environment, program, wait_until

EXAMPLES = ROOT / "clients/examples"
PYTHON = os.environ.get("INAROW_EXAMPLE_PYTHON", sys.executable)
STARTERS = {
    "python": [PYTHON, "-W", "ignore", EXAMPLES / "starter.py"],
    "node": ["node", EXAMPLES / "starter.mjs"],
    "java": ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", EXAMPLES / "Starter.java"],
}


def bridge(player, *flags):
    return [program("inarow-bridge"), player, *flags]


class Bot:
    def __init__(self, command, env, stem):
        self._files = stem.with_suffix(".out"), stem.with_suffix(".err")
        with self._files[0].open("w") as out, self._files[1].open("w") as err:
            self.process = subprocess.Popen(list(map(str, command)), env=environment(env), stdin=subprocess.DEVNULL,
                                            stdout=out, stderr=err)

    @property
    def stdout(self):
        return self._files[0].read_text()

    @property
    def stderr(self):
        return self._files[1].read_text()

    def says(self, words, times=1):
        def said():
            ended = self.process.poll() is not None
            found = (self.stdout + self.stderr).count(words) >= times
            assert found or not ended, self.stdout + self.stderr
            return found

        wait_until(said, f"the bot to say {words!r}")
        return self

    def wait(self):
        return self.process.wait(TIMEOUT)

    def kill(self):
        self.process.kill()
        self.process.wait()
        sys.stderr.write(self.stdout[-2000:] + self.stderr[-2000:])
        assert_no_sanitizer_report(self.stderr)


@pytest.fixture(name="start_bot")
def start_bot_fixture(tmp_path, cleanup):
    """start_bot(command, url, token, **variables)"""
    numbers = itertools.count(1)

    def start(command, url, token, **env):
        bot = Bot(command, {"INAROW_SERVER": url, "INAROW_TOKEN": token} | env, tmp_path / f"bot{next(numbers)}")
        cleanup.callback(bot.kill)
        return bot

    return start
