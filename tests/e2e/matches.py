"""Running inarow-match, and finding what it leaves behind."""

import contextlib
import json
import shlex
import subprocess
import sys
from pathlib import Path

from harness import ROOT, environment, program, run

# Long enough for a Python player on a loaded machine, in tests where none should be late.
PATIENT = ("--margin-ms", 60000, "--start-ms", 60000)


def python_player(kind, path, *arguments, python=sys.executable):
    return f"{kind}:" + shlex.join([python, "-W", "ignore", str(ROOT / path), *arguments])


def engine(habit="plain"):
    return python_player("engine", "tests/e2e/players/engine.py", habit)


def script(*habits):
    return python_player("script", "tests/e2e/players/script.py", *habits)


class Matches:
    """Everything that these matches start inherits a TMPDIR of their own, by which it can be found."""

    def __init__(self, folder):
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.out = folder / "games"
        self.env = {"TMPDIR": str(self.temporary)}

    def run(self, *arguments):
        done = run("inarow-match", *arguments, env=self.env)
        assert self.leftovers() == []
        return done

    def report(self, *arguments):
        done = self.run(*arguments, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    @contextlib.contextmanager
    def running(self, *arguments):
        with subprocess.Popen([program("inarow-match"), *map(str, arguments)], env=environment(self.env), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
            try:
                yield process
            finally:
                process.kill()

    def processes(self):
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if f"TMPDIR={self.temporary}".encode() in (folder / "environ").read_bytes().split(b"\0"):
                    found[int(folder.name)] = (folder / "cmdline").read_bytes().replace(b"\0", b" ").decode().strip()
        return found

    def leftovers(self):
        return [*self.processes().values(), *self.temporary.iterdir()]

    def saved(self):
        return [path.read_text() for path in sorted(self.out.glob("*.sgf"))]


def scores(report):
    return [(player["wins"], player["draws"], player["losses"]) for player in report["players"]]
