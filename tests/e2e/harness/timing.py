"""Real time in tests."""

import contextlib
import re
import time
from collections.abc import Iterator
from datetime import datetime

import pytest

from .system import TIMEOUT


@contextlib.contextmanager
def racing_a_timer(seconds: float) -> Iterator[None]:
    """A failure counts unless the block took long enough for the timer to be due, when the server may well be right.

    Waiting in vain for something is always a failure.
    """
    began = time.monotonic()
    try:
        yield
    except AssertionError:
        took = time.monotonic() - began
        if seconds <= took < TIMEOUT:
            pytest.skip(f"the machine took {took:.1f} s over steps that had to beat a timer of {seconds} s")
        raise


def seconds_of(moment: str) -> float:
    """The Unix time of a moment, which must be RFC 3339 in UTC."""
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z", moment), moment
    return datetime.fromisoformat(moment).timestamp()
