"""A referee's table for two others."""

import pytest

from harness import X_WINS


@pytest.mark.parametrize("first, second", ["xo", "ox"])
def test_the_game_starts_when_both_seats_are_taken_and_the_host_watches(service, first, second):
    host, players = service.connect(), {first: service.player("First"), second: service.player("Second")}
    waiting = host.ask("host", rows=4, clock={"initial_ms": 600000}, opening=X_WINS[:4])
    assert (waiting["bot_in_ms"], waiting["room"]) == (None, None)
    seats = waiting["seats"]
    assert players[first].ask("join", room=seats[first])["type"] == "waiting"
    game = players[second].ask("join", room=seats[second].upper())
    assert (game["you"], game["rows"], game["moves"]) == (second, 4, list(X_WINS[:4]))
    players[first].expect("game", game=game["game"], you=first)
    assert host.expect("game", game=game["game"], you=None)["players"][first]["name"] == "First"

    host.refused("not_a_player", "move", game=game["game"], at="c1")
    host.refused("not_waiting", "cancel")
    assert host.ask("list")["games"] == []
    players["x"].ask("move", at="c1")
    assert host.expect("moved", you=None, ply=5)["result"]["winner"] == "x"
    host.refused("no_such_room", "join", room=seats["x"])


def test_hosting_and_sitting_alone_count_as_waiting(service):
    host, seated = service.connect(), service.connect()
    seats = host.ask("host")["seats"]
    seated.ask("join", room=seats["x"])
    for client in [host, seated]:
        client.refused("already_waiting", "play", opponent="bot")
        client.refused("already_waiting", "join", room=seats["o"])
        client.refused("already_waiting", "host", variant="gomoku")


def test_a_seat_holds_one_and_is_free_again_when_they_go(service):
    host, ann, bob, cat, dan = (service.connect() for _ in range(5))
    seats = host.ask("host")["seats"]
    ann.ask("join", room=seats["x"])
    bob.refused("no_such_room", "join", room=seats["x"])
    ann.ask("cancel")
    assert cat.ask("join", room=seats["o"])["type"] == "waiting"
    assert dan.ask("join", room=seats["x"])["you"] == "x"
    host.expect("game")
    ann.assert_quiet()


@pytest.mark.parametrize("leave", [lambda host: host.drop(), lambda host: host.ask("cancel")], ids=["drop", "cancel"])
def test_whoever_sat_down_is_told_when_the_host_leaves_first(service, leave):
    host, seated = service.connect(), service.connect()
    seats = host.ask("host")["seats"]
    seated.ask("join", room=seats["o"])
    leave(host)
    assert "id" not in seated.expect("error", code="no_such_room")
    seated.refused("not_waiting", "cancel")
    seated.refused("no_such_room", "join", room=seats["x"])


def test_the_game_outlives_its_host(service):
    host, x, o = service.connect(), service.connect(), service.connect()
    seats = host.ask("host")["seats"]
    x.ask("join", room=seats["x"])
    o.ask("join", room=seats["o"])
    x.expect("game")
    host.close()
    x.ask("move", at="a1")
    o.expect("moved", result=None)


def test_one_host_follows_several_tables(service):
    host, x, o = service.connect(), service.connect(), service.connect()
    games = []
    for _ in range(3):
        seats = host.ask("host")["seats"]
        x.ask("join", room=seats["x"])
        games.append(o.ask("join", room=seats["o"])["game"])
        x.expect("game", game=games[-1])
        host.expect("game", game=games[-1])
    for game in games:
        x.ask("resign", game=game)
        host.expect("game", game=game, result={"winner": "o", "reason": "resign"})
