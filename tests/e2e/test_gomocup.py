"""pbrain-inarow as a process on pipes."""

import select
import subprocess

from harness import program, run
from harness.system import TIMEOUT


def test_answers_each_command_before_the_next_is_sent():
    command = [program("pbrain-inarow")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as brain:
        def ask(text):
            brain.stdin.write(text)
            assert select.select([brain.stdout], [], [], TIMEOUT)[0]
            return brain.stdout.readline()

        assert ask(b"START 20\r\n") == b"OK\n"
        x, y = map(int, ask(b"INFO timeout_turn 30\r\nTURN 10,10\r").split(b","))
        assert 0 < max(abs(x - 10), abs(y - 10)) <= 3
        brain.stdin.write(b"END\n")
        assert brain.wait(TIMEOUT) == 0


def test_exits_when_its_manager_goes_away():
    done = run("pbrain-inarow", stdin="START 15\nBOARD\n1,1,1")
    assert (done.returncode, done.stdout) == (0, "OK\n")


def test_flags():
    assert "START 15" in run("pbrain-inarow", "--help").stdout
    assert run("pbrain-inarow", "--version").stdout.startswith("pbrain-inarow ")
    mistake = run("pbrain-inarow", "--level")
    assert (mistake.returncode, mistake.stderr.count("\n")) == (2, 1)
