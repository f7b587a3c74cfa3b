"""Clocks and the turn limit. Times are bounded by what the test itself measured, so a slow machine passes too."""

import time

from harness import X_WINS, racing_a_timer

TEN_MINUTES = 600000


def milliseconds_since(moment):
    return (time.monotonic() - moment) * 1000


def test_the_side_to_move_is_charged_from_the_start_and_gains_the_increment(service):
    began = time.monotonic()
    table = service.table(clock={"initial_ms": TEN_MINUTES, "increment_ms": 5000})
    clock = table.state["clock"]
    assert (clock["o_ms"], clock["initial_ms"], clock["increment_ms"]) == (TEN_MINUTES, TEN_MINUTES, 5000)
    table.x.assert_quiet(0.15)
    running = table.o.ask("watch", game=table.game)["clock"]
    assert running["o_ms"] == TEN_MINUTES and running["x_ms"] <= TEN_MINUTES - 100

    after_x = table.play("a1")["clock"]
    assert 100 <= TEN_MINUTES + 5000 - after_x["x_ms"] <= milliseconds_since(began) + 2
    table.o.assert_quiet(0.15)
    later = table.x.ask("watch", game=table.game)["clock"]
    assert later["x_ms"] == after_x["x_ms"] and later["o_ms"] <= TEN_MINUTES - 100


def test_clocks_stop_with_the_game(service):
    table = service.table(clock={"initial_ms": TEN_MINUTES})
    final = table.play(*X_WINS)["clock"]
    table.x.assert_quiet(0.05)
    assert table.o.ask("watch", game=table.game)["clock"] == final


def test_a_flag_falls_with_no_message_from_anyone(service):
    began = time.monotonic()
    table = service.table(clock={"initial_ms": 300}, opening=["a1"])
    for client in [table.x, table.o]:
        end = client.expect("game", turn=None, result={"winner": "x", "reason": "timeout"})
        assert (end["clock"]["x_ms"], end["clock"]["o_ms"]) == (300, 0)
    assert milliseconds_since(began) >= 299
    table.o.refused("game_over", "move", at="b1")
    table.x.assert_quiet()


def test_a_move_and_a_flag_that_race_give_one_result(service):
    for pause in [0.09, 0.096, 0.099, 0.102]:
        table = service.table(clock={"initial_ms": 100}, opening=X_WINS[:4])
        time.sleep(pause)
        reply = table.x.request("move", at="c1")
        end = table.o.receive()
        assert (reply.get("code"), end["result"]["reason"]) in [(None, "line"), ("game_over", "timeout")]
        assert [message["result"] for message in table.x.log if message.get("result")] == [end["result"]]
        table.o.assert_quiet()


def test_clocks_keep_running_while_a_player_is_away(service):
    table = service.table(clock={"initial_ms": 400})
    table.x.drop()
    assert table.o.until("game")["result"] == {"winner": "o", "reason": "timeout"}


def test_a_bot_minds_its_clock_and_a_person_can_lose_to_it_on_time(start_service):
    client = start_service("--bot-think-ms", 60000).connect()
    with racing_a_timer(10):
        client.ask("play", opponent="bot", level="max", variant="freestyle", side="o", opening=["h8", "i9"],
                   clock={"initial_ms": 10000})
        assert client.expect("moved", side="x")["clock"]["x_ms"] > 0
    client.ask("resign")
    client.ask("play", opponent="bot", clock={"initial_ms": 100})
    client.expect("game", result={"winner": "o", "reason": "timeout"})


def test_the_turn_limit_holds_only_against_a_person_with_no_clock(start_service):
    service = start_service("--turn-limit", 0.3)
    solo = service.connect()
    solo.ask("play", opponent="bot")
    timed = service.table(clock={"initial_ms": TEN_MINUTES})
    began = time.monotonic()
    service.table().o.expect("game", result={"winner": "o", "reason": "timeout"})
    assert milliseconds_since(began) >= 299
    solo.assert_quiet(0.1)
    timed.x.assert_quiet()


def test_a_move_starts_the_turn_limit_afresh(start_service):
    service = start_service("--turn-limit", 1.5)
    with racing_a_timer(1.5):
        table = service.table()
        table.x.assert_quiet(0.2)
        moved = time.monotonic()
        table.play("a1")
    table.x.expect("game", result={"winner": "x", "reason": "timeout"})
    assert milliseconds_since(moved) >= 1499


def test_a_turn_limit_of_zero_is_none(start_service):
    start_service("--turn-limit", 0).table().x.assert_quiet(0.1)
