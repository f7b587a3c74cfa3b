"""What a restart of a single server brings back."""

import time

import pytest

from harness import Service, Table, play_out, racing_a_timer, wait_until

from .common import CLOCK, X_WINS, come_back, stored, wait_for_result


@pytest.fixture(params=["stop", "kill"])
def take_down(request):
    return lambda server: getattr(server, request.param)()


def test_games_and_players_come_back(server, take_down):
    finished = Service([server]).table()
    finished.play(*X_WINS)
    table = Table(finished.x, finished.o, public=True, variant="gomoku")
    table.play("e5", "f6", "e6")
    take_down(server)
    server.start()

    assert [game["game"] for game in server.connect().ask("list")["games"]] == [table.game]
    ann, state = come_back(server, table.x)
    assert ann.welcome["player"] == table.x.welcome["player"] and ann.welcome["games"] == [table.game]
    assert (state["moves"], state["you"], state["turn"]) == (["e5", "f6", "e6"], "x", "o")
    assert not state["players"]["o"]["online"]
    assert [game["game"] for game in ann.ask("history")["games"]] == [finished.game]
    assert stored(server, finished.game)["result"]["line"] == ["a1", "a2", "a3"]

    bob, _ = come_back(server, table.o)
    ann.expect("presence", side="o", online=True)
    assert ann.ask("move", game=table.game, at="e6", ply=3)["type"] == "ok"
    bob.ask("move", at="f7", ply=4)
    ann.expect("moved", ply=4, at="f7")


def test_a_bot_whose_turn_it_was_moves(start_server, take_down):
    server = start_server("--bot-think-ms", 60_000)
    ann = server.player()
    game = ann.ask("play", variant="freestyle", opponent="bot", level="max", opening=["h8", "i9", "c3", "m4"])["game"]
    ann.ask("move", at="l12")
    take_down(server)
    assert not ann.unread
    server.flags = ["--bot-think-ms", 20]
    server.start()
    come_back(server, ann)
    wait_until(lambda: len(stored(server, game)["moves"]) == 6, "the bot's move")


def test_time_spent_down_counts_against_nobody(start_server, take_down):
    server = start_server()
    timed, untimed = Service([server]).table(clock=CLOCK), Service([server]).table()
    clock = timed.play("a1", "b2")["clock"]
    untimed.o.drop()
    untimed.x.expect("presence", online=False)
    take_down(server)
    time.sleep(3)
    server.flags = ["--grace", 3, "--turn-limit", 3]
    began = time.monotonic()
    with racing_a_timer(3):
        server.start()

        assert stored(server, untimed.game)["result"] is None
    now = stored(server, timed.game)["clock"]
    assert now["o_ms"] == clock["o_ms"]
    assert clock["x_ms"] - now["x_ms"] <= (time.monotonic() - began) * 1000 + 2


def test_deadlines_run_again_afterwards(server, take_down):
    deserted = Service([server]).table()
    take_down(server)
    server.flags = ["--grace", 0.5]
    server.start()
    assert wait_for_result(server, deserted.game) == {"winner": None, "reason": "aborted"}


def test_a_clock_waits_for_its_player_and_then_runs_again(server, take_down):
    timed = Service([server]).table(clock={"initial_ms": 1500})
    take_down(server)
    server.start()
    server.player(token=timed.o.token).expect("game")
    # Another game's flag shows that more time has passed than the absent player had.
    later = Service([server]).table(clock={"initial_ms": 1500})
    assert wait_for_result(server, later.game)["reason"] == "timeout"
    assert stored(server, timed.game)["clock"]["x_ms"] == 1500
    assert server.player(token=timed.x.token).expect("game")["result"] is None
    assert wait_for_result(server, timed.game) == {"winner": "o", "reason": "timeout"}


def test_a_game_with_a_player_who_cannot_come_back_is_aborted(server, take_down):
    table = Table(server.player(), server.connect())
    take_down(server)
    server.start()
    assert wait_for_result(server, table.game) == {"winner": None, "reason": "aborted"}


def test_takebacks_and_declines_are_remembered(server):
    table = Service([server]).table()
    table.play("a1", "b2", "c3")
    table.x.ask("offer", what="takeback")
    table.o.ask("accept", what="takeback")
    table.x.ask("offer", what="draw")
    table.o.ask("decline", what="draw")
    server.kill()
    server.start()
    come_back(server, table.o)
    ann, state = come_back(server, table.x)
    assert state["moves"] == ["a1", "b2"]
    ann.refused("cannot_offer", "offer", what="draw")


def test_a_wait_does_not_outlive_the_server(server):
    server.player().ask("play", room="den")
    server.kill()
    server.start()
    server.player().refused("no_such_room", "join", room="den")


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_keep_days_prunes_only_old_finished_games(request, start_server, store):
    server = start_server(database=request.getfixturevalue("database") if store == "postgresql" else None)
    ann = server.player()
    finished = play_out(ann, ann.ask("play", opponent="bot"))["game"]
    unfinished = ann.ask("play", opponent="bot")["game"]

    server.flags = ["--keep-days", 1]
    ann, _ = come_back(server.restart(), ann)
    assert [game["game"] for game in ann.ask("history")["games"]] == [finished]

    server.flags = ["--keep-days", "0.00000001"]
    server.restart()
    wait_until(lambda: server.get(f"/games/{finished}").status == 404, "the game to be pruned")
    ann, state = come_back(server, ann)
    assert ann.ask("history")["games"] == []
    assert play_out(ann, state)["game"] == unfinished
