"""Makes a server's system calls fail, or kills it at one, through strace."""

import contextlib
import subprocess
from collections.abc import Iterator

from .server import Server
from .system import TIMEOUT


def killed_at(call: str, number: int) -> list[str]:
    """A server's `prefix`, which sends it SIGKILL as one of its threads makes that call for the numberth time."""
    return ["strace", "--daemonize", "--follow-forks", "--output=/dev/null", f"--trace={call}",
            f"--inject={call}:signal=KILL:when={number}"]


@contextlib.contextmanager
def failing(server: Server, calls: str, error: str) -> Iterator[None]:
    """These system calls, separated by commas, do nothing and give that error."""
    command = ["strace", "--follow-forks", "--output=/dev/null", f"--attach={server.pid}", f"--trace={calls}",
               f"--inject={calls}:error={error}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as tracer:
        try:
            assert tracer.stderr and "attached" in (line := tracer.stderr.readline()), line
            yield
        finally:
            tracer.terminate()
            tracer.wait(TIMEOUT)
