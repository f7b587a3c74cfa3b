"""Finding and running the programs, and waiting."""

import os
import re
import socket
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[3]

# How long to wait for what must happen. Only a failing test waits it out.
TIMEOUT = 60.0

SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|SUMMARY): \w+Sanitizer|:\d+: runtime error: ")

T = TypeVar("T")


def program(name: str) -> str:
    path = Path(os.environ.get("INAROW_BIN", ROOT / "build/release/bin")).resolve() / name
    assert path.exists(), f"{path} is missing: build it, or set INAROW_BIN"
    return str(path)


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This process's environment, without the INAROW_ variables that would act as flags."""
    return {name: value for name, value in os.environ.items() if not name.startswith("INAROW_")} | dict(extra or {})


def assert_no_sanitizer_report(stderr: str) -> None:
    assert not SANITIZER_REPORT.search(stderr), stderr


def run(name: str, *arguments: object, env: Mapping[str, str] | None = None,
        stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Runs one of the project's programs to its end."""
    done = subprocess.run([program(name), *map(str, arguments)], env=environment(env), input=stdin,
                          capture_output=True, encoding="utf-8", errors="replace", timeout=TIMEOUT)
    assert_no_sanitizer_report(done.stderr)
    return done


def wait_until(condition: Callable[[], T], what: str = "a condition", timeout: float = TIMEOUT) -> T:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    pause = 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
    return value


def reserve_port(port: int = 0) -> socket.socket:
    """While this socket is open the system gives the port to nobody, yet a server that names it can listen there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", port))
    return holder
