from harness import X_WINS
from reviewing import (ONE_BOT_THREAD, SLIPS, SLOW_BOTS, finished_review, first_moves, occupy_the_bots, until_done,
                       without_id)

MADE = "inarow_reviews_total"


def test_a_finished_game_is_reviewed_once_for_everybody(service):
    table = service.table()
    table.play(*SLIPS[:-1])
    path = f"/games/{table.game}/review"
    table.x.refused("game_not_over", "review", game=table.game)
    assert (service.get(path).status, service.get(path).json()["code"]) == (409, "game_not_over")
    table.play(SLIPS[-1])
    unasked = service.get(path).json()
    assert (unasked["game"], unasked["done"], unasked["plies"], unasked["moves"]) == (table.game, False, 9, [])

    askers = [table.x, table.o, service.connect()]
    for client in askers:
        client.send("review", game=table.game.upper(), id=1)
    review, *others = (until_done(client, client.take(id=1)) for client in askers)
    assert others == [review, review] and service.get(path).json() == review
    assert [(move["ply"], move["at"]) for move in review["moves"]] == list(enumerate(SLIPS, 1))
    assert all(move["line"][0] == move["best"] for move in review["moves"])
    assert without_id(table.o.ask("review", game=table.game)) == review
    assert sum(server.metrics()[MADE] for server in service.servers) == 1
    for client in askers:
        client.assert_quiet()


def test_bare_moves_are_reviewed_as_a_game_of_them_is(service):
    table = service.table()
    table.play(*SLIPS)
    client = service.connect()
    bare = finished_review(client, moves=SLIPS)
    assert bare["game"] is None and bare["moves"] == finished_review(client, game=table.game)["moves"]
    assert {move["ply"]: move["verdict"] for move in bare["moves"] if move["verdict"]} == {2: "losing", 3: "missed_win"}
    assert [move["win"] for move in bare["moves"][1:3]] == [1, 0.5]
    assert without_id(service.connect().ask("review", variant="tictactoe", moves=list(map(str.upper, SLIPS)))) == bare
    assert client.ask("review", variant="gomoku", rows=3, cols=4, k=3, moves=SLIPS[:2])["review"] != bare["review"]


def test_a_long_game_is_reviewed_in_turns_and_only_ever_grows(service):
    # Each side soon has a win in one, which it never takes, so no move needs a search.
    threats = ["a1", "a3", "b1", "b3", "c1", "c3", "d1", "d3"]
    moves = threats + [f"{col}{row}" for row in range(6, 20, 2) for col in "abcdefghij"]
    client = service.connect()
    review = finished_review(client, variant="gomoku", rows=19, cols=10, k=5, moves=moves)
    assert [move["at"] for move in review["moves"]] == moves
    assert {(move["verdict"], move["forced_in"]) for move in review["moves"][8:]} == {("missed_win", 1)}
    lengths = [len(message["moves"]) for message in client.log]
    assert lengths == sorted(set(lengths))
    assert all(message["moves"] == review["moves"][:len(message["moves"])] for message in client.log)


def test_there_may_be_nothing_to_review(service):
    client = service.connect()
    client.refused("no_such_game", "review", game="0000000000")
    for path in ("/games/0000000000/review", "/games/nonsense/review", "/games//review"):
        assert (service.get(path).status, service.get(path).json()["code"]) == (404, "no_such_game")
    table = service.table()
    table.resign()
    for review in (client.ask("review", game=table.game), client.ask("review", moves=[])):
        assert (review["done"], review["moves"]) == (True, [])


def test_reviews_wait_for_bots_and_each_asker_may_queue_only_so_many(start_server):
    server = start_server(*SLOW_BOTS, **ONE_BOT_THREAD)
    known = finished_review(server.connect(), moves=X_WINS)
    player = occupy_the_bots(server)
    *games, extra = first_moves(41)
    pupils = [server.connect() for _ in range(10)]
    asked = [(pupils[number // 4], moves) for number, moves in enumerate(games)]
    reviews = [(pupil, pupil.ask("review", moves=moves)) for pupil, moves in asked]
    assert all(not review["done"] and not review["moves"] for _, review in reviews)

    assert "A player may have 4" in pupils[0].refused("rate_limited", "review", moves=extra)["message"]
    late = server.connect()
    assert "An address may have 40" in late.refused("rate_limited", "review", moves=extra)["message"]
    assert without_id(late.ask("review", moves=X_WINS)) == known
    reviews.append((late, late.ask("review", moves=games[0])))
    stranger = server.connect(source="127.0.0.2")
    reviews.append((stranger, stranger.ask("review", moves=extra)))

    player.ask("resign")
    for client, review in reviews[:4] + reviews[-2:]:
        assert len(until_done(client, review)["moves"]) == 2
    pupils[0].ask("review", moves=["a1"])


def test_the_queue_is_bounded_even_with_the_limits_lifted(start_server):
    server = start_server(*SLOW_BOTS, "--rate-limit", 0, **ONE_BOT_THREAD)
    occupy_the_bots(server)
    games = [{"variant": "gomoku", "moves": [f"{col}{row}"]} for col in "abcdefghijklmno" for row in range(1, 16)]
    for number in range(200):
        if number % 32 == 0:
            client = server.connect(check_schema=False)
        client.ask("review", **games[number], rows=15, cols=15)
        if number == 31:
            assert "A connection may" in client.refused("rate_limited", "review", moves=["a1"])["message"]
    assert "The server may have 200" in client.refused("rate_limited", "review", moves=["a1"])["message"]


def test_the_moves_to_review_are_counted_before_the_work(start_server):
    server = start_server(*SLOW_BOTS, **ONE_BOT_THREAD)
    occupy_the_bots(server)
    cells = [f"{col}{row}" for row in range(1, 26) for col in "abcdefghijklmnopqrstuvwxy"]
    client = server.connect()
    board = {"variant": "gomoku", "rows": 26, "cols": 26, "k": 26}
    client.ask("review", **board, moves=cells)
    client.ask("review", **board, moves=cells[:-1])
    assert "too many reviews" in client.refused("rate_limited", "review", moves=["a1"])["message"]
    server.connect().ask("review", moves=["a1"])
