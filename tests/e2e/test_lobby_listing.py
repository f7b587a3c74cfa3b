"""The lobby: who waits for what."""

from accounts import register
from seekers import RATED, go_away, without_id


def rooms(lobby):
    return [invitation["room"] for invitation in lobby["invitations"]]


def queues(lobby):
    return [(queue["variant"], queue["waiting"]) for queue in lobby["queues"]]


def until(follower, is_wanted):
    while not is_wanted(lobby := follower.expect("lobby")):
        pass
    return lobby


def test_it_shows_public_invitations_and_queues_and_nothing_private(service):
    ann, bob = service.player("Ann"), register(service, "bob")
    assert without_id(ann.ask("lobby")) == {"type": "lobby", "invitations": [], "queues": []}
    public = ann.ask("invite", public=True, variant="caro")
    ann.ask("invite")
    ann.ask("invite", to="bob")
    service.connect().ask("play", room="den")
    service.connect().ask("host")
    bob.ask("play", variant="renju", **RATED)
    lobby = ann.ask("lobby")
    assert [entry | {"type": "invitation"} for entry in lobby["invitations"]] == [without_id(public)]
    assert lobby["queues"] == [{
        "variant": "renju", "rows": 15, "cols": 15, "k": 5, "clock": {"initial_ms": 600_000, "increment_ms": 0},
        "opening": [], "rated": True, "opening_rule": "none", "waiting": 1}]

    game = service.connect().ask("join", room=public["room"])
    bob.ask("cancel")
    assert without_id(ann.ask("lobby")) == {"type": "lobby", "invitations": [], "queues": []}
    assert [listed["game"] for listed in ann.ask("list")["games"]] == [game["game"]]


def test_a_follower_hears_of_each_kind_of_change_until_it_stops(start_service):
    service = start_service("--threads", 3)
    follower, ann, bob = service.connect(), service.player("Ann"), service.connect()
    follower.ask("lobby", follow=True)
    room = ann.ask("invite", public=True)["room"]
    assert rooms(follower.expect("lobby")) == [room]
    ann.ask("rename", name="Anne")
    assert follower.expect("lobby")["invitations"][0]["from"]["name"] == "Anne"
    go_away(service, ann)
    assert rooms(follower.expect("lobby")) == []
    ann = service.player(token=ann.token)
    assert rooms(follower.expect("lobby")) == [room]
    follower.ask("lobby")
    ann.ask("withdraw", room=room)
    assert rooms(follower.expect("lobby")) == []
    bob.ask("play", opponent="human", variant="gomoku")
    assert queues(follower.expect("lobby")) == [("gomoku", 1)]
    bob.drop()
    assert queues(follower.expect("lobby")) == []

    witness = service.connect()
    witness.ask("lobby", follow=True)
    follower.ask("lobby", follow=False)
    ann.ask("invite", public=True)
    witness.expect("lobby")
    follower.assert_quiet()


def test_a_burst_of_changes_is_a_few_messages_and_the_last_is_right(start_service):
    service = start_service("--rate-limit", 0)
    follower, ann = service.connect(), service.player()
    follower.ask("lobby", follow=True)
    ann.send_raw(*['{"type":"play","opponent":"human"}', '{"type":"cancel"}'] * 100)
    ann.ask("play", opponent="human", variant="caro")
    until(follower, lambda lobby: queues(lobby) == [("caro", 1)])
    assert len(follower.log) < 100
    ann.ask("invite")
    follower.assert_quiet(0.3)


def test_one_address_cannot_push_the_others_out_of_it(server):
    def wait_and_invite(source, clock, invitations):
        client = server.player(source=source)
        client.ask("play", opponent="human", clock={"initial_ms": clock})
        return [client.ask("invite", public=True)["room"] for _ in range(invitations)]

    early = wait_and_invite("127.0.0.3", 1000, 1)
    for number in range(60):
        wait_and_invite("127.0.0.2", 2000 + number, 1)
    late = wait_and_invite("127.0.0.4", 3000, 1)
    lobby = server.connect().ask("lobby")
    assert len(lobby["invitations"]) == len(lobby["queues"]) == 50
    assert set(early + late) <= set(rooms(lobby)[:3])
    assert [queue["clock"]["initial_ms"] for queue in lobby["queues"][:3]] == [1000, 2000, 3000]


def test_long_openings_do_not_make_it_large(server):
    # With 26 in a row to win, these 400 stones leave the game open.
    opening = [f"{chr(ord('a') + col)}{row}" for row in range(1, 21) for col in range(20)]
    ann = server.player()
    for _ in range(5):
        ann.ask("invite", public=True, variant="gomoku", rows=26, cols=26, k=26, opening=opening)
    plain = ann.ask("invite", public=True)["room"]
    lobby = ann.ask("lobby")
    assert len(lobby["invitations"]) == 3 and plain in rooms(lobby)
