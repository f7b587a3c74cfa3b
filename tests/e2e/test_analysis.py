import select

from accounts import OPERATOR, admin, log_in, register, tab
from harness import TIMEOUT, X_WINS, Table
from reviewing import ONE_BOT_THREAD, SLOW_BOTS, occupy_the_bots

CLOCK = {"initial_ms": 600_000}


def test_a_win_is_proven_for_a_client_without_hello(service):
    client = service.connect()
    analysis = client.ask("analyse", moves=["A1", " a2", "ｂ１", "b2"], lines=3, think_ms=2000)
    assert analysis["lines"][0] == {"moves": ["c1"], "win": 1, "forced_in": 1}
    assert len({line["moves"][0] for line in analysis["lines"]}) == 3
    assert len(client.ask("analyse", moves=[], think_ms=0)["lines"]) == 1
    client.ask("hello")


def test_the_rules_are_the_positions_own(service):
    client = service.connect()
    over = client.ask("analyse", moves=X_WINS)
    assert (over["lines"], over["outcome"]) == ([], {"winner": "x", "reason": "line", "line": ["a1", "b1", "c1"]})
    two_threes = ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "o15"]
    renju = client.ask("analyse", variant="renju", moves=two_threes, think_ms=0)
    assert renju["forbidden"] == ["h8"] and renju["lines"][0]["moves"][0] != "h8"
    refusal = client.refused("bad_request", "analyse", variant="renju", moves=[*two_threes, "h8"])
    assert "h8 as move 9, which renju forbids" in refusal["message"]


def test_a_refusal_names_the_field_and_the_cause(server):
    client = server.connect()
    for kind in ("analyse", "review"):
        for moves, cause in ((["a1", "a1"], "a1 as move 2, which is taken"), (["d1"], "d1 as move 1, which is off"),
                             ([*X_WINS, "c3"], "c3 as move 6, which comes after the end"), (["11"], "no cell")):
            refusal = client.refused("bad_request", kind, moves=moves)
            assert refusal["field"] == "moves" and cause in refusal["message"]
        assert client.refused("bad_request", kind, variant="gomoku")["field"] == "moves"
    for field, value in (("lines", 0), ("lines", 6), ("think_ms", 2001), ("think_ms", -1), ("rows", 27)):
        assert client.refused("bad_request", "analyse", moves=[], **{field: value})["field"] == field
    assert client.refused("bad_request", "review")["field"] == "game"
    assert client.refused("bad_request", "review", game="0000000000", moves=[])["field"] == "moves"


def test_nobody_is_helped_during_a_rated_game(service):
    ann, bob = register(service, "ann"), register(service, "bob")
    Table(ann, bob, clock=CLOCK)
    ann.ask("analyse", moves=X_WINS)
    rated = Table(ann, bob, rated=True, clock=CLOCK)
    phone = log_in(service, "ann")
    for client in (phone, bob):
        client.refused("not_allowed", "analyse", moves=[])
        client.refused("not_allowed", "review", moves=["a1"])
    rated.resign()
    phone.ask("analyse", moves=X_WINS)


def test_a_private_server_helps_only_accounts(start_service):
    service = start_service("--private", env=OPERATOR)
    for kind in ("analyse", "review"):
        service.connect().refused("not_registered", kind, moves=["a1"])
    member = log_in(service, "ann", admin(service, "create", "ann"))
    for kind in ("analyse", "review"):
        member.ask(kind, moves=["a1"])


def test_a_player_has_four_analyses_at_once(start_server):
    server = start_server(*SLOW_BOTS, **ONE_BOT_THREAD)
    player = occupy_the_bots(server)
    first = server.connect()
    first.ask("hello", shared=True)
    tabs = [tab(server, first.token) for _ in range(5)]
    for client in tabs:
        client.send("analyse", moves=["a1"], think_ms=0)
    assert select.select([client.socket for client in tabs], [], [], TIMEOUT)[0]
    player.ask("resign")
    replies = [client.receive() for client in tabs]
    assert sorted(reply.get("code", reply["type"]) for reply in replies) == ["analysis"] * 4 + ["rate_limited"]
    first.ask("analyse", moves=X_WINS)
