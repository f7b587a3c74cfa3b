"""Registering, logging in, renaming and erasing."""

import hashlib
import json
import shutil
import time

import pytest

from accounts import PASSWORD, log_in, register
from harness import ROOT, X_WINS, Table, run


def test_a_guest_becomes_an_account_and_keeps_their_id_token_and_game(service):
    table = service.table()
    ann = table.x
    assert ann.welcome["player"]["handle"] is None
    person = ann.ask("register", handle="Ann_1", password=PASSWORD)["player"]
    assert person == {"id": ann.player_id, "name": "Ann", "handle": "Ann_1", "bot": None}
    table.o.expect("renamed", game=table.game, side="x", player=person)
    ann.refused("not_allowed", "register", handle="again", password=PASSWORD)

    laptop = log_in(service, " ＡNN_1 ")
    assert laptop.welcome["player"] == person and laptop.token != ann.token
    assert laptop.expect("game", game=table.game, you="x")["players"]["x"]["handle"] == "Ann_1"
    assert service.player(token=ann.token).welcome["player"] == person


def test_a_handle_has_one_owner_even_when_two_ask_at_once(service):
    rivals = [service.player(), service.player()]
    for rival, spelling in zip(rivals, ("ann", "ANN")):
        rival.send("register", handle=spelling, password=PASSWORD)
    replies = sorted((rival.receive() for rival in rivals), key=lambda reply: reply["type"])
    assert replies[0]["code"] == "handle_taken"
    assert replies[1]["player"]["name"] == replies[1]["player"]["handle"]
    service.player().refused("handle_taken", "register", handle="aNn", password=PASSWORD)


def test_a_wrong_handle_and_a_wrong_password_get_the_same_answer(service):
    register(service, "ann")
    client = service.connect()
    answers = [client.refused("bad_login", "login", id=1, handle=handle, password=password)
               for handle, password in (("ann", PASSWORD + " "), ("ann", ""), ("bob", PASSWORD), ("?", PASSWORD))]
    assert all(answer == answers[0] for answer in answers)
    client.ask("login", handle="ann", password=PASSWORD)
    client.refused("bad_request", "login", handle="ann", password=PASSWORD)


def test_managing_a_player_needs_a_hello(service):
    client = service.connect()
    for kind, fields in {"rename": {"name": "Ann"}, "register": {"handle": "ann", "password": PASSWORD},
                         "new_token": {"label": "bot"}, "tokens": {}, "erase_me": {}}.items():
        client.refused("not_registered", kind, **fields)
    client.ask("hello")
    client.refused("not_registered", "change_password", password=PASSWORD, new_password=PASSWORD)


def test_a_new_name_reaches_every_connection_the_opponent_and_old_games(service):
    phone, bob = register(service, "ann", "Ann"), service.player("Bob")
    old = Table(phone, bob)
    old.resign()
    table = Table(phone, bob)
    laptop = log_in(service, "ann")
    person = phone.ask("rename", name="Anna")["player"]
    assert (person["name"], person["handle"]) == ("Anna", "ann")
    laptop.until("player", player=person)
    bob.expect("renamed", game=table.game, player=person)
    assert service.get(f"/games/{old.game}").json()["players"]["x"]["name"] == "Anna"

    service.player("Annie", token=phone.token)
    assert laptop.until("player")["player"]["name"] == "Annie"


def test_no_name_looks_like_a_handle(service):
    guest = service.player("@ann")
    assert guest.welcome["player"]["name"] == "_ann"
    for typed, shown in {"＠ann": "_ann", "﹫ann": "_ann", "\u2060@ann": "\u2060_ann", "ann@home": "ann@home"}.items():
        assert guest.ask("rename", name=typed)["player"]["name"] == shown


def test_a_new_password_revokes_every_other_token(service):
    phone = register(service, "ann")
    laptop = log_in(service, "ann")
    bots = phone.ask("new_token", label="bot")["token"]
    phone.refused("bad_login", "change_password", password="not this one", new_password="caf\u00e9 au lait")
    assert len(laptop.ask("tokens")["tokens"]) == 3

    phone.ask("change_password", password=PASSWORD, new_password="caf\u00e9 au lait")
    assert laptop.wait_closed() == 4002
    for token in (laptop.token, bots):
        service.connect().refused("bad_token", "hello", token=token)
    assert [token["current"] for token in phone.ask("tokens")["tokens"]] == [True]
    service.connect().refused("bad_login", "login", handle="ann", password=PASSWORD)
    log_in(service, "ann", "cafe\u0301 au lait")


def test_an_erased_account_is_anonymous_and_its_handle_stays_taken(service):
    ann, bob = register(service, "ann", "Annabel"), service.player("Bob")
    old = Table(ann, bob)
    old.play(*X_WINS)
    table = Table(ann, bob)
    laptop = log_in(service, "ann")
    ann.refused("bad_login", "erase_me")
    ann.refused("bad_login", "erase_me", password="not this one")
    ann.ask("erase_me", password=PASSWORD)
    assert (ann.wait_closed(), laptop.wait_closed()) == (4002, 4002)
    assert bob.until("game", game=table.game)["result"] == {"winner": "o", "reason": "abandoned"}

    for game in (old.game, table.game):
        shown = service.get(f"/games/{game}").json()["players"]["x"]
        assert (shown["name"], shown["handle"]) == ("Anonymous", None)
        assert "PB[Anonymous]" in service.get(f"/games/{game}.sgf").text
    assert {game["players"]["x"]["name"] for game in bob.ask("history")["games"]} == {"Anonymous"}
    service.connect().refused("bad_token", "hello", token=ann.token)
    service.connect().refused("bad_login", "login", handle="ann", password=PASSWORD)
    bob.refused("handle_taken", "register", handle="Ann", password=PASSWORD)


