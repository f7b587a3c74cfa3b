"""The console under opening rules, and its ways of showing a board."""

import re

import pytest

from consoles import consoles_fixture  # noqa: F401
from harness import Table

SWAP2 = ("--variant", "standard", "--opening-rule", "swap2")
TARAGUCHI = ("--variant", "renju", "--opening-rule", "taraguchi10")
FOUR_STONES = ("h8", "h7", "j8", "g10")
TEN = [f"{col}1" for col in "abcdefghij"]


def invited_by_bob(server, consoles, variant, rule, *flags, bob_is="x"):
    """The console enters with nothing but the code."""
    bob = server.player("Bob")
    room = bob.ask("invite", variant=variant, opening_rule=rule, side=bob_is)["room"]
    console = consoles.start(server, "--room", room, "--name", "Ann", *flags, terminal=False)
    bob.until("game")
    return console, bob


def play(client, *cells):
    for cell in cells:
        client.ask("move", at=cell)


def test_the_opener_of_swap2_is_led_through_three_stones_and_a_swap(server, consoles):
    console, bob = invited_by_bob(server, consoles, "standard", "swap2", bob_is="o")
    console.see("Swap2 opening")
    console.see("the other then picks a colour")
    for number, (stone, cell) in enumerate(zip("xox", FOUR_STONES), 1):
        console.see(rf"Place stone {number} of 3, which is {stone}\. Then Bob picks a colour")
        console.enter("swap", cell)
        console.see("not open now")
    console.see("Bob is choosing a colour")
    assert "Move 2: you played h7, a stone for o" in console.lines
    bob.ask("choose", option="x")
    console.see("You are o, against Bob")
    console.see("settled: x Bob   o you")
    console.move("a1")


@pytest.mark.parametrize("keys, bob_holds, bobs_turn", [
    (["swap"], "o", True), (["black"], "o", True), (["stay", "a1"], "x", True), (["a1"], "x", True),
    (["O"], "x", False)])
def test_each_word_of_a_choice(server, consoles, keys, bob_holds, bobs_turn):
    console, bob = invited_by_bob(server, consoles, "standard", "swap2")
    play(bob, *FOUR_STONES[:3])
    console.see("It is your choice")
    console.see(r"swap, or x +take x; Bob gets o(.|\n)*stay, or o(.|\n)*two +place two more")
    console.enter(*keys)
    console.see("settled")
    if "a1" in keys:
        bob.until("moved", at="a1", you=bob_holds, turn=bob_holds)
    else:
        assert (bob.until("game", you=bob_holds)["turn"] == bob_holds) == bobs_turn


def test_placing_two_hands_the_choice_back_and_a_watcher_follows(server, consoles):
    console, bob = invited_by_bob(server, consoles, "caro", "swap2")
    watcher = consoles.start(server, "--watch", bob.log[-1]["game"], terminal=False)
    watcher.see("Bob is placing stone 1")
    play(bob, *FOUR_STONES[:3])
    console.enter("two", "a1", "b2")
    console.see("Place stone 5 of 5, which is x")
    watcher.see("Ann played b2, a stone for x")
    watcher.see("Bob is choosing")
    play(bob, "c3")
    watcher.see(r"Bob \(o\) played c3")
    watcher.see("settled: x Ann   o Bob")
    console.see("You are x, against Bob")
    console.move("d4")


def test_taraguchi_names_the_allowed_cells_and_takes_proposals(server, consoles):
    console, bob = invited_by_bob(server, consoles, "renju", "taraguchi10", "--rows-from", "bottom", bob_is="o")
    console.see("may go: h8\n")
    console.enter("h9", "h8")
    console.see("must go on a marked cell: h8")
    console.see("may go: g7 g8 g9 h7 h9 i7 i8 i9\n")
    play(bob, "h7")
    console.see("may go: f6 to j10")
    console.enter("h10")
    bob.until("moved", at="h6")
    play(bob, "h5")
    console.see("propose CELLS")
    console.enter("propose", "propose h8", "propose " + " ".join(TEN))
    console.enter("propose " + ", ".join(f"a{row}" for row in range(1, 11)))
    console.see("ten cells")
    console.see("h8 is already taken")
    console.see(r"refused: .*\b[gij]1\b")
    console.see("you proposed for x: a1 a2 .* a10\nBob is picking one")
    assert sorted(bob.until("game", turn="o")["allowed"]) == sorted(f"a{n}" for n in range(6, 16))


