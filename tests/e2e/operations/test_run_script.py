"""./run and tools/install-packages, in a copy of the checkout, with real programs and stand-ins for cmake and apt."""

import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pexpect
import pytest

from harness import ROOT, TIMEOUT, environment, program, reserve_port, run

SOLO = ("--variant", "tictactoe", "--vs", "bot")


class Checkout:
    def __init__(self, folder, port):
        self.root = folder / "my checkout"
        self.port = port
        self.calls = folder / "calls"
        self.calls.touch()
        self.stand_ins = folder / "stand-ins"
        self.stand_ins.mkdir()
        shutil.copytree(ROOT / "tools", self.root / "tools")
        shutil.copy(ROOT / "run", self.root)
        (self.root / "build/release").mkdir(parents=True)
        (self.root / "build/release/bin").symlink_to(os.path.dirname(program("inarow-server")))
        self.env = {name: value for name, value in environment().items() if not name.startswith("XDG_")}
        self.env |= {"HOME": str(folder), "INAROW_PORT": str(port), "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        self.env["PATH"] = f"{self.stand_ins}:{os.environ['PATH']}"
        self.pid_file = folder / f".local/state/inarow/servers/{port}.pid"
        self.stand_in("cmake", "echo 'ninja: no work to do.'")
        self.stand_in("apt-get")
        self.stand_in("sudo", 'exec "$@"')

    def stand_in(self, name, script=""):
        (self.stand_ins / name).write_text(f'#!/bin/sh\necho {name} "$@" >>"{self.calls}"\n{script}\n')
        (self.stand_ins / name).chmod(0o755)

    def run(self, *arguments, script="run", stdin="", **env):
        command = [self.root / script, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=TIMEOUT,
                              env=self.env | env)

    def serves(self):
        return run("inarow-server", "health", "--port", self.port).returncode == 0


@pytest.fixture
def checkout(tmp_path):
    with reserve_port() as holder:
        checkout = Checkout(tmp_path, holder.getsockname()[1])
        yield checkout
        checkout.run("stop")


def test_it_starts_a_server_that_stays_until_stopped(checkout):
    first = checkout.run(*SOLO)
    assert first.returncode == 0, first.stderr
    assert "You lose" in first.stdout
    assert "Started a server" in first.stderr and "./run stop" in first.stderr
    assert "Building" not in first.stderr and "apt-get" not in checkout.calls.read_text()
    assert checkout.serves()

    assert "Joining" in checkout.run(*SOLO).stderr
    assert "Stopped" in checkout.run("stop").stderr
    assert not checkout.serves()
    again = checkout.run("stop")
    assert again.returncode == 0 and "No server" in again.stderr


def test_two_started_at_once_share_one_server(checkout):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: checkout.run(*SOLO), range(2)))
    assert [result.returncode for result in results] == [0, 0]
    assert sorted("Started a server" in result.stderr for result in results) == [False, True]


def test_the_server_outlives_ctrl_c_and_the_terminal(checkout):
    terminal = pexpect.spawn(str(checkout.root / "run"), ["--lang", "en"], env=checkout.env, timeout=TIMEOUT)
    terminal.expect("(?i)gomoku")
    terminal.sendintr()
    terminal.expect("still running")
    terminal.close()
    assert checkout.serves()


def test_a_port_that_another_program_holds_is_named(checkout):
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        result = checkout.run(*SOLO, INAROW_PORT=str(other.getsockname()[1]))
    assert result.returncode == 1
    assert "in use" in result.stderr and "INAROW_PORT=" in result.stderr


@pytest.mark.parametrize("by_variable", [False, True])
def test_naming_a_server_starts_none(checkout, by_variable):
    address = f"127.0.0.1:{checkout.port}"
    result = checkout.run(*SOLO, INAROW_SERVER=address) if by_variable else checkout.run(*SOLO, "--server", address)
    assert result.returncode == 1 and address in result.stdout + result.stderr
    assert not checkout.serves()


def test_a_file_or_a_link_starts_no_server_but_an_id_does(checkout, tmp_path):
    (tmp_path / "my game").write_text("a1 b1 a2 b2 a3")
    for flags in (["--review", tmp_path / "my game"], [f"--replay={tmp_path}/my game"]):
        assert checkout.run(*flags).stdout.endswith("x wins\n")
    assert "No such file" in checkout.run("--review", "missing.sgf").stderr
    assert "Cannot connect" in checkout.run("--tournament", f"127.0.0.1:{checkout.port}/#tournament=0123456789").stderr
    assert not checkout.serves()
    assert "no such game" in checkout.run("--review", "0123456789").stderr


