"""inarow-match as a class's contest: named players, some of them broken."""

import sys

import pytest

from harness import run
from matches import PATIENT, Matches, engine, scores, script

SMALL = ("--variant", "gomoku", "--size", 5)


@pytest.fixture
def matches(tmp_path):
    return Matches(tmp_path)


def test_players_that_cannot_start_score_nothing_even_off_each_other(matches, tmp_path):
    (tmp_path / "typo.py").write_text("def choose(:\n")
    broken = {"typo": (f"script:{sys.executable} {tmp_path}/typo.py", "SyntaxError"),
              "lost": ("script:python3 no-such.py", "no such file as no-such.py"),
              "quits": ("script:false", "before the game"),
              "dies": ("engine:sh -c 'echo no weights >&2'", "no weights"),
              "fussy": (engine("refuse-size"), "ERROR only 20")}
    players = [f"{name}={player}" for name, (player, _) in broken.items()]
    report = matches.report(*players, "sound=" + script(), *SMALL, "--games", 1, "--out", matches.out, *PATIENT)
    assert [player["name"] for player in report["players"]] == [*broken, "sound"]
    assert scores(report) == [(0, 0, 5)] * 5 + [(5, 0, 0)]
    for number, (_, cause) in enumerate(broken.values()):
        assert [cause in each["cause"] for each in report["forfeits"] if each["player"] == number] == [True] * 5
    assert sum("Both lose: " in game for game in matches.saved()) == 10
    for number, cause in ((1, "no such file"), (5, "SyntaxError")):  # Both lose the first of these.
        replayed = run("inarow", "--replay", matches.out / f"game-000{number}.sgf").stdout
        assert cause in " ".join(replayed.split()) and "abandoned" not in replayed
    assert ["SyntaxError" in path.read_text() for path in matches.out.glob("*.typo.stderr")] == [True] * 5
    assert [path.read_text() for path in matches.out.glob("*.dies.stderr")] == ["no weights\n"] * 5


def test_the_table_is_sorted_and_has_the_cause_under_it(matches):
    done = matches.run("late=" + engine("refuse-play"), "ann=bot:random", "bo=bot:random", *SMALL, "--games", 1,
                       *PATIENT)
    _, table, crosstable, _, causes = done.stdout.split("\n\n")
    assert done.returncode == 0 and table.endswith(" 3      0      0      2    0.0%  late")
    assert crosstable.splitlines()[-1].split() == ["3", "0", "0", "x", "late"]
    assert causes == 'late forfeited game 1 and 1 more: late refuses to play gomoku: "ERROR not this game"\n'


def test_standard_error_is_kept_for_each_player_and_game(matches):
    def talking(player, words):
        kind, _, command = player.partition(":")
        return f"{kind}:echo {words} >&2; {command}; echo bye >&2"

    matches.report("../Zoë B=" + talking(script(), "one"), talking(engine(), "two"), *SMALL, "--games", 2, "--out",
                   matches.out, *PATIENT)
    assert {path.name: path.read_text() for path in matches.out.glob("*.stderr")} == {
        f"game-000{game}.{name}.stderr": f"{words}\nbye\n"
        for game in (1, 2) for name, words in ((".._Zoë_B", "one"), ("player2", "two"))}


def test_a_flood_of_standard_error_is_cut_in_the_middle(matches):
    matches.report(engine("flood-errors"), "bot:random", *SMALL, "--games", 1, "--out", matches.out, *PATIENT)
    kept = (matches.out / "game-0001.player1.stderr").read_text()
    assert kept.startswith("MESSAGE more") and " bytes left out]" in kept and len(kept) < 2 ** 20 + 100
