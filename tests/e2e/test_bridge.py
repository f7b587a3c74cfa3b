"""inarow-bridge, taking challenges."""

import shlex
import signal

import pytest

from accounts import PASSWORD, register
from bots import bridge, start_bot_fixture  # noqa: F401
from harness import first_free_cell, play_out, reserve_port, run, wait_until
from matches import PATIENT, Matches, engine, python_player, script
from relay import Relay

SMALL = {"variant": "gomoku", "rows": 5, "cols": 5}
SWAP2 = {"variant": "standard", "rows": 9, "cols": 9, "opening_rule": "swap2"}
TARAGUCHI = {"variant": "renju", "opening_rule": "taraguchi10"}
QUICK = ("--move-ms", 20, *PATIENT)
KINDS = pytest.mark.parametrize("player", ["bot:random", engine(), script("hello")], ids=["bot", "engine", "script"])


def bot_token(site):
    owner = register(site, "robot")
    token = owner.ask("new_token", label="bridge")["token"]
    owner.close()
    return token


def challenge(person, **settings):
    person.ask("invite", to="robot", **{"side": "x"} | settings)
    return person.until("game")


def my_turn(person, state):
    while not state.get("result") and not (state.get("turn") and state["turn"] == state["you"]):
        state = person.receive()
    return state


def move(person, state):
    """Makes one move, and returns the state when it is the person's turn again."""
    cell = state["allowed"][0] if "allowed" in state else first_free_cell(state)
    reply = person.ask("move", game=state["game"], at=cell)
    return my_turn(person, reply)


def played_out(state):
    return state["result"]["reason"] in ("line", "full")


def in_shell(player, before):
    kind, _, command = player.partition(":")
    return f"{kind}:{before}; exec {command}"


@KINDS
def test_it_plays_several_challenges_at_once_and_a_rematch(service, start_bot, player):
    bot = start_bot(bridge(player, *QUICK), service.url, bot_token(service))
    people = [service.player() for _ in range(3)]
    states = [my_turn(person, challenge(person, side=side, **SMALL)) for person, side in zip(people, "xox")]
    states = [move(person, state) for person, state in zip(people, states)]
    assert all(played_out(play_out(person, state)) for person, state in zip(people, states))
    people[0].ask("offer", what="rematch")
    assert played_out(play_out(people[0], people[0].until("game", you="o")))
    assert bot.stderr == ""


@KINDS
def test_it_outlives_a_server_and_takes_up_a_game_after_its_own_end(server, start_bot, tmp_path, player):
    token, person, matches = bot_token(server), server.player(), Matches(tmp_path)
    first = start_bot(bridge(player, *QUICK), server.url, token, **matches.env)
    move(person, challenge(person, **SMALL))
    server.kill()
    person = server.start().player(token=person.token)
    state = move(person, person.until("game"))
    first.process.send_signal(signal.SIGINT)
    assert (first.wait(), matches.leftovers()) == (130, [])
    assert "starting it again" not in first.stderr

    reply = person.ask("move", at=first_free_cell(state))
    second = start_bot(bridge(player, *QUICK), server.url, token)
    assert played_out(play_out(person, reply)) and second.stderr == ""


@pytest.mark.parametrize("lost", ["reply", "opponent's move"])
def test_a_script_hears_of_each_turn_once_across_a_lost_connection(server, start_bot, lost):
    cuts = [2 if lost == "reply" else 3]

    def cut_once(message):
        return cuts.clear() if message["type"] == "moved" and message["ply"] in cuts else message

    with Relay(server, on_message=cut_once) as relay:
        # This script ends at any error, as it would get for a second move in one turn.
        bot = start_bot(bridge(script("give-up"), *QUICK), relay.url, bot_token(server))
        person = server.player()
        assert played_out(play_out(person, challenge(person, **SMALL)))
        assert bot.stdout.count("Online as @robot") == 2 and "starting it again" not in bot.stderr
        bot.kill()


@pytest.mark.parametrize("faulty, sound, cause", [
    pytest.param(engine("crash"), engine(), "crashed: signal 9", id="crash"),
    pytest.param(engine("hang"), engine(), "timeout", id="hang"),
    pytest.param(engine("occupied"), engine(), "illegal move", id="illegal"),
    pytest.param(script("crash-later"), script(), "KeyError", id="script-crash"),
    pytest.param(script("hang"), script(), "timeout", id="script-hang"),
])
def test_a_player_that_fails_is_started_again_with_the_position(server, start_bot, tmp_path, faulty, sound, cause):
    flag = tmp_path / "fail"
    player = in_shell(sound, f"rm {shlex.quote(str(flag))} 2>/dev/null && exec {faulty.partition(':')[2]}")
    flags = ("--move-ms", 0, "--start-ms", 60000) if cause == "timeout" else QUICK
    bot = start_bot(bridge(player, *flags), server.url, bot_token(server)).says("Online")
    # The game comes from the token's owner, so that no check of the rules starts the engine first.
    owner, person = server.connect(), server.player()
    owner.ask("login", handle="robot", password=PASSWORD)
    flag.touch()
    owner.ask("join", room=person.ask("play", opponent="friend", **SMALL)["room"])
    assert played_out(play_out(person))
    assert cause in bot.stderr.splitlines()[0] and "starting it again" in bot.stderr