def test_stop_spares_a_process_that_was_given_the_old_id(checkout):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        checkout.pid_file.parent.mkdir(parents=True)
        checkout.pid_file.write_text(f"{bystander.pid} 1\n")
        assert "No server" in checkout.run("stop").stderr
    assert bystander.returncode == 0


def test_it_signs_in_and_its_hints_name_it(checkout):
    assert "./run register" in checkout.run("--variant", "gomoku", "--rated", "--clock", "5+3").stderr
    assert checkout.run("register", "ann", stdin="correct horse").returncode == 0
    assert "Signed in as @ann" in checkout.run().stdout
    assert "Signed out" in checkout.run("logout").stdout


def test_each_secret_reaches_only_its_own_program(checkout):
    secrets = {"INAROW_TOKEN": "the player's", "INAROW_ADMIN_TOKEN": "a long secret for the operator"}
    checkout.stand_in("cmake", f"env | grep ^INAROW >>\"{checkout.calls}\"; echo 'ninja: no work to do.'")
    assert "INAROW_TOKEN" in checkout.run(*SOLO, **secrets).stderr
    calls = checkout.calls.read_text()
    assert "INAROW_PORT=" in calls and not any(name in calls for name in secrets)
    server = Path(f"/proc/{checkout.pid_file.read_text().split()[0]}/environ").read_text()
    assert "INAROW_ADMIN_TOKEN=" in server and "INAROW_TOKEN=" not in server


def test_server_passes_on_its_flags(checkout):
    assert "--bot-after" in checkout.run("server", "--help").stdout


@pytest.mark.parametrize("arguments, port", [(["dance"], "8080"), (["stop", "now"], "8080"), ([], "http")])
def test_a_mistake_is_one_line(checkout, arguments, port):
    result = checkout.run(*arguments, INAROW_PORT=port)
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs dpkg to compare versions")
def test_only_missing_packages_are_installed_and_only_playing_is_built(checkout):
    requirements = ["present", "absent", "removed", "old (>= 2) | other", "new (>= 2)", "absent | present", "provided"]
    (checkout.root / "tools/packages.txt").write_text("".join(f"build  {r}\n" for r in requirements) + "test  extra\n")
    known = ["installed present 1,a (= 1), provided", "config-files removed 1,",
             "installed old 1.9,", "installed new 10,"]
    checkout.stand_in("dpkg-query", "".join(f"echo '{line}'\n" for line in known))
    checkout.stand_in("cmake")
    result = checkout.run(*SOLO)
    assert result.stderr.startswith("Installing with apt: absent, removed, old (>= 2) | other\n")
    calls = checkout.calls.read_text()
    assert " absent, removed, old (>= 2) | other\n" in calls
    assert calls.endswith("--target inarow-server inarow\n")


def test_a_failed_build_starts_nothing(checkout):
    checkout.stand_in("cmake", "exit 1")
    assert checkout.run(*SOLO).returncode == 1
    assert not checkout.serves()


def test_without_apt_the_packages_are_listed(checkout):
    (checkout.stand_ins / "apt-get").unlink()
    for tool in ("bash", "awk", "dirname"):
        (checkout.stand_ins / tool).symlink_to(shutil.which(tool))
    result = checkout.run("build", script="tools/install-packages", PATH=str(checkout.stand_ins))
    assert result.returncode == 0
    assert "no apt" in result.stderr and "libsqlite3-dev" in result.stderr


def test_a_unit_test_that_skips_says_why(checkout):
    output = "rules_test.cpp:9: Skipped\nno shared data\nsql_test.cpp:5: Skipped\n\n[  PASSED  ] 1 test.\n"
    tree = checkout.root / "build/release"
    (tree / "output").write_text(output)
    (tree / "CTestTestfile.cmake").write_text("add_test(rules cat output)")
    done = checkout.run(tree, "unit", script="tools/run-tests")
    assert done.returncode == 0 and done.stdout.endswith(" sec\nSKIPPED rules_test.cpp:9: no shared data\n")
