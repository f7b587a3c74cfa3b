"""inarow-match: its schedule, its output, its server and how it stops."""

import json
import os
import re
import shlex
import signal
from collections import Counter

import pexpect
import pytest

from harness import ROOT, TIMEOUT, environment, program, reserve_port, run, wait_until
from matches import PATIENT, Matches, engine, python_player, scores, script

RANDOM = ("bot:random", "bot:random")


@pytest.fixture
def matches(tmp_path):
    return Matches(tmp_path)


def test_the_table_agrees_with_the_saved_games(matches):
    report = matches.report("bot:random", "BOT:Random", "--games", 20, "--concurrency", 3, "--out", matches.out)
    assert report["games"] == len(matches.saved()) == 20
    assert [player["name"] for player in report["players"]] == ["bot:random", "BOT:Random"]
    outcomes = Counter()
    for number, game in enumerate(matches.saved()):
        assert re.search(r"PB\[(.*?)\]", game)[1] == report["players"][number % 2]["name"]
        result = re.search(r"RE\[(.)", game)[1]
        outcomes["draw" if result == "0" else "win" if result == "BW"[number % 2] else "loss"] += 1
    first = (outcomes["win"], outcomes["draw"], outcomes["loss"])
    assert scores(report) == [first, first[::-1]]


def test_a_seed_fixes_the_games_whatever_the_concurrency_and_nothing_is_overwritten(matches):
    for seed, concurrency in ((5, 1), (5, 4), (6, 1)):
        matches.report(*RANDOM, "--games", 8, "--seed", seed, "--concurrency", concurrency, "--out", matches.out)
    games = matches.saved()
    assert len(games) == 24 and len(set(games[:8])) > 4
    assert games[:8] == games[8:16] != games[16:]


def test_each_opening_is_played_from_both_sides(matches, tmp_path):
    openings = tmp_path / "openings.txt"
    openings.write_bytes(b"\xef\xbb\xbf# two\r\nB2, A1\r\n\r\nc3\r\n")
    matches.report("bot:random", "bot:easy", "--games", 4, "--openings", openings, "--out", matches.out)
    starts = [";B[bb];W[aa]", ";B[bb];W[aa]", "\n;B[cc]", "\n;B[cc]"]
    for game, start, black in zip(matches.saved(), starts, ["random", "easy"] * 2, strict=True):
        assert start in game and f"PB[bot:{black}]" in game


def test_a_round_robin_gives_each_pair_the_games(matches):
    report = matches.report(*RANDOM, "bot:hard", "--games", 4, "--move-ms", 50)
    assert report["games"] == 12
    assert [sum(score) for score in scores(report)] == [8, 8, 8]
    assert [(pair["player"], pair["opponent"]) for pair in report["pairs"]] == [(0, 1), (0, 2), (1, 2)]


def test_sprt_stops_when_the_answer_is_known(matches):
    report = matches.report("bot:easy", "bot:random", "--variant", "gomoku", "--sprt", "-20,50", "--seed", 1)
    assert report["sprt"]["accepted"] == "H1" and report["games"] < 50


def test_it_plays_on_a_given_server(matches, server):
    assert matches.report(*RANDOM, "--games", 100, "--server", server.url)["games"] == 100
    assert server.metrics()["inarow_moves_total"] >= 100 * 5


def test_it_waits_when_a_server_says_to(matches, start_server):
    server = start_server("--rate-limit", 1)
    # Twelve connections exceed the burst of ten.
    assert matches.report(*RANDOM, "--games", 8, "--concurrency", 4, "--server", server.url)["games"] == 8


def test_games_too_short_to_earn_free_requests_are_all_played(matches, start_server, tmp_path):
    server = start_server("--rate-limit", 10)
    (tmp_path / "openings").write_text("a1 b1 a2 b2")
    # The host and each seat need a request for each game, and have a burst of forty.
    report = matches.report("bot:hard", "bot:hard", "--games", 50, "--openings", tmp_path / "openings",
                            "--server", server.url)
    assert (scores(report), report["forfeits"]) == ([(25, 0, 25)] * 2, [])


