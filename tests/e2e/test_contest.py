"""A class's contest: the starters, inarow-bridge in a tournament, and the making of accounts."""

import csv
import shlex
import subprocess

import pytest

from accounts import log_in
from bots import EXAMPLES, PYTHON, STARTERS, bridge, start_bot_fixture  # noqa: F401
from harness import TIMEOUT, environment, wait_until
from matches import PATIENT, Matches, engine, script
from relay import Relay

SMALL = {"variant": "gomoku", "rows": 5, "cols": 5}
CLOCK = {"initial_ms": 600000}


def enrol(server, path, saved):
    path.write_bytes(saved)
    done = subprocess.run([PYTHON, "-W", "ignore", EXAMPLES / "enrol.py", path], text=True, capture_output=True,
                          env=environment({"INAROW_SERVER": server.http_url}), timeout=TIMEOUT)
    return done, {row["handle"]: row for row in csv.DictReader(done.stdout.splitlines())}


def organize(teacher, **fields):
    return teacher.ask("organize", **{"name": 'Class "7b" \\ 五', "system": "round_robin", "clock": CLOCK,
                                      "break_ms": 0} | fields)


def token_of_a_guest(server):
    guest = server.player()
    guest.close()
    return guest.token


def test_every_kind_of_bot_plays_a_whole_tournament_across_a_restart(server, start_bot, tmp_path):
    commands = STARTERS | {name: bridge(player, *PATIENT, "--tournament")
                           for name, player in {"level": "bot:random", "engine": engine(), "script": script()}.items()}
    _, accounts = enrol(server, tmp_path / "class.txt", "\n".join(commands).encode())
    teacher = server.player()
    tournament = organize(teacher, entrants=list(commands), **SMALL)
    bots = {name: start_bot([*command, tournament["link"]], "", accounts[name]["token"])
            for name, command in commands.items()}
    for bot in bots.values():
        bot.says("Entered")
    teacher.ask("direct", tournament=tournament["tournament"], action="start")
    bots["java"].says("Game ")
    server.kill()
    server.start()

    assert [bot.wait() for bot in bots.values()] == [0] * 6
    final = server.get(f"/tournaments/{tournament['tournament']}").json()
    reasons = [server.get(f"/games/{pairing['game']}").json()["result"]["reason"] for pairing in final["pairings"]]
    assert len(reasons) == 15 and set(reasons) <= {"line", "full"}
    for row in final["standings"]:
        assert f"rank {row['rank']} of 6, score {row['score']}" in bots[row["player"]["handle"]].stdout


@pytest.mark.parametrize("command", [*STARTERS.values(), None], ids=[*STARTERS, "bridge"])
def test_a_bot_enters_a_swiss_again_after_a_missed_game(start_server, start_bot, command):
    server = start_server("--first-move", 2)
    teacher, told = server.player(), []
    name = organize(teacher, system="swiss", rounds=2, break_ms=600000, bots=["random", "easy", "medium"])["tournament"]

    def hide_the_game(message):
        told.append(message)
        return {"type": "ok"} if message["type"] in ("game", "moved") else message

    with Relay(server, on_message=hide_the_game) as relay:
        bot = start_bot([*(command or bridge("bot:random", "--tournament")), name], relay.url, token_of_a_guest(server))
        bot.says("Entered")
        teacher.ask("direct", tournament=name, action="start")
        wait_until(lambda: [request["type"] for request in relay.requests].count("enter") >= 2
                   and any(message.get("result") for message in told))
        wait_until(lambda: all(row["status"] == "playing"
                               for row in server.get(f"/tournaments/{name}").json()["standings"]))
        teacher.ask("direct", tournament=name, action="finish")
        assert bot.wait() == 0 and " of 4, score 0" in bot.stdout


def test_the_starters_play_one_game_under_an_opening_rule_for_the_referee(tmp_path):
    players = [f"script:{shlex.join(map(str, command))}" for command in STARTERS.values()]
    matches = Matches(tmp_path)
    report = matches.report(*players, "--variant", "renju", "--opening-rule", "taraguchi10", "--games", 1, "--out",
                            matches.out, *PATIENT)
    assert (report["games"], report["forfeits"], list(matches.out.glob("*.stderr"))) == (3, [], [])


@pytest.mark.parametrize("language, sound, faulty", [
    ("python", "random.choice(legal)", "(-1, -1)"),
    ("node", "legal[Math.floor(Math.random() * legal.length)]", "[-1, -1]"),
    ("java", "legal.get(ThreadLocalRandom.current().nextInt(legal.size()))", "new Cell(-1, -1)"),
], ids=list(STARTERS))
def test_a_starter_whose_choice_is_illegal_says_so_and_resigns(server, start_bot, tmp_path, language, sound, faulty):
    *interpreter, source = STARTERS[language]
    (tmp_path / source.name).write_text(source.read_text().replace(sound, faulty))
    teacher = server.player()
    name = organize(teacher, bots=["random"], games=2)["tournament"]
    bot = start_bot([*interpreter, tmp_path / source.name, name], server.url, token_of_a_guest(server)).says("Entered")
    teacher.ask("direct", tournament=name, action="start")
    assert bot.wait() == 0 and bot.stdout.count("(resign)") == 2 and "which is not legal" in bot.stderr


@pytest.mark.parametrize("command", [STARTERS["python"], STARTERS["node"], None], ids=["python", "node", "bridge"])
def test_a_bot_that_may_not_take_part_says_why_in_one_line(server, start_bot, command):
    command = command or bridge("bot:random", "--tournament")
    teacher, guest = server.player(), server.player()
    closed, anyone = organize(teacher, entrants=["ann"])["tournament"], organize(teacher)["tournament"]
    for name, token in ((closed, guest.token), ("0000000000", guest.token), (anyone, "x" * 36)):
        bot = start_bot([*command, name], server.url, token)
        assert bot.wait() != 0 and bot.stderr.count("\n") == 1
    bot = start_bot([*command, anyone], server.url, guest.token).says("Entered")
    teacher.ask("direct", tournament=anyone, action="remove", player=guest.player_id)
    assert bot.wait() == 1 and "taken out of" in bot.stderr


def test_an_engine_that_refuses_the_rules_is_not_entered(server, start_bot):
    name = organize(server.player(), **SMALL)["tournament"]
    bot = start_bot(bridge(engine("refuse-size"), *PATIENT, "--tournament", name), server.url, token_of_a_guest(server))
    assert bot.wait() == 2 and "ERROR only 20" in bot.stderr
    assert server.get(f"/tournaments/{name}").json()["standings"] == []


def test_a_class_list_is_read_as_saved_and_nobody_is_enrolled_twice(server, tmp_path):
    path = tmp_path / "class.txt"
    done, accounts = enrol(server, path, "ann\n\nb b\n".encode())
    assert (done.returncode, done.stdout) == (1, "") and "line 3" in done.stderr
    done, accounts = enrol(server, path, '\ufeffAnn；"Åse, B"\r\n\r\n ｂｏｂ \r\n'.encode())
    assert (done.returncode, list(accounts)) == (0, ["Ann", "bob"])
    assert log_in(server, "ann", accounts["Ann"]["password"]).welcome["player"]["name"] == "Åse, B"
    assert server.player(token=accounts["bob"]["token"]).welcome["player"]["handle"] == "bob"
    done, accounts = enrol(server, path, "bob\ncyd".encode("utf-16"))
    assert (done.returncode, list(accounts)) == (1, ["cyd"]) and done.stderr.startswith("bob: ")
