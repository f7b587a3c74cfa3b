"""history."""

from harness import X_WINS


def history(client, **fields):
    return [summary["game"] for summary in client.ask("history", **fields)["games"]]


def test_a_finished_game_is_in_both_players_history_and_nobody_elses(service, table):
    assert history(table.x) == []
    table.play(*X_WINS)
    for client in [table.o, service.player(token=table.x.token)]:
        [summary] = client.ask("history")["games"]
        names = [player["name"] for player in summary.pop("players").values()]
        assert names == ["Ann", "Bob"]
        assert summary.pop("started_at") <= summary.pop("finished_at")
        assert summary == {"game": table.game, "variant": "tictactoe", "rows": 3, "cols": 3, "k": 3, "ply": 5,
                           "winner": "x", "reason": "line", "rated": False, "opening_rule": "none",
                           "tournament": None}
    assert history(service.player()) == history(service.connect()) == []


def test_history_comes_in_pages_of_fifty_last_finished_first(start_service):
    client = start_service("--rate-limit", 0).connect()
    games = [client.ask("play", opponent="bot")["game"] for _ in range(53)]
    for game in reversed(games):
        client.ask("resign", game=game)
    assert history(client) == games[:50]
    assert history(client, before=games[49]) == games[50:]
    assert history(client, before=games[-1]) == []


def test_a_page_cannot_begin_at_an_unknown_game(service):
    service.player().refused("no_such_game", "history", before="0000000000")
