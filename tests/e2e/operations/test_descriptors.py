import os
import resource
import socket
import time
from pathlib import Path

from harness import Service, wait_until

from .common import X_WINS


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def test_the_server_raises_its_soft_limit(start_server):
    server = start_server(prefix=["prlimit", "--nofile=100:1000"])
    assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE) == (1000, 1000)


def test_out_of_descriptors_it_serves_those_it_has_and_accepts_again(start_server, cleanup):
    limit = 64
    server = start_server("--threads", 2, "--handshake-limit", 600, prefix=["prlimit", f"--nofile={limit}"])
    table = Service([server]).table()
    crowd = [cleanup.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(limit)]
    wait_until(lambda: len(os.listdir(f"/proc/{server.pid}/fd")) == limit, "the descriptors to run out")

    before = cpu_seconds(server.pid)
    time.sleep(0.5)
    assert cpu_seconds(server.pid) - before < 0.15, "it spins"
    assert table.play(*X_WINS)["result"]["winner"] == "x"
    assert len(table.x.ask("history")["games"]) == 1
    assert 1 <= server.stderr.count("open files") <= 3

    for connection in crowd:
        connection.close()
    assert server.player().ask("play", opponent="bot")["type"] == "game"
