"""The nginx configurations in docker/."""

import contextlib
import http.client
import http.server
import os
import re
import signal
import socket
import ssl
import threading
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest

from harness import TIMEOUT, Client, Refused, Table, play_out, reserve_port, run

from .common import X_WINS
from .nginx import cluster_proxy, has_ipv6, tls_proxy

IDLE_SECONDS = 3


class Site:
    def __init__(self, port, certificate, cleanup):
        self.origin = f"https://localhost:{port}"
        self.url = f"wss://localhost:{port}/inarow/ws"
        self.certificate = certificate
        self._context = ssl.create_default_context(cafile=certificate)
        self._cleanup = cleanup

    def connect(self, **options):
        return self._cleanup.enter_context(Client(self.url, ssl_context=self._context, **options))

    def get(self, path):
        connection = http.client.HTTPSConnection(urlsplit(self.origin).netloc, timeout=TIMEOUT, context=self._context)
        self._cleanup.callback(connection.close)
        connection.request("GET", path)
        return connection.getresponse()


@pytest.fixture
def start_site(start_server, tmp_path, cleanup):
    def start(*flags, idle_seconds=60):
        port = cleanup.enter_context(reserve_port()).getsockname()[1]
        address = f"https://localhost:{port}/inarow"
        server = start_server("--trusted-proxy", "127.0.0.1", "--public-url", address, *flags)
        return Site(port, cleanup.enter_context(tls_proxy(tmp_path, port, server, idle_seconds)), cleanup)

    return start


def test_a_game_and_its_link_work_over_tls_under_a_prefix(start_site):
    site = start_site()
    assert site.connect().ask("play", opponent="friend")["link"].startswith(f"{site.origin}/inarow/")
    table = Table(site.connect(headers={"Origin": site.origin}), site.connect())
    assert table.play(*X_WINS)["result"]["winner"] == "x"
    assert site.get(f"/inarow/games/{table.game}").status == 200
    with pytest.raises(Refused, match="403"):
        site.connect(headers={"Origin": "https://elsewhere.example"})


def test_the_page_and_its_files_are_served_but_not_the_metrics(start_site):
    site = start_site()
    assert site.get("/inarow").headers["Location"] == "/inarow/"
    files = re.findall(r'(?:src|href)="([^"#:]+)"', site.get("/inarow/").read().decode())
    assert files and all(site.get(urljoin("/inarow/", file)).status == 200 for file in files)
    assert site.get("/inarow/healthz").status == 200
    assert site.get("/inarow/metrics").status == 404


def test_an_idle_game_outlasts_the_proxys_timeout(start_site):
    ann = start_site("--ping-after", IDLE_SECONDS / 2, idle_seconds=IDLE_SECONDS).connect()
    state = ann.ask("play", opponent="bot")
    ann.assert_quiet(IDLE_SECONDS + 0.5)
    assert play_out(ann, state)["result"]["reason"] in ("line", "full")


def test_limits_count_the_clients_own_address(start_site):
    site = start_site("--max-per-address", 1)
    site.connect(source="127.0.0.2")
    site.connect(source="127.0.0.3")
    with pytest.raises(Refused, match="429"):
        site.connect(source="127.0.0.2", headers={"X-Forwarded-For": "127.0.0.4"})


def test_the_console_plays_through_it(start_site, tmp_path):
    site = start_site()
    done = run("inarow", "--server", site.url, "--ca-file", site.certificate, "--variant", "tictactoe", "--vs", "bot",
               "--lang", "en", stdin="b2\nresign\n", env={"XDG_STATE_HOME": str(tmp_path)})
    assert done.returncode == 0 and "You lose" in done.stdout, done.stderr


def test_the_clusters_proxy_spreads_players_and_skips_a_dead_server(proxied_cluster, cleanup):
    servers, proxy = proxied_cluster

    def connect():
        return cleanup.enter_context(Client(f"ws://{proxy}/ws", headers={"Origin": f"http://{proxy}"}))

    assert connect().ask("play", opponent="friend")["link"].startswith(f"http://{proxy}/")
    Table(connect(), connect()).play(*X_WINS)
    assert all(server.metrics()["inarow_connections"] for server in servers)
    servers[0].kill()
    assert Table(connect(), connect()).play(*X_WINS)["result"]["winner"] == "x"


