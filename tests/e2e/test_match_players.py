"""inarow-match with engines and scripts, well behaved and otherwise."""

import sys

import pytest

from harness import program
from matches import PATIENT, Matches, engine, scores, script

FREESTYLE = ("--variant", "freestyle")
SMALL = ("--variant", "gomoku", "--size", 5)


@pytest.fixture
def matches(tmp_path):
    return Matches(tmp_path)


def forfeited(matches, player, *flags, opponent="bot:random"):
    """The causes of two games, one from each side, that the player must lose."""
    report = matches.report(player, opponent, "--games", 2, "--concurrency", 2, "--seed", 1, "--out", matches.out,
                            *FREESTYLE, *flags)
    assert scores(report) == [(0, 0, 2), (2, 0, 0)]
    assert [(forfeit["game"], forfeit["player"]) for forfeit in report["forfeits"]] == [(1, 0), (2, 0)]
    first, second = matches.saved()
    assert "RE[W+" in first and "Black loses: " in first and "RE[B+" in second
    return [forfeit["cause"] for forfeit in report["forfeits"]]


def test_what_an_engine_is_told(matches, tmp_path):
    matches.env["TRANSCRIPT"] = str(tmp_path / "transcript")
    (tmp_path / "openings").write_text("c4 f2 d5")
    matches.report("bot:random", engine(), "--variant", "caro", "--rows", 7, "--cols", 9, "--games", 1, "--move-ms", 70,
                   "--clock", "2+1", "--openings", tmp_path / "openings", *PATIENT)
    told = (tmp_path / "transcript").read_bytes().decode().split("\r\n")
    game = told[told.index("END") + 1:]
    assert game[:4] == ["RECTSTART 9,7", "INFO rule 9", "INFO timeout_match 120000", "INFO timeout_turn 70"]
    assert 60000 < int(game[4].removeprefix("INFO time_left ")) <= 120000
    assert game[5:10] == ["BOARD", "2,3,2", "5,1,1", "3,4,2", "DONE"]
    assert any(line.startswith("TURN ") for line in game) and game[-2:] == ["END", ""]


@pytest.mark.parametrize("player", [engine("chatty"), engine("suggest"), engine("deaf"), script("hello", "linger"),
                                    script("retry")],
                         ids=["chatty", "suggest", "deaf", "linger", "retry"])
def test_quirks_are_no_offence(matches, player):
    report = matches.report(player, "bot:random", "--games", 2, "--concurrency", 2, *SMALL, *PATIENT)
    assert (report["games"], report["forfeits"]) == (2, [])


def test_our_own_engine_beats_random_play(matches):
    report = matches.report(f"engine:{program('pbrain-inarow')}", "bot:random", "--variant", "renju", "--games", 2,
                            "--move-ms", 20, *PATIENT)
    assert (scores(report)[0], report["forfeits"]) == ((2, 0, 0), [])


@pytest.mark.parametrize("player, cause", [
    pytest.param(engine("crash"), 'crashed: signal 9, Killed, after "Error: out of cheese\ufffd[2J"', id="crash"),
    pytest.param(engine("flood"), "flooded its output", id="flood"),
    pytest.param(engine("flood-line"), "flooded its output", id="flood-line"),
    pytest.param(engine("flood-errors"), "flooded its output", id="flood-errors"),
    pytest.param(engine("error"), 'error: it answered "ERROR I give up" and made no move', id="error"),
    pytest.param(engine("occupied"), "illegal move: 0,0 is occupied", id="occupied"),
    pytest.param(engine("off-board"), "illegal move: -1,40 is off the board", id="off-board"),
    pytest.param(script("crash"), "crashed or quit: exit status 3, after \"KeyError: 'plan'\"", id="script-crash"),
    pytest.param(script("hello", "crash"), "crashed or quit: exit status 3", id="script-crash-with-grace"),
    pytest.param(script("hello", "flood"), "flooded its output", id="script-flood"),
    pytest.param(script("illegal", "give-up"), "illegal move: ", id="script-illegal"),
    pytest.param("script:false", "crashed or quit before the game: exit status 1", id="script-never-joins"),
])
def test_an_offence_loses_the_game(matches, player, cause):
    assert all(named.startswith(cause) for named in forfeited(matches, player, *PATIENT))


