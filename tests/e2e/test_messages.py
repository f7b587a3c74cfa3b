"""Frames, ids, order and strictness. tests/protocol has the decoder's many cases."""

import json

import jsonschema
import pytest
from websockets.frames import Frame, Opcode

from harness import X_WINS, play_out
from harness.schema import served_schema


def test_a_request_may_be_text_binary_or_in_fragments(service):
    client = service.connect()
    client.send_raw('{"type":"list","id":1}', b'{"type":"list","id":2}')
    client.send_frames(Frame(Opcode.TEXT, b'{"type":"list","id":"\xe4', fin=False), Frame(Opcode.PING, b""),
                       Frame(Opcode.CONT, b'\xba\x94"}'))
    assert [client.expect("games")["id"] for _ in range(3)] == [1, 2, "五"]


def test_broken_utf8_is_bad_json_in_a_binary_frame_and_closes_in_a_text_frame(service):
    client = service.connect()
    broken = b'{"type":"hello","name":"caf\xe9"}'
    client.send_raw(broken)
    client.expect("error", code="bad_json")
    client.send_frames(Frame(Opcode.TEXT, broken))
    assert client.wait_closed() == 1007


def test_bad_requests_name_their_cause_and_leave_the_connection_open(service):
    client = service.connect()
    for text in ["", "hello", "[]", '{"type":"list"}\0', '{"a":' * 9 + "1" + "}" * 9, "[" * 16000]:
        client.send_raw(text)
        client.expect("error", code="bad_json")
    for text, field in [('{"type":"dance"}', "type"), ('{"type":"LIST"}', "type"), ('{"type":"list","all":1}', "all"),
                        ('{"type":"play","k":3,"k":3}', "k"), ('{"type":"play","rows":"3"}', "rows"),
                        ('{"type":"play","clock":{"initial_ms":1000.5}}', "clock.initial_ms"),
                        ('{"type":"play","opponent":"human","level":"max"}', "level"), ('{"type":"join"}', "room")]:
        client.send_raw(text)
        assert field in client.expect("error", code="bad_request", field=field)["message"]
    assert client.ask("hello")["type"] == "welcome"


def test_requests_are_forgiving_where_the_meaning_is_plain(service):
    client = service.connect()
    game = client.ask("play", opponent=" BOT", variant="Gomoku ", rows=12.0, cols=None, side="X", level="Random")
    assert (game["variant"], game["rows"], game["cols"]) == ("gomoku", 12, 10)
    assert client.ask("move", at=" C2 ", game=None, ply=1.0)["at"] == "c2"


def test_the_reply_and_nothing_else_repeats_the_id(table):
    for request_id in [0, -1, 2**63 + 1, "", "7", "é" * 32]:
        assert table.x.refused("not_waiting", "cancel", id=request_id)["id"] == request_id
        assert table.x.refused("bad_request", "dance", id=request_id)["id"] == request_id
    table.x.send("list", id="x" * 65)
    assert "id" not in table.x.expect("error", code="bad_request", field="id")

    table.x.ask("move", at="a1", id=1)
    assert "id" not in table.o.expect("moved")
    table.o.send("move", at="a2")
    assert "id" not in table.o.expect("moved")
    assert "id" not in table.x.expect("moved")


def test_requests_sent_together_take_effect_and_are_answered_in_order(service):
    client = service.connect()
    script = [({"type": "hello"}, "welcome"), ({"type": "play", "opponent": "human"}, "waiting"),
              ({"type": "dance"}, "error"), ({"type": "cancel"}, "ok"), ({"type": "play", "opponent": "bot"}, "game"),
              ({"type": "list"}, "games"), ({"type": "move", "at": "b2"}, "moved"), ({"type": "dance"}, "error"),
              ({"type": "say", "text": "hi"}, "said"), ({"type": "resign"}, "game"), ({"type": "history"}, "games")]
    client.send_raw(*(json.dumps(request | {"id": number}) for number, (request, _) in enumerate(script)))
    assert len(client.take(id=len(script) - 1)["games"]) == 1
    replies = [(message["id"], message["type"]) for message in client.log if "id" in message]
    assert replies == [(number, reply) for number, (_, reply) in enumerate(script)]


def test_requests_take_effect_though_their_sender_closes_without_waiting(service, table):
    table.x.close()
    brief = service.connect()
    brief.send_raw(json.dumps({"type": "hello", "token": table.x.token}), '{"type":"move","at":"a1"}',
                   '{"type":"resign"}')
    brief.close()
    assert table.o.until("game")["moves"] == ["a1"]


@pytest.mark.parametrize("side", ["x", "o"])
def test_a_bot_that_follows_the_one_rule_is_told_of_each_turn_once(service, side):
    client = service.connect()
    end = play_out(client, client.ask("play", opponent="bot", side=side))
    assert [message["type"] for message in client.log] == ["game"] + ["moved"] * end["ply"]
    assert [message["ply"] for message in client.log[1:]] == list(range(1, end["ply"] + 1))
    client.assert_quiet()


def test_the_served_schema_takes_every_request_and_message_and_little_else(service, table):
    schema = service.get("/schema.json").json()
    assert schema == served_schema()
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    table.play(*X_WINS)
    table.x.ask("history")
    requests = [{"type": "hello", "name": None, "id": 1}, {"type": "host", "variant": "renju", "opening": ["h8"]},
                {"type": "play", "opponent": "bot", "level": "max", "clock": {"initial_ms": 100}},
                {"type": "join", "room": "den"}, {"type": "cancel"}, {"type": "move", "at": "z26", "ply": 1},
                {"type": "move", "row": 1, "col": 2, "at": None}, {"type": "resign"}, {"type": "say", "text": "hi"},
                {"type": "offer", "what": "draw"}, {"type": "watch", "game": table.game}, {"type": "history"}]
    for good in requests + table.x.log + [table.state | {"added": 1}]:
        validator.validate(good)
    for bad in [{}, {"type": "dance"}, {"type": "move"}, {"type": "move", "at": "a1", "row": 1, "col": 1},
                {"type": "list", "all": True}, {"type": "moved"}, table.state | {"turn": "y"}]:
        assert not validator.is_valid(bad), bad
