"""Players who ask for anything at any time, all at once, are still told one true story of each game.

The requests are seeded; how they interleave is up to the machine. INAROW_ROUNDS makes a run longer.
"""

import collections
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

REPLIES = {"play": {"waiting", "game"}, "host": {"waiting"}, "join": {"waiting", "game"}, "cancel": {"ok"},
           "move": {"moved", "ok"}, "resign": {"game"}, "offer": {"ok"}, "accept": {"game"}, "decline": {"ok"},
           "say": {"said"}, "watch": {"game"}, "unwatch": {"ok"}, "list": {"games"}, "history": {"games"}}
CELLS = [col + row for col in "abc" for row in "123"]


class Player:
    """Keeps each game as its messages tell it, and checks that every message follows from those before."""

    def __init__(self, service, seed, noticeboard):
        self.service, self.random, self.noticeboard = service, random.Random(seed), noticeboard
        self.client = service.player(check_schema=False)
        self.games = {}
        self.stories = collections.defaultdict(list)

    def run(self, rounds):
        for _ in range(rounds):
            self.exchange([self.some_request() for _ in range(self.random.randint(1, 4))])
            if self.random.random() < 0.03:
                self.reconnect()
        self.exchange([{"type": "cancel"}])

    def reconnect(self):
        old = self.client
        if self.random.random() < 0.5:
            old.drop()
        self.client = self.service.player(token=old.token, check_schema=False)
        self.games = {}

    def some_request(self):
        pick = self.random.choice
        mine = [game for game, state in self.games.items() if state["you"]]
        unfinished = [game for game in mine if not self.games[game]["result"]]
        if len(unfinished) < 2 and self.random.random() < 0.4:
            return pick([{"type": "play"}, {"type": "play", "opponent": "human"}, {"type": "play", "room": "den"},
                         {"type": "play", "room": "den", "clock": {"initial_ms": 100}}, {"type": "host"},
                         {"type": "play", "opponent": "bot", "side": "o"}, {"type": "cancel"},
                         {"type": "join", "room": pick(self.noticeboard["rooms"][-4:])}])
        game, lately = pick(unfinished or [None]), pick(mine[-2:] or [None])
        what, answer = pick(["draw", "takeback", "takeback"]), pick(["offer", "offer", "accept", "decline"])
        if self.random.random() < 0.6:
            return {"type": "move", "game": game, "at": pick(CELLS), "ply": pick([None, None, 1, 2])}
        return pick([{"type": answer, "game": game, "what": what}, {"type": answer, "game": lately, "what": "rematch"},
                     {"type": pick(["watch", "watch", "unwatch"]), "game": pick(self.noticeboard["games"][-6:])},
                     {"type": "say", "game": lately, "text": "hm"}] * 4
                    + [{"type": "resign", "game": game}, {"type": "list"}, {"type": "history"}])

    def exchange(self, requests):
        self.client.send_raw(*(json.dumps(request | {"id": number}) for number, request in enumerate(requests)))
        for number, request in enumerate(requests):
            while "id" not in (message := self.client.receive()):
                self.hear(message, {})
            assert message["id"] == number
            assert message["type"] in REPLIES[request["type"]] | {"error"}, (request, message)
            assert message.get("code") not in ("unavailable", "bad_request"), (request, message)
            self.hear(message, request)

    def hear(self, message, request):
        known = self.games.get(message.get("game"))
        story = self.stories[message.get("game")]
        story.append(message)
        if message["type"] == "waiting" and message["seats"]:
            self.noticeboard["rooms"] += message["seats"].values()
        elif message["type"] == "moved":
            assert known and not known["result"] and message["ply"] == len(known["moves"]) + 1, story
            assert (message["side"], message["you"]) == (known["turn"], known["you"]), story
            known.update(moves=known["moves"] + [message["at"]], turn=message["turn"], result=message["result"])
        elif message["type"] == "game":
            if known:
                check_follows(known, message, request.get("type") == "watch", story)
            self.noticeboard["games"].append(message["game"])
            self.games[message["game"]] = {field: message[field] for field in ["you", "moves", "turn", "result"]}
        elif request.get("type") == "unwatch" and not self.games.get(request["game"], {}).get("you"):
            self.games.pop(request["game"], None)

    def finish_games(self):
        self.exchange([{"type": "list"}])
        for game in [game for game, state in self.games.items() if state["you"] and not state["result"]]:
            self.exchange([{"type": "resign", "game": game}])


def check_follows(known, state, asked_for, story):
    if asked_for:
        assert (state["moves"], state["result"]) == (known["moves"], known["result"]), story
    elif state["result"]:
        assert not known["result"] and state["moves"] == known["moves"], story
    else:
        assert state["moves"] in (known["moves"][:-1], known["moves"][:-2]) and known["moves"], story


@pytest.mark.parametrize("seed", [1, 2])
def test_everyone_hears_one_true_story(start_service, seed):
    service = start_service("--threads", 3, "--rate-limit", 0, "--bot-after", 0.02)
    noticeboard = {"rooms": ["den"], "games": ["0000000000"]}
    players = [Player(service, 100 * seed + number, noticeboard) for number in range(8)]
    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(lambda player: player.run(int(os.environ.get("INAROW_ROUNDS", 100))), players))
    for player in players:
        player.finish_games()
    service.wait_for_gauge("inarow_games_active", 0)

    assert len(set(noticeboard["games"])) > len(players)
    for player in players:
        player.exchange([{"type": "watch", "game": game} for game in player.games])
        for game, state in player.games.items():
            stored = service.get(f"/games/{game}").json()
            assert (state["moves"], state["result"]) == (stored["moves"], stored["result"])
        player.client.drop()
    for gauge in ["inarow_connections", "inarow_players_waiting"]:
        service.wait_for_gauge(gauge, 0)
