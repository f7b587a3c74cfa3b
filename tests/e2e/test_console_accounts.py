"""The console with an account: signing in and out, ratings, and a player who is on several devices."""

import signal

import pytest

from accounts import OPERATOR, PASSWORD, admin, log_in, register
from consoles import consoles_fixture  # noqa: F401
from harness import Table

SOLO = ("--variant", "tictactoe", "--vs", "bot")
RATED = ("--variant", "tictactoe", "--rated", "--clock", "5+3")
CLOCK = {"initial_ms": 300_000, "increment_ms": 3000}


def test_register_hides_the_password_and_keeps_only_a_token(server, consoles):
    console = consoles.start(server, "register")
    for question, answer in (("Handle: ", "Ann"), ("or more.: ", PASSWORD), ("again: ", PASSWORD)):
        console.see(question)
        console.enter(answer)
    assert console.finish() == 0
    assert "Handle: Ann" in console.output and "Signed in as @Ann" in console.output
    [login] = consoles.logins
    assert PASSWORD not in console.output + login.read_text()
    assert login.stat().st_mode & 0o777 == 0o600
    assert server.player(token=login.read_text().strip()).welcome["player"]["handle"] == "Ann"
    assert "Signed in as @Ann" in consoles.run(server).stdout


def test_a_mistyped_or_abandoned_password_makes_no_account(server, consoles):
    console = consoles.start(server, "register", "ann")
    console.see("Password")
    console.enter(PASSWORD, PASSWORD + "x")
    assert console.finish() == 2 and "differ" in console.output

    console = consoles.start(server, "register", "ann")
    console.see("Password")
    assert not console.child.getecho()
    console.type("\x03")
    assert console.finish() == 128 + signal.SIGINT and console.child.getecho()
    assert consoles.logins == [] and server.get("/players/ann").status == 404


@pytest.mark.parametrize("arguments, stdin, status, named", [
    (["register", "a b"], "", 2, "3 to 20"), (["register", "ann"], "short", 2, "8 to 256"),
    (["register", "BOB"], PASSWORD, 1, "handle"), (["login", "bob"], "", 2, "input ended"),
    (["login", "bob"], "wrong", 1, "Wrong handle or password"),
    (["login", "nobody"], PASSWORD, 1, "Wrong handle or password"), (["dance"], "", 2, "login"),
    (["login", "--variant", "gomoku"], "", 2, "no game"), (["--rated"], "", 2, "--clock"),
    ([*RATED, "--vs", "bot"], "", 2, "bot"), ([*RATED, "--size", 4], "", 2, "--size must be 3"),
    (["--challenge", "nobody"], "", 2, "Nobody has that handle"),
    (["--challenge", "bob", "--vs", "bot"], "", 2, "--vs")])
def test_a_failure_is_one_line(server, consoles, arguments, stdin, status, named):
    register(server, "bob")
    done = consoles.run(server, *arguments, stdin=stdin.encode())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert named in done.stderr and consoles.logins == []


def test_login_holds_for_one_server_until_logout(start_server, consoles):
    server, elsewhere = start_server(), start_server()
    ann = register(server, "Ann")
    assert consoles.run(server, "login", stdin=f"\ufeff @ANN \r\n{PASSWORD}\r\n".encode()).returncode == 0
    token = consoles.logins[0].read_text().strip()
    assert "@Ann" in consoles.run(server).stdout
    assert "@Ann" not in consoles.run(elsewhere).stdout
    assert "not signed in" in consoles.run(elsewhere, "logout").stdout

    done = consoles.run(server, "logout")
    assert (done.returncode, consoles.logins) == (0, []) and "Signed out" in done.stdout
    server.connect().refused("bad_token", "hello", token=token)
    assert len(ann.ask("tokens")["tokens"]) == 1


def test_logout_leaves_no_token_even_if_the_server_is_away(server, consoles):
    consoles.register(server, "ann")
    console = consoles.start(server, *SOLO)
    console.see("Your move")
    console.kill()
    server.stop()
    done = consoles.run(server, "logout")
    assert done.returncode == 1 and "has not revoked" in done.stderr
    assert consoles.logins == consoles.seats == []


def test_a_revoked_token_ends_the_console_and_never_becomes_a_guest(server, consoles):
    consoles.register(server, "ann")
    console = consoles.start(server)
    console.see("Choose")
    log_in(server, "ann").ask("change_password", password=PASSWORD, new_password="another one")
    assert console.finish() == 1 and f"inarow login --server {server.url}" in console.output
    done = consoles.run(server, *SOLO)
    assert (done.returncode, done.stdout) == (1, "") and "inarow logout" in done.stderr
    assert consoles.run(server, "logout").returncode == 0
    assert consoles.run(server, *SOLO).returncode == 0


