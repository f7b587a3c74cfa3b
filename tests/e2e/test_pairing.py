"""Who may meet whom: rated games, opening rules, a player's own connections, and addresses in the public queue."""

import pytest

from accounts import register
from harness import X_WINS, Table, racing_a_timer
from seekers import RATED, second_connection

SWAP2 = {"variant": "standard", "opening_rule": "swap2"}


def test_the_rated_queue_is_for_accounts_and_no_bot_comes(start_service):
    service = start_service("--bot-after", 0.001)
    ann, bob, guest = register(service, "ann"), register(service, "bob"), service.player()
    guest.refused("not_registered", "play", **RATED)
    service.connect().refused("not_registered", "play", opponent="human", **RATED)
    assert ann.ask("play", **RATED)["bot_in_ms"] is None
    assert guest.ask("play", opponent="human", clock=RATED["clock"])["type"] == "waiting"
    ann.assert_quiet(0.1)
    game = bob.ask("play", **RATED)
    assert game["rated"] and game["turn_limit_ms"] <= 60000
    ann.expect("game", game=game["game"], you="x")


def test_a_rated_room_or_table_seats_only_accounts(service):
    ann, bob, guest = register(service, "ann"), register(service, "bob"), service.player()
    guest.refused("not_registered", "play", room="den", **RATED)
    ann.ask("play", room="den", **RATED)
    guest.refused("not_registered", "join", room="den")
    guest.refused("not_registered", "play", room="den")
    assert bob.ask("join", room="den")["rated"]

    seats = service.connect().ask("host", **RATED)["seats"]
    guest.refused("not_registered", "join", room=seats["x"])
    ann.ask("join", room=seats["x"])
    guest.refused("not_registered", "join", room=seats["o"])
    game = bob.ask("join", room=seats["o"])
    assert game["rated"] and game["turn_limit_ms"] <= 60000


def test_an_opening_rule_has_its_own_queue(service):
    ann, bob, cat = service.connect(), service.connect(), service.connect()
    ann.ask("play", opponent="human", **SWAP2)
    assert bob.ask("play", opponent="human", variant="standard")["type"] == "waiting"
    ann.expect("game", opening_rule="swap2", game=cat.ask("play", **SWAP2)["game"])


@pytest.mark.parametrize("type, fields", [("play", {"opponent": "friend"}), ("invite", {}), ("host", {})])
def test_only_a_client_that_knows_opening_rules_enters_such_a_game(service, type, fields):
    for how, consent in [("join", {"opening_rules": True}), ("play", {"opening_rules": True}), ("play", SWAP2)]:
        made, guest = service.player().ask(type, **fields, **SWAP2), service.connect()
        room = made["room"] or made["seats"]["x"]
        assert "swap2" in guest.refused("settings_differ", "join", room=room)["message"]
        guest.refused("settings_differ", "play", room=room)
        guest.refused("settings_differ", "play", room=room, variant="standard", opening_rules=True)
        assert guest.ask(how, room=room, **consent)["type"] == ("waiting" if type == "host" else "game")


@pytest.mark.parametrize("fields", [{"opponent": "human"}, {"room": "den"}], ids=str)
def test_a_players_connections_wait_side_by_side_and_are_served_in_order(service, fields):
    first = service.player()
    connections = [first] + [second_connection(service, first) for _ in range(2)]
    for connection in connections:
        assert connection.ask("play", **fields)["type"] == "waiting"
    assert [queue["waiting"] for queue in first.ask("lobby")["queues"]] == ([] if "room" in fields else [1])
    games = [service.connect().ask("play", **fields)["game"] for _ in range(2)]
    for connection in connections:
        assert {connection.expect("game", you="x")["game"] for _ in games} == set(games)
    assert [connection.request("cancel")["type"] for connection in connections] == ["error", "error", "ok"]


def test_a_friend_gets_whichever_of_a_players_waits_suits_them(service):
    phone = service.player()
    laptop = second_connection(service, phone)
    phone.ask("play", room="den", variant="caro")
    laptop.refused("own_invitation", "join", room="den")
    laptop.ask("play", room="den", variant="gomoku")
    service.connect().refused("settings_differ", "play", room="den", variant="renju")
    assert service.connect().ask("play", room="den", variant="gomoku")["type"] == "game"
    assert service.connect().ask("join", room="den")["variant"] == "caro"


def test_a_player_has_one_place_at_a_table(service):
    host, ann = service.player(), service.player()
    seats = host.ask("host")["seats"]
    second_connection(service, host).refused("own_invitation", "join", room=seats["x"])
    ann.ask("join", room=seats["x"])
    second_connection(service, ann).refused("own_invitation", "join", room=seats["o"])
    assert service.connect().ask("join", room=seats["o"])["type"] == "game"


def opponents_met(service, newcomers):
    """One address always has somebody in the queue. Gives whom each newcomer's game is against."""
    hogs, clients, is_waiting = set(), [], False
    for number in range(newcomers):
        if not is_waiting:
            hog = service.player(source="127.0.0.2")
            hogs.add(hog.player_id)
            is_waiting = hog.ask("play", opponent="human")["type"] == "waiting"
        clients.append(service.player(source=f"127.0.1.{number + 1}"))
        reply = clients[-1].ask("play", opponent="human")
        if reply["type"] == "game":
            clients[-1].unread.append(reply)
            is_waiting = reply["players"]["x"]["id"] not in hogs
    games = [client.expect("game") for client in clients]
    return ["hog" if hogs & {who["id"] for who in game["players"].values()} else "newcomer" for game in games]


def test_one_address_cannot_take_every_newcomer(service):
    with racing_a_timer(10):
        assert opponents_met(service, 11) == ["hog"] * 5 + ["newcomer"] * 6


@pytest.mark.parametrize("flag", ["--rate-limit", "--max-per-address"])
def test_lifting_a_limit_lifts_that_too(start_service, flag):
    assert opponents_met(start_service(flag, 0), 7) == ["hog"] * 7


def test_two_bots_on_two_machines_play_on_without_a_pause(service):
    x, o = service.connect(source="127.0.0.2"), service.connect(source="127.0.0.3")
    for _ in range(8):
        Table(x, o, public=True).play(*X_WINS)
