"""The console client, on a terminal or on pipes."""

import contextlib
import os
import re
import signal
import subprocess

import pexpect
import pexpect.popen_spawn
import pytest

from accounts import PASSWORD
from harness import TIMEOUT, assert_no_sanitizer_report, environment, program

ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]")


class Console:
    """One running console. `output` is all that `see` and `finish` have read so far."""

    def __init__(self, arguments, env, terminal):
        command = [program("inarow"), *map(str, arguments)]
        options = {"env": env, "encoding": "utf-8", "codec_errors": "replace", "timeout": TIMEOUT}
        if terminal:
            self.child = pexpect.spawn(command[0], command[1:], dimensions=(40, 80), **options)
        else:
            self.child = pexpect.popen_spawn.PopenSpawn(command, **options)
        self.child.delaybeforesend = None
        self.terminal = terminal
        self.output = ""
        self.status = None

    def see(self, pattern):
        self.child.expect(pattern)
        self.output += self.child.before + self.child.after
        return self.child.match

    def type(self, text):
        self.child.send(text)

    def enter(self, *lines):
        self.type("".join(line + "\n" for line in lines))

    def move(self, cell):
        self.see("Your move")
        self.enter(cell)
        self.see(rf"you \(.\) played {cell}")

    def finish(self):
        """Reads to the end, and returns the exit status."""
        self.child.expect(pexpect.EOF)
        self.output += self.child.before
        self.status = self.child.wait()
        assert_no_sanitizer_report(self.output)
        return self.status

    def kill(self):
        if self.status is None:
            with contextlib.suppress(ProcessLookupError):
                self.child.kill(signal.SIGKILL)
            self.child.wait()
            self.status = -signal.SIGKILL

    @property
    def lines(self):
        """What a person would see: each row after the carriage returns have had their effect."""
        rows = []
        for text in ESCAPE.sub("", self.output).split("\n"):
            row = ""
            for part in text.split("\r"):
                row = part + row[len(part):]
            rows.append(row.rstrip())
        return rows


class Consoles:
    """Starts consoles of one user, whose home is a folder of the test's own."""

    def __init__(self, home):
        self.home = home
        self.started = []

    def environment(self, extra=None):
        inherited = {name: value for name, value in environment().items()
                     if not name.startswith(("LC_", "LANG", "XDG_", "NO_COLOR"))}
        return inherited | {"HOME": str(self.home), "TERM": "xterm", "LANG": "C"} | (extra or {})

    def start(self, server, *arguments, terminal=True, env=None):
        flags = ["--server", server.url] if server else []
        self.started.append(Console([*flags, *arguments], self.environment(env), terminal))
        return self.started[-1]

    def run(self, server, *arguments, stdin=b"", env=None):
        """To its end, with bytes or an open file as its input."""
        flags = ["--server", server.url] if server else []
        source = {"input": stdin} if isinstance(stdin, bytes) else {"stdin": stdin}
        done = subprocess.run([program("inarow"), *flags, *map(str, arguments)], env=self.environment(env),
                              capture_output=True, timeout=TIMEOUT, **source)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert_no_sanitizer_report(done.stderr)
        return done

    def against(self, server, *arguments, name="Bob", via=None, **options):
        """A console as x, a protocol client as o, and their game's id."""
        room = "room-" + os.urandom(4).hex()
        console = self.start(via or server, "--room", room, *arguments, **options)
        console.see(room)
        other = server.player(name)
        return console, other, other.ask("join", room=room)["game"]

    def register(self, server, handle):
        """Signs this user in to a new account, and returns its token."""
        done = self.run(server, "register", handle, stdin=PASSWORD.encode())
        assert done.returncode == 0, done.stderr
        return max(self.logins, key=os.path.getmtime).read_text().strip()

    @property
    def seats(self):
        return sorted(self.home.glob(".local/state/inarow/*.seat"))

    @property
    def logins(self):
        return sorted(self.home.glob(".local/state/inarow/*.token"))


@pytest.fixture(name="consoles")
def consoles_fixture(tmp_path):
    consoles = Consoles(tmp_path / "home")
    yield consoles
    for console in consoles.started:
        console.kill()
