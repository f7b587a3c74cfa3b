"""The console on a terminal: typing while things happen, offers, chat, clocks, watching and replaying."""

import json
import re

import pytest

from consoles import consoles_fixture  # noqa: F401
from harness import ROOT, X_WINS, Table
from mock_server import GAME, mock_server_fixture  # noqa: F401

RECORDS = ROOT.parent / "shared/data/records"


def test_half_typed_input_survives_what_arrives(server, consoles):
    console, bob, _ = consoles.against(server)
    console.see("Your move")
    console.type("２，")
    console.see("２，")
    bob.ask("say", text="take your time")
    console.see("Bob: take your time")
    bob.drop()
    console.see(r"Bob has left, and forfeits unless back within 1\d\d s")
    server.player(token=bob.token)
    console.see("Bob is back")
    console.see(r"Your move \(x\): ２，")
    console.enter("３")
    console.see("played c2")
    assert "[chat] Bob: take your time" in console.lines


@pytest.mark.parametrize("keys", ["resign\n", "quit\n", "\x04"])
def test_leaving_on_the_opponents_turn_resigns(server, consoles, keys):
    console, bob, _ = consoles.against(server)
    console.move("a1")
    console.enter("b2", "help", "x" * 3000)
    for words in ("not your turn", "give up this game", "Not understood"):
        console.see(words)
    console.type(keys)
    assert bob.until("game", turn=None)["result"] == {"winner": "o", "reason": "resign"}
    assert console.finish() == 0 and "You lose: you resigned." in console.output


def test_a_wait_can_be_given_up(server, consoles):
    console = consoles.start(server, "--vs", "human")
    console.see("Choose")
    console.enter("1", "cancel")
    console.see("Waiting for another person")
    console.see("Choose")
    assert server.player().ask("play", opponent="human")["type"] == "waiting"
    console.enter("2", "quit")
    assert console.finish() == 0


