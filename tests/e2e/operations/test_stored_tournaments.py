"""Tournaments in the store: killed at random instants, imported and damaged."""

import contextlib
import itertools
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from contests import Contest
from harness import Client, Service, first_free_cell, run, wait_until

from .common import sql, stored

KILLS = int(os.environ.get("INAROW_KILLS", 20)) // 2
FLAGS = ("--rate-limit", 0, "--threads", 2)


class Bot:
    """Plays whatever comes on whichever server answers, and remembers what it was told."""

    def __init__(self, urls, token):
        self.urls, self.token = itertools.cycle(urls), token
        self.started, self.results = set(), {}

    def run(self, done):
        while not done.is_set():
            with contextlib.suppress(ConnectionError), Client(next(self.urls), check_schema=False) as client:
                client.send("hello", token=self.token)
                self.play(client, done)
            time.sleep(0.01)

    def play(self, client, done):
        while not done.is_set():
            try:
                message = client.receive(0.1)
            except TimeoutError:
                continue
            if message.get("code") == "unavailable":
                return
            if message["type"] == "game":
                self.started.add(message["game"])
            if message.get("result"):
                self.results[message["game"]] = {message["you"]: 1, None: 0.5}.get(message["result"]["winner"], 0)
            elif message.get("turn") and message["turn"] == message["you"]:
                client.send("move", game=message["game"], at=first_free_cell(message))


def assert_survives(service, kills, strike):
    """A Swiss and a round robin run side by side, with the same six bots, while `strike` kills something."""
    cups = [Contest(service, "round_robin", 6, games=2), Contest(service, "swiss", rounds=5, games=2)]
    urls = [server.url for server in service.servers]
    bots = {cups[1].enter(client).player_id: Bot(urls[::(-1) ** number], client.token)
            for number, client in enumerate(cups[0].clients.values())}
    done, dice = threading.Event(), random.Random(1)
    with ThreadPoolExecutor(len(bots)) as pool:
        runs = [pool.submit(bot.run, done) for bot in bots.values()]
        try:
            for cup in cups:
                cup.direct("start")
            for kill in range(kills):
                wait_until(lambda: sum(len(bot.started) for bot in bots.values()) >= 110 * kill / kills, "more games")
                time.sleep(dice.uniform(0, 0.02))
                strike(dice)
            tables = [cup.wait_for(state="finished") for cup in cups]
        finally:
            done.set()
        for each in runs:
            each.result()

    pairings = [pairing for table in tables for pairing in table["pairings"]]
    for table in tables:
        rounds = sorted((p["round"], p[seat]) for p in table["pairings"] for seat in ("first", "second"))
        assert rounds == sorted(itertools.product(range(1, 6), list(bots) * 2))
    assert len({(pairing["first"], pairing["second"]) for pairing in tables[0]["pairings"]}) == 30
    for player, bot in bots.items():
        own = {p["game"]: p["points"][p["second"] == player] for p in pairings if player in (p["first"], p["second"])}
        assert bot.started == own.keys() and bot.results.items() <= own.items()
    assert {stored(service, pairing["game"])["result"]["reason"] for pairing in pairings} == {"line"}
    server = service.servers[0]
    store = ["--database", server.database] if server.database else ["--data", server.data]
    assert run("inarow-server", "check", *store).returncode == 0


def test_a_killed_server_loses_and_doubles_no_pairing_game_or_point(start_server):
    server = start_server(*FLAGS)

    def strike(dice):
        server.kill()
        server.start()

    assert_survives(Service([server]), KILLS, strike)


def test_nor_does_a_cluster_that_loses_its_servers_and_its_database(postgres, start_cluster):
    cluster = start_cluster(*FLAGS)
    victims = itertools.cycle([*cluster.servers, postgres])

    def strike(dice):
        victim = next(victims)
        victim.kill()
        victim.start()
        wait_until(lambda: all(server.get("/healthz").status == 200 for server in cluster.servers), "recovery")

    assert_survives(cluster, max(KILLS // 3, 3), strike)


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
