"""Players for the tests of invitations, queues and the lobby."""

from harness import wait_until

RATED = {"rated": True, "clock": {"initial_ms": 600_000}}


def second_connection(service, client, **options):
    return service.player(token=client.ask("new_token", label="another")["token"], **options)


def go_away(service, client):
    """Returns once the store knows."""
    def connections():
        return [server.metrics()["inarow_connections"] for server in service.servers]

    before = sum(connections())
    client.close()
    wait_until(lambda: sum(connections()) < before, "the connection to end")
    # A server's jobs keep their order, and this one runs in the store.
    for server in service.servers:
        witness = server.connect()
        witness.refused("no_such_room", "join", room="nowhere")


def without_id(message):
    return {name: value for name, value in message.items() if name != "id"}