def test_a_guest_erases_themselves_without_a_password(service):
    guest = service.player("Ann")
    guest.ask("erase_me")
    assert guest.wait_closed() == 4002
    service.connect().refused("bad_token", "hello", token=guest.token)


def test_the_files_hold_no_secret_and_nothing_that_was_erased(start_server):
    def found(traces):
        everything = b"".join(file.read_bytes() for file in server.data.iterdir()) + server.stderr.encode()
        return [trace for trace in traces if trace in everything]

    server = start_server("--log-level", "debug")
    ann = register(server, "Zebedee", "Former Name")
    Table(ann, server.player("Bob")).play(*X_WINS)
    ann.ask("rename", name="Present Name")
    bots = ann.ask("new_token", label="Kitchen Computer")["token"]
    traces = [b"Zebedee", b"Former Name", b"Present Name", b"Kitchen Computer", b"$argon2id$",
              *(hashlib.sha256(token.encode()).digest() for token in (ann.token, bots))]
    assert found(traces) == traces
    assert not found([secret.encode() for secret in (PASSWORD, ann.token, bots)])

    ann.ask("erase_me", password=PASSWORD)
    assert not found([*traces, b"zebedee"])


def test_accounts_outlast_a_crash_and_an_import(database, start_server):
    old = start_server()
    ann, gone = register(old, "ann"), register(old, "gone")
    bots = ann.ask("new_token", label="bot")["token"]
    tokens = ann.ask("tokens")["tokens"]
    gone.ask("erase_me", password=PASSWORD)
    old.kill()
    assert run("inarow-server", "check", "--data", old.data).returncode == 0
    assert run("inarow-server", "import", "--data", old.data, "--database", database).returncode == 0

    for server in (old.start(), start_server(database=database)):
        assert server.player(token=ann.token).ask("tokens")["tokens"] == tokens
        assert log_in(server, "ann").player_id == ann.player_id
        server.player(token=bots).refused("not_allowed", "tokens")
        server.player().refused("handle_taken", "register", handle="gone", password=PASSWORD)
        assert " warning " not in server.stderr


def test_an_import_gives_no_handle_a_second_owner(database, start_server):
    old, new = start_server(), start_server(database=database)
    ann = register(old, "ann")
    register(new, "Ann")
    old.stop()
    done = run("inarow-server", "import", "--data", old.data, "--database", database)
    assert done.returncode == 1 and f"the handle of player {ann.player_id}" in done.stderr
    new.connect().refused("bad_token", "hello", token=ann.token)


def test_a_migration_leaves_no_copy_of_a_name_that_is_later_erased(start_server, tmp_path):
    data = shutil.copytree(ROOT / "tests/e2e/fixtures/format-1", tmp_path / "old")
    server = start_server(data=data)
    token = json.loads((data / "expected.json").read_text(encoding="utf-8"))["players"][0]["token"]
    player = server.player(token=token)
    name = player.welcome["player"]["name"].encode()
    (entry,) = player.ask("tokens")["tokens"]
    assert (entry["label"], entry["created_at"]) == (None, None) and entry["used_at"]
    assert any(name in file.read_bytes() for file in data.glob("inarow.db*"))
    player.ask("erase_me")
    assert not any(name in file.read_bytes() for file in data.glob("inarow.db*"))


def guess(server, handles, source):
    """Tries a wrong password for each handle, all at once, and counts those that were checked."""
    clients = [server.connect(source=source) for _ in handles]
    for client, handle in zip(clients, handles):
        client.send("login", handle=handle, password="a guess")
    replies = [client.receive() for client in clients]
    assert all(reply["code"] == "bad_login" or reply["retry_after_ms"] > 0 for reply in replies)
    return sum(reply["code"] == "bad_login" for reply in replies)


@pytest.mark.parametrize("handle", ["ann", "nobody"])
def test_guesses_at_one_handle_are_limited_even_when_they_come_at_once(server, handle):
    register(server, "ann")
    register(server, "bob")
    assert 10 <= guess(server, [handle] * 30, "127.0.0.2") <= 14  # Each of four threads may have one in hand.
    server.connect(source="127.0.0.2").refused("rate_limited", "login", handle=handle, password=PASSWORD)
    log_in(server, "bob", source="127.0.0.2")


def test_guesses_from_one_address_are_limited(server):
    register(server, "ann")
    assert 50 <= guess(server, [f"user{number}" for number in range(70)], "127.0.0.2") < 60
    log_in(server, "ann")


def test_strangers_slow_an_owner_down_but_cannot_lock_them_out(server):
    register(server, "ann")
    for source in ("127.0.0.2", "127.0.0.3", "127.0.0.4"):
        assert guess(server, ["ann"] * 7, source) == 7
    began = time.monotonic()
    log_in(server, "ann")
    assert time.monotonic() - began >= 2


def test_a_classroom_can_register_but_not_a_flood(server):
    pupils = [server.player() for _ in range(104)]
    for number, pupil in enumerate(pupils):
        pupil.send("register", handle=f"pupil{number}", password=PASSWORD)
    codes = [pupil.receive().get("code") for pupil in pupils]
    assert (codes.count(None), codes.count("rate_limited")) == (100, 4)
    server.player(source="127.0.0.2").ask("register", handle="elsewhere", password=PASSWORD)
