"""invite, invitation and withdraw, and accepting an invitation."""

import json
import time

import pytest

from accounts import OPERATOR, PASSWORD, admin, register
from harness import X_WINS, racing_a_timer, seconds_of
from seekers import RATED, go_away, second_connection, without_id


def test_an_invitation_says_all_about_itself_to_anyone_with_its_code(service):
    ann = service.player("Ann")
    began = time.time()
    made = ann.ask("invite", variant="gomoku", side="o", opening=["e5"], clock={"initial_ms": 60000})
    assert began - 1 < seconds_of(made["expires_at"]) - 86400 < time.time() + 1
    assert without_id(made) == {
        "type": "invitation", "room": made["room"], "link": f"{service.servers[0].http_url}/#room={made['room']}",
        "state": "open", "from": ann.welcome["player"], "to": None, "public": False, "side": "o", "variant": "gomoku",
        "rows": 10, "cols": 10, "k": 5, "clock": {"initial_ms": 60000, "increment_ms": 0}, "opening": ["e5"],
        "rated": False, "opening_rule": "none", "expires_at": made["expires_at"], "game": None}
    seen = service.connect().ask("invitation", room=f" {made['room'].upper()} ")
    assert seen["link"] == f"{service.servers[-1].http_url}/#room={made['room']}"
    assert seen == made | {"id": seen["id"], "link": seen["link"]}
    ann.assert_quiet()


@pytest.mark.parametrize("type, fields", [("join", {}), ("play", {}), ("play", {"variant": "gomoku", "side": "x"})])
def test_accepting_starts_the_game_and_closes_the_invitation(service, type, fields):
    ann, bob, cat = service.player("Ann"), service.connect(), service.connect()
    room = ann.ask("invite", variant="gomoku", side="o")["room"]
    game = bob.ask(type, room=room, **fields)
    assert (game["type"], game["you"], game["variant"]) == ("game", "x", "gomoku")
    assert game["turn_limit_ms"] <= 60000
    ann.take(type="game", game=game["game"], you="o")
    ann.take(type="invitation", room=room, state="started", game=game["game"])
    assert cat.ask("invitation", room=room)["game"] == game["game"]
    cat.refused("no_such_room", "join", room=room)
    cat.refused("no_such_room", "play", room=room)
    ann.refused("no_such_room", "withdraw", room=room)
    assert cat.ask("list")["games"] == []
    ann.assert_quiet()
    bob.assert_quiet()


def test_sides_are_drawn_by_lot_unless_somebody_asks(service):
    ann, bob = service.player(), service.connect()
    assert {bob.ask("join", room=ann.ask("invite")["room"])["you"] for _ in range(30)} == {"x", "o"}
    assert [bob.ask("play", room=ann.ask("invite")["room"], side=side)["you"] for side in "xxxooo"] == list("xxxooo")


def test_a_refusal_leaves_it_open(service):
    ann, bob = service.player(), service.connect()
    bob.refused("not_registered", "invite")
    ann.refused("no_such_player", "invite", to="nobody")
    room = ann.ask("invite", variant="gomoku", side="x")["room"]
    ann.refused("own_invitation", "join", room=room)
    ann.refused("own_invitation", "play", room=room)
    bob.refused("settings_differ", "play", room=room, variant="caro")
    bob.refused("settings_differ", "play", room=room, side="x")
    bob.refused("not_invited", "withdraw", room=room)
    assert bob.ask("join", room=room)["you"] == "o"


def test_a_room_that_is_no_invitation_is_not_shown_or_withdrawn(service):
    ann = service.player()
    for room in [ann.ask("play", opponent="friend")["room"], "tenletters", "den"]:
        ann.refused("no_such_room", "invitation", room=room)
        ann.refused("no_such_room", "withdraw", room=room)
    bob, cat = service.connect(), service.connect()
    bob.ask("play", room="tenletters")
    assert cat.ask("join", room="tenletters")["type"] == "game"