@pytest.mark.parametrize("env, coloured", [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_only_where_it_is_welcome(server, consoles, env, coloured):
    console = consoles.start(server, "--variant", "tictactoe", "--vs", "bot", env=env)
    console.move("b2")
    console.enter("quit")
    assert console.finish() == 0
    assert ("\x1b" in console.output) == coloured


def test_offers_in_both_directions(server, consoles):
    console, bob, _ = consoles.against(server)
    console.move("a1")
    console.enter("yes", "undo")
    console.see("no offer to answer")
    bob.until("offer", what="takeback")
    bob.ask("accept", what="takeback")
    console.see("Taken back: move 1 is next")
    console.enter("draw")
    bob.until("offer", what="draw")
    bob.ask("decline", what="draw")
    console.see("Bob does not want a draw")
    console.move("b2")
    bob.ask("move", at="a1")
    for what, answer in (("takeback", "no"), ("draw", "yes")):
        bob.ask("offer", what=what)
        console.see(f"Bob asks for a {what}")
        console.enter(answer)
        console.see("You declined a takeback" if answer == "no" else "Draw: by agreement")
    bob.until("offer", what="takeback", state="declined")
    assert console.finish() == 0


def test_piped_offers_wait_for_the_bots_answer(server, consoles):
    done = consoles.run(server, "--vs", "bot", stdin=b"1\na1\nundo\nc3\ndraw\nresign\nrematch\nquit\n")
    assert re.findall("you .x. played ..|Taken back|does not want a draw|You lose|You are .", done.stdout) == [
        "You are x", "you (x) played a1", "Taken back", "you (x) played c3", "does not want a draw", "You lose",
        "You are o", "You lose"]


def test_two_consoles_chat_and_play_a_rematch_from_the_menu(server, consoles):
    ann = consoles.start(server, "--vs", "human", "--name", "Ann")
    ann.see("Choose")
    ann.enter("1")
    ann.see("Waiting")
    bob = consoles.start(server, "--vs", "human", "--name", "Bob", "--lang", "zh")
    bob.see("请选择")
    bob.enter("1")
    bob.see("对手是 Ann")
    bob.enter("认输")
    ann.see("You win: Bob resigned")
    bob.see("请选择")
    bob.enter("say 好棋", "rematch")
    ann.see("Bob: 好棋")
    ann.see("Bob asks for a rematch")
    ann.enter("yes")
    ann.see("You are o")
    bob.see("你执 x")


def test_chat_that_is_refused_for_its_pace_is_quoted_and_holds_up_no_move(mock_server, consoles):
    console = consoles.start(mock_server, "--room", "den")
    mock_server.welcome()
    mock_server.start_game()
    console.see("Your move")
    console.enter("say one too many", "b2")
    mock_server.send("error", id=mock_server.receive()["id"], code="rate_limited", message="Slow down.",
                     retry_after_ms=60000)
    console.see("Not sent, as you are chatting too fast: one too many")
    assert mock_server.receive()["at"] == "b2"


def test_the_console_follows_a_change_of_colours(mock_server, consoles):
    console = consoles.start(mock_server, "--room", "den")
    mock_server.welcome()
    mock_server.start_game()
    console.see("You are x, against Bob")
    mock_server.send("moved", game=GAME, ply=1, side="x", at="a1", you="o", board=["x..", "...", "..."], turn="o",
                     result=None, clock=None)
    console.see("You are o, against Bob")
    console.see(r"Bob \(x\) played a1")
    console.see(r"Your move \(o\)")
    console.enter("b2")
    assert mock_server.receive()["at"] == "b2"


def test_long_chat_cannot_pass_for_the_consoles_own_line(server, consoles):
    console, bob, _ = consoles.against(server)
    bob.ask("say", text="." * (80 - len("[chat] Bob: ")) + "You lose: you ran out of time.")
    console.see(r"out of time\.")
    assert console.lines[-1] == "     | You lose: you ran out of time."
    console.enter("say " + "a" * 281)
    console.see("up to 280 characters")


def test_an_opponent_cannot_pass_for_you(server, consoles):
    console, other, _ = consoles.against(server, name="you")
    other.ask("resign")
    assert console.finish() == 0 and 'You win: "you" resigned.' in console.output


def test_the_clock_runs_in_the_prompt_and_the_flag_falls(server, consoles):
    console, _, _ = consoles.against(server, "--clock", "0.02+1")
    assert console.finish() == 0
    assert re.search(r"Clocks: x 0:0\d\.\d   o 0:01\.2", console.output)
    assert len(set(re.findall(r"\[(0:0\d\.\d)\] Your move", console.output))) > 1
    assert "You lose: you ran out of time." in console.output


@pytest.mark.parametrize("from_menu", [False, True])
def test_watching(server, consoles, from_menu):
    table = Table(server.player("Ann"), server.player("Bob"), public=True)
    table.play(*X_WINS[:2])
    console = consoles.start(server, *([] if from_menu else ["--watch", table.game.upper()]), terminal=False)
    if from_menu:
        console.enter("4", "2", "1", "0")
        console.see("1  Ann vs Bob: tic-tac-toe")
    console.see("x: Ann   o: Bob")
    table.play(*X_WINS[2:])
    assert console.finish() == 0
    assert re.findall(r"played (\w+)", console.output) == list(X_WINS[2:])
    assert "x wins: 3 in a row" in console.output


def test_replaying_a_game_on_the_server(server, consoles):
    table = Table(server.player(), server.player())
    table.play("b2")
    assert consoles.run(server, "--replay", table.game).stdout.endswith("   2 . [x] .\n   3 .  .  .\nUnfinished\n")
    table.resign()
    assert consoles.run(server, "--replay", table.game).stdout.endswith("o resigned.\nx wins\n")


def test_stepping_through_a_file(consoles, tmp_path):
    (tmp_path / "game.txt").write_text(" ".join(X_WINS))
    console = consoles.start(None, "--replay", tmp_path / "game.txt", "--variant", "tictactoe")
    for key, ply in (("", 0), ("", 1), ("b", 2), ("4", 1), ("", 4)):
        console.see(f"Move {ply} of 5")
        console.enter(key)
    assert console.finish() == 0
    assert re.findall(r"played (\w+)", console.output) == ["a1", "a2", "a1", "b2", "c1"]
    assert console.lines[-2] == "x wins"


def test_a_bad_record_is_refused_with_its_line(consoles, tmp_path):
    (tmp_path / "game.txt").write_text("h8\nh9\nh8\n")
    done = consoles.run(None, "--replay", tmp_path / "game.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(r"inarow: \S+game.txt: line 3: .*h8.*\n", done.stderr)


@pytest.mark.skipif(not RECORDS.exists(), reason="the collection of records is absent")
def test_real_records_replay_to_their_results(consoles):
    for expected in map(json.loads, (RECORDS / "expected.jsonl").read_text().splitlines()):
        done = consoles.run(None, "--replay", RECORDS / expected["file"], "--variant", expected["variant"])
        winner = expected["winner"] or expected["recorded_winner"]
        verdict = {None: "Unfinished", "draw": "Draw"}.get(winner, f"{winner} wins")
        assert done.stdout.splitlines()[-1] == verdict, expected["file"]
