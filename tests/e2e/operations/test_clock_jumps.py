"""The system's clock cannot be set from a test, so these move all that is stored into the past instead."""

import struct
import time
import zlib

import pytest

from harness import play_out, wait_until

from .common import sql

DAY_MS = 86_400_000


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def retention_record(believed_ms, doubted_for_ms):
    fields = b"\x02" + varint(believed_ms) + b"\x04" + varint(doubted_for_ms)
    return fields + struct.pack("<I", zlib.crc32(bytes(16) + fields))


@pytest.mark.parametrize("has_run_for_days, is_kept", [(0, True), (1, False)])
def test_a_forward_jump_deletes_nothing_recent_until_it_has_lasted(server, has_run_for_days, is_kept):
    ann, idle = server.player(), server.player()
    old, recent = (play_out(ann, ann.ask("play", opponent="bot"))["game"] for _ in range(2))
    server.stop()
    file, jump_ms = server.data / "inarow.db", 365 * DAY_MS
    sql(file, "UPDATE games SET finished_us = finished_us - 1000 * (? + (number = 1) * ?)", jump_ms, 8 * DAY_MS)
    sql(file, "UPDATE players SET forget_us = forget_us - 1000 * ?", jump_ms)
    sql(file, "REPLACE INTO retention_clock VALUES (0, ?)",
        retention_record(int(time.time() * 1000) - jump_ms, has_run_for_days * DAY_MS))

    server.flags = ["--keep-days", 7]
    server.start()
    wait_until(lambda: server.get(f"/games/{old}").status == 404, "the old game to be pruned")
    assert (server.get(f"/games/{recent}").status == 200) == is_kept
    assert (server.connect().request("hello", token=idle.token)["type"] == "welcome") == is_kept
    assert ("8760 h later than expected" in server.stderr) == is_kept
