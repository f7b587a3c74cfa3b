"""What `cmake --install` and CPack make of build/release."""

import subprocess
from pathlib import Path

import pytest

BUILD = Path(__file__).resolve().parents[2] / "build" / "release"
PROGRAMS = {"inarow", "inarow-server", "inarow-match", "inarow-bridge", "inarow-load", "pbrain-inarow"}


def install(folder):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True)
    return folder


def unpack_deb(folder):
    subprocess.run(["cpack", "-B", folder], cwd=BUILD, check=True)
    (package,) = folder.glob("*.deb")
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    for library in ("libsqlite3", "libpq", "libedit", "libssl", "libutf8proc", "libboost-url", "libsodium"):
        assert library in depends
    subprocess.run(["dpkg-deb", "--extract", package, folder / "root"], check=True)
    return folder / "root" / "usr"


@pytest.mark.parametrize("ship", [install, unpack_deb])
def test_the_programs_play_outside_the_checkout(ship, tmp_path, start_server, play_a_game):
    programs = ship(tmp_path) / "bin"
    assert {program.name for program in programs.iterdir()} == PROGRAMS
    elsewhere = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}}
    for program in PROGRAMS:
        assert subprocess.check_output([programs / program, "--version"], **elsewhere)
    _, port = start_server([programs / "inarow-server", "--port", "0"], **elsewhere)
    play_a_game([programs / "inarow"], port, **elsewhere)
