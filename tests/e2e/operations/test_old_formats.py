"""Every version must open the databases that earlier ones wrote: see also test_migration.py."""

import json
import shutil

import pytest

from harness import first_free_cell, run

from .common import FIXTURES, lasting_part, sql, stored
from .survey import known_part


def test_todays_format_has_a_fixture(server):
    server.stop()
    [(version,)] = sql(server.data / "inarow.db", "PRAGMA user_version")
    assert all((FIXTURES / f"format-{version}-{kind}").exists() for kind in ("sqlite", "postgresql"))


@pytest.mark.parametrize("way", ["opened", "imported"])
def test_the_games_of_a_backup_are_as_they_were_and_can_go_on(request, start_server, tmp_path, way):
    fixture = FIXTURES / "format-1"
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
        assert known_part(client.welcome["player"], person["player"]) == person["player"]
        assert sorted(client.welcome["games"]) == person["unfinished"]
        assert [game["game"] for game in client.ask("history")["games"]] == person["history"]

    unfinished = [stored(server, game) for game, state in expected["games"].items() if not state["result"]]
    assert unfinished
    for state in unfinished:
        mover = clients[state["players"][state["turn"]]["id"]]
        assert mover.ask("move", game=state["game"], at=first_free_cell(state))["ply"] == len(state["moves"]) + 1
