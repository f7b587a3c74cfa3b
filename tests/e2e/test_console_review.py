"""The console's review of a file, and of a game on the server."""

import signal

from consoles import consoles_fixture  # noqa: F401
from harness import Table

MISSED_IN_ONE = "a1 a2 b1 b2 c3 c2".split()


def test_a_file_needs_no_server_and_shows_the_board_before_the_move(consoles, tmp_path):
    (tmp_path / "game").write_text(" ".join(MISSED_IN_ONE))
    done = consoles.run(None, "--review", tmp_path / "game")
    assert done.returncode == 0, done.stderr
    assert ("\nMove 5: x played c3, and missed a forced win.\n     1  2  3\n     a  b  c\n"
            "   1 x  x  1\n   2 o [o] .\n   3 .  .  ?\nc1 would have won at once.\n") in done.stdout
    assert "Move 2: o played a2, a losing move: x then has a forced win." in done.stdout
    assert "Move 6" not in done.stdout and done.stdout.endswith("o wins\n")
    chinese = consoles.run(None, "--review", tmp_path / "game", "--lang", "zh").stdout
    assert "第 5 手：x 下在 c3，错过了必胜。" in chinese and "下 c1 可立即获胜。" in chinese


def test_cells_are_named_as_the_player_counts_rows(consoles, tmp_path):
    (tmp_path / "game").write_text(" ".join(MISSED_IN_ONE))
    done = consoles.run(None, "--review", tmp_path / "game", "--rows-from", "bottom")
    assert "   3 .  .  ?\n   2 o [o] .\n   1 x  x  1\nc1 would have won at once." in done.stdout


def test_a_game_without_a_slip_says_so(consoles, tmp_path):
    (tmp_path / "game").write_text("b2 a1 c3 c1 b1 b3 a2 c2 a3")
    done = consoles.run(None, "--review", tmp_path / "game")
    assert "No move stood out" in done.stdout and done.stdout.endswith("Draw\n")


def test_an_opening_rules_stones_get_no_verdict(consoles, tmp_path):
    for rules, judged in (("standard", True), ("standard swap2", False)):
        (tmp_path / "game").write_text(f"(;SZ[9]RU[{rules}];B[ee];W[aa];B[ef];W[ai])")
        assert ("Moves that mattered" in consoles.run(None, "--review", tmp_path / "game").stdout) == judged


def test_ctrl_c_stops_a_long_review(consoles, tmp_path):
    # Pairs of stones in stripes make no line.
    cells = {side: [f"{chr(97 + col)}{row + 1}" for row in range(26) for col in range(26)
                    if (col // 2 + row) % 2 == side] for side in (0, 1)}
    (tmp_path / "game").write_text(" ".join(cell for pair in zip(cells[0], cells[1]) for cell in pair))
    console = consoles.start(None, "--review", tmp_path / "game", "--size", 26)
    console.see("Reviewing moves 1 to 676")
    console.child.kill(signal.SIGINT)
    assert console.finish() == 130


def test_the_servers_review_reads_as_the_files_does(server, consoles, tmp_path):
    table = Table(server.player("Ann"), server.player("Bo"))
    table.play(*MISSED_IN_ONE[:-1])
    early = consoles.run(server, "--review", table.game)
    assert early.returncode == 1 and "still being played" in early.stderr
    table.play(MISSED_IN_ONE[-1])
    (tmp_path / "game").write_bytes(server.get(f"/games/{table.game}.sgf").body)
    done = consoles.run(server, "--review", table.game.upper())
    assert done.returncode == 0 and "missed a forced win" in done.stdout
    assert done.stdout == consoles.run(None, "--review", tmp_path / "game").stdout
    assert consoles.run(server, "--review", "0123456789").returncode == 2


def test_after_a_game_the_console_says_how_to_review_it(server, consoles):
    console, other, game = consoles.against(server, "--variant", "gomoku")
    for col in "acegi":
        console.move(f"{col}1")
        other.until("moved", at=f"{col}1")
        other.ask("move", at=f"{col}5")
        console.see(f"played {col}5")
    other.ask("resign")
    console.see(f"inarow --review {game} --server {server.url}")


def test_the_servers_review_goes_on_after_a_restart(server, consoles):
    table = Table(server.player(), server.player(), variant="gomoku")
    table.play("a1", "a3", "b1", "b3", "c1", "c3", "d1", "d3", "j9", "e3")
    console = consoles.start(server, "--review", table.game)
    console.see("Reviewing moves 1 to 10")
    server.kill()
    server.start()
    assert console.finish() == 0
    assert console.output.count("Move 9: x played j9, and missed a forced win.") == 1 and console.lines[-2] == "o wins"
