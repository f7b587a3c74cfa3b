"""Records what a killed server leaves in each database, and what it says about that once it has started again.

From tests/e2e, with the build that is to be recorded in INAROW_BIN: python3 -m operations.make_fixture FORMAT
"""

import contextlib
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from accounts import PASSWORD
from contests import Contest
from harness import DRAWN, Postgres, Server, Table, play_out, run, wait_until

from .common import FIXTURES, SQLITE_FILES, X_WINS, sql, wait_for_result
from .survey import survey, survey_account

CLOCK = {"initial_ms": 600_000, "increment_ms": 2000}
FLAGS = ["--rate-limit", 0, "--bot-think-ms", 60_000]
HANDLES = ("hal", "ida")
FIVE = ("e5", "a1", "f5", "a3", "g5", "a5", "h5", "a7", "i5")
LARGE = {"gomoku": {}, "freestyle": {"rows": 26, "cols": 26}, "standard": {}, "renju": {},
         "caro": {"rows": 9, "cols": 12}}


def offer(asker, answerer, game, what, answer=None):
    asker.ask("offer", game=game, what=what)
    answerer.until("offer", what=what, state="open")
    if answer:
        reply = answerer.ask(answer, game=game, what=what)
        asker.until("game" if answer == "accept" else "offer")
        return reply


def seat(x, o, **options):
    """A table for two who may have news of their other games."""
    for client in (x, o):
        client.ask("list")
        client.unread.clear()
    return Table(x, o, **options)


class Recording:
    def __init__(self, server):
        self.server = server
        self.clients = []
        self.began = time.time()

    def player(self, name=None, token=None):
        self.clients.append(self.server.player(name, token))
        return self.clients[-1]

    def back(self, client, name=None):
        return self.player(name, client.token)

    def games(self):
        return list(dict.fromkeys(message["game"] for client in self.clients for message in client.log
                                  if message["type"] == "game"))

    def tokens(self):
        return list(dict.fromkeys(client.token for client in self.clients))


def empty_the_journal(server):
    """SQLite's journal is folded into the games' rows when it is long. The games that made it so are then pruned."""
    file = server.data / "inarow.db"
    first_log = "SELECT log FROM games ORDER BY number LIMIT 1"
    before = sql(file, first_log)
    while sql(file, first_log) == before:
        run("inarow-load", "--server", server.url, "--games", 2, "--duration", 1).check_returncode()
    server.flags = [*FLAGS, "--keep-days", "0.00000001"]
    server.restart()
    wait_until(lambda: sql(file, "SELECT count(*) FROM games WHERE finished_us IS NOT NULL") == [(0,)], "pruning")
    server.stop()
    small = server.data.with_name("small")
    small.mkdir()
    run("inarow-server", "backup", "--data", server.data, "--to", small / "inarow.db").check_returncode()
    server.data, server.flags = small, FLAGS
    server.start()


def end_games_by_time(recording):
    """The grace is short for one run of the server, so the players of other games return to it at once."""
    server = recording.server
    regulars = recording.clients[:2]
    server.flags = [*FLAGS, "--grace", 2]
    server.restart()
    for client in regulars:
        recording.back(client)
    fay, gus = recording.player("Fay"), recording.player("Gus")
    wait_for_result(server, seat(fay, gus, clock={"initial_ms": 100, "increment_ms": 5}).game)
    for leavers in (1, 2):
        table = seat(recording.back(fay), recording.back(gus))
        table.play("b2")
        for client in (table.x, table.o)[:leavers]:
            client.drop()
        wait_for_result(server, table.game)
    server.flags = FLAGS
    server.restart()


def play_finished_games(recording, ann, bob):
    server = recording.server
    seat(ann, bob, public=True).play(*X_WINS)
    seat(bob, ann).play(*DRAWN)
    for variant, size in LARGE.items():
        seat(ann, bob, variant=variant, clock=CLOCK if variant == "renju" else None, **size).play(*FIVE)
    seat(bob, ann, variant="gomoku", rows=7, cols=5, k=4, opening=["c4", "a1"]).resign()
    for level, side in [("random", "x"), ("easy", "o")]:
        play_out(ann, ann.ask("play", opponent="bot", level=level, side=side))
    seat(ann, server.connect()).o.drop()
    ann.until("game", turn=None)

    kitty = recording.player("Kitty ]\\")
    declined = seat(kitty, bob)
    declined.resign()
    offer(kitty, bob, declined.game, "rematch", "decline")
    recording.back(kitty, "Cat")

    drawn = seat(ann, bob, public=True, variant="standard", clock=CLOCK)
    drawn.play("h8", "h9")
    offer(ann, bob, drawn.game, "draw", "accept")
    offer(bob, ann, drawn.game, "rematch", "accept")


