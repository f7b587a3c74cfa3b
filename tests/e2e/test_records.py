"""Records from the server and from other programs, replayed by the console."""

import json
import re

import pytest

from harness import ROOT, Table, run

SAMPLES = ROOT.parent / "shared/data/records"
EXPECTED = SAMPLES / "expected.jsonl"
AWKWARD = SAMPLES.parent / "awkward"


def replayed(path, *flags):
    done = run("inarow", "--replay", path, *flags)
    assert done.returncode == 0, done.stderr
    return done.stdout


def verdict(output):
    [found] = set(re.findall(r"x wins|o wins|Draw|Unfinished", output))
    return found


@pytest.mark.skipif(not EXPECTED.exists(), reason="the sample records are not beside the checkout")
def test_other_programs_records_replay_to_their_results():
    samples = [json.loads(line) for line in EXPECTED.read_text().splitlines()]
    assert samples
    for sample in samples:
        winner = sample["winner"] or sample["recorded_winner"]
        output = replayed(SAMPLES / sample["file"], "--variant", sample["variant"])
        assert verdict(output) == (f"{winner} wins" if winner else "Unfinished"), sample["file"]


def stones_on(output):
    """The cells of each side on the last board."""
    stones = {"x": set(), "o": set()}
    for number, row in re.findall(r"^ {0,3}(\d+)((?:[ (\[][.xoXO#][ )\]]?)+)$", output, re.MULTILINE):
        for letter, mark in zip("abcdefghijklmnopqrstuvwxyz", row[1::3].lower()):
            stones.get(mark, set()).add(letter + number)
    return stones


@pytest.mark.skipif(not AWKWARD.exists(), reason="the awkward records are not beside the checkout")
def test_awkward_records_give_what_is_expected_of_them(tmp_path):
    cases = [json.loads(line) for line in (AWKWARD / "expected.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        path = AWKWARD / case["file"]
        if case["tool"] == "replay":
            done = run("inarow", "--replay", path, *case["flags"])
        else:
            out = tmp_path / case["file"]
            done = run("inarow-match", "bot:random", "bot:random", "--games", 1, "--openings", path, "--out", out,
                       *case["flags"])
        said = (done.stdout + done.stderr).replace(str(path), "")
        if "or_says" in case and re.search(case["or_says"], said):
            continue
        assert done.returncode == case["exit"], case
        assert all(re.search(pattern, said) for pattern in case.get("says", [])), case
        if "stones" in case:
            stones = stones_on(done.stdout)
            assert done.stdout.splitlines()[-1] == case["last"], case
            assert stones["x"] == set(case["x"]) and len(stones["x"] | stones["o"]) == case["stones"], case
        elif "x" in case:
            assert stones_on(replayed(out / "game-0001.sgf"))["x"] >= set(case["x"]), case


def test_a_warning_goes_to_standard_error_and_the_flag_that_it_names_ends_it(tmp_path):
    (tmp_path / "game").write_bytes("(;PB[Žofie]PW[Jiří];B[hh];W[ii])".encode("cp1250"))
    done = run("inarow", "--replay", tmp_path / "game")
    assert done.returncode == 0 and done.stdout.endswith("Unfinished\n") and "--encoding" in done.stderr
    done = run("inarow", "--replay", tmp_path / "game", "--encoding", "CP1250")
    assert "x: Žofie   o: Jiří" in done.stdout and done.stderr == ""
    done = run("inarow", "--replay", tmp_path / "game", "--encoding", "czech")
    assert done.returncode == 2 and '"czech" is not a character set' in done.stderr


def test_the_servers_records_keep_rules_result_and_names(server, tmp_path):
    table = Table(server.player("1,1,0"), server.player("x];B[cc]\\"), variant="freestyle", rows=4, cols=7, k=3)

    def saved(ending):
        response = server.get(f"/games/{table.game}.{ending}")
        assert response.status == 200
        (tmp_path / ending).write_bytes(response.body)
        return tmp_path / ending

    table.play("g1", "a4", "g2")
    assert [verdict(replayed(saved(ending))) for ending in ("sgf", "psq")] == ["Unfinished"] * 2
    table.play("b4", "g3")
    assert [verdict(replayed(saved(ending), "--variant", "renju")) for ending in ("sgf", "psq")] == ["x wins"] * 2
    assert r"PB[1,1,0]PW[x\];B[cc\]\\]" in saved("sgf").read_text()
    assert len(re.findall(r"^\d+,\d+,\d+$", saved("psq").read_text(), re.MULTILINE)) == 5


def test_a_saved_forfeit_replays_to_its_result_and_cause(tmp_path):
    assert run("inarow-match", "script:false", "bot:random", "--games", 1, "--out", tmp_path).returncode == 0
    output = replayed(tmp_path / "game-0001.sgf")
    assert verdict(output) == "o wins"
    assert "The end: x forfeited: crashed" in output and "abandoned" not in output


def test_a_bad_record_is_refused_with_its_line_and_cause(tmp_path):
    (tmp_path / "game.txt").write_text("h8\n\ni9 h8\n")
    done = run("inarow", "--replay", tmp_path / "game.txt")
    assert done.returncode == 2 and "line 3: h8 is already occupied" in done.stderr
