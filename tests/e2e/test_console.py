"""The console's flags, menu and moves, with piped input."""

import re
import subprocess

import pytest

from consoles import consoles_fixture  # noqa: F401
from harness import X_WINS, program, reserve_port

SOLO = ("--variant", "tictactoe", "--vs", "bot")
EVERY_CELL = "".join(f"{row} {col}\n" for row in (1, 2, 3) for col in (1, 2, 3)).encode()


def test_a_piped_game_against_the_bot_reaches_its_end(server, consoles):
    done = consoles.run(server, *SOLO, stdin=EVERY_CELL)
    assert (done.returncode, done.stderr) == (0, "")
    game = server.get("/games/" + re.search(r"Game (\w+):", done.stdout)[1]).json()
    assert game["result"]["reason"] in ("line", "full")
    assert re.findall(r"played (\w+)", done.stdout) == game["moves"]
    verdict = {"x": "You win", "o": "You lose", None: "Draw"}[game["result"]["winner"]]
    assert done.stdout.splitlines()[-1].startswith(verdict)
    assert done.stdout.count(" a  b  c\n") == len(game["moves"]) + 1
    assert done.stdout.isascii() and "\x1b" not in done.stdout
    assert consoles.seats == []


def test_two_consoles_of_one_user_play_each_other(server, consoles):
    x = consoles.start(server, "--variant", "tictactoe", "--vs", "human", "--name", "Ann", terminal=False)
    x.type("\ufeff1 1\r\n１，２\r\nC1\r\n")
    x.see("Waiting for another person")
    o = consoles.run(server, "--variant", "tictactoe", stdin=b"2,1\nb2")
    assert x.finish() == 0 and o.returncode == 0
    assert re.findall(r"played (\w+)", x.output) == list(X_WINS)
    assert "You win: 3 in a row, a1 to c1." in x.output
    assert "against Ann" in o.stdout
    assert o.stdout.endswith("   1(X)(X)[X]\n   2 o  o  .\n   3 .  .  .\nYou lose: 3 in a row, a1 to c1.\n")


def test_a_refused_move_says_why_and_asks_again(server, consoles):
    lines = [b"0 0", b"d1", b"abc", b"\xff\x00", b"9" * 1_000_000, b"", b"b2", b"2 2", b"help"]
    done = consoles.run(server, *SOLO, stdin=b"\n".join(lines))
    assert done.returncode == 0
    assert re.findall("off the board|Not understood|b2 is already taken|give up this game|you resigned",
                      done.stdout) == ["off the board"] * 2 + ["Not understood"] * 3 + [
                          "b2 is already taken", "give up this game", "you resigned"]


@pytest.mark.parametrize("source", ["empty pipe", "file", "/dev/null", "closed"])
def test_the_end_of_any_input_resigns_and_exits_0(server, consoles, tmp_path, source):
    (tmp_path / "moves").write_text("b2\n")
    if source == "closed":
        done = subprocess.run(["sh", "-c", 'exec "$@" <&-', "sh", program("inarow"), "--server", server.url, *SOLO],
                              env=consoles.environment(), capture_output=True, text=True)
    elif source == "empty pipe":
        done = consoles.run(server, *SOLO)
    else:
        with open(tmp_path / "moves" if source == "file" else source) as file:
            done = consoles.run(server, *SOLO, stdin=file)
    assert done.returncode == 0
    assert done.stdout.endswith("You lose: you resigned.\n")
    assert ("played b2" in done.stdout) == (source == "file")


def test_the_menu_asks_again_and_comes_back_after_a_game(server, consoles):
    done = consoles.run(server, stdin=b"9\nx\n\n2\n7\n2\nj10\nresign\n1\n2\nresign\n0\n1\n")
    assert done.returncode == 0
    assert done.stdout.count("Please type a number") == 4
    assert done.stdout.count("0  exit") == 3
    assert re.findall(r"Game \w+: (\S+ \S+),", done.stdout) == ["gomoku 10x10", "tic-tac-toe 3x3"]


def test_enter_means_anyone_and_says_when_the_bot_comes(start_server, consoles):
    done = consoles.run(start_server("--bot-after", 0.2), "--level", "easy", stdin=b"1\n\n")
    assert "plays you in 1 s" in done.stdout and "against the computer (easy)" in done.stdout