def test_the_console_picks_one_of_the_proposals_and_moves_again(server, consoles):
    console, bob = invited_by_bob(server, consoles, "renju", "taraguchi10")
    console.enter(FOUR_STONES[1], FOUR_STONES[3])
    for ply in (0, 2):
        play(bob, FOUR_STONES[ply])
        bob.until("moved", ply=ply + 2)
    bob.ask("propose", cells=TEN)
    console.see(r"   1( \? ){10}")
    console.see("Bob proposed for x: " + " ".join(TEN))
    console.enter("k1", "b1", "k1")
    console.see("must go on a marked cell")
    assert bob.until("moved", ply=6, at="k1")["turn"] == "x"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("flags", [SWAP2, TARAGUCHI])
def test_either_rule_against_the_computer(start_server, consoles, flags, language):
    # These cells fit only some of the bot's random choices.
    server = start_server("--seed", 1)
    cells = ["h8", "h7", "g7", "i9", "g9", "i7", "h9", "g8", "i8", "f6", "j10", "f10", "j6"]
    done = consoles.run(server, *flags, "--vs", "bot", "--lang", language, stdin="\n".join(cells).encode())
    assert (done.returncode, done.stderr) == (0, "")
    assert {"en": "The colours are settled", "zh": "执子已确定"}[language] in done.stdout


def test_the_menu_has_the_championship_games_and_a_code_brings_its_rule(server, consoles):
    for number, words in ((7, "exactly 5 in a row, Swap2 opening"), (8, "Taraguchi-10 opening")):
        done = consoles.run(server, "--vs", "bot", stdin=f"3\n{number}\n\n\n\n".encode())
        assert re.search(rf"Game \w+: .*{words}", done.stdout)
    bob = server.player()
    bob.ask("play", room="den", variant="caro", opening_rule="swap2", side="o")
    assert "Place stone 1 of 3" in consoles.run(server, stdin=b"1\n4\nden\n").stdout


@pytest.mark.parametrize("flags, named", [
    (["--variant", "renju", "--opening-rule", "swap2"], "--opening-rule"), (["--opening-rule", "pro"], "taraguchi10"),
    (["--rows-from", "left"], "bottom")])
def test_a_mistake_is_one_line_and_exit_2(consoles, flags, named):
    done = consoles.run(None, *flags)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and named in done.stderr


def test_rows_from_the_bottom_change_the_screen_and_not_the_wire(server, consoles):
    console, bob, _ = consoles.against(server, "--rows-from", "bottom", "--move-numbers", terminal=False)
    console.enter("a1", "1 1", "a4", "1 2", "c1")
    for cell, answer in (("a3", "a1"), ("b3", "b1")):
        bob.until("moved", at=cell)
        bob.ask("move", at=answer)
    assert console.finish() == 0
    assert re.findall(r"played (\w+)", console.output) == ["a1", "a3", "b1", "b3", "c1"]
    assert "a1 is already taken" in console.output and "off the board" in console.output
    assert console.output.endswith("   3 o2  o4  .\n   2 .   .   .\n   1 X1  X3 >X5\nYou win: 3 in a row, a1 to c1.\n")


def test_rows_from_the_bottom_apply_to_a_list_of_cells_but_not_to_sgf(server, consoles, tmp_path):
    table = Table(server.player(), server.player())
    table.play("a3", "b1")
    (tmp_path / "game.sgf").write_bytes(server.get(f"/games/{table.game}.sgf").body)
    (tmp_path / "game.txt").write_text("a1 b3")
    for source in (tmp_path / "game.sgf", tmp_path / "game.txt", table.game):
        done = consoles.run(server, "--replay", source, "--rows-from", "bottom")
        assert "o played b3\n" in done.stdout
        assert done.stdout.endswith("   3 . [o] .\n   2 .  .  .\n   1 x  .  .\nUnfinished\n")
