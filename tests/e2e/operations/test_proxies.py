"""The nginx configurations in docker/."""

import http.client
import re
import ssl
from urllib.parse import urljoin, urlsplit

import pytest

from harness import TIMEOUT, Client, Refused, Table, play_out, reserve_port, run

from .common import X_WINS
from .nginx import tls_proxy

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
