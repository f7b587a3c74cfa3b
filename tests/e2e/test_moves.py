"""move and resign, and each variant's rules as the server applies them. tests/engine goes into the rules."""

import itertools

import pytest

from harness import DRAWN, X_WINS, Table

# Moves for o that are far from everything and make no line.
IDLE = ["a15", "c15", "e15", "g15", "i15", "k15", "m15", "o15"]


def alternate(x_cells, o_cells=IDLE):
    """Both sides' moves in turn, with x to move after them."""
    return list(itertools.chain(*zip(x_cells.split(), o_cells)))


def test_both_players_are_told_of_a_move(table):
    reply = table.x.ask("move", row=2, col=3)
    told = table.o.expect("moved")
    assert told == {"type": "moved", "game": table.game, "ply": 1, "side": "x", "at": "c2", "you": "o",
                    "board": ["...", "..x", "..."], "turn": "o", "result": None, "turn_limit_ms": 600000}
    assert reply == told | {"you": "x", "id": reply["id"]}


@pytest.mark.parametrize("cells, result", [
    (X_WINS, {"winner": "x", "reason": "line", "line": ["a1", "b1", "c1"]}),
    (("a1", "b1", "a2", "b2", "c3", "b3"), {"winner": "o", "reason": "line", "line": ["b1", "b2", "b3"]}),
    (DRAWN, {"winner": None, "reason": "full"}),
    (("a1", "b1", "c1", "a2", "b2", "c2", "b3", "a3", "c3"),
     {"winner": "x", "reason": "line", "line": ["a1", "b2", "c3"]}),
], ids=["x", "o", "draw", "on the last cell"])
def test_the_last_move_and_its_result_come_together(table, cells, result):
    end = table.play(*cells)
    assert (end["type"], end["turn"], end["result"]) == ("moved", None, result)
    table.x.assert_quiet()
    table.o.assert_quiet()


def test_each_variant_has_its_board(service):
    client = service.connect()
    for variant, side, k in [("tictactoe", 3, 3), ("gomoku", 10, 5), ("freestyle", 15, 5), ("standard", 15, 5),
                             ("renju", 15, 5), ("caro", 15, 5)]:
        game = client.ask("play", opponent="bot", variant=variant)
        assert (game["variant"], game["rows"], game["cols"], game["k"]) == (variant, side, side, k)
        assert game["board"] == ["." * side] * side
        assert game.get("forbidden") == ([] if variant == "renju" else None)


def test_a_board_may_be_oblong_and_no_letter_is_skipped(service):
    table = service.table(rows=3, cols=26, k=26)
    table.x.refused("off_board", "move", at="a4")
    assert table.play("z3", "i1")["board"] == ["........o" + "." * 17, "." * 26, "." * 25 + "x"]


def test_the_variants_differ_in_what_wins(service):
    x, o = service.connect(), service.connect()
    six = alternate("b8 c8 d8 f8 g8")
    blocked_five = alternate("c8 d8 f8 g8", ["b8", "h8", *IDLE])
    five_at_the_edge = alternate("a8 b8 c8 d8", ["f8", *IDLE])
    for variant, opening, length in [("freestyle", six, 6), ("standard", six, 0), ("caro", six, 0),
                                     ("standard", blocked_five, 5), ("caro", blocked_five, 0),
                                     ("caro", five_at_the_edge, 5)]:
        result = Table(x, o, variant=variant, opening=opening).play("e8")["result"]
        assert (len(result["line"]) if result else 0) == length, (variant, opening)


def test_renju_lists_and_refuses_fouls(service):
    x, o = service.connect(), service.connect()
    for rule, stones in [("overline", "e8 f8 g8 i8 j8"), ("double_four", "e8 f8 g8 h5 h6 h7"),
                         ("double_three", "f8 g8 h6 h7")]:
        table = Table(x, o, variant="renju", opening=alternate(stones))
        assert "h8" in table.state["forbidden"]
        assert x.refused("forbidden", "move", game=table.game, at="h8")["rule"] == rule
        assert "forbidden" not in table.play("a1")
        assert "h8" in table.play("o1")["forbidden"]