def test_the_clusters_proxy_does_not_wait_for_a_frozen_server(start_server, tmp_path, cleanup):
    frozen, well = start_server(), start_server()
    proxy = cleanup.enter_context(cluster_proxy(tmp_path, [frozen, well]))
    os.kill(frozen.pid, signal.SIGSTOP)
    cleanup.callback(os.kill, frozen.pid, signal.SIGCONT)
    # The console gives up after ten seconds, which is long before a WebSocket's timeout in nginx.
    for _ in range(3):
        done = run("inarow", "--server", proxy, "--variant", "tictactoe", "--vs", "bot", stdin="resign\n",
                   env={"XDG_STATE_HOME": str(tmp_path)})
        assert done.returncode == 0, done.stderr

    # The server that was left alone is used as soon as it is the only one.
    os.kill(frozen.pid, signal.SIGCONT)
    well.stop()
    assert cleanup.enter_context(Client(f"ws://{proxy}/ws")).ask("hello")["type"] == "welcome"


@pytest.fixture(params=["tls", "cluster"])
def start_proxy(request, tmp_path, cleanup):
    """start_proxy(server) gives a proxy's port, its path prefix, and the TLS context to reach it with, if any."""

    def start(server):
        if request.param == "cluster":
            return int(cleanup.enter_context(cluster_proxy(tmp_path, [server] * 2)).split(":")[1]), "", None
        port = cleanup.enter_context(reserve_port()).getsockname()[1]
        certificate = cleanup.enter_context(tls_proxy(tmp_path, port, server, 60))
        return port, "/inarow", ssl.create_default_context(cafile=certificate)

    return start


@pytest.fixture
def stand_in():
    """An HTTP server that gives one status to every request, and notes the paths."""
    state = SimpleNamespace(paths=[], status=204)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            state.paths.append(self.path)
            self.send_response_only(state.status)
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_POST = do_GET

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        state.port = server.server_port
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield state
        server.shutdown()


def test_a_proxy_holds_more_connections_than_nginx_does_by_default(start_proxy, server, cleanup):
    port, prefix, tls = start_proxy(server)
    # Debian allows a worker 768, and one that runs short closes those that have been idle for longest.
    oldest, *_ = [cleanup.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(800)]
    with Client(f"{'wss' if tls else 'ws'}://localhost:{port}{prefix}/ws", ssl_context=tls) as player:
        assert player.ask("hello")["type"] == "welcome"
    with pytest.raises(BlockingIOError):
        oldest.recv(1, socket.MSG_DONTWAIT)


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_a_proxy_listens_on_ipv6(start_proxy, start_server):
    port, prefix, tls = start_proxy(start_server())
    with Client(f"{'wss' if tls else 'ws'}://[::1]:{port}{prefix}/ws", ssl_context=tls) as player:
        assert player.ask("hello")["type"] == "welcome"


@pytest.mark.parametrize("status", [429, 503])
def test_the_clusters_proxy_lets_a_server_give_its_own_refusal(stand_in, tmp_path, status):
    stand_in.status = status
    with cluster_proxy(tmp_path, [stand_in] * 2) as proxy, pytest.raises(Refused, match=str(status)):
        Client(f"ws://{proxy}/ws")
    assert stand_in.paths[-1] == "/ws"


def test_a_proxy_hides_the_operators_routes(start_proxy, stand_in):
    port, prefix, tls = start_proxy(stand_in)

    def status(path):
        connection = (http.client.HTTPSConnection("localhost", port, context=tls, timeout=TIMEOUT) if tls else
                      http.client.HTTPConnection("localhost", port, timeout=TIMEOUT))
        with contextlib.closing(connection):
            connection.request("POST", prefix + path)
            return connection.getresponse().status

    for path in "/admin /admin/ /admin/ban /admin?a /ADMIN /%61dmin //admin /a/../admin /metrics".split():
        assert status(path) == 404, path
    assert status("/admin/../records") == 204
    assert stand_in.paths == ["/records"]
