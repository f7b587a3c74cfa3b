"""One server, or several that share a database, as clients see them."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from .client import Client
from .games import Table
from .server import Response, Server
from .system import wait_until


class Service:
    """Whatever needs a server gets the next one in turn, so that the two players of a game are on different ones."""

    def __init__(self, servers: Sequence[Server]):
        self.servers = list(servers)
        self._turns = itertools.cycle(self.servers)

    def next_server(self) -> Server:
        return next(self._turns)

    @property
    def url(self) -> str:
        return self.next_server().url

    def connect(self, **options: Any) -> Client:
        return self.next_server().connect(**options)

    def player(self, name: str | None = None, token: str | None = None, **options: Any) -> Client:
        return self.next_server().player(name, token, **options)

    def get(self, path: str, headers: Mapping[str, str] | None = None, **options: Any) -> Response:
        return self.next_server().get(path, headers, **options)

    def table(self, *, public: bool = False, **settings: Any) -> Table:
        """A game between two new players, Ann as x and Bob as o."""
        return Table(self.player("Ann"), self.player("Bob"), public=public, **settings)

    def wait_for_gauge(self, name: str, total: int) -> None:
        """Waits until a gauge adds up to this, for changes that no message announces."""
        wait_until(lambda: sum(server.metrics()[name] for server in self.servers) == total, f"{name} to be {total}")
