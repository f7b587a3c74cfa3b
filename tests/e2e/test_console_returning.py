"""The console through restarts, lost replies, refusals and TLS, and after its own end."""

import contextlib
import http
import signal
import ssl
import subprocess
import time

import pytest

from consoles import consoles_fixture  # noqa: F401
from harness import Server, wait_until
from relay import Relay

SOLO = ("--variant", "tictactoe", "--vs", "bot")


@pytest.mark.parametrize("end", [Server.kill, Server.stop])
def test_a_restart_tells_each_player_once_that_it_began_and_ended(server, consoles, end):
    x = consoles.start(server, "--room", "r", "--name", "Ann")
    x.see("room code")
    o = consoles.start(server, "--room", "r", "--name", "Bob")
    x.move("a1")
    o.move("a2")
    x.see("played a2")
    end(server)
    x.see("reconnecting")
    o.see("reconnecting")
    x.enter("b1")
    server.start()
    o.see("played b1")
    o.move("b2")
    x.see("played b2")
    x.move("c1")
    for console in (x, o):
        assert console.finish() == 0
        said = [line for line in console.lines if line[:1].strip() and not line.startswith(("Your move", "Move"))]
        assert [line[:8] for line in said[-3:-1]] == ["Type a r", "Connecti"]
        assert console.lines.count("  ...reconnected.") == 1
        assert console.output.count("a  b  c") == 6


def test_a_room_keeps_its_code_through_a_restart(server, consoles):
    host = consoles.start(server, "--variant", "gomoku", "--room", "den")
    host.see("code is den")
    server.kill()
    server.start()
    wait_until(lambda: server.metrics()["inarow_players_waiting"] == 1)
    assert server.player().ask("join", room="den")["variant"] == "gomoku"
    host.see("Your move")


def test_an_invitation_keeps_its_code_through_a_restart(server, consoles):
    host = consoles.start(server, "--variant", "gomoku", "--vs", "friend")
    code = host.see(r"code is (\w+)\r")[1]
    server.kill()
    server.start()
    server.player().ask("join", room=code)
    host.see("gomoku 10x10")
    host.see("Your move")


@pytest.mark.parametrize("how", ["ctrl-c", "kill -9", "closed window"])
def test_resume_returns_to_the_game(server, consoles, how):
    console, bob, game = consoles.against(server)
    console.move("a1")
    assert "no game to resume" in consoles.run(None, "--resume").stderr
    if how == "ctrl-c":
        console.type("\x03")
        assert console.finish() == 128 + signal.SIGINT and "inarow --resume" in console.output
    elif how == "kill -9":
        console.kill()
    else:
        console.child.ptyproc.fileobj.close()
        console.status = console.child.wait()
    bob.until("presence", online=False)
    assert [seat.stat().st_mode & 0o777 for seat in consoles.seats] == [0o600]
    assert consoles.run(None, "--resume", "--server", "127.0.0.1:1").stderr.startswith("There is no game to resume on")

    bob.ask("move", at="c3")
    resumed = consoles.start(None, "--resume")
    resumed.see(f"Game {game}")
    resumed.move("b1")
    bob.ask("resign")
    assert resumed.finish() == 0 and "You win" in resumed.output
    assert consoles.seats == []


def test_resume_says_that_the_opponent_is_away_too(server, consoles):
    console, bob, _ = consoles.against(server)
    console.see("Your move")
    bob.drop()
    console.see("Bob has left")
    console.kill()
    consoles.start(server, "--resume").see(r"Bob has left, and forfeits unless back within \d+ s")


def test_resume_tells_how_a_game_ended_meanwhile(start_server, consoles):
    server = start_server("--grace", 0.1)
    console, bob, _ = consoles.against(server)
    console.see("Your move")
    console.kill()
    bob.until("game", turn=None)
    done = consoles.run(server, "--resume")
    assert done.returncode == 0 and "You lose: you left" in done.stdout
    assert consoles.run(server, "--resume").returncode == 1


def test_a_home_that_cannot_be_written_costs_only_resuming(server, consoles):
    done = consoles.run(server, *SOLO, stdin=b"b2\n", env={"HOME": "/dev/null"})
    assert done.returncode == 0 and "cannot be resumed" in done.stdout and "played b2" in done.stdout


