"""Tournaments in the store: imported and damaged."""

import pytest

from contests import Contest
from harness import run

from .common import sql


def test_import_carries_one_to_postgresql_in_the_middle_of_a_round(database, start_server):
    server = start_server()
    cup = Contest(server, "swiss", 4, rounds=2)
    cup.direct("start")
    cup.resign(cup.in_play(2)[0])
    before = cup.table()
    server.kill()
    # As if the kill had come while the director ran.
    sql(server.data / "inarow.db", "UPDATE jobs SET holder = 0, due_ms = NULL")
    done = run("inarow-server", "import", "--data", server.data, "--database", database)
    assert done.returncode == 0, done.stderr

    cup.site = start_server(database=database)
    assert cup.table() | {"link": None} == before | {"link": None}
    cup.clients = {player: cup.site.player(token=client.token) for player, client in cup.clients.items()}
    assert len(cup.play_to_the_end()["pairings"]) == 4


@pytest.mark.parametrize("damage", ["UPDATE tournaments SET record = x'00' || record WHERE id = ?",
                                    "UPDATE entrants SET record = x'00' WHERE tournament = ?",
                                    "DELETE FROM pairings WHERE tournament = ?"])
def test_a_damaged_one_is_refused_while_its_games_and_the_others_go_on(server, damage):
    cup = Contest(server, "round_robin", 2, public=True)
    cup.direct("start")
    [pairing] = cup.in_play(1)
    server.stop()
    path = server.data / "inarow.db"
    sql(path, damage, *sql(path, "SELECT id FROM tournaments")[0])

    player = server.start().player(token=cup.clients[pairing["first"]].token)
    assert player.ask("resign", game=pairing["game"])["result"]["reason"] == "resign"
    player.refused("unavailable", "tournament", tournament=cup.id)
    assert server.get(f"/tournaments/{cup.id}").status == 503
    sound = Contest(server, "ladder", organizer=player, public=True)
    assert server.get("/tournaments").json()["tournaments"][0]["tournament"] == sound.id
    done = run("inarow-server", "check", "--data", server.data)
    assert done.returncode == 1 and cup.id in done.stdout and sound.id not in done.stdout
