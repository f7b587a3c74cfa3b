"""A throwaway PostgreSQL server on a free loopback port."""

import contextlib
import itertools
import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .system import TIMEOUT, reserve_port, wait_until


def _tool(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: int(path.parts[-3]))
    found = str(debian[-1]) if debian else shutil.which(name)
    assert found, f"{name} is missing: install PostgreSQL"
    return found


def _output_of(tool: str, *arguments: str, stdin: str = "") -> str:
    done = subprocess.run([_tool(tool), *arguments], input=stdin, capture_output=True, text=True, timeout=TIMEOUT)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class Postgres:
    """Made stopped. It keeps its port and data until `remove`."""

    def __init__(self, durable: bool = False, copy_of: "Postgres | None" = None) -> None:
        """`durable` keeps PostgreSQL's own settings for syncing and memory, as a measurement must."""
        self._durable = durable
        # Not under pytest's folder, which the user that PostgreSQL runs as may be unable to enter.
        self._folder = Path(tempfile.mkdtemp(prefix="inarow-postgres-"))
        self._as_owner: dict[str, Any] = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            owner = pwd.getpwnam("postgres")
            os.chown(self._folder, owner.pw_uid, owner.pw_gid)
            self._as_owner |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        self._port_holder = reserve_port()
        self._numbers = itertools.count(1)
        self.port: int = self._port_holder.getsockname()[1]
        self.process: subprocess.Popen[bytes] | None = None
        self._primary = copy_of

    @property
    def log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://inarow@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The URL of a new, empty database."""
        name = f"test{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url: str) -> None:
        self.sql(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def sql(self, statement: str, url: str | None = None) -> str:
        """Runs it with psql, and returns the rows, one a line."""
        return _output_of("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url or self.url(), stdin=statement)

    @contextlib.contextmanager
    def session(self, statement: str, url: str) -> Iterator[None]:
        """Runs a statement that gives one row, and keeps its connection open meanwhile."""
        with subprocess.Popen([_tool("psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", url], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True) as psql:
            assert psql.stdin and psql.stdout
            print(f"{statement};", file=psql.stdin, flush=True)
            assert psql.stdout.readline(), f"{statement} failed"
            yield

    def dump(self, url: str) -> str:
        """A script for `sql` that makes the database again, without the lines that depend on pg_dump's version."""
        lines = _output_of("pg_dump", "--no-owner", "--no-privileges", url).splitlines()
        return "".join(line + "\n" for line in lines if line and not re.match(r"--|SET |\\(un)?restrict ", line))

    def standby(self) -> "Postgres":
        """It copies this one when it is started, and then falls behind. It is read-only until `promote`."""
        return Postgres(self._durable, copy_of=self)

    def follow_synchronously(self, primary: "Postgres") -> None:
        """Drops its own data. When this returns, it has every commit that the primary has acknowledged, or will."""
        shutil.rmtree(self._folder / "data", ignore_errors=True)
        self._primary = primary
        self.start()
        self.configure(primary_conninfo=primary.url(), wal_retrieve_retry_interval="50ms", wal_keep_size="64MB")
        primary.configure(synchronous_standby_names="*", wal_keep_size="64MB")
        wait_until(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == "sync", "the standby")
        primary.sql("SELECT pg_logical_emit_message(true, 'a commit', 'that waits for the standby')")

    def configure(self, **settings: str) -> None:
        self.sql("".join(f"ALTER SYSTEM SET {name} = '{value}';" for name, value in settings.items())
                 + "SELECT pg_reload_conf()")

    def promote(self) -> None:
        assert self.sql("SELECT pg_promote()") == "t"

    def start(self) -> None:
        """Returns once it answers. Does nothing if it is running."""
        if self.process:
            return
        if not (self._folder / "data").exists():
            self._make_data()
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        if not self._durable:
            # Tests kill processes, never the machine, so what was written but not synced survives them.
            settings += ["fsync=off", "shared_buffers=32MB", "dynamic_shared_memory_type=mmap"]
        with (self._folder / "log").open("ab") as log:
            process = subprocess.Popen([_tool("postgres"), "-D", "data", *(f"--{each}" for each in settings)],
                                       stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._as_owner)
        self.process = process

        def ready() -> bool:
            assert process.poll() is None, self.log
            return subprocess.run([_tool("pg_isready"), "-q", "-d", self.url()]).returncode == 0

        wait_until(ready, "PostgreSQL to start")

    def stop(self, immediate: bool = False) -> None:
        """A fast shutdown, or an immediate one, after which it must recover as from a crash."""
        process, self.process = self.process, None
        if process:
            process.send_signal(signal.SIGQUIT if immediate else signal.SIGINT)
            process.wait(TIMEOUT)

    def kill(self) -> None:
        """kill -9 of the server and each of its children."""
        process, self.process = self.process, None
        assert process, "PostgreSQL is not running"
        process.send_signal(signal.SIGSTOP)  # So that it starts no more of them.
        os.waitpid(process.pid, os.WUNTRACED)
        children = [pid for pid in map(int, filter(str.isdigit, os.listdir("/proc")))
                    if _parent_while_alive(pid) == process.pid]
        for pid in children:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(_parent_while_alive, children)), "PostgreSQL's children to end")
        process.kill()
        process.wait()

    def remove(self) -> None:
        self.stop(immediate=True)
        self._port_holder.close()
        shutil.rmtree(self._folder)

    def _make_data(self) -> None:
        if self._primary:
            make = [_tool("pg_basebackup"), "--checkpoint=fast", "--dbname", self._primary.url()]
        else:
            make = [_tool("initdb"), "--username=inarow", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*make, "--pgdata=data", "--no-sync"], check=True, stdout=subprocess.DEVNULL, **self._as_owner)
        if self._primary:
            (self._folder / "data/standby.signal").touch()


class SynchronousPair(contextlib.ExitStack):
    """A primary and its synchronous standby, which change places at each failover."""

    def __enter__(self) -> "SynchronousPair":
        self.primary, self.standby = Postgres(), Postgres()
        self.callback(self.primary.remove)
        self.callback(self.standby.remove)
        self.url = f"postgresql://inarow@127.0.0.1:{self.primary.port},127.0.0.1:{self.standby.port}/postgres"
        self.primary.start()
        self.standby.follow_synchronously(self.primary)
        return self

    def fail_over(self) -> None:
        self.primary.kill()
        self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        self.standby.follow_synchronously(self.primary)


def _parent_while_alive(pid: int) -> int | None:
    with contextlib.suppress(OSError):
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
        return None if state == "Z" else int(parent)
    return None