def test_in_renju_a_five_outranks_a_foul_and_o_may_make_six(service):
    five = service.table(variant="renju", opening=alternate("d8 e8 f8 g8 h6 h7 i7 j6"))
    assert five.play("h8")["result"]["winner"] == "x"
    six = service.table(variant="renju", opening=alternate("a1 c1 e1 g1 i1", ["b8", "c8", "d8", "f8", "g8"]))
    assert len(six.play("o1", "e8")["result"]["line"]) == 6


def test_checks_run_in_order_and_a_refusal_changes_nothing(table):
    table.play("a1")
    table.x.refused("no_such_game", "move", game="0000000000", at="z9", ply=7)
    table.x.refused("stale_move", "move", at="z9", ply=7)
    table.x.refused("not_your_turn", "move", at="z9", ply=2)
    for cell in [{"at": "d1"}, {"at": "a4"}, {"at": "a0"}, {"row": 0, "col": 1}, {"row": 1, "col": -1},
                 {"row": 2**32 + 2, "col": 2}]:
        table.o.refused("off_board", "move", **cell)
    table.o.refused("bad_request", "move", at="middle")
    table.o.refused("occupied", "move", at="a1")
    table.x.assert_quiet()
    table.play(*X_WINS[1:])
    table.x.refused("game_over", "move", at="z9", ply=7)
    table.o.refused("game_over", "move", at="c3")


def test_a_move_sent_again_with_its_ply_is_harmless(table):
    table.play("a1")
    assert table.x.ask("move", at="a1", ply=1)["type"] == "ok"
    table.play("a2")
    assert table.x.ask("move", row=1, col=1, ply=1)["type"] == "ok"
    for cell, ply in [("b1", 1), ("a2", 2), ("b1", 4), ("b1", 0), ("a1", -1)]:
        table.x.refused("stale_move", "move", at=cell, ply=ply)
    table.x.refused("occupied", "move", at="a1", ply=3)
    table.play(*X_WINS[2:])
    assert table.x.ask("move", game=table.game, at="c1", ply=5)["type"] == "ok"
    assert table.o.ask("move", game=table.game, at="a2", ply=2)["type"] == "ok"
    table.x.assert_quiet()
    table.o.assert_quiet()


def test_plies_count_the_opening(service):
    table = service.table(opening=["a1", "a2"])
    table.x.refused("stale_move", "move", at="b1", ply=1)
    assert table.x.ask("move", at="b1", ply=3)["ply"] == 3


def test_either_player_may_resign_at_any_time(table):
    table.play("a1")
    reply = table.x.ask("resign")
    assert (reply["type"], reply["turn"], reply["result"]) == ("game", None, {"winner": "o", "reason": "resign"})
    table.o.expect("game", you="o", moves=["a1"], turn=None, result=reply["result"])
    table.o.refused("game_over", "resign")


def test_only_its_players_act_in_a_game(service, table):
    stranger = service.player()
    requests = [("move", {"at": "a1"}), ("resign", {}), ("offer", {"what": "draw"}), ("accept", {"what": "draw"}),
                ("decline", {"what": "draw"}), ("say", {"text": "hi"})]
    for type, fields in requests:
        stranger.refused("no_such_game", type, **fields)
        stranger.refused("no_such_game", type, game="0000000000", **fields)
        stranger.refused("not_a_player", type, game=table.game, **fields)
    table.resign()
    for type, fields in requests:
        stranger.refused("not_a_player", type, game=table.game, **fields)
    stranger.assert_quiet()


def test_no_game_means_the_only_unfinished_one_or_else_the_last_finished(service):
    client = service.player()
    first, second = (client.ask("play", opponent="bot")["game"] for _ in range(2))
    client.refused("which_game", "move", at="a1")
    client.ask("resign", game=second)
    assert client.ask("resign")["game"] == first
    assert client.ask("say", text="gg")["game"] == first
    service.player(token=client.token).refused("no_such_game", "say", text="gg")
