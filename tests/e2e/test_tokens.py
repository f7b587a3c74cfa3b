"""A player's tokens, and their several connections."""

from accounts import PASSWORD, log_in, register, tab
from harness import Table, seconds_of


def test_tokens_are_listed_and_revoked(service):
    phone = register(service, "ann")
    laptop = log_in(service, "ann", label="laptop")
    made = phone.ask("new_token", label="bot")
    first, second, third = phone.ask("tokens")["tokens"]
    assert [(token["label"], token["current"]) for token in (first, second, third)] == [
        (None, True), ("laptop", False), ("bot", False)]
    assert (third["token_id"], third["used_at"]) == (made["token_id"], None)
    bot = service.player(token=made["token"])
    assert seconds_of(phone.ask("tokens")["tokens"][2]["used_at"]) >= seconds_of(third["created_at"])

    service.player().refused("bad_token", "revoke", token_id=second["token_id"])
    phone.ask("revoke", token_id=second["token_id"])
    assert laptop.wait_closed() == 4002
    phone.refused("bad_token", "revoke", token_id=second["token_id"])
    phone.ask("revoke", token_id=first["token_id"])
    assert phone.wait_closed() == 4002
    for token in (phone.token, laptop.token):
        service.connect().refused("bad_token", "hello", token=token)
    bot.assert_quiet()


def test_a_new_token_only_plays(service):
    ann = service.player("Ann")
    made = ann.ask("new_token", label="bot")
    bot = service.player("Another name", token=made["token"])
    assert bot.welcome["player"] == ann.welcome["player"]
    credentials = {"handle": "ann", "password": PASSWORD}
    for kind, fields in {"rename": {"name": "Bot"}, "register": credentials, "login": credentials, "tokens": {},
                         "new_token": {"label": "more"}, "revoke": {"token_id": made["token_id"]}, "erase_me": {},
                         "change_password": {"password": PASSWORD, "new_password": PASSWORD}}.items():
        bot.refused("not_allowed", kind, **fields)
    ann.expect("game", game=bot.ask("play", opponent="bot")["game"], you="x")


def test_a_login_makes_room_among_fifty_tokens(service):
    phone = register(service, "ann")
    for label in ("old", "newer"):
        log_in(service, "ann", label=label).close()
    for number in range(47):
        phone.ask("new_token", label=f"bot {number}")
    phone.refused("not_allowed", "new_token", label="one too many")
    log_in(service, "ann", label="newest")
    labels = [token["label"] for token in phone.ask("tokens")["tokens"]]
    assert labels == [None, "newer", *(f"bot {number}" for number in range(47)), "newest"]


def test_every_connection_follows_a_game_and_the_player_is_away_only_with_the_last(service):
    phone, bob = register(service, "ann"), service.player("Bob")
    third = log_in(service, "ann")
    laptop = log_in(service, "ann")
    table = Table(phone, bob)
    table.play("a1", "b1")
    for device in (third, laptop):
        device.expect("game", game=table.game, you="x")
        assert [device.expect("moved", you="x")["at"] for _ in range(2)] == ["a1", "b1"]
    laptop.ask("move", at="c3")
    for client in (phone, third, bob):
        client.expect("moved", at="c3")

    phone.close()
    third.close()
    bob.ask("move", at="b2")
    laptop.expect("moved", at="b2")
    bob.assert_quiet()
    (own,) = (token["token_id"] for token in laptop.ask("tokens")["tokens"] if token["current"])
    laptop.ask("revoke", token_id=own)
    bob.expect("presence", side="x", online=False)


def test_one_token_is_shared_only_if_both_say_so(service):
    plain = service.player("Ann")
    first = tab(service, plain.token)
    assert plain.wait_closed() == 4001
    second = tab(service, plain.token)
    first.assert_quiet()
    service.player(token=plain.token)
    assert (first.wait_closed(), second.wait_closed()) == (4001, 4001)


def test_a_seventeenth_connection_closes_the_oldest(service):
    token = service.player().token
    oldest, *others = [tab(service, token) for _ in range(16)]
    oldest.assert_quiet()
    others.append(tab(service, token))
    assert oldest.wait_closed() == 4001
    for other in others:
        other.assert_quiet()


def test_coming_back_stores_nothing_and_is_limited(start_server):
    server = start_server()
    ann = server.player("Ann")
    for _ in range(100):
        ann.ask("play", opponent="bot")
    log = server.data / "inarow.db-wal"
    before = log.read_bytes()
    for returns in range(100):
        client = server.connect(check_schema=False)
        reply = client.request("hello", name="Ann", token=ann.token)
        if reply["type"] == "error":
            break
        assert len(reply["games"]) == 100
        client.ask("ping")
    assert reply["code"] == "rate_limited" and returns >= 10
    assert log.read_bytes() == before
