"""kill -9 at random instants of concurrent games. crowd.py holds the checks."""

import os
import random
import time

from harness import wait_until

from .crowd import Crowd

KILLS = int(os.environ.get("INAROW_KILLS", 20))


def play_for_a_random_while(crowd, dice):
    crowd.let_play(dice.randint(10, 80))
    time.sleep(dice.uniform(0, 0.02))


def report(crowd):
    print(f"{KILLS} kills: {dict(crowd.done)}")
    assert all(crowd.done[kind] for kind in ("moves", "takebacks", "declines"))


def test_a_killed_server_loses_nothing(start_server):
    server = start_server("--rate-limit", 0, "--threads", 2)
    dice = random.Random(1)
    with Crowd(server.url) as crowd:
        for _ in range(KILLS):
            play_for_a_random_while(crowd, dice)
            server.kill()
            if dice.random() < 0.2:  # Once more, while it recovers.
                server.launch()
                time.sleep(dice.uniform(0, 0.03))
                server.kill()
            server.start()
    report(crowd)


def test_a_cluster_loses_nothing_when_servers_and_the_database_are_killed(postgres, proxied_cluster):
    servers, proxy = proxied_cluster
    dice = random.Random(2)
    victims = ([postgres, *servers, *servers] * KILLS)[:KILLS]
    dice.shuffle(victims)
    with Crowd(f"ws://{proxy}/ws") as crowd:
        for victim in victims:
            play_for_a_random_while(crowd, dice)
            victim.kill()
            victim.start()
        wait_until(lambda: all(server.get("/healthz").status == 200 for server in servers), "every server to recover")
    report(crowd)


def test_a_rolling_restart_ends_no_game(proxied_cluster):
    servers, proxy = proxied_cluster
    with Crowd(f"ws://{proxy}/ws") as crowd:
        for server in servers * 2:
            crowd.let_play(50)
            server.stop()
            crowd.let_play(50)
            server.start()
    assert crowd.done["moves"]
