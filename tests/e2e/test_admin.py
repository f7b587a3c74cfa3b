"""The operator's command and flags."""

import json
import socket

import pytest

from accounts import OPERATOR, PASSWORD, admin, log_in, register, run_admin
from harness import TIMEOUT, X_WINS, Table, reserve_port, run

BEARER = {"Authorization": f"Bearer {OPERATOR['INAROW_ADMIN_TOKEN']}"}


@pytest.fixture
def service(start_service):
    return start_service(env=OPERATOR)


def assert_fails(done, status, words):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1), done
    assert words in done.stderr


def test_create_and_reset_print_passwords_that_reach_no_log(service):
    first = admin(service, "create", "Ann")
    ann = log_in(service, "ann", first)
    assert (ann.welcome["player"]["name"], ann.welcome["player"]["handle"]) == ("Ann", "Ann")
    assert_fails(run_admin(service, "create", "ANN"), 1, "taken")

    second = admin(service, "reset-password", "aNN")
    assert ann.wait_closed() == 4002
    service.connect().refused("bad_token", "hello", token=ann.token)
    service.connect().refused("bad_login", "login", handle="ann", password=first)
    assert log_in(service, "ann", second).player_id == ann.player_id
    assert_fails(run_admin(service, "reset-password", service.player().player_id), 1, "guest")

    log = "".join(server.stderr for server in service.servers)
    for line in (f"create Ann ({ann.player_id}): done", "create ANN: That handle is taken.",
                 f"reset_password ann ({ann.player_id}): done"):
        assert f"admin at 127.0.0.1: {line}" in log
    assert not any(secret in log for secret in (first, second, *OPERATOR.values()))


def test_rename_reaches_the_player_and_their_opponent(service):
    table = service.table()
    assert "Nice 名" in admin(service, "rename", table.x.player_id.upper(), "Nice 名")
    person = table.x.take(type="player")["player"]
    assert person["name"] == "Nice 名"
    table.o.expect("renamed", player=person)


def test_a_ban_ends_games_and_connections_until_it_is_lifted(service):
    ann, bob = register(service, "ann"), service.player("Bob")
    laptop = log_in(service, "ann")
    table = Table(ann, bob)
    admin(service, "ban", "ann")
    assert (ann.wait_closed(), laptop.wait_closed()) == (4003, 4003)
    assert bob.until("game", game=table.game)["result"] == {"winner": "o", "reason": "abandoned"}
    client = service.connect()
    client.refused("banned", "hello", token=ann.token, name="Somebody else")
    client.refused("banned", "login", handle="ann", password=PASSWORD)
    client.refused("bad_login", "login", handle="ann", password="not this one")

    admin(service, "unban", "ann")
    assert client.ask("hello", token=ann.token)["player"]["name"] == "ann"
    assert len(client.ask("tokens")["tokens"]) == 2
    assert Table(client, bob).play(*X_WINS)["result"]["winner"] == "x"


def test_a_player_who_is_away_or_never_said_hello_can_be_banned(service):
    away = service.table()
    away.x.close()
    away.o.expect("presence", online=False)
    nameless = Table(service.connect(), service.player())
    for table in (away, nameless):
        admin(service, "ban", table.state["players"]["x"]["id"])
        assert table.o.until("game")["result"] == {"winner": "o", "reason": "abandoned"}
    assert nameless.x.wait_closed() == 4003


def test_erase_leaves_nobody_to_act_on(service):
    ann = register(service, "zebedee")
    table = Table(ann, service.player("Bob"))
    admin(service, "erase", "zebedee")
    assert ann.wait_closed() == 4002
    assert table.o.until("game")["result"]["reason"] == "abandoned"
    assert service.get(f"/games/{table.game}").json()["players"]["x"]["name"] == "Anonymous"
    log = "".join(server.stderr for server in service.servers)
    assert f"erase {ann.player_id}: done" in log and "zebedee" not in log
    for words in (("unban", ann.player_id), ("rename", ann.player_id, "Back"), ("reset-password", "zebedee")):
        assert_fails(run_admin(service, *words), 1, "No player")


def test_abort_ends_a_game_that_its_players_could_not(service):
    table = service.table()
    table.play("a1", "b1", "c1")
    assert admin(service, "abort", table.game.upper()) == f"aborted: game {table.game}"
    for player in (table.x, table.o):
        assert player.expect("game")["result"] == {"winner": None, "reason": "aborted"}
    assert run_admin(service, "abort", table.game).returncode == 1
    assert run_admin(service, "abort", "0" * 10).returncode == 1


