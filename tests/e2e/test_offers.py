"""Draws, takebacks and rematches."""

import pytest

from harness import X_WINS


def offer(offerer, opponent, what):
    assert offerer.ask("offer", what=what)["type"] == "ok"
    return opponent.expect("offer", what=what, state="open")


def test_a_draw_is_agreed(table):
    told = offer(table.o, table.x, "draw")
    assert told == {"type": "offer", "game": table.game, "what": "draw", "side": "o", "state": "open"}
    reply = table.x.ask("accept", what="draw")
    assert (reply["type"], reply["turn"], reply["result"]) == ("game", None, {"winner": None, "reason": "agreed"})
    table.o.expect("game", result=reply["result"])
    table.o.assert_quiet()


def test_only_the_opponents_open_offer_can_be_answered(table):
    table.play("a1")
    offer(table.x, table.o, "draw")
    for answer in ["accept", "decline"]:
        table.x.refused("no_such_offer", answer, what="draw")
        table.o.refused("no_such_offer", answer, what="takeback")
        table.o.refused("no_such_offer", answer, what="rematch")


def test_making_an_open_offer_again_changes_nothing(table):
    offer(table.x, table.o, "draw")
    assert table.x.ask("offer", what="draw")["type"] == "ok"
    table.x.ask("say", text="well?")
    table.o.expect("said")


@pytest.mark.parametrize("what", ["draw", "takeback"])
def test_a_declined_offer_can_be_made_again_after_ones_next_move(table, what):
    table.play("a1")
    offer(table.x, table.o, what)
    assert table.o.ask("decline", what=what)["type"] == "ok"
    table.x.expect("offer", what=what, side="x", state="declined")
    table.o.refused("no_such_offer", "accept", what=what)
    table.x.refused("cannot_offer", "offer", what=what)
    table.play("a2")
    table.x.refused("cannot_offer", "offer", what=what)
    table.play("b1")
    offer(table.x, table.o, what)


@pytest.mark.parametrize("what", ["draw", "takeback"])
def test_a_move_by_either_side_withdraws_an_offer(table, what):
    table.play("a1")
    for cell in ["a2", "b1"]:
        offer(table.x, table.o, what)
        table.play(cell)
        for client in [table.x, table.o]:
            client.expect("offer", what=what, side="x", state="withdrawn")
            assert client.log[-2]["type"] == "moved"
        table.o.refused("no_such_offer", "accept", what=what)


@pytest.mark.parametrize("leaver", ["x", "o"])
def test_leaving_withdraws_an_offer_and_bars_new_ones(table, leaver):
    offer(table.x, table.o, "draw")
    gone, stays = (table.x, table.o) if leaver == "x" else (table.o, table.x)
    gone.drop()
    stays.expect("presence", online=False)
    stays.expect("offer", what="draw", side="x", state="withdrawn")
    stays.refused("cannot_offer", "offer", what="draw")


def test_draw_offers_that_cross_are_accepted(table):
    offer(table.x, table.o, "draw")
    table.o.send("offer", what="draw")
    table.o.expect("ok")
    for client in [table.x, table.o]:
        client.expect("game", result={"winner": None, "reason": "agreed"})


@pytest.mark.parametrize("played, left", [(3, 2), (4, 2)])
def test_a_takeback_rewinds_to_before_the_askers_last_move(table, played, left):
    table.play(*X_WINS[:played])
    offer(table.x, table.o, "takeback")
    reply = table.o.ask("accept", what="takeback")
    table.state = table.x.expect("game", moves=list(X_WINS[:left]), board=["x..", "o..", "..."], turn="x", result=None)
    assert reply["moves"] == table.state["moves"]
    table.x.refused("stale_move", "move", at="c3", ply=played + 1)
    assert table.play("c3")["ply"] == left + 1


def test_a_takeback_never_goes_into_the_opening(service):
    table = service.table(opening=["a1", "a2", "b1"])
    table.o.refused("cannot_offer", "offer", what="takeback")
    table.play("c1")
    table.x.refused("cannot_offer", "offer", what="takeback")
    offer(table.o, table.x, "takeback")
    assert table.x.ask("accept", what="takeback")["moves"] == ["a1", "a2", "b1"]


