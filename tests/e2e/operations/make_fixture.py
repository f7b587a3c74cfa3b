"""Records a database of today's format, with every kind of event and ending, for test_old_formats.py.

From tests/e2e: python3 -m operations.make_fixture fixtures/format-N
"""

import json
import sys
import tempfile
from pathlib import Path

from harness import Server, Table, play_out, run

from .common import CLOCK, X_WINS, come_back, lasting_part, stored, wait_for_result


def offer(asker, answerer, game, what, answer):
    asker.ask("offer", game=game, what=what)
    answerer.until("offer", what=what)
    reply = answerer.ask(answer, game=game, what=what)
    asker.until("game" if answer == "accept" else "offer")
    return reply


def play_finished_games(server, ann, bob):
    Table(ann, bob, public=True).play(*X_WINS)
    Table(bob, ann).play("a1", "b1", "c1", "b2", "a2", "a3", "b3", "c2", "c3")
    Table(ann, bob, variant="caro", rows=9, cols=12).resign()
    play_out(ann, ann.ask("play", opponent="bot", level="easy", side="o"))
    flagged = Table(ann, bob, clock={"initial_ms": 100, "increment_ms": 5}).game
    for player in (ann, bob):
        player.until("game", game=flagged, turn=None)
    Table(ann, server.connect()).o.drop()
    ann.until("game", turn=None)

    drawn = Table(ann, bob, public=True, variant="standard", clock=CLOCK)
    drawn.play("h8", "h9")
    offer(ann, bob, drawn.game, "draw", "accept")
    offer(bob, ann, drawn.game, "rematch", "accept")


def start_unfinished_games(server, ann, bob):
    renju = Table(ann, bob, variant="renju", opening=["h8", "a1", "i8", "a3", "j9", "a5"], clock=CLOCK)
    renju.play("j10", "o15", "c3")
    renju.state = offer(ann, bob, renju.game, "takeback", "accept")
    offer(bob, ann, renju.game, "draw", "decline")
    ann.ask("play", variant="gomoku", opponent="bot", level="medium")
    ann.ask("move", game=ann.log[-1]["game"], at="e5")
    ann.until("moved", ply=2)

    cat = server.player("Cat")
    Table(cat, bob, variant="freestyle").play("h8")
    cat.drop()
    bob.until("presence", online=False)
    return cat


def record(server, folder):
    ann, bob = server.player("Ann"), server.player("小波")
    play_finished_games(server, ann, bob)
    cat = start_unfinished_games(server, ann, bob)
    aborted = Table(ann, server.connect()).game
    server.kill()
    wait_for_result(server.start(), aborted)

    expected = {"players": [], "games": {}}
    for client in (ann, bob, cat):
        client, _ = come_back(server, client)
        history = [game["game"] for game in client.ask("history")["games"]]
        unfinished = sorted(client.welcome["games"])
        expected["players"].append({"token": client.token, "player": client.welcome["player"],
                                    "unfinished": unfinished, "history": history})
        expected["games"] |= {game: lasting_part(stored(server, game)) for game in history + unfinished}
    folder.mkdir(parents=True)
    run("inarow-server", "backup", "--data", server.data, "--to", folder / "inarow.db").check_returncode()
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        recorder = Server(Path(scratch)).start()
        try:
            record(recorder, Path(sys.argv[1]))
        finally:
            recorder.finish()
