"""Stored bytes that have changed are never served, and harm nothing else."""

import collections
import os
import random
import re
import shutil

import pytest

from harness import Service, Table, play_out, run, wait_until

from .common import CLOCK, X_WINS, assert_one_line, come_back, sql, stored, wait_for_health
from .old_stores import copy_of
from .survey import timeless

PAGE = 4096
FLIPS = int(os.environ.get("INAROW_FLIPS", 25))
DAMAGE = "inarow_damaged_records_total"


def check(*store):
    return run("inarow-server", "check", *store)


def flipped(value, index):
    return value[:index] + bytes([value[index] ^ 1]) + value[index + 1:]


def flip_in_sqlite(server, table, column, where):
    file = server.data / "inarow.db"
    [(row, value)] = sql(file, f"SELECT rowid, {column} FROM {table} WHERE {where}")
    value = flipped(value, len(value) // 2) if isinstance(value, bytes) else value ^ 1
    sql(file, f"UPDATE {table} SET {column} = ? WHERE rowid = ?", value, row)


def flip_in_postgresql(postgres, database, table, column, where):
    middle = f"length({column}) / 2"
    assert postgres.sql(f"UPDATE {table} SET {column} = set_byte({column}, {middle}, get_byte({column}, {middle}) # 1)"
                        f" WHERE {where} RETURNING 1", database) == "1"


def fill(server):
    """Returns finished and unfinished games, and tokens."""
    ann, bob = server.player("Ann"), server.player("Bob")
    games = []
    for number in range(6):
        table = Table(ann, bob, public=True, variant="gomoku", k=3, clock=CLOCK if number % 2 else None)
        table.play(*X_WINS[:5 if number < 3 else 4])
        games.append(table.game)
    return games, [ann.token, bob.token]


def answers_of(server, games, tokens):
    """A refusal is None, and a game that is not found is False."""
    answers = {}
    for game in games:
        response = server.get(f"/games/{game}")
        answers[game] = None if response.status == 503 else response.status == 200 and timeless(response.json())
    requests = {"list": server.connect().request("list")}
    for token in tokens:
        client = server.connect()
        requests[token] = welcome = client.request("hello", token=token)
        requests["history", token] = client.request("history") if welcome["type"] == "welcome" else welcome
    return answers | {key: None if reply.get("code") == "unavailable" else reply for key, reply in requests.items()}


def nameless(answer):
    if isinstance(answer, dict):
        return {field: nameless(value) for field, value in answer.items() if field != "name"}
    return list(map(nameless, answer)) if isinstance(answer, list) else answer


def is_part_of(answer, whole):
    """A listing may leave a damaged game out, and a player whose name is damaged gets a guest's."""
    if "'Guest " in str(answer):
        answer, whole = nameless(answer), nameless(whole)
    if not answer or answer.get("code") == "bad_token":
        return True
    if "games" in answer:
        return answer | {"games": whole["games"]} == whole and all(game in whole["games"] for game in answer["games"])
    return answer == whole


@pytest.mark.parametrize("file", ["inarow.db", "inarow.db-wal"])
def test_no_flipped_bit_is_served_or_goes_unreported(start_server, make_server, tmp_path, file):
    server = start_server("--rate-limit", 0)
    games, tokens = fill(server)
    server.stop() if file == "inarow.db" else server.kill()
    pristine = shutil.copytree(server.data, tmp_path / "pristine")
    truth = answers_of(server.start(), games, tokens)
    server.stop()

    original = (pristine / file).read_bytes()
    # Most of the rest is empty space, and the text of the schema.
    first = 0 if file.endswith("wal") or FLIPS > 500 else PAGE
    used = [index for index in range(first, len(original)) if original[index]]
    dice = random.Random(1)
    outcomes = collections.Counter()
    for index in dice.sample(used, min(len(used), FLIPS if file == "inarow.db" else FLIPS // 5)):
        data = shutil.copytree(pristine, tmp_path / "flipped")
        bit = 1 << dice.randrange(8)
        (data / file).write_bytes(original[:index] + bytes([original[index] ^ bit]) + original[index + 1:])
        verdict = check("--data", data)
        victim = make_server("--rate-limit", 0, data=data).launch()
        if not victim.comes_up():
            outcome = "store refused"
            assert "inarow.db" in victim.stderr, (index, bit)
        elif (answers := answers_of(victim, games, tokens)) == truth:
            outcome = "harmless"
        else:
            outcome = "record refused"
            for key in truth:
                assert is_part_of(answers[key], truth[key]), (index, bit, answers[key], truth[key])
            assert "damaged" in victim.stderr and victim.metrics()[DAMAGE], (index, bit)
        assert outcome == "harmless" or verdict.returncode == 1, (index, bit, victim.stderr)
        victim.finish()
        shutil.rmtree(data)
        outcomes[outcome] += 1
    print(dict(outcomes))
    assert outcomes["store refused"] + outcomes["record refused"]


@pytest.fixture(params=["sqlite", "postgresql"])
def either(request, start_server):
    """A server on either database, the flags that name its store, and flip(table, column, where)."""
    if request.param == "sqlite":
        server = start_server("--rate-limit", 0)
        return server, ["--data", server.data], lambda *place: flip_in_sqlite(server, *place)
    postgres, database = request.getfixturevalue("postgres"), request.getfixturevalue("database")
    server = start_server("--rate-limit", 0, database=database)
    return server, ["--database", database], lambda *place: flip_in_postgresql(postgres, database, *place)


def test_a_sound_store_passes_the_check_in_use_and_at_rest(either):
    server, store, _ = either
    fill(server)
    for then in (server.kill, server.start, server.stop, lambda: None):
        done = check(*store)
        assert (done.returncode, done.stderr) == (0, "") and re.fullmatch(r"checked \d\d rows, .*\n", done.stdout)
        then()


@pytest.mark.parametrize("part", ["log", "summary"])
@pytest.mark.parametrize("finished", [True, False])
def test_a_damaged_game_is_refused_logged_counted_and_named_by_the_check(either, part, finished):
    server, store, flip = either
    games, tokens = fill(server)
    server.stop()
    oldest = f"(SELECT id FROM games WHERE finished_us IS {'NOT' * finished} NULL ORDER BY started_us LIMIT 1)"
    if part == "log" and server.database:
        flip("events", "bytes", f"game = {oldest} AND position = 2")
    else:
        flip("games", part, f"id = {oldest}")
    victim = games.pop(0 if finished else 3)

    done = check(*store)
    assert done.returncode == 1 and [line.split(":")[0] for line in done.stdout.splitlines()] == [f"games {victim}"]
    assert server.start().get(f"/games/{victim}").status == 503
    assert f"game {victim} is refused" in server.stderr and server.metrics()[DAMAGE]
    assert all(stored(server, game)["moves"][:4] == list(X_WINS[:4]) for game in games)
    assert server.player(token=tokens[0]).ask("move", game=games[-1], at=X_WINS[4])["result"]["winner"] == "x"
    assert "cannot store" not in server.stderr


def test_a_damaged_token_opens_no_door_and_a_damaged_name_is_not_shown(either):
    server, store, flip = either
    ann = server.player("Annabel")
    game = play_out(ann, ann.ask("play", opponent="bot"))["game"]
    server.stop()
    flip("tokens", "record", "true")
    flip("players", "profile", "true")
    assert [line.split(":")[0] for line in check(*store).stdout.splitlines()] == [
        f"players {ann.player_id}", f"tokens {ann.player_id}"]
    server.start().connect().refused("unavailable", "hello", token=ann.token)
    assert stored(server, game)["players"]["x"]["name"].startswith("Guest ")
    assert server.metrics()[DAMAGE] >= 2


def test_a_game_is_not_served_without_its_part_of_the_journal(server):
    table = Service([server]).table()
    table.play("a1", "b2")
    server.stop()
    sql(server.data / "inarow.db", "UPDATE games SET finished_us = 1")
    assert check("--data", server.data).returncode == 1
    assert server.start().get(f"/games/{table.game}").status == 503


def test_an_import_goes_on_past_a_damaged_game_and_names_it(server, database, start_server):
    games, _ = fill(server)
    server.stop()
    flip_in_sqlite(server, "games", "summary", "number = 1")
    done = run("inarow-server", "import", "--data", server.data, "--database", database)
    assert done.returncode == 0 and games[0] in done.stderr
    new = start_server(database=database)
    assert [new.get(f"/games/{game}").status for game in games] == [503] + [200] * 5


def test_a_player_whose_row_cannot_be_found_is_reported(server):
    table = Service([server]).table()
    server.stop()
    flip_in_sqlite(server, "players", "id", "true LIMIT 1")
    assert check("--data", server.data).returncode == 1
    stored(server.start(), table.game)
    assert "shown as a guest" in server.stderr


def test_a_flipped_column_seats_nobody_in_anothers_game(server):
    table, stranger = Service([server]).table(), server.player("Eve")
    server.stop()
    sql(server.data / "inarow.db", "UPDATE games SET first_player ="
                                   " (SELECT id FROM players WHERE id NOT IN (first_player, second_player))")
    assert table.game in check("--data", server.data).stdout
    assert server.start().player(token=stranger.token).welcome["games"] == []


def test_a_private_game_is_not_listed_by_a_flipped_column(server):
    table = Service([server]).table()
    server.stop()
    flip_in_sqlite(server, "games", "listed", "true")
    assert table.game in check("--data", server.data).stdout
    assert server.start().connect().ask("list")["games"] == []


def test_a_log_that_has_lost_its_end_is_found(postgres, database, start_server):
    server = start_server(database=database)
    table = Service([server]).table()
    table.play(*X_WINS)
    postgres.sql("DELETE FROM events WHERE position = (SELECT max(position) FROM events)", database)
    assert server.get(f"/games/{table.game}").status == 503
    assert table.game in check("--database", database).stdout


def test_the_check_says_what_it_cannot_check(postgres, database, tmp_path):
    assert_one_line(check("--data", tmp_path / "typo"), 1, "typo")
    assert_one_line(check("--database", database), 1, "no tables")
    assert not (tmp_path / "typo").exists() and postgres.sql("SELECT to_regclass('format')", database) == ""
    old = copy_of("format-1-sqlite", tmp_path / "old")
    assert "not checked" in check("--data", old).stdout
    assert sql(old / "inarow.db", "PRAGMA user_version") == [(1,)]


def test_a_bad_page_in_a_large_file_costs_only_its_own_games(start_server):
    server = start_server("--rate-limit", 0)
    ann = server.player()
    games = [play_out(ann, ann.ask("play", opponent="bot"))["game"] for _ in range(150)]
    unfinished = ann.ask("play", opponent="bot")["game"]
    server.stop()
    file = server.data / "inarow.db"
    sql(file, "INSERT INTO probe VALUES (zeroblob(17000000))")  # Now it is too large to be checked at start.
    [(page, lost)] = sql(file, "SELECT pageno, ncell FROM dbstat WHERE name = 'games' AND pagetype = 'leaf'"
                               " ORDER BY path LIMIT 1 OFFSET 2")
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * PAGE)
        damaged.write(b"\xff" * PAGE)
    assert check("--data", server.data).returncode == 1

    def statuses():
        return collections.Counter(server.get(f"/games/{game}").status for game in games)

    server.start()
    assert statuses() == {200: len(games) - lost, 503: lost}
    server.flags += ["--keep-days", "0.00000001"]
    server.restart()
    # SQLite merges pages as they empty, so it cannot empty the bad one's neighbours either.
    wait_until(lambda: statuses()[404] >= len(games) - 4 * lost, "pruning to pass the bad page")
    assert play_out(*come_back(server, ann))["game"] == unfinished
    assert "cannot store" not in server.stderr


@pytest.mark.parametrize("fault", ["INSERT INTO mail (server, kind, bytes) SELECT id, kind, 'x' FROM servers,"
                                   " unnest('{replaced,unheard of,NULL}'::text[]) AS kind WHERE alive",
                                   "ALTER TABLE mail RENAME bytes TO gone"])
def test_bad_mail_stops_nothing(postgres, database, start_server, fault):
    server = start_server(database=database)
    table = Service([server]).table()
    postgres.sql(fault, database)
    wait_until(lambda: "mail from" in server.stderr, "the mail to be read")
    assert table.play(*X_WINS)["result"]["winner"] == "x"
    assert "cannot store" not in server.stderr


def test_a_failing_statement_refunds_nobody_elses_turn(postgres, database, start_server):
    server = start_server(database=database)
    unlucky, other = Service([server]).table(), Service([server]).table(clock=CLOCK)
    other.x.assert_quiet(0.3)
    before = stored(server, other.game)["clock"]["x_ms"]
    postgres.sql("""DO $$ BEGIN EXECUTE format('ALTER TABLE events ADD CHECK (game <> %s) NOT VALID',
                    (SELECT id FROM games ORDER BY started_us LIMIT 1)); END $$""", database)
    unlucky.x.refused("unavailable", "move", at="a1")
    wait_for_health(server, 200)
    assert other.play("a1")["clock"]["x_ms"] <= before


def test_a_game_that_cannot_be_written_does_not_keep_its_player_from_the_others(postgres, database, start_server):
    server = start_server(database=database)
    ann = server.player()
    _, sound = (ann.ask("play", opponent="bot")["game"] for _ in range(2))
    server.stop()
    postgres.sql("""
        CREATE FUNCTION bad_page() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF NEW.game = (SELECT id FROM games ORDER BY started_us LIMIT 1) THEN RAISE data_corrupted; END IF;
            RETURN NEW; END $$;
        CREATE TRIGGER bad_page BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION bad_page()""", database)
    assert server.start().player(token=ann.token).ask("move", game=sound, at="a1")["ply"] == 1
    assert server.metrics()[DAMAGE]