def test_only_the_secret_opens_the_route(start_server):
    def post(server, headers, **options):
        return server.get("/admin", headers, method="POST", body='{"type":"create","handle":"ann"}', **options).status

    closed = start_server(env={"INAROW_ADMIN_TOKEN": " "})
    assert_fails(run_admin(closed, "create", "ann"), 1, "started without INAROW_ADMIN_TOKEN")
    assert {post(closed, headers) for headers in ({}, {"Authorization": "Bearer "})} == {403}

    server = start_server(env=OPERATOR)
    assert_fails(run_admin(server, "create", "ann", env={"INAROW_ADMIN_TOKEN": "the operator"}), 1, "not this server's")
    assert post(server, {}) == 403
    statuses = [post(server, {"Authorization": f"Bearer {number}"}, source="127.0.0.2") for number in range(20)]
    assert statuses[:10] == [403] * 10 and 429 in statuses
    assert "admin at 127.0.0.2: refused" in server.stderr
    saved_on_windows = {name: value + "\r\n" for name, value in OPERATOR.items()}
    assert run_admin(server, "create", "ann", env=saved_on_windows).returncode == 0


def test_bodies_are_bounded_and_may_come_in_parts(start_server):
    server = start_server(env=OPERATOR)
    assert server.get("/admin", BEARER).headers["Allow"] == "POST"
    for body, status in (("", 400), ("[", 400), ('{"type":"hello"}', 400), (" " * 16385, 413), (iter([b"{}"]), 411),
                         ('{"type":"ban","player":"ann"}', 404)):
        assert server.get("/admin", BEARER, method="POST", body=body).status == status, body
    server.player().refused("bad_request", "create", handle="ann")

    body = json.dumps({"type": "create", "handle": "ann"}).ljust(16384).encode()
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as raw:
        raw.sendall(f"POST /admin HTTP/1.1\r\nAuthorization: {BEARER['Authorization']}\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n".encode() + body[:10])
        server.get("/healthz")
        raw.sendall(body[10:])
        assert raw.recv(4096).startswith(b"HTTP/1.1 200")


def test_mistakes_in_the_command_are_one_line():
    with reserve_port() as nobody:
        def command(*words, env=OPERATOR):
            return run("inarow-server", "--port", nobody.getsockname()[1], "admin", *words, env=env)

        assert_fails(command(), 2, "subcommand")
        assert_fails(command("rename", "ann"), 2, "NAME")
        assert_fails(command("rename", "ann", "\x1b[2J"), 2, "name")
        assert_fails(command("create", "a b"), 2, "3 to 20")
        assert_fails(command("abort", "ann"), 2, "not a game's id")
        assert_fails(command("ban", "ann", env={}), 2, "INAROW_ADMIN_TOKEN")
        assert_fails(command("ban", "ann", env={"INAROW_ADMIN_TOKEN": "two\nlines"}), 2, "one line")
        assert_fails(command("ban", "ann"), 1, "no inarow server answers")


def test_a_private_server_lets_only_accounts_play(start_service):
    service = start_service("--private", env=OPERATOR)
    ann, bob = (log_in(service, handle, admin(service, "create", handle)) for handle in ("ann", "bob"))
    room = ann.ask("play", opponent="friend")["room"]
    stranger = service.connect()
    for kind, fields in (("hello", {}), ("register", {"handle": "eve", "password": PASSWORD}), ("play", {}),
                         ("play", {"opponent": "bot"}), ("play", {"room": room}), ("join", {"room": room}),
                         ("host", {}), ("invite", {})):
        stranger.refused("not_registered", kind, **fields)
    game = bob.ask("join", room=room)["game"]
    assert stranger.ask("watch", game=game)["you"] is None
    service.player(token=ann.ask("new_token", label="bot")["token"]).ask("play", opponent="bot")


def test_going_private_shuts_out_the_guests_of_before(server):
    guest, ann = server.player("Guest"), register(server, "ann")
    server.env["INAROW_PRIVATE"] = "true"
    server.restart()
    server.connect().refused("not_registered", "hello", token=guest.token)
    server.player(token=ann.token).ask("play", opponent="bot")


def test_no_chat(start_service):
    table = start_service("--no-chat").table()
    table.x.refused("not_allowed", "say", text="hello")
    table.play("a1")