def test_a_restarted_server_costs_nobody_a_game(matches, server):
    with matches.running(*RANDOM, "--games", 1000000, "--server", server.url, "--out", matches.out, "--json") as match:
        wait_until(matches.saved)
        server.restart()
        wait_until(lambda: server.metrics()["inarow_moves_total"] > 200)
        match.terminate()
        report = json.loads(match.communicate(timeout=TIMEOUT)[0])
    assert (match.returncode, report["games"], report["forfeits"]) == (143, len(matches.saved()), [])


def test_the_example_bots_play_each_other(matches):
    python = python_player("script", "clients/examples/bot.py")
    node = f"script:cd {shlex.quote(str(ROOT))}/clients/examples && node bot.mjs"
    report = matches.report(python, node, "--games", 2, *PATIENT)
    assert (report["games"], report["forfeits"]) == (2, [])


def test_the_private_server_ignores_the_users_settings(matches):
    matches.env["INAROW_DATABASE"] = "not a database"
    done = matches.run(*RANDOM, "--games", 30, "--seed", 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"Elo difference, bot:random \(#1\) over bot:random \(#2\): \+[\d.]+, 95% interval", done.stdout)


def test_a_terminal_gets_a_progress_bar(matches):
    with pexpect.spawn(program("inarow-match"), [*RANDOM, "--games", "4"], env=environment(), timeout=TIMEOUT) as tool:
        tool.expect(r"\[\.+\] 0/4")
        tool.expect(r"\[#+\] 4/4")
        tool.expect("Wins")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_keeps_its_games_and_prints_the_table(matches, how):
    with matches.running(*RANDOM, "--games", 1000000, "--concurrency", 2, "--out", matches.out) as match:
        wait_until(lambda: len(matches.saved()) >= 3)
        os.killpg(match.pid, how)
        table, errors = match.communicate(timeout=TIMEOUT)
    assert (match.returncode, errors, matches.leftovers()) == (128 + how, "", [])
    assert table.startswith(f"{len(matches.saved())} games") and "Elo" in table
    assert all(game.endswith(")\n") for game in matches.saved())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_descendant_outlives_the_match(matches, how):
    with matches.running(engine("hang"), script("hang"), "--variant", "gomoku", "--concurrency", 2, *PATIENT) as match:
        wait_until(lambda: list(matches.processes().values()).count("sleep 600") >= 2)
        match.send_signal(how)
        match.wait(TIMEOUT)
        wait_until(lambda: not matches.leftovers(), "the descendants to go")


def test_the_death_of_the_private_server_is_a_failure_that_keeps_the_table(matches):
    with matches.running(*RANDOM, "--games", 1000000, "--out", matches.out) as match:
        wait_until(matches.saved)
        [server] = [pid for pid, line in matches.processes().items() if line.split()[0].endswith("inarow-server")]
        os.kill(server, signal.SIGKILL)
        table, errors = match.communicate(timeout=TIMEOUT)
    assert match.returncode == 1 and "the private server died" in errors
    assert table.startswith(f"{len(matches.saved())} game") and matches.leftovers() == []


def test_a_server_that_is_not_there_is_a_failure(matches):
    with reserve_port() as holder:
        done = matches.run(*RANDOM, "--server", f"127.0.0.1:{holder.getsockname()[1]}")
    assert (done.returncode, done.stdout) == (1, "") and "cannot play on ws://127.0.0.1" in done.stderr


@pytest.mark.parametrize("arguments, cause", [
    (["bot:random"], "at least two players"),
    (["bot:random", "bot:best"], "the levels are random"),
    (["bot:random", "easy"], "is not a player"),
    (["ann=bot:easy", "ann=bot:hard"], "two players are named ann"),
    ([*RANDOM, "--games", "-1"], "--games"),
    ([*RANDOM, "--variant", "chess"], "--variant"),
    ([*RANDOM, "--variant", "renju", "--k", "4"], "--k"),
    ([*RANDOM, "--clock", "soon"], "soon"),
    ([*RANDOM, "--sprt", "5,0"], "--sprt"),
    ([*RANDOM, "bot:easy", "--sprt", "0,5"], "exactly two"),
    ([*RANDOM, "--openings", "/no/such.txt"], "/no/such.txt: No such file"),
    ([*RANDOM, "--out", "/dev/null/games"], "cannot save games"),
])
def test_a_mistake_is_one_line_and_status_2(arguments, cause):
    done = run("inarow-match", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
