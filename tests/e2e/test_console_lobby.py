"""How the console finds a game: invitations, challenges, the menu's changing entries, and rematches."""

import signal

import pytest

from accounts import register
from consoles import consoles_fixture  # noqa: F401

INVITE = ("--variant", "gomoku", "--vs", "friend")


def invite(consoles, server):
    console = consoles.start(server, *INVITE, "--name", "Ann")
    return console, console.see(r"code is (\w+)\r")[1]


@pytest.mark.parametrize("flags, keys", [(["--resume"], []), ([], ["5"])])
def test_an_invitation_outlives_its_console(server, consoles, flags, keys):
    host, code = invite(consoles, server)
    host.type("\x03")
    assert host.finish() == 128 + signal.SIGINT and "invitation stays open" in host.output

    friend = consoles.start(server, "--room", code.upper())
    friend.see(r"Ann made this invitation \(gomoku 10x10, 5 in a row\), and is away")
    host = consoles.start(server, *flags)
    host.enter(*keys)
    host.move("e5")
    friend.see(r"Ann \(x\) played e5")


@pytest.mark.parametrize("word", ["cancel", "quit"])
def test_giving_up_withdraws_the_invitation(server, consoles, word):
    host, code = invite(consoles, server)
    host.enter(word)
    assert host.finish() == 0 and consoles.seats == []
    assert server.connect().ask("invitation", room=code)["state"] == "withdrawn"
    done = consoles.run(server, "--room", code)
    assert done.returncode == 1 and "no longer open" in done.stderr


def test_a_code_that_nobody_has_is_reported_while_waiting(server, consoles):
    console = consoles.start(server, "--room", "tyop")
    console.see("Nobody is in the room tyop yet")
    server.player("Bob").ask("join", room="tyop")
    console.see("against Bob")

    console = consoles.start(server, "--room", "den", "--variant", "gomoku")
    console.see("room code is den")
    assert "Nobody" not in console.output


def test_the_makers_own_code_leads_back_to_the_wait(server, consoles):
    consoles.register(server, "ann")
    host, code = invite(consoles, server)
    host.kill()
    host = consoles.start(server, "--room", code)
    host.see("Waiting for your friend")
    assert len(consoles.seats) == 1
    server.player("Bob").ask("join", room=code)
    host.see("against Bob")


def test_a_challenge_is_declined_or_accepted(server, consoles):
    consoles.register(server, "ann")
    bob = register(server, "bob")
    for answer in ("withdraw", "join"):
        console = consoles.start(server, "--challenge", "@Bob", "--variant", "renju", "--side", "o")
        console.see("Waiting for @bob to accept")
        bob.ask(answer, room=bob.until("invitation", state="open", variant="renju")["room"])
        console.see("@bob declined your challenge" if answer == "withdraw" else "You are o, against @bob")


def test_the_menu_shows_a_challenge_as_it_comes(server, consoles):
    consoles.register(server, "ann")
    bob = register(server, "bob")
    console = consoles.start(server)
    console.see("Choose")
    room = bob.ask("invite", to="ann", variant="caro")["room"]
    console.see("5  accept the challenge of @bob: caro")
    console.enter("no")
    bob.until("invitation", room=room, state="declined")
    console.see("Choose")
    bob.ask("invite", to="ann", variant="renju")
    console.see("5  accept the challenge of @bob: renju")
    console.enter("5")
    console.see("against @bob")


def test_the_menu_says_who_is_waiting_for_what(server, consoles):
    waiter, inviter = server.player("Bob"), server.player("Cy")
    waiter.ask("play", opponent="human", variant="renju", clock={"initial_ms": 180_000, "increment_ms": 2000})
    inviter.ask("invite", variant="caro", public=True)
    console = consoles.start(server)
    console.see(r"5  play someone who is waiting for renju 15x15, 5 in a row, clock 3\+2")
    console.see("6  play Cy, who is waiting for caro 15x15")
    console.enter("7", "5")
    console.see("a number from 0 to 6")
    console.see("against Bob")
    console.enter("resign")
    console.enter(console.see(r"(\d)  play Cy")[1])
    console.see("against Cy")


def test_two_who_chose_different_settings_see_each_other(server, consoles):
    first = consoles.start(server, "--variant", "gomoku", "--vs", "human")
    first.see("Waiting for another person")
    second = consoles.start(server, "--variant", "renju", "--vs", "human")
    first.see("waiting for a different game: renju")
    second.see("waiting for a different game: gomoku")


def test_the_menu_offers_the_game_that_a_closed_console_left(server, consoles):
    console, bob, game = consoles.against(server, "--name", "Ann")
    console.see("Your move")
    assert "unfinished" not in consoles.run(server).stdout
    console.kill()
    console = consoles.start(server)
    console.see(f"5  return to your unfinished game {game}: Ann vs Bob")
    console.enter("5")
    console.move("b2")
    bob.ask("resign")
    console.see("You win")
    console.see("Choose")
    assert consoles.seats == []


def test_a_variant_game_on_a_terminal_ends_with_the_offer_of_a_rematch(server, consoles):
    host, code = invite(consoles, server)
    friend = consoles.start(server, "--room", code, "--name", "Bob")
    host.see("Your move")
    host.enter("resign")
    host.see("Type rematch to play Bob again")
    host.enter("rematch")
    friend.see("Ann asks for a rematch")
    friend.enter("yes")
    friend.move("e5")
    host.see(r"Your move \(o\)")
    friend.enter("resign")
    for console in (host, friend):
        console.see("Enter to exit")
        console.enter("")
        assert console.finish() == 0


def test_abort_works_until_both_have_moved(server, consoles):
    done = consoles.run(server, "--vs", "bot", stdin=b"1\nabort\n1\nb2\nabort\nquit\n")
    assert done.stdout.count("Unfinished: the game was aborted.") == done.stdout.count("no longer be aborted") == 1


def test_lines_wrap_at_words_but_a_command_stays_whole(start_server, consoles):
    server = start_server("--bot-after", 600)
    console = consoles.start(server, "--variant", "tictactoe")
    console.see(r"600 s\.")
    assert console.lines[-2:] == ["Waiting for an opponent at tic-tac-toe 3x3, 3 in a row. If nobody comes, the",
                                  "     computer (bot) plays you in 600 s."]
    room = "r" * 32
    consoles.start(server, "--room", room).see(f"inarow --room {room} --server {server.url}\r")