@pytest.mark.parametrize("player, flags, cause", [
    pytest.param(engine("hang"), ["--move-ms", 100], "no move in 1100 ms", id="hang"),
    pytest.param(engine("hang"), ["--clock", "0.03"], "", id="clock"),
    pytest.param(engine("nonsense"), ["--move-ms", 500], "no move in 1500 ms", id="nonsense"),
    pytest.param(engine("mute"), ["--start-ms", 200], "no OK to START in 200 ms", id="mute"),
    pytest.param(script("hang"), ["--move-ms", 0, "--margin-ms", 200], "in 200 ms", id="script-hang"),
    pytest.param(script("hang"), ["--clock", "0.03"], "its clock ran out", id="script-clock"),
    pytest.param("script:sleep 600", ["--start-ms", 200], "it did not join in 200 ms", id="script-absent"),
])
def test_silence_loses_the_game(matches, player, flags, cause):
    assert all(named.startswith("timeout") and cause in named for named in forfeited(matches, player, *flags))


def test_a_script_that_waits_after_an_illegal_move_loses_for_that(matches):
    report = matches.report(script("illegal"), "bot:random", "--games", 1, "--move-ms", 0, "--margin-ms", 3000)
    assert report["forfeits"][0]["cause"].startswith("illegal move: a99 is off the board; then timeout")


def test_an_illegal_move_that_was_put_right_is_not_the_cause_of_a_later_fault(matches):
    report = matches.report(script("retry", "crash-later"), "bot:random", "--games", 1, *PATIENT)
    assert report["forfeits"][0]["cause"].startswith("crashed or quit: exit status 3")


def test_of_two_scripts_the_one_that_stays_away_loses(matches):
    forfeited(matches, "script:sleep 600", "--start-ms", 5000, opponent=script())


def test_a_forbidden_move_loses(matches, tmp_path):
    (tmp_path / "openings").write_text("b1 o15 c1 o13 d1 o11 a2 o9 a3 o7 a4 o5")
    report = matches.report(engine(), "bot:random", "--variant", "renju", "--games", 1, "--openings",
                            tmp_path / "openings", *PATIENT)
    assert report["forfeits"] == [{"game": 1, "player": 0, "cause": "illegal move: 0,0 is forbidden (double_four)"}]


def test_resigning_is_a_loss_but_no_offence(matches):
    report = matches.report(script("resign"), "bot:random", "--games", 1, *PATIENT)
    assert (scores(report)[0], report["forfeits"]) == ((0, 0, 1), [])


@pytest.mark.parametrize("player, flags, cause", [
    ("engine:/no/such", [], "cannot start /no/such"),
    ("engine:cd / && no-such-program", [], "not found"),
    ("engine:false", [], "ended before answering START"),
    ("script:python3 no-such.py", [], "no such file as no-such.py"),
    ("script:cd / && no-such-program", [], "not found"),
    pytest.param(f"script:{sys.executable} -c 'import not_installed'", [], "No module named", id="python-module"),
    ("script:node --input-type=module -e 'import \"not-installed\"'", [], "Cannot find package"),
    pytest.param(engine("refuse-size"), [], 'refuses the board size 15x15 of freestyle: "ERROR only 20"', id="size"),
    pytest.param(engine("refuse-rules"), [], 'refuses the rules of freestyle: "ERROR not that"', id="rules"),
    pytest.param(engine("refuse-play"), [], 'refuses to play freestyle: "ERROR not this game"', id="play"),
    pytest.param(engine(), ["--k", 4], "five in a row, not 4", id="k"),
])
def test_a_player_that_cannot_play_is_an_error_before_any_game(matches, player, flags, cause):
    done = matches.run("bot:random", player, "--out", matches.out, *FREESTYLE, *flags, *PATIENT)
    assert (done.returncode, done.stdout, done.stderr.count("\n"), matches.saved()) == (2, "", 1, [])
    assert cause in done.stderr
