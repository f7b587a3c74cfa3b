"""Reviews outlast servers, end with their games, and are made anew when they are damaged."""

from harness import run, wait_until
from reviewing import (ONE_BOT_THREAD, SLIPS, SLOW_BOTS, bot_game, finished_review, occupy_the_bots, until_done,
                       without_id)

from .common import sql
from .test_damage import DAMAGE, check, either  # noqa: F401


def queue_a_review(server):
    """Gives the game and the path of one that this server cannot get to."""
    client = server.connect()
    game = bot_game(client)
    occupy_the_bots(server)
    assert not client.ask("review", game=game)["done"]
    return game, f"/games/{game}/review"


def test_a_review_is_resumed_after_a_kill_without_being_asked_for(start_server):
    server = start_server(*SLOW_BOTS, **ONE_BOT_THREAD)
    _, path = queue_a_review(server)
    server.kill()
    server.flags = ["--bot-think-ms", 0]
    server.start()
    wait_until(lambda: server.get(path).json()["done"], "the review to be done")
    review = server.get(path).json()
    assert len(review["moves"]) == review["plies"] >= 5
    assert server.restart().get(path).json() == review


def test_another_server_takes_over_the_review_of_a_lost_one(database, start_server):
    lost = start_server(*SLOW_BOTS, database=database, **ONE_BOT_THREAD)
    game, _ = queue_a_review(lost)
    client = start_server("--bot-think-ms", 0, database=database).connect()
    review = client.ask("review", game=game)
    assert not review["done"]
    lost.kill()
    assert len(until_done(client, review)["moves"]) == review["plies"]


def test_a_damaged_review_is_named_by_the_check_and_made_anew(either):  # noqa: F811
    server, store, flip = either
    client = server.connect()
    game = bot_game(client)
    review, other = finished_review(client, game=game), finished_review(client, moves=SLIPS)
    server.stop()
    flip("reviews", "record", "finished_us IS NULL")
    done = check(*store)
    assert done.returncode == 1 and [line.split(":")[0] for line in done.stdout.splitlines()] == [f"reviews {game}"]

    client = server.start().connect()
    assert server.get(f"/games/{game}/review").json()["moves"] == [] and server.metrics()[DAMAGE]
    assert server.get(f"/games/{game}").status == 200 and without_id(client.ask("review", moves=SLIPS)) == other
    assert finished_review(client, game=game) == review
    assert check(*store).returncode == 0


def test_a_review_is_deleted_with_its_game(either, request):  # noqa: F811
    server, _, _ = either
    client = server.connect()
    game = bot_game(client)
    finished_review(client, game=game)
    server.flags += ["--keep-days", "0.00000001"]
    wait_until(lambda: server.restart().get(f"/games/{game}").status == 404, "the game to be deleted")
    assert server.get(f"/games/{game}/review").status == 404
    if server.database:
        assert request.getfixturevalue("postgres").sql("SELECT count(*) FROM reviews", server.database) == "0"
    else:
        assert sql(server.data / "inarow.db", "SELECT count(*) FROM reviews") == [(0,)]


def test_only_the_latest_thousand_reviews_of_bare_moves_are_kept(server):
    client = server.connect()
    game = bot_game(client)
    finished_review(client, game=game)
    finished_review(client, moves=["a1"])
    server.stop()
    file = server.data / "inarow.db"
    sql(file, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999) INSERT INTO reviews"
              " SELECT (1 << 62) + i, NULL, finished_us + i, record FROM n, reviews WHERE finished_us IS NOT NULL")
    client = server.start().connect()
    finished_review(client, moves=["b2"])
    wait_until(lambda: sql(file, "SELECT count(*) FROM reviews") == [(1001,)], "the oldest to be deleted")
    assert client.ask("review", game=game)["done"] and client.ask("review", moves=["b2"])["done"]
    assert not client.ask("review", moves=["a1"])["done"]


def test_reviews_are_imported_whether_done_or_not(start_server, database):
    server = start_server(*SLOW_BOTS, **ONE_BOT_THREAD)
    done = finished_review(server.connect(), moves=SLIPS)
    client = server.connect()
    game = bot_game(client)
    player = occupy_the_bots(server)
    client.ask("review", game=game)
    server.kill()
    player.drop()
    run("inarow-server", "import", "--data", server.data, "--database", database).check_returncode()
    client = start_server("--bot-think-ms", 0, database=database).connect()
    assert without_id(client.ask("review", moves=SLIPS)) == done
    assert finished_review(client, game=game)["moves"]
