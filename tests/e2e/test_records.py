"""Records from the server and from other programs, replayed by the console."""

import json
import re

import pytest

from harness import ROOT, Table, run

SAMPLES = ROOT.parent / "shared/data/records"
EXPECTED = SAMPLES / "expected.jsonl"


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


def test_a_saved_forfeit_replays_to_its_result(tmp_path):
    assert run("inarow-match", "script:false", "bot:random", "--games", 1, "--out", tmp_path).returncode == 0
    assert verdict(replayed(tmp_path / "game-0001.sgf")) == "o wins"


def test_a_bad_record_is_refused_with_its_line_and_cause(tmp_path):
    (tmp_path / "game.txt").write_text("h8\n\ni9 h8\n")
    done = run("inarow", "--replay", tmp_path / "game.txt")
    assert done.returncode == 2 and "line 3: h8 is already occupied" in done.stderr