def start_unfinished_games(recording, ann, bob):
    """Returns the game in which Bob's offer of a draw has been declined."""
    server = recording.server
    for variant, size in [("tictactoe", {}), ("caro", LARGE["caro"]), ("gomoku", {})]:
        seat(bob, ann, public=True, variant=variant, **size).play("b2", "c3", "a2")
    renju = seat(ann, bob, variant="renju", opening=["h8", "a1", "i8", "a3", "j9", "a5"], clock=CLOCK)
    renju.play("j10", "o15", "c3")
    renju.state = offer(ann, bob, renju.game, "takeback", "accept")
    offer(bob, ann, renju.game, "draw", "decline")
    game = ann.ask("play", variant="gomoku", opponent="bot", level="medium")["game"]
    for cell in ("e5", "a1"):
        ann.ask("move", game=game, at=cell)
        ann.until("moved", side="o")
    ann.ask("offer", game=game, what="takeback")
    ann.until("game", game=game)

    host, eve = server.connect(), recording.player("Eve")
    seats = host.ask("host", variant="standard", clock=CLOCK)["seats"]
    eve.ask("join", room=seats["x"])
    bob.ask("join", room=seats["o"])
    eve.drop()
    bob.until("presence", online=False)
    return renju.game


def play_as_accounts(recording):
    """Returns the code of an invitation that was accepted, and its game."""
    hal, ida = recording.player("Hal"), recording.player("Ida")
    for client, handle in zip((hal, ida), HANDLES):
        client.ask("register", handle=handle, password=PASSWORD)
    hal.ask("new_token", label="a bot")
    seat(hal, ida, public=True, rated=True, clock=CLOCK).play(*X_WINS)
    hal.ask("invite", to=HANDLES[1])
    room = hal.ask("invite", variant="standard", opening_rule="swap2", side="x")["room"]
    game = ida.ask("join", room=room, opening_rules=True)["game"]
    for cell in ("h8", "h9", "i9"):
        hal.ask("move", game=game, at=cell)
    ida.ask("choose", game=game, option="x")
    hal.ask("move", game=game, at="g7")
    return {room: game}


def hold_tournaments(server):
    """Returns one of each system. They are finished, since an unfinished one would change as the fixture ages."""
    cups = [Contest(server, "swiss", 3, rounds=2, public=True), Contest(server, "ladder", 1, bots=["random"]),
            Contest(server, "round_robin", games=2, bots=["random", "easy"], entrants=["hal"])]
    for cup in cups:
        cup.direct("start")
    cups[0].play_to_the_end()
    [person] = cups[1].clients.values()
    play_out(person, person.until("game"))
    cups[1].direct("finish")
    return {cup.id: cup.wait_for(state="finished") | {"link": None} for cup in cups}


def play_the_last_moments(recording, ann, bob):
    """Offers stay open, a player has no token, and a bot is thinking. Returns the bot's game."""
    server = recording.server
    for what in ("draw", "takeback", "rematch"):
        table = seat(ann, bob, clock=CLOCK)
        table.play("a1")
        if what == "rematch":
            table.resign()
        offer(ann, bob, table.game, what)
    seat(ann, server.connect()).play("c3")
    server.connect().ask("play", room="den")
    dan = server.player("Dan")
    game = dan.ask("play", variant="freestyle", opponent="bot", level="max", opening=["h8", "i9", "c3", "m4"])["game"]
    dan.ask("move", at="l12")
    return game


def record(server, folder, save):
    recording = Recording(server.start())
    ann, bob = recording.player("Ann"), recording.player("小波")
    long = seat(ann, bob, variant="freestyle")
    long.play("h8", "h9")
    if not server.database:
        empty_the_journal(server)
    ann, bob = recording.back(ann), recording.back(bob)
    ann.ask("move", game=long.game, at="i8")
    end_games_by_time(recording)
    ann, bob = recording.back(ann), recording.back(bob)
    play_finished_games(recording, ann, bob)
    declined = start_unfinished_games(recording, ann, bob)
    invitations = play_as_accounts(recording)
    tournaments = hold_tournaments(server)
    if not server.database:  # Only the last moments stay in the write-ahead log, which keeps it short.
        assert sql(server.data / "inarow.db", "PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    thinking = play_the_last_moments(recording, ann, bob)
    server.kill()
    folder.mkdir(parents=True)
    save(folder)

    games, tokens = recording.games(), recording.tokens()
    answers, _ = survey(server.start(), games, tokens)
    notes = {"recorded": [int(recording.began), int(time.time()) + 1], "renamed": ["Kitty ]\\", "Cat"],
             "declined_draw": [declined, bob.player_id], "bot_to_move": thinking, "list": answers["list"],
             "accounts": {handle: survey_account(server, handle) for handle in HANDLES}, "invitations": invitations,
             "tournaments": tournaments}
    # One line for each game and player.
    parts = [f"{json.dumps(name)}: {compact(value)}" for name, value in notes.items()]
    for name in ("games", "players"):
        lines = ",\n".join(f" {json.dumps(key)}: {compact(value)}" for key, value in answers[name].items())
        parts.append(f"{json.dumps(name)}: {{\n{lines}}}")
    (folder / "expected.json").write_text("{" + ",\n".join(parts) + "}\n", encoding="utf-8")


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def main(version):
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = Postgres()
        stack.callback(postgres.remove)
        postgres.start()
        url = postgres.new_database()
        alone, shared = Server(scratch / "alone", FLAGS), Server(scratch / "shared", FLAGS, database=url)
        stack.callback(alone.finish)
        stack.callback(shared.finish)
        record(alone, FIXTURES / f"format-{version}-sqlite",
               lambda folder: [shutil.copyfile(alone.data / name, folder / name) for name in SQLITE_FILES])
        record(shared, FIXTURES / f"format-{version}-postgresql",
               lambda folder: (folder / "dump.sql").write_text(postgres.dump(url)))


if __name__ == "__main__":
    main(int(sys.argv[1]))
