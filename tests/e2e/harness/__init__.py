"""Real servers, databases and sockets for the end-to-end tests. The fixtures are in conftest.py."""

from .client import Client, Closed, Refused
from .faults import failing, killed_at
from .games import DRAWN, X_WINS, Table, first_free_cell, play_out
from .postgres import Postgres, SynchronousPair
from .server import Server
from .service import Service
from .system import ROOT, TIMEOUT, assert_no_sanitizer_report, environment, program, reserve_port, run, wait_until
from .timing import racing_a_timer, seconds_of

__all__ = [
    "DRAWN", "ROOT", "TIMEOUT", "X_WINS", "Client", "Closed", "Postgres", "Refused", "Server", "Service",
    "SynchronousPair", "Table", "assert_no_sanitizer_report", "environment", "failing", "first_free_cell", "killed_at",
    "play_out", "program", "racing_a_timer", "reserve_port", "run", "seconds_of", "wait_until",
]
