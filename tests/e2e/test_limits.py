"""The limits, which each server keeps for itself. Other addresses are 127.0.0.x."""

import contextlib
import json
import socket
import time

import pytest
from websockets.frames import Frame, Opcode

from harness import DRAWN, TIMEOUT, X_WINS, Refused, Table, play_out, wait_until


def try_connect(server, **options):
    with contextlib.suppress(Refused):
        return server.connect(**options)


def flood(client, count, type, **fields):
    client.send_raw(*[json.dumps({"type": type, **fields})] * count)
    return [client.receive() for _ in range(count)]


def read_to_end(connection):
    connection.settimeout(TIMEOUT)
    with contextlib.suppress(ConnectionResetError):
        while connection.recv(4096):
            pass


def test_a_message_may_have_16_kib(server):
    whole, in_pieces = server.connect(), server.connect()
    whole.send_raw('{"type":"list"}'.ljust(16384))
    whole.expect("games")
    whole.send_raw('{"type":"list"}'.ljust(16385))
    in_pieces.send_frames(Frame(Opcode.TEXT, b" " * 9000, fin=False), Frame(Opcode.CONT, b" " * 9000))
    assert whole.wait_closed() == in_pieces.wait_closed() == 1009


@pytest.mark.parametrize("type", ["list", "dance"])
def test_requests_are_limited_after_a_burst_and_others_are_not_held_up(start_server, type):
    server = start_server("--rate-limit", 5)
    began = time.monotonic()
    client, other = server.connect(), server.connect()
    replies = flood(client, 100, type)
    limited = [reply for reply in replies if reply.get("code") == "rate_limited"]
    assert replies.index(limited[0]) >= 20
    assert len(replies) - len(limited) <= 21 + 5 * (time.monotonic() - began)
    assert all(0 < reply["retry_after_ms"] <= 1000 for reply in limited)
    other.ask("list")
    time.sleep(limited[-1]["retry_after_ms"] / 1000)
    client.ask("list")


def test_a_limited_request_gets_its_id_back_and_changes_nothing(start_server):
    server = start_server("--rate-limit", 1)
    client = server.connect()
    client.send_raw(*(json.dumps({"type": "play", "opponent": "bot", "id": number}) for number in range(30)))
    replies = [client.take(id=number) for number in range(30)]
    assert "rate_limited" in [reply.get("code") for reply in replies]
    assert server.metrics()["inarow_games_active"] == [reply["type"] for reply in replies].count("game")


def test_playing_games_out_never_meets_the_limit(start_server):
    server = start_server("--rate-limit", 1)
    x, o = server.connect(), server.connect()
    for cells in [X_WINS, DRAWN] * 8:
        Table(x, o).play(*cells)


def test_nor_does_playing_the_bot_or_in_a_named_room_or_by_rematch(start_server):
    server = start_server("--rate-limit", 1)
    x, o, solo = server.connect(), server.connect(), server.connect()
    table = Table(x, o, room="den")
    for _ in range(15):
        play_out(solo, solo.ask("play", opponent="bot"))
        table.play(*X_WINS)
        table = Table(x, o, room="den")
    for _ in range(15):
        table.play(*DRAWN)
        table.x.ask("offer", what="rematch")
        table.o.expect("offer")
        table.state = table.o.ask("accept", what="rematch")
        table.x, table.o, table.game = table.o, table.x, table.x.expect("game")["game"]


def test_an_accepted_move_is_free_even_past_the_limit(start_server):
    server = start_server("--rate-limit", 1)
    table = Table(server.connect(), server.connect())
    assert "rate_limited" in [reply["code"] for reply in flood(table.x, 30, "move", at="z9")]
    assert table.play(*X_WINS)["result"]["winner"] == "x"


def test_resigning_earns_no_free_game(start_server):
    client = start_server("--rate-limit", 1).connect()
    client.send_raw(*['{"type":"play","opponent":"bot"}', '{"type":"resign"}'] * 20)
    assert "rate_limited" in [client.receive().get("code") for _ in range(40)][::2]


def test_a_rate_limit_of_zero_is_none(start_server):
    client = start_server("--rate-limit", 0).connect(check_schema=False)
    assert {reply["code"] for reply in flood(client, 1000, "join", room="den")} == {"no_such_room"}


def test_http_requests_and_connections_are_limited_by_address(start_server):
    server = start_server("--rate-limit", 1)
    responses = [server.get("/schema.json") for _ in range(40)]
    assert [response.status for response in responses[:10]] == [200] * 10
    limited = next(response for response in responses if response.status == 429)
    assert int(limited.headers["Retry-After"]) >= 1
    with pytest.raises(Refused) as refusal:
        for _ in range(30):
            server.connect()
    assert refusal.value.status == 429 and int(refusal.value.headers["Retry-After"]) >= 1
    server.connect(source="127.0.0.2").ask("list")


