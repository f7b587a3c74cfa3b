"""One inarow-server process."""

import contextlib
import http.client
import json
import re
import select
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .client import Client
from .system import TIMEOUT, assert_no_sanitizer_report, environment, program, reserve_port


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    def json(self) -> Any:
        return json.loads(self.body)


class Server:
    """Keeps its port, data and log across restarts. `flags`, `env` and `prefix` may be changed between them."""

    def __init__(self, folder: Path, flags: Sequence[object] = (), *, database: str | None = None,
                 data: Path | None = None, env: Mapping[str, str] | None = None, prefix: Sequence[str] = (),
                 binary: str | None = None):
        """`prefix` is a command that becomes the server by exec, such as prlimit. `binary` is another build."""
        folder.mkdir(parents=True, exist_ok=True)
        self.flags = list(flags)
        self.env = dict(env or {})
        self.prefix = list(prefix)
        self.binary = binary or program("inarow-server")
        self.database = database
        self.data = data or folder / "data"
        self.port = 0
        self.process: subprocess.Popen[bytes] | None = None
        self._log = folder / "stderr.log"
        self._log.touch()
        self._port_holder: socket.socket | None = None
        self._clients: list[Client] = []

    @property
    def url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int:
        assert self.process, "the server is not running"
        return self.process.pid

    @property
    def stderr(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> "Server":
        return self.launch().wait_listening()

    def launch(self) -> "Server":
        """The first half of `start`, for starting several at once."""
        assert self.process is None, "the server is already running"
        store = ["--database", self.database] if self.database else ["--data", str(self.data)]
        command = [*self.prefix, self.binary, "--port", self.port, *store, *self.flags]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen([str(word) for word in command], env=environment(self.env),
                                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)
        return self

    def wait_listening(self) -> "Server":
        assert self.comes_up(), f"the server did not start\n{self.stderr}"
        return self

    def comes_up(self) -> bool:
        """The second half of `start`, for a server that may refuse to, or be killed first."""
        assert self.process and self.process.stdout
        ready, _, _ = select.select([self.process.stdout], [], [], TIMEOUT)
        line = self.process.stdout.readline().decode() if ready else ""
        listening = re.fullmatch(r"listening on ws://\S+:(\d+)/ws\n", line)
        if not listening:
            self._end(signal.SIGKILL)
            assert ready and not line, f"the server neither listened nor ended: {line!r}\n{self.stderr}"
            return False
        self.port = int(listening[1])
        self._release_port()
        return True

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        """Asks it to stop, which must end in exit status 0."""
        status = self._end(how)
        assert status == 0, f"the server exited with {status}\n{self.stderr}"

    def kill(self) -> None:
        """kill -9."""
        status = self._end(signal.SIGKILL)
        assert status == -signal.SIGKILL, f"the server had already exited with {status}\n{self.stderr}"

    def restart(self) -> "Server":
        self.stop()
        return self.start()

    def finish(self) -> None:
        """The end of a test: its clients leave, and the server must stop cleanly."""
        for client in self._clients:
            client.drop()
        try:
            if self.process:
                self.process.send_signal(signal.SIGCONT)
                self.stop()
        finally:
            self._release_port()

    def connect(self, **options: Any) -> Client:
        """A connection that has said nothing yet. The options are Client's."""
        self._clients.append(Client(self.url, **options))
        return self._clients[-1]

    def player(self, name: str | None = None, token: str | None = None, **options: Any) -> Client:
        """A connection that has said `hello`."""
        client = self.connect(**options)
        client.ask("hello", name=name, token=token)
        return client

    def get(self, path: str, headers: Mapping[str, str] | None = None, *, method: str = "GET",
            source: str = "127.0.0.1", body: Any = None) -> Response:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT, (source, 0))) as connection:
            connection.request(method, path, body, headers=dict(headers or {}))
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())

    def metrics(self) -> dict[str, float]:
        samples = (line.rpartition(" ") for line in self.get("/metrics").text.splitlines() if line[:1].isalpha())
        return {name: float(value) for name, _, value in samples}

    def _end(self, how: signal.Signals) -> int:
        process, self.process = self.process, None
        assert process and process.stdout, "the server is not running"
        process.send_signal(how)
        try:
            process.wait(TIMEOUT)
        finally:
            process.kill()
            process.wait()
            process.stdout.close()
        if self.port and not self._port_holder:
            with contextlib.suppress(OSError):
                self._port_holder = reserve_port(self.port)
        assert_no_sanitizer_report(self.stderr)
        return process.returncode

    def _release_port(self) -> None:
        if self._port_holder:
            self._port_holder.close()
            self._port_holder = None
