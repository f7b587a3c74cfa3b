"""inarow-match under opening rules, where players change colours."""

import re

import pytest

from harness import program
from matches import PATIENT, Matches, engine, python_player, scores, script

SWAP2 = ("--variant", "standard", "--opening-rule", "swap2")
TARAGUCHI = ("--variant", "renju", "--opening-rule", "taraguchi10")
BOTH_RULES = pytest.mark.parametrize("rule", [SWAP2, TARAGUCHI], ids=["swap2", "taraguchi10"])


@pytest.fixture
def matches(tmp_path):
    return Matches(tmp_path)


def black_of(game):
    return re.search(r"PB\[(.*?)\]", game)[1]


@BOTH_RULES
def test_the_score_follows_the_player_through_a_change_of_colours(matches, rule):
    report = matches.report("bot:easy", "bot:random", *rule, "--games", 12, "--move-ms", 20, "--clock", "5+1",
                            "--seed", 1, "--concurrency", 2, "--out", matches.out)
    assert (scores(report), report["forfeits"]) == ([(12, 0, 0), (0, 0, 12)], [])
    games = matches.saved()
    assert [black_of(game) for game in games] != ["bot:easy", "bot:random"] * 6
    for game in games:
        assert f"RU[{rule[1]} {rule[3]}]" in game
        assert ("RE[B+" if black_of(game) == "bot:easy" else "RE[W+") in game


@BOTH_RULES
def test_a_script_plays_by_its_one_rule(matches, rule):
    example = python_player("script", "clients/examples/bot.py")
    report = matches.report(example, "bot:easy", *rule, "--games", 2, "--concurrency", 2, "--move-ms", 20, *PATIENT)
    assert (report["games"], report["forfeits"]) == (2, [])


@pytest.mark.parametrize("opener, responder, listed, opener_is_black", [
    ("plain", "plain", [0, 3], True),
    ("plain", "swap", [0, 3], False),
    ("plain", "place-two", [0, 3, 5], False),
    ("swap", "place-two", [0, 3, 5], True),
])
def test_engines_take_each_way_through_swap2(matches, tmp_path, opener, responder, listed, opener_is_black):
    matches.env["TRANSCRIPT"] = str(tmp_path / "transcript")
    report = matches.report(engine(opener) + " opener", engine(responder), *SWAP2, "--size", 9, "--games", 1, "--out",
                            matches.out, *PATIENT)
    assert report["forfeits"] == []
    assert black_of(matches.saved()[0]).endswith(" opener") == opener_is_black
    listings = re.findall(r"SWAP2BOARD\n((?:\d,\d\n)*)DONE", (tmp_path / "transcript").read_text())
    assert [listing.split() for listing in listings] == [[f"{x},0" for x in range(count)] for count in listed]


def test_an_engine_that_needs_the_owners_of_the_stones_is_told_them(matches):
    report = matches.report(engine("owners"), engine("place-two"), *SWAP2, "--size", 9, "--games", 2, *PATIENT)
    assert (report["games"], report["forfeits"]) == (2, [])


def test_our_own_engine_plays_swap2(matches):
    report = matches.report(f"engine:{program('pbrain-inarow')}", "bot:random", *SWAP2, "--games", 4, "--move-ms", 20,
                            *PATIENT)
    assert (scores(report)[0], report["forfeits"]) == ((4, 0, 0), [])


@pytest.mark.parametrize("player, cause", [
    pytest.param(engine("crash"), "crashed: signal 9", id="engine"),
    pytest.param(script("openings", "crash-later"), "crashed or quit: exit status 3", id="script"),
])
def test_an_offence_after_a_swap_is_the_offenders(matches, player, cause):
    report = matches.report(player, engine("swap"), *SWAP2, "--games", 1, "--out", matches.out, *PATIENT)
    [forfeit], [game] = report["forfeits"], matches.saved()
    assert scores(report) == [(0, 0, 1), (1, 0, 0)] and forfeit["player"] == 0 and forfeit["cause"].startswith(cause)
    assert "RE[B+" in game and "White loses: " in game and black_of(game).endswith(" swap")


def test_an_engine_that_repeats_a_cell_in_its_opening_loses(matches):
    report = matches.report(engine("repeat"), "bot:random", *SWAP2, "--games", 1, *PATIENT)
    assert report["forfeits"] == [{"game": 1, "player": 0, "cause": "illegal move: 0,0 is occupied"}]


def test_a_script_that_ignores_the_allowed_cells_loses(matches):
    report = matches.report(script("openings", "give-up"), "bot:random", *TARAGUCHI, "--games", 1, *PATIENT)
    assert report["forfeits"][0]["cause"].startswith("illegal move: a1 is not allowed; then ")


def test_a_script_that_knows_no_opening_rules_is_told_so(matches):
    report = matches.report(script("give-up"), "bot:random", *SWAP2, "--games", 1, *PATIENT)
    assert report["forfeits"][0]["cause"].endswith('its join must say "opening_rules": true')


@pytest.mark.parametrize("player, flags, cause", [
    ("bot:easy", ["--opening-rule", "pro"], "is none of none, swap2"),
    ("bot:easy", ["--opening-rule", "swap2"], "needs the variant gomoku"),
    ("bot:easy", [*TARAGUCHI, "--size", 19], "renju on 15x15"),
    ("bot:easy", [*SWAP2, "--openings", "book.txt"], "--openings does not go with"),
    pytest.param(engine(), TARAGUCHI, "has only swap2", id="engine-taraguchi10"),
    pytest.param(engine("no-swap2"), SWAP2, 'does not play swap2: "UNKNOWN SWAP2BOARD"', id="engine-no-swap2"),
])
def test_what_cannot_be_played_is_a_mistake(matches, player, flags, cause):
    done = matches.run(player, "bot:random", *flags, *PATIENT)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
