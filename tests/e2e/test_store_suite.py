"""Gives the C++ store suite, which CTest runs on SQLite, a PostgreSQL database to run on too."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import program


def test_the_store_suite_passes_on_postgresql(database):
    suite = Path(program("inarow-server")).parent.parent / "test-bin" / "server_test"
    if not suite.exists():
        pytest.skip("the programs were built without their tests")
    done = subprocess.run([suite, "--gtest_filter=*/postgres"], env=os.environ | {"INAROW_TEST_DATABASE": database},
                          capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"PASSED  \] [1-9]", done.stdout) and "SKIPPED" not in done.stdout, done.stdout
