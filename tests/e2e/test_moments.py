"""When a game started and finished."""

import re
import time

import pytest

from harness import X_WINS, seconds_of


def moments(message):
    return message["started_at"], message["finished_at"]


def test_a_game_says_when_it_started_and_finished(service):
    before = time.time()
    table = service.table(public=True)
    started, finished = moments(table.state)
    assert before - 1 <= seconds_of(started) <= time.time() and finished is None
    assert [moments(game) for game in service.connect().ask("list")["games"]] == [(started, None)]

    table.play(*X_WINS[:-1])
    before = time.time()
    table.play(X_WINS[-1])
    end = service.get(f"/games/{table.game}").json()
    assert end["started_at"] == started
    assert max(before - 1, seconds_of(started)) <= seconds_of(end["finished_at"]) <= time.time()
    assert [moments(game) for game in table.o.ask("history")["games"]] == [moments(end)]


def test_the_moments_outlast_a_rematch_and_a_restart(service, table):
    end = table.resign()
    assert all(moments(end))
    table.x.ask("offer", what="rematch")
    rematch = table.o.ask("accept", what="rematch")
    assert seconds_of(rematch["started_at"]) >= seconds_of(end["finished_at"]) and rematch["finished_at"] is None
    for server in service.servers:
        server.restart()
    for game in (end, rematch):
        assert moments(service.get(f"/games/{game['game']}").json()) == moments(game)


# At any moment, the date in one of these zones is not that of UTC.
@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])
def test_moments_and_the_date_of_a_record_are_in_utc(start_server, zone):
    server = start_server(env={"TZ": zone})
    before = time.time()
    game = server.connect().ask("play", opponent="bot")
    assert before - 1 <= seconds_of(game["started_at"]) <= time.time()
    assert re.findall(r"DT\[([^]]*)]", server.get(f"/games/{game['game']}.sgf").text) == [game["started_at"][:10]]
