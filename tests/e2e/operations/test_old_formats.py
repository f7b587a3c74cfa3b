"""Every version must open the databases that earlier ones wrote. make_fixture.py records one."""

import contextlib
import json
import shutil
import sqlite3

import pytest

from harness import ROOT, first_free_cell, run

from .common import lasting_part, stored

FIXTURES = ROOT / "tests/e2e/fixtures"


def test_todays_format_has_a_fixture(server):
    server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "inarow.db")) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
    assert (FIXTURES / f"format-{version}/inarow.db").exists()


@pytest.mark.parametrize("way", ["opened", "imported"])
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-*")), ids=lambda folder: folder.name)
def test_its_games_are_as_they_were_and_can_go_on(request, start_server, tmp_path, fixture, way):
    expected = json.loads((fixture / "expected.json").read_text(encoding="utf-8"))
    data = tmp_path / "old"
    data.mkdir()
    shutil.copyfile(fixture / "inarow.db", data / "inarow.db")
    database = request.getfixturevalue("database") if way == "imported" else None
    if database:
        done = run("inarow-server", "import", "--data", data, "--database", database)
        assert done.returncode == 0, done.stderr
    server = start_server(data=data, database=database)

    assert {game: lasting_part(stored(server, game)) for game in expected["games"]} == expected["games"]
    clients = {}
    for person in expected["players"]:
        clients[person["player"]["id"]] = client = server.player(token=person["token"])
        assert client.welcome["player"] == person["player"]
        assert sorted(client.welcome["games"]) == person["unfinished"]
        assert [game["game"] for game in client.ask("history")["games"]] == person["history"]

    unfinished = [stored(server, game) for game, state in expected["games"].items() if not state["result"]]
    assert unfinished
    for state in unfinished:
        mover = clients[state["players"][state["turn"]]["id"]]
        assert mover.ask("move", game=state["game"], at=first_free_cell(state))["ply"] == len(state["moves"]) + 1
