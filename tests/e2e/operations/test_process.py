"""What supervisors and terminals do to the server's process."""

import os
import signal

import pytest

from harness import Service, run

from .common import X_WINS, assert_one_line


def test_a_hang_up_stops_it_cleanly(server):
    table = Service([server]).table()
    server.stop(signal.SIGHUP)
    assert table.x.wait_closed() == 1001
    assert "SIGHUP" in server.stderr


def test_under_nohup_a_hang_up_does_nothing(start_server):
    server = start_server(prefix=["nohup"])
    table = Service([server]).table()
    os.kill(server.pid, signal.SIGHUP)
    assert table.play(*X_WINS)["result"]["winner"] == "x"


@pytest.mark.parametrize("command", [[], ["health"]])
def test_the_port_variable_that_kubernetes_sets_is_explained(command):
    done = run("inarow-server", *command, env={"INAROW_PORT": "tcp://127.0.0.1:8080"})
    assert_one_line(done, 2, "Kubernetes")
    assert "INAROW_PORT" in done.stderr and "enableServiceLinks" in done.stderr


def test_a_flag_overrides_that_variable(start_server):
    assert start_server(env={"INAROW_PORT": "tcp://127.0.0.1:8080"}).get("/healthz").status == 200
