"""`abort`, which ends a game that has hardly begun."""

import pytest

from harness import X_WINS, Table

ABORTED = {"winner": None, "reason": "aborted"}


@pytest.mark.parametrize("moves", [(), ("a1",)])
@pytest.mark.parametrize("side", "xo")
def test_either_player_may_abort_until_both_have_moved(service, table, side, moves):
    asker, other = (table.x, table.o) if side == "x" else (table.o, table.x)
    table.play(*moves)
    watcher = service.connect()
    watcher.ask("watch", game=table.game)
    end = asker.ask("abort")
    assert (end["type"], end["turn"], end["result"], end["moves"]) == ("game", None, ABORTED, list(moves))
    for client in (other, watcher):
        client.expect("game", game=table.game, turn=None, result=ABORTED)
    assert [(game["winner"], game["reason"]) for game in other.ask("history")["games"]] == [(None, "aborted")]
    other.refused("game_over", "move", at="c3")
    asker.assert_quiet()


def test_it_is_too_late_once_both_have_moved(table):
    table.play(*X_WINS[:2])
    for client in (table.x, table.o):
        client.refused("cannot_abort", "abort", game=table.game)
    assert table.play(*X_WINS[2:])["result"]["winner"] == "x"


def test_an_opening_is_nobodys_move(service):
    table = service.table(variant="gomoku", opening=["e5", "e6", "f5"])
    table.play("f6")
    assert table.x.ask("abort")["result"] == ABORTED


def test_a_takeback_does_not_bring_the_chance_back(table):
    table.play("a1", "b2")
    table.o.ask("offer", what="takeback")
    assert table.x.ask("accept", what="takeback")["moves"] == ["a1"]
    table.o.refused("cannot_abort", "abort")


def test_a_bots_move_counts(service):
    client = service.connect()
    client.ask("play", opponent="bot", side="o")
    client.expect("moved", ply=1)
    assert client.ask("abort")["result"] == ABORTED
    client.ask("play", opponent="bot")
    client.ask("move", at="a1")
    client.expect("moved", ply=2)
    client.refused("cannot_abort", "abort")


def test_it_finds_its_game_as_other_requests_do(service, table):
    stranger = service.player()
    stranger.refused("no_such_game", "abort")
    stranger.refused("not_a_player", "abort", game=table.game)
    assert table.x.refused("bad_request", "abort", ply=1)["field"] == "ply"
    second = Table(table.x, table.o)
    table.x.refused("which_game", "abort")
    assert table.x.ask("abort", game=second.game.upper())["game"] == second.game
    table.o.expect("game", game=second.game, result=ABORTED)
    assert table.play(*X_WINS)["result"]["winner"] == "x"


def test_a_finished_game_keeps_its_result(service, table):
    result = table.resign()["result"]
    assert table.x.request("abort", game=table.game).get("code") in ("game_over", "cannot_abort")
    assert service.get(f"/games/{table.game}").json()["result"] == result
