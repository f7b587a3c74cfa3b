"""Many players at the same instant, on several threads."""

import collections
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Closed, play_out


def crowd(service, size):
    return [service.connect(check_schema=False) for _ in range(size)]


def assert_paired(games):
    seats = collections.Counter((game["game"], game["you"]) for game in games)
    assert seats == {(game["game"], side): 1 for game in games for side in "xo"}


@pytest.mark.parametrize("threads", [1, 4])
def test_2n_players_make_n_games_and_play_them_out(start_service, threads):
    service = start_service("--threads", threads, "--bot-after", 600)
    clients = crowd(service, 60)
    for client in clients:
        client.send("play")
    games = [client.until("game") for client in clients]
    assert_paired(games)
    with ThreadPoolExecutor(len(clients)) as pool:
        ends = list(pool.map(play_out, clients, games))
    assert {(end["ply"], end["result"]["winner"]) for end in ends} == {(7, "x")}
    for client in clients:
        client.assert_quiet()


def test_2n_players_who_name_one_room_make_n_games(start_service):
    clients = crowd(start_service("--threads", 4), 30)
    for client in clients:
        client.send("play", room="den")
    assert_paired([client.until("game") for client in clients])


def test_one_of_many_gets_the_seat(start_service):
    waiter, *clients = crowd(start_service("--threads", 4), 20)
    waiter.ask("play", room="den")
    for client in clients:
        client.send("join", room="den")
    replies = collections.Counter(reply.get("code", reply["type"]) for reply in [each.receive() for each in clients])
    assert replies == {"game": 1, "no_such_room": 18}


def test_nobody_gets_both_a_person_and_the_bot(start_service):
    clients = crowd(start_service("--threads", 4, "--bot-after", 0.001), 41)
    for client in clients:
        client.send("play")
    games = [client.until("game") for client in clients]
    assert_paired([game for game in games if not game["players"]["o"]["bot"]])
    clients[0].assert_quiet(0.05)
    for client in clients:
        client.assert_quiet()


def test_a_cancel_either_works_or_follows_the_game(start_service):
    clients = crowd(start_service("--threads", 4), 40)
    for client in clients:
        client.send_raw('{"type":"play","opponent":"human"}', '{"type":"cancel","id":1}')
    games = []
    for client in clients:
        cancelled = client.take(id=1)["type"] == "ok"
        told = [message for message in client.log[:-1] if message["type"] == "game"]
        assert len(told) == (0 if cancelled else 1), client.log
        games += told
    assert_paired(games)


def test_one_of_many_connections_with_one_token_is_left(start_service):
    service = start_service("--threads", 4)
    table = service.table()
    clients = crowd(service, 10)
    for client in clients:
        client.send("hello", token=table.x.token)
    assert table.x.wait_closed() == 4001

    def outcome(client):
        try:
            client.until("game", turn=None)
        except Closed as closed:
            return closed.code
        return "told"

    with ThreadPoolExecutor(len(clients)) as pool:
        outcomes = pool.map(outcome, clients)
        service.wait_for_gauge("inarow_connections", 2)
        table.o.ask("resign")
        assert collections.Counter(outcomes) == {"told": 1, 4001: 9}
    assert "presence" not in [message["type"] for message in table.o.log]