def test_the_menu_offers_other_settings(server, consoles):
    done = consoles.run(server, "--vs", "bot", stdin=b"3\n5\n4\n9\nsoon\n5+2\n3\n2\n")
    assert "Against whom" not in done.stdout
    assert "renju 9x9, 5 in a row, clock 5+2\nYou are o, against the computer (medium)." in done.stdout
    assert re.search(r"Clocks: x \d:\d\d   o \d:\d\d", done.stdout)


@pytest.mark.parametrize("flags, rules", [
    (("freestyle", "--size", 26, "--k", 7), "freestyle 26x26, 7"), ((" Standard",), "standard 15x15, exactly 5"),
    (("caro", "--size", "０９"), "caro 9x9, exactly 5")])
def test_flags_choose_the_rules(server, consoles, flags, rules):
    assert rules in consoles.run(server, "--vs", "bot", "--variant", *flags).stdout


def test_renju_marks_forbidden_cells_and_names_the_rule(server, consoles):
    other = server.player()
    other.ask("play", room="r", variant="renju", side="o", opening="f8 a1 g8 c1 h6 e1 h7 g1".split())
    done = consoles.run(server, "--room", "R", stdin=b"h8\n")
    assert "   8 .  .  .  .  .  x  x  #  ." in done.stdout
    assert "h8 is forbidden in renju: double three." in done.stdout


def test_a_friend_gets_a_code_and_a_link_and_may_have_chosen_another_game(start_server, consoles):
    server = start_server("--public-url", "https://example.org/play")
    host = consoles.start(server, "--variant", "gomoku", "--vs", "friend", "--side", "o", terminal=False)
    code = host.see(r"code is (\w+)\n")[1]
    host.see(rf"https://example.org/play\S*{code}")
    refused = consoles.run(server, "--room", code, "--variant", "tictactoe")
    assert refused.returncode == 2 and "other settings" in refused.stderr
    assert "gomoku 10x10" in consoles.run(server, stdin=f"1\n4\n{code.upper()}\n".encode()).stdout
    assert host.finish() == 0 and "You win" in host.output


@pytest.mark.parametrize("flags, env, chinese", [
    (["--lang", "zh"], {}, True), ([], {"LANG": "zh_CN.UTF-8"}, True), (["--lang", "en"], {"LANG": "zh_CN"}, False),
    ([], {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False)])
def test_the_language_follows_the_flag_or_the_locale(server, consoles, flags, env, chinese):
    done = consoles.run(server, *flags, env=env, stdin="1\n2\n0 0\n帮助\n认输\n".encode())
    assert done.returncode == 0
    assert [word in done.stdout for word in ("井字棋", "超出棋盘", "你输了", "You")] == [chinese] * 3 + [not chinese]


@pytest.mark.parametrize("form", ["127.0.0.1:{}", "localhost:{}", "http://127.0.0.1:{}/"])
def test_the_server_may_be_named_in_the_environment(server, consoles, form):
    assert consoles.run(None, stdin=b"0\n", env={"INAROW_SERVER": form.format(server.port)}).returncode == 0


def test_with_no_server_it_says_where_it_tried_and_what_to_do(consoles):
    with reserve_port() as unused:
        port = unused.getsockname()[1]
        done = consoles.run(None, "--server", f"127.0.0.1:{port}")
    assert done.returncode == 1
    assert f"ws://127.0.0.1:{port}/ws" in done.stderr and "inarow-server" in done.stderr


@pytest.mark.parametrize("flags, named", [
    (["--variant", "chess"], "renju"), (["--size", "27"], "--size"), (["--variant", "renju", "--k", "4"], "--k"),
    (["--clock", "5:00"], "5+2"), (["--room", "a b"], "--room"), (["--room", "a", "--vs", "bot"], "--vs"),
    (["--variant", "gomoku", "--side", "o"], "--side"), (["--vs", "human", "--level", "max"], "--level"),
    (["--lang", "fr"], "zh"), (["--name", "a\nb"], "--name"), (["--name", "n" * 33], "name"), (["--bogus"], "--bogus"),
    (["--watch", "?"], "--watch"), (["--watch", "0123456789"], "no such game"), (["--ca-file", "absent"], "absent")])
def test_a_mistake_is_one_line_and_exit_2(server, consoles, flags, named):
    done = consoles.run(server, *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert named in done.stderr


def test_help_and_version(consoles):
    assert "--resume" in consoles.run(None, "--help").stdout
    assert re.fullmatch(r"inarow \d+\.\d+\.\d+\n", consoles.run(None, "--version").stdout)