def test_a_banned_player_is_told(start_server, consoles):
    server = start_server(env=OPERATOR)
    consoles.register(server, "ann")
    console = consoles.start(server)
    console.see("Choose")
    admin(server, "ban", "ann")
    assert console.finish() == 1 and "banned" in console.output
    assert "banned" in consoles.run(server).stderr


def test_the_environments_token_comes_first(server, consoles):
    consoles.register(server, "ann")
    token = register(server, "bob").ask("new_token", label="console")["token"]
    assert "Signed in as @bob" in consoles.run(server, env={"INAROW_TOKEN": token + "\r\n"}).stdout
    done = consoles.run(server, env={"INAROW_TOKEN": "x" * 26})
    assert done.returncode == 1 and "INAROW_TOKEN" in done.stderr


def test_a_guest_is_told_how_to_get_an_account(start_server, consoles):
    done = consoles.run(start_server(), *RATED)
    assert done.returncode == 1 and "inarow login" in done.stderr and "inarow register" in done.stderr
    done = consoles.run(start_server("--private"), *SOLO)
    assert done.returncode == 1 and "inarow login" in done.stderr


def test_a_rated_game_shows_ratings_and_their_change(server, consoles):
    consoles.register(server, "ann")
    console = consoles.start(server, *RATED)
    console.see(r"clock 5\+3,\s+rated")
    bob = register(server, "bob")
    bob.ask("play", rated=True, clock=CLOCK)
    console.see(r"You are x, against @bob \(1500\)\.\s+Your rating is 1500")
    console.see(r"You have \d+ s for this turn, which is off the clock")
    console.move("a1")
    bob.ask("move", at="b2")
    bob.ask("resign")
    console.see(r"Ratings: you 1662 \(\+162\), @bob 1338 \(-162\)")


@pytest.mark.parametrize("name, shown", [
    ("bob", "bob (guest)"), (".@bob", '".@bob" (guest)'), (".＠bob", '".＠bob" (guest)'),
    ("b (2400)", '"b (2400)" (guest)')])
def test_a_guest_cannot_pass_for_an_account(server, consoles, name, shown):
    consoles.register(server, "ann")
    console, guest, _ = consoles.against(server, name=name)
    guest.ask("resign")
    assert console.finish() == 0 and f"You are x, against {shown}." in console.lines


def test_a_new_name_is_told(server, consoles):
    console, bob, _ = consoles.against(server)
    bob.ask("rename", name="Rob")
    console.see("Bob is now called Rob")
    bob.ask("resign")
    console.see("You win: Rob resigned")


def test_games_on_other_devices_are_left_alone(server, consoles):
    consoles.register(server, "ann")
    phone, cy = log_in(server, "ann"), server.player("Cy")
    console, bob, game = consoles.against(server)
    console.see("Your move")
    room = cy.ask("play", opponent="friend")["room"]
    other = phone.ask("join", room=room)["game"]
    console.see("Another game of yours has begun, against Cy")
    cy.ask("offer", what="draw")
    assert consoles.run(server, *SOLO).stdout.startswith("You have an unfinished game")
    console.enter("quit")
    assert console.finish() == 0
    assert bob.until("game", game=game, turn=None)["result"]["reason"] == "resign"
    assert phone.ask("accept", game=other, what="draw")["result"]["reason"] == "agreed"


def test_a_wait_outlasts_a_game_that_begins_elsewhere(server, consoles):
    consoles.register(server, "ann")
    console = consoles.start(server, "--variant", "gomoku", "--vs", "human")
    console.see("Waiting for another person")
    log_in(server, "ann").ask("play", opponent="bot")
    console.see("Another game of yours")
    server.player("Bob").ask("play", variant="gomoku", opponent="human")
    console.see(r"against Bob \(guest\)")


@pytest.mark.parametrize("flags, keys", [(["--resume"], b""), ([], b"5\n")])
def test_a_game_moves_here_from_anlog_in(server, consoles, flags, keys):
    consoles.register(server, "ann")
    assert "no game to resume" in consoles.run(server, "--resume").stderr
    table = Table(log_in(server, "ann"), server.player("Bob"))
    table.play("a1", "b1")
    console = consoles.start(server, *flags, terminal=False)
    console.type(keys.decode() + "c3\n")
    assert table.o.until("moved", ply=3)["at"] == "c3"


def test_watching_your_own_game_does_not_play_it(server, consoles):
    consoles.register(server, "ann")
    table = Table(log_in(server, "ann"), server.player("Bob"))
    console = consoles.start(server, "--watch", table.game)
    console.see("You are watching")
    table.play("a1")
    console.see(r"@ann \(x\) played a1")
    console.enter("quit")
    assert console.finish() == 0
    assert table.play("b2")["result"] is None


def test_an_account_plays_its_rematch(server, consoles):
    consoles.register(server, "ann")
    done = consoles.run(server, "--vs", "bot", stdin=b"1\nresign\nrematch\nquit\n")
    assert "You are o" in done.stdout and done.stdout.count("You lose") == 2
