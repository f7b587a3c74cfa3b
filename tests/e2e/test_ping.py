"""`ping`, for clients that cannot send a WebSocket ping."""

from operations.common import wait_for_health


def test_a_ping_is_answered_and_does_not_make_hello_late(service):
    client = service.connect()
    assert client.ask("ping", id=7) == {"type": "ok", "id": 7}
    assert client.ask("hello", name="Ann")["player"]["name"] == "Ann"
    client.send("ping")
    assert client.receive() == {"type": "ok"}
    assert client.refused("bad_request", "ping", game="x")["field"] == "game"


def test_a_ping_is_answered_in_its_turn(table):
    table.x.send_raw('{"type":"move","at":"a1","id":1}', '{"type":"ping","id":2}')
    assert [table.x.receive()["id"] for _ in range(2)] == [1, 2]


def test_a_ping_needs_no_database(postgres, database, start_server):
    server = start_server(database=database)
    postgres.stop(immediate=True)
    wait_for_health(server, 503)
    assert server.connect().ask("ping")["type"] == "ok"