def test_a_player_that_keeps_failing_resigns_and_stays_online(server, start_bot):
    bot = start_bot(bridge(engine("crash"), *QUICK), server.url, bot_token(server))
    person = server.player()
    assert play_out(person, challenge(person, **SMALL))["result"] == {"winner": "x", "reason": "resign"}
    assert bot.stderr.count("crashed") == 4 and "resigning" in bot.stderr
    assert challenge(person, **SMALL)["result"] is None


@pytest.mark.parametrize("player, settings, stands_in", [
    pytest.param("bot:random", TARAGUCHI, False, id="bot"),
    pytest.param(engine("place-two"), SWAP2, False, id="engine"),
    pytest.param(engine("no-swap2"), SWAP2, True, id="engine-without-swap2"),
    pytest.param(engine(), TARAGUCHI, True, id="engine-taraguchi10"),
    pytest.param(python_player("script", "clients/examples/bot.py"), TARAGUCHI, False, id="script"),
    pytest.param(script("give-up"), TARAGUCHI, True, id="released-script"),
])
def test_it_plays_through_an_opening_rule_from_both_seats(server, start_bot, player, settings, stands_in):
    bot = start_bot(bridge(player, *QUICK), server.url, bot_token(server))
    for side in "xo":
        person = server.player()
        state = my_turn(person, challenge(person, side=side, **settings))
        while sum(stone != "." for stone in "".join(state["board"])) < 8:
            state = move(person, state)
        assert state["result"] is None
        person.ask("resign")
    assert ("bot:medium makes it" in bot.stderr) if stands_in else bot.stderr == ""


def test_challengers_who_are_away_hold_nobody_up_and_get_their_games(server, start_bot):
    token, away = bot_token(server), [server.player() for _ in range(2)]
    for person in away:
        person.ask("invite", to="robot")
        person.close()
    start_bot(bridge("bot:random"), server.url, token).says("Online")
    present = server.player()
    assert played_out(play_out(present, challenge(present)))
    for person in away:
        back = server.player(token=person.token)
        assert played_out(play_out(back, back.until("game")))


def test_a_challenge_waits_for_room_and_offers_are_declined(server, start_bot):
    start_bot(bridge("bot:random", "--max-games", 1), server.url, bot_token(server))
    first, second = server.player(), server.player()
    challenge(first)
    room = second.ask("invite", to="robot")["room"]
    first.ask("offer", what="draw")
    first.until("offer", state="declined")
    assert second.ask("invitation", room=room)["state"] == "open"
    first.ask("resign")
    second.until("game")


def test_a_challenge_that_the_engine_cannot_play_is_declined(server, start_bot):
    bot = start_bot(bridge(engine("refuse-size"), *QUICK), server.url, bot_token(server))
    person = server.player()
    person.ask("invite", to="robot", **SMALL)
    person.until("invitation", state="declined")
    assert "ERROR only 20" in bot.stderr


@pytest.mark.parametrize("player", [engine(), script("hello")], ids=["engine", "script"])
def test_the_token_reaches_no_player_and_no_log(server, start_bot, tmp_path, player):
    token, person = bot_token(server), server.player()
    bot = start_bot(bridge(in_shell(player, f"env >>{shlex.quote(str(tmp_path))}/env"), *QUICK), server.url, token)
    play_out(person, challenge(person, **SMALL))
    inherited = (tmp_path / "env").read_text()
    assert "PATH=" in inherited and token not in inherited + bot.stdout + bot.stderr


def test_a_second_bridge_takes_over_and_a_revoked_token_ends_it(server, start_bot):
    owner = register(server, "robot")
    made = owner.ask("new_token", label="bridge")
    first = start_bot(bridge("bot:random"), server.url, made["token"]).says("Online")
    second = start_bot(bridge("bot:random"), server.url, f" {made['token']}\r\n").says("Online")
    assert first.wait() == 1 and "another program has connected" in first.stderr
    owner.ask("revoke", token_id=made["token_id"])
    assert second.wait() == 2 and "revoked" in second.stderr


def test_no_player_outlives_a_killed_bridge(server, start_bot, tmp_path):
    matches, person = Matches(tmp_path), server.player()
    bot = start_bot(bridge(script("hang"), *QUICK), server.url, bot_token(server), **matches.env)
    challenge(person, side="o")
    wait_until(lambda: "sleep 600" in matches.processes().values())
    bot.kill()
    wait_until(lambda: not matches.leftovers(), "the descendants to go")


@pytest.mark.parametrize("arguments, token, status, cause", [
    (["bot:easy"], "", 2, "set INAROW_TOKEN"),
    (["easy"], "t", 2, "is not a player"),
    (["engine:/no/such"], "t", 2, "cannot start /no/such"),
    (["engine:false"], "t", 2, "ended before answering START"),
    (["script:python3 -c 'def f(:'"], "t", 2, "SyntaxError"),
    (["bot:easy", "--tournament", "soon"], "t", 2, "soon"),
    (["bot:easy"], "t", 1, "cannot play on ws://127.0.0.1"),
])
def test_a_mistake_is_one_line(arguments, token, status, cause):
    with reserve_port() as nobody_listens:
        done = run("inarow-bridge", *arguments, "--server", f"127.0.0.1:{nobody_listens.getsockname()[1]}",
                   env={"INAROW_TOKEN": token})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr
