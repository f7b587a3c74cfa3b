"""play, join and cancel."""

import time

import pytest

from harness import DRAWN, play_out, racing_a_timer


def test_the_first_to_wait_is_x(service):
    ann, bob = service.player("Ann"), service.player("Bob")
    waiting = ann.ask("play")
    assert 0 < waiting["bot_in_ms"] <= 15000
    assert (waiting["room"], waiting["seats"], waiting["link"]) == (None, None, None)
    reply = bob.ask("play")
    game = ann.expect("game", game=reply["game"], variant="tictactoe", rows=3, cols=3, k=3, you="x", moves=[],
                      board=["..."] * 3, turn="x", result=None, clock=None)
    assert game["players"] == {"x": {"id": ann.player_id, "name": "Ann", "handle": None, "bot": None, "online": True},
                               "o": {"id": bob.player_id, "name": "Bob", "handle": None, "bot": None, "online": True}}
    assert reply == game | {"you": "o", "id": reply["id"]}


def test_only_equal_settings_meet(start_service):
    service = start_service("--bot-after", 600)
    kinds = [{}, {"variant": "gomoku"}, {"variant": "freestyle", "rows": 10, "cols": 10}, {"rows": 4}, {"cols": 4},
             {"rows": 4, "k": 4}, {"clock": {"initial_ms": 600000}}, {"clock": {"initial_ms": 600001}},
             {"clock": {"initial_ms": 600000, "increment_ms": 1}}]
    waiters = [service.connect() for _ in kinds]
    for waiter, settings in zip(waiters, kinds):
        assert waiter.ask("play", **settings)["type"] == "waiting"
    for waiter, settings in zip(waiters, kinds):
        waiter.expect("game", game=service.connect().ask("play", **settings)["game"])


def test_settings_are_compared_after_defaults_and_levels_not_at_all(service):
    first = service.connect()
    first.ask("play", variant="gomoku", clock={"initial_ms": 600000}, level="hard")
    game = service.connect().ask("play", opponent="human", variant="gomoku", rows=10, cols=10, k=5,
                                 clock={"initial_ms": 600000, "increment_ms": 0})
    first.expect("game", game=game["game"])


def test_a_lone_player_gets_the_bot_unless_they_asked_for_a_person(start_service):
    service = start_service("--bot-after", 0.2)
    patient, in_a_room, lone = service.connect(), service.connect(), service.connect()
    assert patient.ask("play", opponent="human", variant="gomoku")["bot_in_ms"] is None
    assert in_a_room.ask("play", opponent="friend")["bot_in_ms"] is None
    began = time.monotonic()
    assert lone.ask("play")["bot_in_ms"] <= 200
    game = lone.expect("game", you="x")
    assert time.monotonic() - began >= 0.19
    assert game["players"]["o"]["bot"] == "random"
    play_out(lone, game)
    lone.ask("play", level="easy")
    assert lone.expect("game")["players"]["o"]["bot"] == "easy"
    patient.assert_quiet()
    in_a_room.assert_quiet()


def test_no_bot_comes_to_one_who_was_paired_or_cancelled(start_service):
    service = start_service("--bot-after", 0.5)
    paired, partner, cancelled = service.connect(), service.connect(), service.connect()
    with racing_a_timer(0.5):
        paired.ask("play")
        assert partner.ask("play", opponent="human")["type"] == "game"
    paired.expect("game")
    cancelled.ask("play", variant="gomoku")
    if cancelled.request("cancel")["type"] == "error":  # On a slow machine the bot was first.
        cancelled.expect("game")
    paired.assert_quiet(0.7)
    cancelled.assert_quiet()


def test_every_level_plays_a_whole_game_on_either_side(start_service):
    client = start_service("--bot-think-ms", 20).connect()
    for level in ["random", "easy", "medium", "hard", "max"]:
        for side, other in ["xo", "ox"]:
            game = client.ask("play", opponent="bot", level=level, side=side)
            assert game["you"] == side
            assert (game["players"][other]["bot"], game["players"][other]["online"]) == (level, True)
            winner = play_out(client, game)["result"]["winner"]
            assert level not in ("hard", "max") or winner != side


def test_a_friend_comes_by_a_made_up_code(service):
    ann, bob, stranger = service.connect(), service.connect(), service.connect()
    waiting = ann.ask("play", opponent="friend", variant="gomoku", side="o")
    assert len(waiting["room"]) >= 6 and waiting["room"] in waiting["link"] and waiting["seats"] is None
    assert stranger.ask("play", opponent="human", variant="gomoku")["type"] == "waiting"
    game = bob.ask("join", room=f" {waiting['room'].upper()} ")
    assert (game["you"], game["variant"]) == ("x", "gomoku")
    ann.expect("game", you="o", game=game["game"])


