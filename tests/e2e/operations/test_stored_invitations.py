"""Invitations in the store: imported and damaged."""

from harness import run

from .common import sql


def test_import_carries_them_to_postgresql(database, start_server):
    server = start_server()
    ann = server.player("Ann")
    made, withdrawn = ann.ask("invite", variant="caro", side="x"), ann.ask("invite")["room"]
    ann.ask("withdraw", room=withdrawn)
    server.stop()
    done = run("inarow-server", "import", "--data", server.data, "--database", database)
    assert done.returncode == 0, done.stderr

    server = start_server(database=database)
    server.player(token=ann.token).expect("invitation", room=made["room"], expires_at=made["expires_at"], state="open")
    bob = server.connect()
    assert bob.ask("invitation", room=withdrawn)["state"] == "withdrawn"
    assert bob.ask("join", room=made["room"])["players"]["x"]["name"] == "Ann"


def test_a_damaged_one_is_logged_and_refused_and_the_others_go_on(server):
    ann = server.player()
    flipped, misplaced, sound = (ann.ask("invite", public=True)["room"] for _ in range(3))
    server.stop()
    path = server.data / "inarow.db"
    records = dict(sql(path, "SELECT room, record FROM invitations"))
    damaged = bytearray(records[flipped])
    damaged[20] ^= 1
    for room, record in [(flipped, damaged), (misplaced, records[sound])]:
        sql(path, "UPDATE invitations SET record = ? WHERE room = ?", record, room)

    ann = server.start().player(token=ann.token)
    ann.expect("invitation", room=sound)
    assert [invitation["room"] for invitation in ann.ask("lobby")["invitations"]] == [sound]
    ann.assert_quiet()
    bob = server.connect()
    bob.refused("no_such_room", "join", room=flipped)
    bob.refused("no_such_room", "invitation", room=misplaced)
    assert bob.ask("join", room=sound)["type"] == "game"
    assert "an invitation is left out" in server.stderr
    done = run("inarow-server", "check", "--data", server.data)
    assert done.returncode == 1 and [room in done.stdout for room in (flipped, misplaced, sound)] == [True, True, False]
