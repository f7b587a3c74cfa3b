"""Real servers, databases and sockets for the end-to-end tests. The fixtures are in conftest.py."""

from .client import Client, Closed, Refused
from .games import DRAWN, X_WINS, Table, first_free_cell, play_out
from .postgres import Postgres
from .server import Server
from .service import Service
from .system import ROOT, TIMEOUT, assert_no_sanitizer_report, environment, program, reserve_port, run, wait_until

__all__ = [
    "DRAWN", "ROOT", "TIMEOUT", "X_WINS", "Client", "Closed", "Postgres", "Refused", "Server", "Service", "Table",
    "assert_no_sanitizer_report", "environment", "first_free_cell", "play_out", "program", "reserve_port", "run",
    "wait_until",
]