def test_the_second_to_name_a_room_starts_the_game_and_frees_the_name(service):
    ann, bob, cat = service.connect(), service.connect(), service.connect()
    bob.refused("no_such_room", "join", room="den")
    waiting = ann.ask("play", room="Den", variant="caro", clock={"initial_ms": 600000}, opening=["h8"])
    assert waiting["room"] == "den"
    game = bob.ask("play", room="DEN")
    assert (game["you"], game["variant"], game["moves"], game["turn"]) == ("o", "caro", ["h8"], "o")
    assert game["clock"]["initial_ms"] == 600000
    cat.refused("no_such_room", "join", room="den")
    assert cat.ask("play", room="den")["type"] == "waiting"
    assert service.connect().ask("join", room="den")["variant"] == "tictactoe"


def test_a_room_refuses_other_settings_and_the_same_side(service):
    ann, bob = service.connect(), service.connect()
    ann.ask("play", room="den", variant="gomoku", side="x")
    for fields in [{"variant": "freestyle"}, {"k": 3}, {"variant": "gomoku", "clock": {"initial_ms": 1000}},
                   {"variant": "gomoku", "opening": ["a1"]}, {"side": "x"}]:
        bob.refused("settings_differ", "play", room="den", **fields)
    assert bob.ask("play", room="den", variant="gomoku", k=5, side="o")["you"] == "o"


def test_the_second_in_a_room_may_ask_for_a_side(service):
    ann, bob = service.connect(), service.connect()
    ann.ask("play", room="den")
    assert bob.ask("play", room="den", side="x")["you"] == "x"
    ann.expect("game", you="o")


def test_an_opening_is_already_played_and_the_bot_goes_on_from_it(service):
    client = service.connect()
    client.refused("bad_request", "play", opponent="bot", opening=DRAWN)
    game = client.ask("play", opponent="bot", side="o", opening=DRAWN[:8])
    assert (game["moves"], game["board"], game["turn"]) == (list(DRAWN[:8]), ["xox", "xoo", "ox."], "x")
    client.expect("moved", ply=9, at="c3", result={"winner": None, "reason": "full"})


@pytest.mark.parametrize("fields", [{"opponent": "human"}, {"opponent": "friend"}, {"room": "den"}], ids=str)
def test_a_player_waits_for_one_game_at_a_time(service, fields):
    ann, bob = service.connect(), service.connect()
    bob.ask("play", room="other")
    first = ann.ask("play", **fields)
    again = ann.ask("play", **fields)
    assert (again["type"], again["room"]) == ("waiting", first["room"])
    ann.refused("already_waiting", "play", **fields, variant="gomoku")
    ann.refused("already_waiting", "play", opponent="bot")
    ann.refused("already_waiting", "join", room="other")
    ann.refused("already_waiting", "host")
    cat = service.connect()
    game = cat.ask("join", room=first["room"]) if first["room"] else cat.ask("play")
    ann.expect("game", game=game["game"], you="x")


def test_asking_again_does_not_put_off_the_bot(service):
    client = service.connect()
    first = client.ask("play")["bot_in_ms"]
    client.assert_quiet(0.1)
    assert client.ask("play")["bot_in_ms"] <= first - 50


def test_cancel_ends_a_wait(service):
    ann, bob = service.connect(), service.connect()
    ann.refused("not_waiting", "cancel")
    ann.ask("play", room="den")
    assert ann.ask("cancel")["type"] == "ok"
    bob.refused("no_such_room", "join", room="den")
    ann.ask("play")
    ann.ask("cancel")
    ann.refused("not_waiting", "cancel")
    assert bob.ask("play")["type"] == "waiting"


def test_a_late_cancel_comes_after_the_game(service):
    ann, bob = service.connect(), service.connect()
    ann.ask("play")
    bob.ask("play")
    ann.refused("not_waiting", "cancel")
    assert [message["type"] for message in ann.log] == ["waiting", "game", "error"]


def test_a_wait_ends_with_its_connection(service):
    queued, in_a_room = service.connect(), service.player()
    queued.ask("play")
    in_a_room.ask("play", room="den")
    queued.drop()
    in_a_room.close()
    service.wait_for_gauge("inarow_players_waiting", 0)
    later = service.connect()
    later.refused("no_such_room", "join", room="den")
    assert later.ask("play")["type"] == "waiting"


def test_a_player_in_a_game_may_wait_for_another(table):
    table.x.ask("play", opponent="human")
    table.play("a1")
    second = table.o.ask("play")
    assert second["game"] != table.game
    table.x.expect("game", game=second["game"])
