"""What one client could do to make the server work for nothing."""

import json
import re
import time

from websockets.frames import Frame, Opcode


def test_an_opening_one_move_from_a_win_earns_no_free_game(start_server):
    client = start_server("--rate-limit", 1).connect()
    began, games = time.monotonic(), 0
    while client.request("play", opponent="bot", opening=["a1", "a2", "b1", "b2"])["type"] == "game":
        assert client.ask("move", at="c1")["result"]["reason"] == "line"
        games += 1
        assert games <= 5 + (time.monotonic() - began)


def test_chat_goes_at_a_persons_pace_even_from_a_new_connection(server):
    ann, bob = server.player(), server.player()
    bob.ask("join", room=ann.ask("play", opponent="friend")["room"])
    ann.expect("game")
    began = time.monotonic()
    replies = [ann.request("say", text="hello") for _ in range(20)]
    again = server.player(token=ann.token)
    replies += [again.request("say", text="hello") for _ in range(20)]
    said = [reply for reply in replies if reply["type"] == "said"]
    assert replies[:10] == said[:10] and len(said) <= 11 + (time.monotonic() - began)
    assert {reply["code"] for reply in replies if reply not in said} == {"rate_limited"}
    bob.ask("say", text="I can still talk")


def test_a_flood_of_websocket_pings_closes_the_connection(start_server):
    server = start_server("--rate-limit", 5)
    polite, flooder = server.connect(), server.connect()
    polite.send_frames(*[Frame(Opcode.PING, b"")] * 20)
    flooder.send_frames(*[Frame(Opcode.PING, b"")] * 2000)
    assert flooder.wait_closed() == 1008
    polite.ask("ping")


def test_a_classroom_can_load_the_page_at_once(start_server):
    # The burst is 40 requests, and thirty pages are several times that.
    server = start_server("--rate-limit", 4)
    files = re.findall(r'(?:src|href)="(?:\./)?([\w./-]+\.(?:js|css|svg))"', server.get("/").text)
    assert files
    assert {server.get(path).status for _ in range(30) for path in ["/", *(f"/{name}" for name in files)]} == {200}


def test_a_tables_host_hears_of_illegal_moves_but_cannot_be_flooded(start_service):
    service = start_service("--rate-limit", 0)
    host, x, o = service.connect(), service.connect(), service.connect()
    seats = host.ask("host")["seats"]
    x.ask("join", room=seats["x"])
    game = o.ask("join", room=seats["o"])["game"]
    x.expect("game")
    x.ask("move", at="a1")
    o.expect("moved")
    x.refused("not_your_turn", "move", at="b1")
    o.refused("occupied", "move", at="a1")
    assert host.until("refused") == {"type": "refused", "game": game, "side": "o", "at": "a1", "code": "occupied"}

    began = time.monotonic()
    o.send_raw(*[json.dumps({"type": "move", "at": "z9"})] * 100)
    assert {o.receive()["code"] for _ in range(100)} == {"off_board"}
    o.ask("move", at="b2")
    heard = 0
    while host.receive()["type"] == "refused":
        heard += 1
    assert 0 < heard <= 21 + (time.monotonic() - began)
