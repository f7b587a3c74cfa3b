"""The HTTP routes."""

import contextlib
import http.client
import re
import socket

import pytest

from harness import TIMEOUT, X_WINS, Client, Refused


def test_the_browser_client_and_what_it_links_are_served(server):
    page = server.get("/?room=den")
    assert page.status == 200 and page.headers.get_content_type() == "text/html"
    links = re.findall(r'(?:src|href)="(?:\./)?([\w/.-]+\.(?:js|css))"', page.text)
    assert links
    for link in links:
        response = server.get("/" + link)
        assert response.status == 200
        assert response.headers.get_content_type() == ("text/css" if link.endswith("css") else "text/javascript")


def test_health_and_the_schema_are_served(service):
    assert service.get("/healthz").status == 200
    assert "json" in service.get("/schema.json").headers.get_content_type()


def test_metrics_count_and_name_no_player(service):
    table = service.table()
    table.play("a1", "a2")
    service.connect().ask("play", opponent="human")
    for name, total in [("inarow_connections", 3), ("inarow_players_waiting", 1), ("inarow_moves_total", 2)]:
        service.wait_for_gauge(name, total)
    assert service.next_server().metrics()["inarow_games_active"] == 1
    text = service.get("/metrics").text
    assert not [word for word in ["Ann", table.x.player_id, table.game, "127.0.0.1"] if word in text]


def test_a_game_is_served_as_a_watcher_sees_it(service, table):
    watcher = service.connect()
    for cells in [X_WINS[:2], X_WINS[2:]]:
        table.play(*cells)
        response = service.get(f"/games/{table.game}")
        assert response.headers.get_content_type() == "application/json"
        watched = watcher.ask("watch", game=table.game)
        assert response.json() | {"id": watched["id"]} == watched


def test_a_game_is_served_as_a_record_in_play_and_finished(service):
    table = service.table(variant="freestyle")
    table.play("h8", "i7")
    assert "RE[" not in service.get(f"/games/{table.game}.sgf").text
    table.resign()
    sgf = service.get(f"/games/{table.game}.sgf").text
    assert all(part in sgf for part in ["GM[4]", "SZ[15]", "PB[Ann]", "PW[Bob]", "RE[B+R", "B[hh]", "W[ig]"]), sgf
    psq = service.get(f"/games/{table.game}.psq").text.splitlines()
    assert "15x15" in psq[0] and psq[1].startswith("8,8,") and psq[2].startswith("9,7,")


def test_what_is_not_there_is_404(server):
    game = server.connect().ask("play", opponent="bot")["game"]
    for path in ["/nope", "/games", "/games/", "/games/0000000000", "/games/0000000000.sgf", f"/games/{game}.txt",
                 f"/games/{game}/", "/../CMakeLists.txt", "/%2e%2e/", "/%", "/%00"]:
        assert server.get(path).status == 404, path
    with pytest.raises(Refused, match="404"):
        Client(server.url + "/nope")


def test_head_has_no_body_and_other_methods_are_refused(server):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, TIMEOUT)) as connection:
        for method, status in [("HEAD", 200), ("GET", 200), ("POST", 405)]:
            connection.request(method, "/schema.json")
            response = connection.getresponse()
            assert response.status == status and int(response.headers["Content-Length"]) > 0
            response.read()
    assert server.get("/ws").status in (400, 426)


def test_what_is_not_http_is_turned_away_and_harms_nothing(server):
    for sent in [b"hello\r\n\r\n", b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n", b"GET /" + b"a" * 100000,
                 b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n"]:
        with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as connection, \
                contextlib.suppress(ConnectionError):
            connection.sendall(sent)
            assert connection.recv(10) in (b"", b"HTTP/1.1 4", b"HTTP/1.0 4")
    server.connect().ask("list")
