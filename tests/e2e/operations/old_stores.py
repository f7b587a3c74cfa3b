"""The stores in tests/e2e/fixtures, which make_fixture.py recorded, and what must hold of each."""

import json
import shutil

from harness import first_free_cell, run, seconds_of, wait_until

from .common import FIXTURES, stored
from .survey import known_part, survey, survey_account

FLAGS = ("--rate-limit", 0, "--bot-think-ms", 20)


def copy_of(fixture, folder):
    return shutil.copytree(FIXTURES / fixture, folder, ignore=shutil.ignore_patterns("*.json"))


def restore(fixture, postgres, database):
    postgres.sql((FIXTURES / fixture / "dump.sql").read_text(), database)


def without_moment_of_abort(fields):
    """One game is aborted as the store is opened."""
    if (fields.get("result") or fields).get("reason") == "aborted":
        fields.pop("finished_at", None)
    return fields


def expectations(fixture):
    """Format 1 kept a name in each game. Now a renamed player's old games have the present one."""
    text = (FIXTURES / fixture / "expected.json").read_text(encoding="utf-8")
    old, new = json.loads(text)["renamed"]
    in_sgf = old.replace("\\", "\\\\").replace("]", "\\]")
    for spelling in (old, in_sgf):
        text = text.replace(json.dumps(spelling)[1:-1], new)
    expected = json.loads(text, object_hook=without_moment_of_abort)
    # A guest who has never played is forgotten a day after the recording.
    expected["players"] = {token: player for token, player in expected["players"].items()
                           if player["history"] or player["unfinished"]}
    return expected


def assert_whole(server, fixture):
    """The server says what the one that wrote the fixture said, and its unfinished games go on."""
    expected = expectations(fixture)
    answers, clients = survey(server, list(expected["games"]), list(expected["players"]))
    for part in ("games", "players"):
        for key, answer in expected[part].items():
            assert known_part(answers[part][key], answer) == answer, key
    assert known_part(answers["list"], expected["list"]) == expected["list"]
    assert_moments(answers, *expected["recorded"])
    for handle, account in expected.get("accounts", {}).items():
        assert survey_account(server, handle) == account
    for room, game in expected.get("invitations", {}).items():
        assert server.connect().ask("invitation", room=room)["game"] == game
    for cup, table in expected.get("tournaments", {}).items():
        assert known_part(server.get(f"/tournaments/{cup}").json(), table) | {"link": None} == table
    store = ["--database", server.database] if server.database else ["--data", server.data]
    assert run("inarow-server", "check", *store).returncode == 0

    game, offerer = expected["declined_draw"]
    clients[offerer].refused("cannot_offer", "offer", game=game, what="draw")
    wait_until(lambda: len(stored(server, expected["bot_to_move"])["moves"]) == 6, "the bot's move")
    unfinished = [game["state"] for game in answers["games"].values() if game["state"]["turn"]]
    assert unfinished
    for state in unfinished:
        mover = clients[state["players"][state["turn"]]["id"]]
        assert mover.ask("move", game=state["game"], at=first_free_cell(state))["ply"] == len(state["moves"]) + 1
        mover.ask("resign", game=state["game"])
        assert mover.ask("history")["games"][0]["game"] == state["game"]


def assert_moments(answers, first, last):
    states = {game: answer["state"] for game, answer in answers["games"].items()}
    for state in states.values():
        assert first <= seconds_of(state["started_at"]) <= last
        assert (state["finished_at"] is None) == (state["result"] is None)
        if state["result"] and state["result"]["reason"] != "aborted":  # One is aborted as the store is opened.
            assert seconds_of(state["started_at"]) <= seconds_of(state["finished_at"]) <= last
    for entry in answers["list"] + [entry for player in answers["players"].values() for entry in player["history"]]:
        assert all(entry[field] == states[entry["game"]][field] for field in ("started_at", "finished_at"))
