"""Rated games, profiles and leaderboards."""

import threading

import pytest

from harness import DRAWN, X_WINS, Table, run, wait_until

RATED = {"rated": True, "clock": {"initial_ms": 600000}}
PASSWORD = "correct horse"


def account(service, handle):
    client = service.player(handle)
    client.ask("register", handle=handle, password=PASSWORD)
    return client


def rating(service, handle, variant="tictactoe"):
    return service.get(f"/players/{handle}").json()["ratings"].get(variant)


def leaders(service):
    return [entry["player"]["handle"] for entry in service.get("/leaderboard/tictactoe").json()["players"]]


@pytest.fixture
def pair(service):
    return account(service, "Ann"), account(service, "Bob")


def test_the_first_game_leaves_two_new_accounts_at_1662_and_1338(service, pair):
    table = Table(*pair, public=True, **RATED)
    assert table.state["rated"] and [player["rating"] for player in table.state["players"].values()] == [1500, 1500]
    table.play(*X_WINS[:-1])
    results = [table.x.ask("move", at=X_WINS[-1])["result"], table.o.expect("moved")["result"],
               service.get(f"/games/{table.game}").json()["result"]]
    assert [result["rating_change"] for result in results] == [{"x": 162, "o": -162}] * 3

    assert rating(service, "ann") == {"rating": 1662, "deviation": 290, "games": 1, "provisional": True}
    assert rating(service, "BOB")["rating"] == 1338
    assert rating(service, "ann", "gomoku") is None
    table.x.ask("offer", what="rematch")
    table.o.expect("offer")
    rematch = table.o.ask("accept", what="rematch")
    assert [player["rating"] for player in rematch["players"].values()] == [1338, 1662]


def test_a_rating_follows_the_person_through_a_swap(service, pair):
    ann, bob = pair
    settings = {"variant": "standard", "opening_rule": "swap2", "opponent": "human", **RATED}
    ann.ask("play", **settings)
    bob.ask("play", **settings)
    ann.expect("game")
    for cell in ("h8", "h9", "i9"):
        ann.ask("move", at=cell)
    bob.ask("choose", option="x")
    assert ann.ask("resign")["result"]["rating_change"] == {"x": 162, "o": -162}
    assert rating(service, "bob", "standard")["rating"] == 1662


def test_an_aborted_or_unrated_game_changes_nothing(service, pair):
    table = Table(*pair, **RATED)
    table.play("a1")
    table.x.refused("cannot_offer", "offer", what="takeback")
    assert "rating_change" not in table.o.ask("abort")["result"]
    table.x.expect("game")
    assert "rating_change" not in Table(*pair).play(*X_WINS)["result"]
    assert rating(service, "ann") is None


def test_each_first_turn_is_off_the_clock(start_service):
    service = start_service("--first-move", 1000)
    table = Table(account(service, "Ann"), account(service, "Bob"), **RATED)
    assert table.state["turn_limit_ms"] == 1000000
    table.x.assert_quiet(0.02)
    second = table.play("a1", "b1")
    assert second["clock"]["x_ms"] == second["clock"]["o_ms"] == 600000 and "turn_limit_ms" not in second


def test_missing_the_first_turn_aborts(start_service):
    service = start_service("--first-move", 0.05)
    table = Table(account(service, "Ann"), account(service, "Bob"), **RATED)
    assert table.o.expect("game")["result"] == {"winner": None, "reason": "aborted"}


def test_games_that_end_at_once_each_count_once(service):
    ann = account(service, "Ann")
    opponents = [account(service, f"opponent{number}") for number in range(4)]
    tables = [Table(ann, opponent, **RATED) for opponent in opponents]
    start = threading.Barrier(len(tables))

    def resign(table):
        start.wait()
        table.o.ask("resign")

    threads = [threading.Thread(target=resign, args=[table]) for table in tables]
    for thread in threads:
        thread.start()
    changes = [ann.expect("game")["result"]["rating_change"]["x"] for _ in tables]
    for thread in threads:
        thread.join()
    assert len(set(changes)) == 4
    assert (rating(service, "ann")["rating"], rating(service, "ann")["games"]) == (1500 + sum(changes), 4)


def test_a_leaderboard_has_those_who_are_not_provisional_and_not_erased(start_service):
    service = start_service("--rate-limit", 0)
    ann, bob = account(service, "Ann"), account(service, "Bob")
    for number in range(14):
        assert number > 0 or leaders(service) == []
        (Table(ann, bob, **RATED) if number % 2 else Table(bob, ann, **RATED)).resign()
    assert not rating(service, "ann")["provisional"] and leaders(service) == ["Ann", "Bob"]
    ann.ask("erase_me", password=PASSWORD)
    assert leaders(service) == ["Bob"]
    assert service.get("/players/ann").status == 404


def test_a_profile_lists_only_rated_and_public_games_in_pages(start_service):
    service = start_service("--rate-limit", 0)
    ann, bob = account(service, "Ann"), account(service, "Bob")
    shown = []
    for number in range(54):
        table = Table(*((ann, bob) if number % 2 else (bob, ann)), **(RATED if number % 3 else {"public": True}))
        table.resign()
        shown.insert(0, table.game)
    private = Table(ann, bob)
    private.play(*DRAWN)

    def page(query=""):
        return [game["game"] for game in service.get(f"/players/ann/games{query}").json()["games"]]

    assert page() == shown[:50] and page(f"?before={shown[49].upper()}") == shown[50:]
    assert [game["game"] for game in ann.ask("history")["games"]] == [private.game] + shown[:49]
    records = service.get(f"/players/ann/games.sgf?before={shown[49]}").text
    assert records == "".join(service.get(f"/games/{game}.sgf").text for game in shown[50:])


@pytest.mark.parametrize("path, code", [
    ("/players/nobody", "no_such_player"), ("/players/%00%ff/games", "no_such_player"), ("/players/", "no_such_player"),
    ("/players/ann/games?before=nonsense", "no_such_game"), ("/leaderboard/chess", "bad_request")])
def test_what_is_not_there_is_an_error(server, path, code):
    account(server, "Ann")
    response = server.get(path)
    assert (response.status, response.json()["code"]) == (404, code)


def test_ratings_outlast_a_kill_pruning_and_an_import(server, database, start_server):
    table = Table(account(server, "Ann"), account(server, "Bob"), **RATED)
    table.play(*X_WINS)
    server.kill()
    server.flags = ["--keep-days", 1e-9]
    server.start()
    wait_until(lambda: server.get(f"/games/{table.game}").status == 404, "the game to be pruned")
    before = server.get("/players/ann").json()
    assert before["ratings"]["tictactoe"]["rating"] == 1662
    server.stop()
    assert run("inarow-server", "import", "--data", server.data, "--database", database).returncode == 0
    assert start_server(database=database).get("/players/ann").json() == before
