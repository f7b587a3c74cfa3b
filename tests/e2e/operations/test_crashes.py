"""kill -9 at random instants of concurrent games and tournaments. crowd.py and club.py hold the checks."""

import contextlib
import os
import random
import time

from harness import SynchronousPair, run, wait_until

from .club import Club
from .crowd import Crowd
from .nginx import cluster_proxy

KILLS = int(os.environ.get("INAROW_KILLS", 20))
UNLIMITED = ("--rate-limit", 0, "--max-per-address", 0)


@contextlib.contextmanager
def everybody_playing(url):
    """Gives a function that returns at a random instant, in the thick of play."""
    dice = random.Random(1)

    def play_a_while():
        crowd.let_play(dice.randint(10, 80))
        time.sleep(dice.uniform(0, 0.02))

    with Club(url) as club, Crowd(url, rated_pairs=2) as crowd:
        yield play_a_while
    print(f"{KILLS} kills: {dict(crowd.done)}, and {len(club.tables)} tournaments")
    assert all(crowd.done[kind] for kind in ("moves", "takebacks", "declines", "rated games"))


def test_a_killed_server_loses_nothing(start_server):
    server = start_server(*UNLIMITED, "--threads", 2)
    dice = random.Random(1)
    with everybody_playing(server.url) as play_a_while:
        for _ in range(KILLS):
            play_a_while()
            server.kill()
            if dice.random() < 0.2:  # Once more, while it recovers.
                server.launch()
                time.sleep(dice.uniform(0, 0.03))
                server.kill()
            server.start()
    assert run("inarow-server", "check", "--data", server.data).returncode == 0


def test_a_cluster_loses_nothing_to_kills_and_failovers(start_server, cleanup, tmp_path):
    databases = cleanup.enter_context(SynchronousPair())
    servers = [start_server(*UNLIMITED, "--trusted-proxy", "127.0.0.1", database=databases.url) for _ in range(2)]
    proxy = cleanup.enter_context(cluster_proxy(tmp_path, servers))

    def restart(victim):
        victim.kill()
        victim.start()

    strikes = [databases.fail_over, lambda: restart(databases.primary),
               *4 * [lambda: restart(servers[0]), lambda: restart(servers[1])]]
    strikes = (strikes * KILLS)[:KILLS]
    random.Random(2).shuffle(strikes)
    with everybody_playing(f"ws://{proxy}/ws") as play_a_while:
        for strike in strikes:
            play_a_while()
            strike()
        wait_until(lambda: all(server.get("/healthz").status == 200 for server in servers), "every server to recover")
    assert not any("lost commits" in server.stderr or "deadlock" in server.stderr for server in servers)
    assert run("inarow-server", "check", "--database", databases.url).returncode == 0


def test_a_rolling_restart_ends_no_game(proxied_cluster):
    servers, proxy = proxied_cluster
    with Crowd(f"ws://{proxy}/ws") as crowd:
        for server in servers * 2:
            crowd.let_play(50)
            server.stop()
            crowd.let_play(50)
            server.start()
    assert crowd.done["moves"]