def test_a_takeback_takes_back_the_increment_but_not_the_time_used(service):
    table = service.table(clock={"initial_ms": 600000, "increment_ms": 180000})
    before = table.play("a1")["clock"]
    offer(table.x, table.o, "takeback")
    table.o.assert_quiet(0.1)
    after = table.o.ask("accept", what="takeback")["clock"]
    assert after["x_ms"] == before["x_ms"] - 180000 and after["o_ms"] <= 600000 - 50


def test_a_rematch_has_the_same_settings_and_the_sides_swapped(service):
    table = service.table(variant="gomoku", rows=7, k=4, clock={"initial_ms": 600000}, opening=["d4"])
    table.x.refused("cannot_offer", "offer", what="rematch")
    table.play("a1")
    table.resign()
    assert offer(table.x, table.o, "rematch")["game"] == table.game
    game = table.o.ask("accept", what="rematch")
    assert game["game"] != table.game and game["you"] == "x"
    told = table.x.expect("game", game=game["game"], you="o", variant="gomoku", rows=7, cols=10, k=4, moves=["d4"],
                          turn="o", result=None)
    assert told["clock"]["x_ms"] == 600000 and told["players"]["x"]["name"] == "Bob"
    table.o.refused("no_such_offer", "accept", game=table.game, what="rematch")
    assert table.x.ask("move", at="a1")["game"] == game["game"]
    table.o.expect("moved", game=game["game"])


def test_rematch_offers_that_cross_make_one_game(table):
    table.play(*X_WINS)
    for client in [table.x, table.o]:
        client.send("offer", game=table.game, what="rematch")
    for client in [table.x, table.o]:
        client.until("ok")
    assert table.x.until("game", you="o")["game"] == table.o.until("game", you="x")["game"]
    table.x.assert_quiet()
    table.o.assert_quiet()


def test_a_rematch_can_be_declined(table):
    table.resign()
    offer(table.o, table.x, "rematch")
    table.x.ask("decline", what="rematch")
    table.o.expect("offer", what="rematch", side="o", state="declined")
    table.o.refused("cannot_offer", "offer", what="rematch")
    offer(table.x, table.o, "rematch")


def test_there_is_no_rematch_with_one_who_has_gone(table):
    table.resign()
    offer(table.x, table.o, "rematch")
    table.o.drop()
    table.x.until("offer", what="rematch", state="withdrawn")
    table.x.refused("cannot_offer", "offer", what="rematch")


def test_a_finished_game_takes_no_draw_or_takeback(table):
    table.play("a1")
    offer(table.x, table.o, "takeback")
    table.o.ask("resign")
    for what in ["draw", "takeback"]:
        table.x.refused("game_over", "offer", what=what)
        table.o.refused("no_such_offer", "accept", what=what)


def test_a_bot_declines_draws_and_accepts_takebacks_and_rematches(service):
    client = service.connect()
    first = client.ask("play", opponent="bot", level="easy")
    assert client.ask("offer", what="draw")["type"] == "ok"
    client.expect("offer", what="draw", side="x", state="declined")
    client.ask("move", at="b2")
    client.expect("moved", ply=2)
    assert client.ask("offer", what="takeback")["type"] == "ok"
    client.expect("game", moves=[], turn="x")
    client.ask("resign")
    assert client.ask("offer", what="rematch")["type"] == "ok"
    second = client.expect("game", you="o")
    assert second["game"] != first["game"] and second["players"]["x"]["bot"] == "easy"
    client.expect("moved", game=second["game"], ply=1)


def test_a_takeback_discards_what_the_bot_was_thinking(start_service):
    client = start_service("--bot-think-ms", 300).connect()
    client.ask("play", opponent="bot", level="max", variant="freestyle", opening=["h8", "i9"])
    client.send_raw('{"type":"move","at":"g9"}', '{"type":"offer","what":"takeback"}')
    assert client.until("game")["moves"] == ["h8", "i9"]
    client.assert_quiet(0.4)
    client.ask("move", at="a1")
    client.expect("moved", ply=4)


def test_a_game_has_room_for_200_offers(start_service):
    client = start_service("--rate-limit", 0).connect(check_schema=False)
    client.ask("play", opponent="bot")
    for _ in range(200):
        client.ask("move", at="b2")
        client.ask("offer", what="takeback")
        client.until("game", moves=[])
    client.ask("move", at="b2")
    assert "200" in client.refused("cannot_offer", "offer", what="takeback")["message"]
