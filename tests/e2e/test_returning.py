"""hello, leaving and coming back."""

import time

from harness import X_WINS, Table, racing_a_timer


def test_hello_makes_a_new_player(service):
    ann, namesake, nameless = service.player(" Ann 五 "), service.player("Ann 五"), service.player()
    assert (ann.welcome["protocol"], ann.welcome["games"]) == (1, [])
    assert ann.welcome["player"]["name"] == namesake.welcome["player"]["name"] == "Ann 五"
    assert nameless.welcome["player"]["name"].strip()
    assert ann.player_id != namesake.player_id and ann.token != namesake.token


def test_hello_is_allowed_only_until_a_request_has_succeeded(service):
    client = service.connect()
    client.refused("bad_token", "hello", token="0" * 32)
    client.refused("bad_token", "hello", token="")
    client.refused("bad_request", "hello", name="x" * 33)
    client.refused("no_such_room", "join", room="den")
    client.ask("hello")
    client.refused("bad_request", "hello")
    late = service.connect()
    late.ask("list")
    late.refused("bad_request", "hello")


def test_a_token_is_shown_only_in_its_owners_welcome(service, table):
    table.play(*X_WINS)
    table.x.ask("history")
    back = service.player(token=table.x.token)
    assert back.token == table.x.token
    seen = [str(table.x.log[1:]), str(table.o.log), *(server.stderr for server in service.servers),
            *(service.get(f"/games/{table.game}{ending}").text for ending in ["", ".sgf", ".psq"])]
    assert not [text for text in seen if table.x.token in text]


def test_the_server_keeps_no_token(server):
    client = server.player("Findable")
    client.ask("play", opponent="bot")
    server.stop()
    stored = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert b"Findable" in stored and client.token.encode() not in stored


def test_a_player_comes_back_to_their_game(service, table):
    table.play("a1", "a2")
    table.x.drop()
    away = table.o.expect("presence", game=table.game, side="x", online=False)
    assert 60000 < away["forfeit_in_ms"] <= 120000
    shown = table.o.ask("watch", game=table.game)["players"]["x"]
    assert not shown["online"] and 60000 < shown["forfeit_in_ms"] <= away["forfeit_in_ms"]

    back = service.player(token=table.x.token)
    assert (back.welcome["player"], back.welcome["games"]) == (table.x.welcome["player"], [table.game])
    game = back.expect("game", you="x", moves=["a1", "a2"], turn="x")
    assert game["players"]["x"]["online"] and "id" not in game
    table.o.expect("presence", side="x", online=True, forfeit_in_ms=None)
    back.assert_quiet()
    table.x = back
    assert table.play(*X_WINS[2:])["result"]["winner"] == "x"


def test_a_move_made_meanwhile_and_an_open_offer_follow_the_welcome(service, table):
    table.x.ask("move", at="a1")
    table.x.ask("offer", what="draw")
    back = service.player(token=table.o.token)
    back.expect("game", moves=["a1"], turn="o")
    back.expect("offer", what="draw", side="x", state="open")
    assert back.ask("accept", what="draw")["result"]["reason"] == "agreed"


def test_each_unfinished_game_follows_the_welcome(service):
    client = service.player()
    finished, *unfinished = (client.ask("play", opponent="bot")["game"] for _ in range(4))
    client.ask("resign", game=finished)
    client.close()
    back = service.player(token=client.token)
    assert sorted(back.welcome["games"]) == sorted(unfinished)
    assert sorted(back.expect("game")["game"] for _ in unfinished) == sorted(unfinished)
    back.assert_quiet()


def test_a_new_name_stays(service, table):
    table.resign()
    renamed = service.player("Anne", table.x.token)
    assert renamed.welcome["player"] == {"id": table.x.player_id, "name": "Anne", "handle": None, "bot": None}
    again = service.player(token=table.x.token)
    assert again.ask("play", opponent="bot")["players"]["x"]["name"] == "Anne"


def test_a_game_that_ended_meanwhile_is_fetched_with_watch(service, table):
    table.x.drop()
    table.o.ask("resign")
    back = service.player(token=table.x.token)
    assert back.welcome["games"] == []
    game = back.ask("watch", game=table.game)
    assert (game["you"], game["result"]) == ("x", {"winner": "x", "reason": "resign"})


def test_an_unanswered_move_is_safely_sent_again(service, table):
    table.play(*X_WINS[:4])
    table.x.send("move", at="c1", ply=5)
    table.o.expect("moved", ply=5)
    table.x.drop()
    assert service.player(token=table.x.token).ask("move", game=table.game, at="c1", ply=5)["type"] == "ok"


def test_the_newest_connection_wins_and_that_is_not_leaving(service, table):
    watched = service.table()
    table.x.ask("watch", game=watched.game)
    table.x.ask("play", room="den")
    newer = service.player(token=table.x.token)
    assert table.x.wait_closed() == 4001
    newer.expect("game", game=table.game)
    newer.refused("not_waiting", "cancel")
    service.wait_for_gauge("inarow_players_waiting", 0)
    table.o.refused("no_such_room", "join", room="den")
    watched.play("a1")
    table.x = newer
    table.play("a1", "a2")
    newer.assert_quiet()
    assert "presence" not in [message["type"] for message in table.o.log]


def test_nobody_is_paired_with_their_own_older_connection(service, table):
    table.resign()
    table.x.ask("play", opponent="human")
    assert service.player(token=table.x.token).ask("play", opponent="human")["type"] == "waiting"


def test_a_player_who_stays_away_loses(start_service):
    table = start_service("--grace", 0.3).table()
    left = time.monotonic()
    table.o.close()
    assert table.x.expect("presence", online=False)["forfeit_in_ms"] <= 300
    table.x.expect("game", turn=None, result={"winner": "x", "reason": "abandoned"})
    assert time.monotonic() - left >= 0.29


def test_coming_back_ends_the_grace(start_service):
    service = start_service("--grace", 2)
    table = service.table()
    back = service.connect()
    with racing_a_timer(2):
        table.o.drop()
        table.x.expect("presence", online=False)
        back.ask("hello", token=table.o.token)
        table.x.expect("presence", online=True)
    table.x.assert_quiet(2.1)


def test_a_game_that_both_have_left_is_aborted(start_service):
    service = start_service("--grace", 1)
    table, watcher = service.table(), service.connect()
    watcher.ask("watch", game=table.game)
    with racing_a_timer(1):
        table.x.drop()
        table.o.drop()
        for _ in "xo":
            watcher.expect("presence", online=False)
    assert watcher.until("game")["result"] == {"winner": None, "reason": "aborted"}


def test_one_who_never_said_hello_loses_at_once(service):
    table = Table(service.connect(), service.player())
    table.x.drop()
    table.o.expect("presence", side="x", online=False, forfeit_in_ms=0)
    table.o.expect("game", result={"winner": "o", "reason": "abandoned"})


def test_a_server_that_stops_forfeits_nobody(start_service):
    service = start_service()
    named = service.table(clock={"initial_ms": 600000})
    nameless = Table(service.player(), service.connect())
    after_the_move = named.play("a1")["clock"]
    for server in service.servers:
        server.stop()
    assert named.x.wait_closed() == named.o.wait_closed() == 1001
    for server in service.servers:
        server.start()
    game = service.player(token=named.o.token).expect("game", moves=["a1"], turn="o", result=None)
    assert game["clock"]["x_ms"] == after_the_move["x_ms"]
    other = service.player(token=nameless.x.token)
    result = other.ask("watch", game=nameless.game)["result"] or other.until("game", turn=None)["result"]
    assert result == {"winner": None, "reason": "aborted"}