def test_a_challenge_reaches_its_addressee_who_alone_may_answer(service):
    ann, bob, cat = register(service, "ann"), register(service, "Bob"), service.connect()
    laptop = second_connection(service, ann)
    assert ann.refused("bad_request", "invite", to="ANN")["field"] == "to"
    made = ann.ask("invite", to="BOB")
    room = made["room"]
    assert (made["from"]["handle"], made["to"]["handle"], made["to"]["id"]) == ("ann", "Bob", bob.player_id)
    for client in (bob, laptop):
        client.expect("invitation", room=room, state="open", to=made["to"])
    cat.refused("not_invited", "join", room=room)
    assert bob.ask("withdraw", room=room)["state"] == "declined"
    for client in (ann, laptop):
        client.expect("invitation", room=room, state="declined")
    bob.refused("no_such_room", "join", room=room)
    bob.assert_quiet()

    room = ann.ask("invite", to="bob")["room"]
    game = bob.ask("join", room=room)["game"]
    for client in (ann, laptop, bob):
        client.take(type="invitation", room=room, state="started", game=game)


def test_the_open_ones_follow_the_welcome(service):
    ann, bob = service.player(), register(service, "bob")
    kept, challenge, withdrawn = (ann.ask("invite", **fields)["room"] for fields in [{}, {"to": "bob"}, {"to": "bob"}])
    assert ann.ask("withdraw", room=withdrawn)["state"] == "withdrawn"
    for player, rooms in [(ann, {kept, challenge}), (bob, {challenge})]:
        again = service.player(token=player.token)
        assert {again.expect("invitation", state="open")["room"] for _ in rooms} == rooms
        assert again.log[0]["type"] == "welcome"
        again.assert_quiet()


@pytest.mark.parametrize("threads", [1, 4])
def test_the_first_guest_who_waited_gets_the_game_when_the_maker_is_back(start_service, threads):
    service = start_service("--threads", threads)
    ann = service.player("Ann")
    room = ann.ask("invite", side="x")["room"]
    go_away(service, ann)
    impatient, bob, late = service.connect(), service.connect(), service.connect()
    for guest in (impatient, bob, late):
        waiting = guest.ask("play", room=room)
        assert (waiting["type"], waiting["room"]) == ("waiting", room)
    assert bob.ask("play", room=room)["type"] == "waiting"
    impatient.ask("cancel")

    ann = service.player(token=ann.token)
    game = bob.expect("game", you="o")
    assert game["players"]["x"]["online"]
    assert "id" not in late.expect("error", code="no_such_room")
    ann.expect("invitation", room=room, state="open")
    ann.take(type="invitation", state="started", game=game["game"])
    ann.expect("game", game=game["game"], you="x")
    assert ann.log[0]["type"] == "welcome" and ann.welcome["games"] == []
    ann.ask("move", at=X_WINS[0])
    for client in (ann, impatient, late):
        client.assert_quiet()
    assert late.ask("play")["type"] == "waiting"


def test_only_so_many_guests_wait(service):
    ann = service.player()
    room = ann.ask("invite")["room"]
    go_away(service, ann)
    replies = [service.connect().request("join", room=room) for _ in range(17)]
    assert [reply.get("code", reply["type"]) for reply in replies] == ["waiting"] * 16 + ["no_such_room"]


def test_one_of_many_who_accept_at_once_gets_the_game(start_service):
    service = start_service("--threads", 4)
    room = service.player().ask("invite")["room"]
    guests = [service.connect() for _ in range(12)]
    for guest in guests:
        guest.send("join", room=room)
    replies = [guest.receive() for guest in guests]
    assert sorted(reply.get("code", reply["type"]) for reply in replies) == ["game"] + ["no_such_room"] * 11


def test_it_outlives_the_server(service):
    ann = service.player("Ann")
    made, withdrawn = ann.ask("invite", variant="caro", public=True), ann.ask("invite")["room"]
    ann.ask("withdraw", room=withdrawn)
    for server in service.servers:
        server.kill()
    for server in service.servers:
        server.start()
    bob = service.connect()
    assert bob.ask("invitation", room=withdrawn)["state"] == "withdrawn"
    assert bob.ask("join", room=made["room"])["type"] == "waiting"
    service.player(token=ann.token).take(type="game", game=bob.expect("game", variant="caro")["game"])


