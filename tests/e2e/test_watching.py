"""list, watch and unwatch."""

from harness import X_WINS, Table


def listed(client):
    return [summary["game"] for summary in client.ask("list")["games"]]


def test_public_games_between_people_are_listed_while_in_play(service):
    visitor = service.connect()
    assert listed(visitor) == []
    service.table()
    service.connect().ask("play", opponent="bot")
    public = service.table(public=True, variant="gomoku")
    players, started = public.state["players"], public.state["started_at"]
    public.play("a1")
    assert visitor.ask("list")["games"] == [{"game": public.game, "variant": "gomoku", "rows": 10, "cols": 10, "k": 5,
                                             "players": players, "ply": 1, "winner": None, "reason": None,
                                             "rated": False, "opening_rule": "none", "tournament": None,
                                             "started_at": started, "finished_at": None}]
    public.resign()
    assert listed(visitor) == []


def test_a_game_against_the_bot_that_came_is_not_listed(start_service):
    client = start_service("--bot-after", 0).connect()
    client.send("play")
    client.until("game")
    assert listed(client) == []


def test_only_a_public_games_rematch_is_listed(service):
    for public in [False, True]:
        table = service.table(public=public)
        table.resign()
        table.x.ask("offer", what="rematch")
        rematch = table.o.ask("accept", what="rematch")["game"]
        assert listed(table.x) == ([rematch] if public else [])


def test_the_list_has_the_newest_fifty(start_service):
    service = start_service("--rate-limit", 0)
    x, o = service.connect(), service.connect()
    games = [Table(x, o, public=True).game for _ in range(52)]
    assert listed(x) == games[:1:-1]


def test_a_watcher_gets_the_state_then_moves_and_presence_but_no_offers_or_talk(service, table):
    table.play("a1", "a2")
    watcher = service.connect()
    game = watcher.ask("watch", game=table.game)
    assert (game["you"], game["moves"], game["turn"]) == (None, ["a1", "a2"], "x")
    table.play("b1")
    watcher.expect("moved", ply=3, at="b1", you=None, board=["xx.", "o..", "..."], turn="o")
    table.x.ask("say", text="oops")
    table.x.ask("offer", what="takeback")
    table.o.ask("accept", what="takeback")
    watcher.expect("game", you=None, moves=["a1", "a2"])
    table.o.drop()
    watcher.expect("presence", side="o", online=False)
    table.x.ask("resign")
    watcher.expect("game", you=None, result={"winner": "o", "reason": "resign"})
    watcher.assert_quiet()


def test_watching_twice_or_ones_own_game_doubles_nothing(service, table):
    watcher = service.connect()
    for _ in range(2):
        watcher.ask("watch", game=table.game)
    assert table.o.ask("watch", game=table.game)["you"] == "o"
    table.play("a1", "a2")
    assert [watcher.expect("moved")["ply"] for _ in range(2)] == [1, 2]
    watcher.assert_quiet()
    table.o.assert_quiet()


def test_unwatch_stops_a_watcher_and_not_a_player(service, table):
    watcher = service.connect()
    watcher.ask("watch", game=table.game)
    assert watcher.ask("unwatch", game=table.game)["type"] == "ok"
    table.o.ask("unwatch", game=table.game)
    table.play(*X_WINS)
    watcher.assert_quiet()


def test_a_watcher_who_leaves_is_nothing_to_the_players(service, table):
    watcher = service.player()
    watcher.ask("watch", game=table.game)
    watcher.close()
    assert table.play(*X_WINS)["result"]["winner"] == "x"


def test_a_finished_game_is_only_shown(service, table):
    end = table.play(*X_WINS)
    watcher = service.connect()
    game = watcher.ask("watch", game=table.game)
    assert (game["moves"], game["board"], game["result"]) == (list(X_WINS), end["board"], end["result"])
    table.x.ask("offer", what="rematch")
    table.o.ask("accept", what="rematch")
    watcher.assert_quiet()


def test_an_unknown_game_cannot_be_watched(service):
    client = service.connect()
    for game in ["0000000000", "nope", "'; --"]:
        client.refused("no_such_game", "watch", game=game)


def test_a_watcher_who_joins_at_any_instant_sees_every_later_move_once(start_service):
    service = start_service("--threads", 4)
    table = service.table(rows=3, cols=26, k=26)
    cells = [f"{letter}1" for letter in "abcdefghijklmnopqrst"]
    watchers = [service.connect(check_schema=False) for _ in cells]
    for watcher, cell in zip(watchers, cells):
        watcher.send("watch", game=table.game)
        table.play(cell)
    table.resign()
    for watcher in watchers:
        state = watcher.expect("game")
        seen = state["moves"]
        while not state["result"]:
            state = watcher.receive()
            seen = seen + [state["at"]] if state["type"] == "moved" else seen
        assert seen == cells