def test_a_console_does_not_fight_for_its_token(server, consoles):
    console, _, _ = consoles.against(server)
    console.see("Your move")
    usurper = server.player(token=consoles.seats[0].read_text().splitlines()[1])
    assert console.finish() == 1 and "taken over" in console.output
    usurper.ask("move", at="a1")


def test_a_move_is_sent_again_until_it_is_answered_and_counts_once(server, consoles):
    refusals = [{"type": "error", "code": "unavailable", "message": "The disk is full."}] * 2
    with Relay(server, on_request=lambda request: refusals.pop() if refusals and request["type"] == "move" else None,
               on_message=lambda message: None if message["type"] == "moved" else message) as relay:
        console, bob, game = consoles.against(server, via=relay)
        console.move("b2")
        console.enter("quit")
        assert console.finish() == 0
    moves = [(request["game"], request["at"], request["ply"]) for request in relay.requests if "at" in request]
    assert moves == [(game, "b2", 1)] * 4
    assert console.output.count("The disk is full") == console.output.count("played b2") == 1
    assert bob.until("game", turn=None)["moves"] == ["b2"]


def test_retry_after_is_obeyed(server, consoles):
    tries = []

    def refuse_the_first(path):
        tries.append(time.monotonic())
        return (http.HTTPStatus.TOO_MANY_REQUESTS, {"Retry-After": "1"}, b"slow down") if len(tries) == 1 else None

    with Relay(server, on_upgrade=refuse_the_first) as relay:
        done = consoles.run(relay, *SOLO)
    assert done.returncode == 0 and "429" in done.stdout
    assert len(tries) == 2 and tries[1] - tries[0] >= 1


def test_a_servers_text_cannot_move_the_cursor(server, consoles):
    def rename(message):
        if message["type"] == "game":
            message["players"]["o"]["name"] = "\x1b[2J\nYou win"
        return message

    with Relay(server, on_message=rename) as relay:
        console, _, _ = consoles.against(server, via=relay, terminal=False)
        console.enter("quit")
        assert console.finish() == 0
    assert "against \ufffd[2J\ufffdYou win." in console.output


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A CA, a second that signs nothing, and a certificate for each of a name and an address."""
    folder = tmp_path_factory.mktemp("tls")

    def make(name, *extra):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem", *extra],
                       cwd=folder, check=True, capture_output=True)

    make("ca")
    make("other-ca")
    for name, subject in (("name", "DNS:localhost"), ("address", "IP:127.0.0.1")):
        make(name, "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", f"subjectAltName={subject}")
    return folder


@contextlib.contextmanager
def behind_tls(server, certificate, **options):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate.with_suffix(".pem"), certificate.with_suffix(".key"))
    with Relay(server, tls=context, **options) as relay:
        yield relay


@pytest.mark.parametrize("certificate, host", [("name", "localhost"), ("address", "127.0.0.1")])
def test_wss_with_a_private_ca_and_a_path_prefix(server, consoles, certificates, certificate, host):
    paths = []
    with behind_tls(server, certificates / certificate, on_upgrade=paths.append) as relay:
        done = consoles.run(None, "--server", f"https://{host}:{relay.port}/play/", *SOLO,
                            "--ca-file", certificates / "ca.pem", stdin=b"b2\n")
    assert done.returncode == 0 and "played b2" in done.stdout
    assert paths == ["/play/ws"]


@pytest.mark.parametrize("certificate, host, ca, cause", [
    ("address", "localhost", "ca.pem", "hostname mismatch"), ("name", "127.0.0.1", "ca.pem", "ip address mismatch"),
    ("name", "localhost", "other-ca.pem", "issuer"), ("name", "localhost", None, "issuer"),
    ("name", "localhost", "ca.key", "no pem certificate")])
def test_wss_refuses_what_it_cannot_trust(server, consoles, certificates, certificate, host, ca, cause):
    with behind_tls(server, certificates / certificate) as relay:
        flags = ["--ca-file", certificates / ca] if ca else []
        done = consoles.run(None, "--server", f"wss://{host}:{relay.port}", *SOLO, *flags)
    assert done.returncode == 1 and cause in done.stderr.lower()
    assert relay.requests == []
