"""The console as an entrant of a tournament."""

import signal

import pytest

from consoles import consoles_fixture  # noqa: F401
from contests import CLOCK


class Club:
    """A tournament of tic-tac-toe, with its organizer, and a rival who has entered."""

    def __init__(self, server, system="round_robin", **fields):
        self.server = server
        self.organizer = server.player("Di")
        made = self.organizer.ask("organize", name="Club night", system=system, clock=CLOCK, **fields)
        self.id, self.link = made["tournament"], made["link"]
        self.rival = self.entrant("Bo")

    def entrant(self, name):
        player = self.server.player(name)
        player.ask("enter", tournament=self.id)
        return player

    def direct(self, action, **fields):
        self.organizer.ask("direct", tournament=self.id, action=action, **fields)

    def standings(self):
        return {row["player"]["name"]: row for row in self.server.get(f"/tournaments/{self.id}").json()["standings"]}

    def console(self, consoles, **options):
        console = consoles.start(self.server, "--tournament", self.id, "--name", "Ann", **options)
        console.see("You have entered as Ann")
        return console

    def rival_resigns(self):
        self.rival.ask("resign", game=self.rival.until("game", result=None)["game"])


def test_a_link_enters_and_each_game_comes_until_the_final_table(server, consoles):
    club = Club(server, games=2)
    console = consoles.start(None, "--tournament", club.link, "--name", "Ann")
    console.see("Tournament Club night: round robin, 2 games a pairing")
    console.see("Waiting for Di to start")
    console.enter("b2")
    console.see("You have no game now")
    club.direct("start")
    console.see("Round 1 of 1")
    console.see("against Bo")
    for word in ("undo", "abort", "rematch"):
        console.enter(word)
        console.see("no takeback, abort or rematch")
    console.enter("help")
    assert "undo" not in console.see(r"(?s)give up this game.*show the board again").group()
    club.rival_resigns()
    console.see("You win")
    console.see("against Bo")
    club.rival_resigns()
    assert console.finish() == 0
    assert [line.split() for line in console.lines[-4:-2]] == [
        [">", "1", "2", "2", "0", "0", "0", "Ann"], ["2", "0", "0", "0", "2", "0", "Bo"]]
    assert console.lines[-2] == "You are number 1 of 2, with a score of 2."
    assert consoles.seats == []

    late = consoles.run(server, "--tournament", club.id)
    assert late.returncode == 0 and "The final table" in late.stdout and len(club.standings()) == 2


@pytest.mark.parametrize("account, by_resume", [(False, False), (False, True), (True, False)])
def test_a_killed_console_comes_back_to_its_game_as_the_same_entrant(server, consoles, account, by_resume):
    club = Club(server, games=2)
    if account:
        consoles.register(server, "Ann")
    console = consoles.start(server, "--tournament", club.id, "--name", "Ann")
    console.see("You have entered")
    club.direct("start")
    game = console.see(r"Game (\w+):").group(1)
    console.kill()
    console = consoles.start(server, *(["--resume"] if by_resume else ["--tournament", club.id]))
    console.see(f"Game {game}:")
    club.rival_resigns()
    console.see("You win")
    console.see("against Bo")
    club.rival_resigns()
    assert console.finish() == 0
    assert {name: row["score"] for name, row in club.standings().items()} == {"Ann": 2, "Bo": 0}


def test_it_waits_through_a_restart_of_the_server(server, consoles):
    club = Club(server)
    console = club.console(consoles, terminal=False)
    console.child.kill(signal.SIGSTOP)
    server.kill()
    server.start()
    club.organizer = server.player(token=club.organizer.token)
    club.direct("finish")
    console.child.kill(signal.SIGCONT)
    assert console.finish() == 0
    assert "reconnected" in console.output and "The final table" in console.output


def test_a_bye_the_break_and_a_pause_are_told(server, consoles):
    club = Club(server, "swiss", rounds=2, break_ms=600_000)
    club.entrant("Cy")
    console = club.console(consoles)
    club.direct("start")
    console.see("Round 1 of 2. You are number")
    console.see("You have a bye in round 1")
    club.rival_resigns()
    console.see("Round 2 starts after a break of 600 s")
    console.enter("table")
    console.see(r"> +\d +1 .* Ann")
    club.direct("pause")
    console.see("paused")
    club.direct("remove", player=club.standings()["Ann"]["player"]["id"])
    assert console.finish() == 1 and "removed from the tournament" in console.output
    assert consoles.seats == []


def test_after_a_missed_game_it_says_how_to_come_back(start_server, consoles):
    club = Club(start_server("--first-move", 1), "swiss", rounds=2, break_ms=600_000, bots=["random", "easy", "medium"])
    club.rival.ask("leave", tournament=club.id)
    console = club.console(consoles)
    club.direct("start")
    console.see("Type enter to come")
    # On a slow machine the game may be over before it is shown.
    assert "You lose: you did not begin to play" in console.output or "against" not in console.output
    assert club.standings()["Ann"]["status"] == "absent"
    console.enter("enter")
    console.see("will now be paired again")
    assert club.standings()["Ann"]["status"] == "playing"


def test_ctrl_c_keeps_the_entry_and_quit_gives_it_up(server, consoles):
    club = Club(server, "swiss", rounds=3, break_ms=600_000)
    club.entrant("Cy")
    club.entrant("Ed")
    console = club.console(consoles)
    console.child.sendintr()
    assert console.finish() == 130
    assert "still in the tournament" in console.output and f"--tournament {club.id}" in console.output

    console = consoles.start(server)
    console.enter(console.see(r"(\d+)  return to the tournament Club night").group(1))
    console.see("You are in the tournament, as Ann")
    club.direct("start")
    console.see(r"Game \w+:")
    console.enter("quit")
    assert console.finish() == 0
    assert "You have left the tournament" in console.output and "still in" not in console.output
    assert (club.standings()["Ann"]["status"], club.standings()["Ann"]["losses"]) == ("left", 1)

    consoles.start(server, "--tournament", club.id).see("You are in the tournament, as Ann")
    assert club.standings()["Ann"]["status"] == "playing"


def test_mistakes_are_named(server, consoles):
    for arguments, words in ((["nonsense"], "neither a tournament's link nor its id"),
                             (["0123456789"], "no such tournament"),
                             (["0123456789", "--clock", "5+2"], "takes no settings")):
        done = consoles.run(server, "--tournament", *arguments)
        assert done.returncode == 2 and words in done.stderr
    closed = server.player().ask("organize", name="Ours", system="ladder", clock=CLOCK, entrants=["members"])
    done = consoles.run(server, "--tournament", closed["tournament"])
    assert done.returncode == 1 and "refused" in done.stderr and "still in" not in done.stdout
    assert consoles.seats == []