@pytest.mark.parametrize("type, field", [("join", "room"), ("watch", "game")])
def test_guessing_is_limited_by_address_across_connections(start_server, type, field):
    server = start_server("--rate-limit", 2)
    clients = [server.connect() for _ in range(8)]
    # Each stays within its own burst of 8; together they pass the address's 20.
    replies = [reply for client in clients for reply in flood(client, 7, type, **{field: "0000000000"})]
    assert {reply["code"] for reply in replies} == {f"no_such_{field}", "rate_limited"}
    server.connect(source="127.0.0.2").refused(f"no_such_{field}", type, **{field: "0000000000"})


def test_a_player_has_at_most_100_games_and_watches_at_most_100(start_server):
    server = start_server("--rate-limit", 0)
    player, watcher = server.connect(check_schema=False), server.connect(check_schema=False)
    games = [reply["game"] for reply in flood(player, 100, "play", opponent="bot")]
    assert "100" in player.refused("too_many_games", "play", opponent="bot")["message"]
    player.refused("too_many_games", "play", opponent="human")

    for game in games:
        watcher.ask("watch", game=game)
    another = Table(server.connect(), server.connect()).game
    watcher.refused("too_many_games", "watch", game=another)
    player.ask("resign", game=games[0])
    watcher.expect("game", game=games[0])
    watcher.ask("watch", game=another)
    player.ask("play", opponent="bot")


def test_an_address_has_a_limit_of_connections(start_server):
    server = start_server("--max-per-address", 2)
    first, _ = server.connect(), server.connect()
    with pytest.raises(Refused, match="429"):
        server.connect()
    server.connect(source="127.0.0.2").ask("list")
    first.close()
    wait_until(lambda: try_connect(server), "room for a connection").ask("list")


def test_an_address_has_a_limit_of_games_which_leaving_does_not_lift(start_server):
    server = start_server("--max-per-address", 2)
    first, second = server.player(), server.player()
    for _ in range(7):
        first.ask("play", opponent="bot")
    first.close()
    second.ask("play", opponent="bot")
    second.refused("too_many_games", "play", opponent="bot")
    server.connect(source="127.0.0.2").ask("play", opponent="bot")
    second.ask("resign")
    second.ask("play", opponent="bot")


def test_a_full_server_says_so(start_server):
    server = start_server("--max-connections", 2, "--max-games", 1)
    first, second = server.connect(), server.connect(source="127.0.0.2")
    with pytest.raises(Refused, match="503"):
        server.connect(source="127.0.0.3")
    first.ask("play", opponent="bot")
    assert "full" in second.refused("unavailable", "play", opponent="bot")["message"]
    first.ask("resign")
    second.ask("play", opponent="bot")


def test_a_client_that_never_reads_is_closed_and_its_opponent_is_not(start_server):
    server = start_server("--rate-limit", 0)
    table = Table(server.connect(check_schema=False), server.player(receive_buffer=4096))
    say = json.dumps({"type": "say", "text": "😀" * 280}, ensure_ascii=False)
    for _ in range(300):  # 35 MB, which is well beyond the system's buffers.
        table.x.send_raw(*[say] * 100)
        table.x.ask("list")
        if "presence" in [message["type"] for message in table.x.unread]:
            break
        table.x.unread.clear()
    assert table.x.take(type="presence")["online"] is False


def test_a_silent_client_is_pinged_and_dropped_and_one_that_answers_is_kept(start_server):
    server = start_server("--ping-after", 0.5)
    began = time.monotonic()
    table = Table(server.player(), server.player())
    table.x.expect("presence", side="o", online=False)
    assert time.monotonic() - began >= 1.4
    table.x.assert_quiet(0.3)
    assert table.x.pings >= 2


def test_a_handshake_must_finish_in_time(start_server):
    server = start_server("--handshake-limit", 1)
    upgraded = server.connect()
    began = time.monotonic()
    with socket.create_connection(("127.0.0.1", server.port)) as mute, \
            socket.create_connection(("127.0.0.1", server.port)) as dripping:
        with pytest.raises(ConnectionError):
            dripping.sendall(b"GET /ws HTTP/1.1\r\nX-Slow: ")
            for _ in range(160):
                time.sleep(0.05)
                dripping.sendall(b"z")
        read_to_end(mute)
    assert time.monotonic() - began >= 0.95
    upgraded.ask("list")