def test_declining_on_one_device_ends_the_wait_on_another(service):
    ann, bob = service.player(), register(service, "bob")
    room = ann.ask("invite", to="bob")["room"]
    go_away(service, ann)
    bob.ask("join", room=room)
    second_connection(service, bob).ask("withdraw", room=room)
    assert "id" not in bob.take(type="error", code="no_such_room")


def test_a_maker_may_have_ten_open(service):
    ann = service.player()
    rooms = [ann.ask("invite")["room"] for _ in range(10)]
    assert "10" in ann.refused("too_many_games", "invite")["message"]
    ann.ask("withdraw", room=rooms[0])
    ann.ask("invite")


def test_no_invitation_gives_its_maker_more_games_than_a_player_may_have(start_service):
    service = start_service("--rate-limit", 0)
    ann, bob, cat = service.player(check_schema=False), service.connect(), service.connect()
    room = ann.ask("invite")["room"]
    games = [ann.ask("play", opponent="bot")["game"] for _ in range(100)]
    ann.refused("too_many_games", "invite")
    bob.refused("too_many_games", "join", room=room)
    go_away(service, ann)
    assert cat.ask("join", room=room)["type"] == "waiting"
    ann = service.player(token=ann.token, check_schema=False)
    cat.expect("error", code="too_many_games")
    ann.ask("resign", game=games[0])
    assert bob.ask("join", room=room)["type"] == "game"


def test_erasing_a_player_closes_their_invitations_and_leaves_no_name(service):
    ann, bob, cat = register(service, "ann"), register(service, "bob"), service.connect()
    made, received = ann.ask("invite", public=True)["room"], bob.ask("invite", to="ann")["room"]
    assert len(cat.ask("lobby")["invitations"]) == 1
    ann.ask("erase_me", password=PASSWORD)
    assert bob.expect("invitation", room=received, state="declined")["to"]["handle"] is None
    seen = cat.ask("invitation", room=made)
    assert (seen["state"], seen["from"]["name"], seen["from"]["handle"]) == ("withdrawn", "Anonymous", None)
    assert cat.ask("lobby")["invitations"] == []
    bob.refused("no_such_player", "invite", to="ann")


def test_banning_its_maker_withdraws_it_and_ends_the_wait(start_service):
    service = start_service(env=OPERATOR)
    ann, bob = register(service, "ann"), service.player()
    room = ann.ask("invite")["room"]
    go_away(service, ann)
    bob.ask("join", room=room)
    admin(service, "ban", "ann")
    assert "id" not in bob.expect("error", code="no_such_room")
    assert bob.ask("invitation", room=room)["state"] == "withdrawn"
    bob.refused("no_such_player", "invite", to="ann")


def test_a_rated_invitation_needs_two_accounts(service):
    ann, bob, guest = register(service, "ann"), register(service, "bob"), service.player()
    guest.refused("not_registered", "invite", **RATED)
    room = ann.ask("invite", **RATED)["room"]
    guest.refused("not_registered", "join", room=room)
    bob.refused("settings_differ", "play", room=room, side="x")
    assert bob.ask("join", room=room)["rated"]


@pytest.mark.parametrize("type", ["invitation", "withdraw", "join"])
def test_guessing_codes_is_limited_for_the_address_even_when_a_guess_is_right(start_server, type):
    server = start_server("--rate-limit", 0.5)
    room = server.player(source="127.0.0.2").ask("invite")["room"]
    guessers = [server.connect() for _ in range(4)]
    with racing_a_timer(2):
        codes = [guesser.request(type, room="tenletters")["code"] for guesser in guessers[:3] for _ in range(2)]
        assert codes == ["no_such_room"] * 5 + ["rate_limited"]
        guessers[3].refused("rate_limited", type, room=room)


def test_an_address_cannot_fill_the_store_with_invitations(start_server):
    server = start_server("--rate-limit", 1)
    makers = [server.player() for _ in range(4)]
    for maker in makers:
        maker.send_raw(*[json.dumps({"type": "invite"})] * 3)
    replies = [maker.receive() for maker in makers for _ in range(3)]
    assert [reply.get("code") for reply in replies].count("rate_limited") == 2
    server.player(source="127.0.0.2").ask("invite")
