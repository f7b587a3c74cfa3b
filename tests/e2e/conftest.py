"""Fixtures for the end-to-end tests.

A test that asks for `service`, `start_service` or `table` holds on any number of servers, and `--cluster` runs it on
two that share a PostgreSQL database. One that makes sense on a single server says so by asking for `server` or
`start_server` instead, and `--cluster` leaves it out.
"""

import contextlib
import itertools
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from harness import Postgres, Server, Service, Table
from harness.schema import served_schema

pytest.register_assert_rewrite("contests")


def pytest_configure() -> None:
    # The programs under test would inherit a signal that nohup or a shell ignores, but not a handler.
    for number in (signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--cluster", action="store_true", help="run the protocol's tests across two servers")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if config.getoption("--cluster"):
        across_servers = {item for item in items if "start_service" in getattr(item, "fixturenames", ())}
        config.hook.pytest_deselected(items=[item for item in items if item not in across_servers])
        items[:] = [item for item in items if item in across_servers]


@pytest.fixture(scope="session")
def shared_postgres() -> Iterator[Postgres]:
    """One for each pytest process, so a test may stop it without harming another."""
    postgres = Postgres()
    yield postgres
    postgres.remove()


@pytest.fixture
def postgres(shared_postgres: Postgres) -> Postgres:
    """Running, whatever the test before did to it."""
    shared_postgres.start()
    return shared_postgres


@pytest.fixture
def cleanup() -> Iterator[contextlib.ExitStack]:
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def database(postgres: Postgres, cleanup: contextlib.ExitStack) -> str:
    """The URL of an empty PostgreSQL database. Ask for it before starting the servers that use it."""
    url = postgres.new_database()
    cleanup.callback(lambda: postgres.drop_database(url) if postgres.process else None)
    return url


@pytest.fixture
def make_server(tmp_path: Path, cleanup: contextlib.ExitStack) -> Callable[..., Server]:
    """make_server(*flags, database=URL, data=FOLDER, env={}, prefix=[]): not yet started, on SQLite by default."""
    numbers = itertools.count(1)

    def make(*flags: object, **options: Any) -> Server:
        server = Server(tmp_path / f"server{next(numbers)}", flags, **options)
        cleanup.callback(lambda: sys.stderr.write(server.stderr[-4000:]))
        cleanup.callback(server.finish)
        return server

    return make


@pytest.fixture
def start_server(make_server: Callable[..., Server]) -> Callable[..., Server]:
    """As make_server, and listening."""
    return lambda *flags, **options: make_server(*flags, **options).start()


@pytest.fixture
def server(start_server: Callable[..., Server]) -> Server:
    return start_server()


@pytest.fixture
def start_service(request: pytest.FixtureRequest, make_server: Callable[..., Server]) -> Callable[..., Service]:
    """start_service(*flags, env={}), once in a test."""
    urls = [request.getfixturevalue("database")] * 2 if request.config.getoption("--cluster") else [None]

    def start(*flags: object, **options: Any) -> Service:
        servers = [make_server(*flags, database=url, **options).launch() for url in urls]
        return Service([server.wait_listening() for server in servers])

    return start


@pytest.fixture
def service(start_service: Callable[..., Service]) -> Service:
    """With the server's default flags."""
    return start_service()


@pytest.fixture
def table(service: Service) -> Table:
    """A private game of tic-tac-toe that has just begun."""
    return service.table()


@pytest.fixture(scope="session", autouse=True)
def _fetch_schema():
    """Fetching it in the middle of a test would delay that test's first message."""
    served_schema()
