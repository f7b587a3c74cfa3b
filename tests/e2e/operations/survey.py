"""Everything that a server will say about its stored games and players, in a form that two versions can compare."""

import re

from accounts import log_in
from harness import wait_until

from .common import stored


def timeless(state):
    """A `game` message without the readings that depend on the moment."""
    if state["clock"] and state["turn"]:
        state["clock"].pop(state["turn"] + "_ms")
    for person in state["players"].values():
        person.pop("forfeit_in_ms", None)
    return state


def survey_game(server, game):
    sgf, psq = (server.get(f"/games/{game}.{ending}").text for ending in ("sgf", "psq"))
    return {"state": timeless(stored(server, game)), "sgf": re.sub(r"DT\[[^]]*]", "", sgf), "psq": psq}


def survey_player(client):
    history = client.ask("history")["games"]
    older = client.ask("history", before=history[len(history) // 2]["game"])["games"] if history else []
    return {"player": client.welcome["player"], "unfinished": sorted(client.welcome["games"]), "history": history,
            "older": [entry["game"] for entry in older]}


def survey_account(server, handle):
    """A rating's deviation is left out, since it grows with time."""
    with log_in(server, handle) as client:
        ratings = server.get(f"/players/{handle}").json()["ratings"]
        return {"id": client.player_id,
                "ratings": {variant: [each["rating"], each["games"]] for variant, each in ratings.items()}}


def survey(server, games, tokens):
    """Returns the answers, and each player's connection by id. The server must have no limit on requests."""
    def still_online():
        states = [stored(server, game) for game in games]
        return [person for state in states if not state["result"] for person in state["players"].values()
                if person["online"] and not person["bot"]]

    wait_until(lambda: not still_online(), "the server to take over the games")
    answers = {"games": {game: survey_game(server, game) for game in games},
               "list": server.connect().ask("list")["games"]}
    clients = [server.player(token=token) for token in tokens]
    answers["players"] = {token: survey_player(client) for token, client in zip(tokens, clients)}
    return answers, {client.player_id: client for client in clients}


def known_part(answer, expected):
    """The answer without the fields that were added after `expected` was recorded."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {name: known_part(value, expected[name]) for name, value in answer.items() if name in expected}
    if isinstance(answer, list) and isinstance(expected, list) and len(answer) == len(expected):
        return [known_part(*pair) for pair in zip(answer, expected)]
    return answer
