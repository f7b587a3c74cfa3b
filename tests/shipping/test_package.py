"""The ways to get inarow: `cmake --install`, the .deb, and a clone."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
PROGRAMS = {"inarow", "inarow-server", "inarow-match", "inarow-bridge", "inarow-load", "pbrain-inarow"}
UNIT = "usr/lib/systemd/system/inarow.service"


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    subprocess.run(["cpack", "-B", folder], cwd=BUILD, check=True)
    (package,) = folder.glob("*.deb")
    return package


@pytest.fixture(scope="module")
def unpacked(package):
    subprocess.run(["dpkg-deb", "--raw-extract", package, package.parent / "root"], check=True)
    return package.parent / "root"


@pytest.fixture
def from_deb(unpacked):
    return unpacked / "usr/bin"


@pytest.fixture
def installed(tmp_path):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", tmp_path], check=True)
    return tmp_path / "bin"


@pytest.fixture
def from_clone(tmp_path):
    subprocess.run(["git", "clone", "--quiet", "--depth", "1", ROOT.as_uri(), tmp_path / "clone"], check=True)
    subprocess.run(["./run", "build"], cwd=tmp_path / "clone", check=True)
    return tmp_path / "clone/build/release/bin"


@pytest.mark.parametrize("way", ["installed", "from_deb", "from_clone"])
def test_it_plays_in_a_console_and_a_browser_and_holds_a_tournament(way, request, tmp_path, start_server, play_a_game):
    programs = request.getfixturevalue(way)
    assert {program.name for program in programs.iterdir()} == PROGRAMS
    elsewhere = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}}
    for program in PROGRAMS:
        assert output_of(programs / program, "--version", **elsewhere)
    _, port = start_server([programs / "inarow-server", "--port", "0"], **elsewhere)
    play_a_game([programs / "inarow"], port, **elsewhere)

    for file, test in (("playing.js", "two browsers play a whole game"), ("tournaments.js", "an evening")):
        report = output_of("node", "--test-reporter=tap", f"--test-name-pattern=^{test}", f"tests/web/page/{file}",
                           cwd=ROOT, env=os.environ | {"INAROW_BIN": str(programs)})
        assert "# pass 1\n" in report


def test_the_package_names_its_libraries(package):
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    for library in ("libsqlite3", "libpq", "libedit", "libssl", "libutf8proc", "libboost-url", "libargon2"):
        assert library in depends


def test_the_unit_is_sound_hardened_and_not_enabled(unpacked):
    analyze = ["systemd-analyze", f"--root={unpacked}"]
    verified = subprocess.run([*analyze, "--man=no", "--recursive-errors=no", "verify", unpacked / UNIT],
                              capture_output=True, text=True)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    # The threshold is in tenths: systemd scores a unit's exposure from 0 to 10.
    output_of("systemd-analyze", "--offline=yes", "--threshold=20", "security", unpacked / UNIT)
    assert not list(unpacked.rglob("*.wants")) and not re.search(r"systemctl.* (enable|start)",
                                                                 (unpacked / "DEBIAN/postinst").read_text())


@pytest.mark.parametrize("program", sorted(PROGRAMS))
def test_a_manual_page_has_every_flag_of_the_help(unpacked, from_deb, program):
    page = output_of("man", "--no-hyphenation", "--local-file", unpacked / f"usr/share/man/man1/{program}.1.gz",
                     env=os.environ | {"LC_ALL": "C"})
    flags = set(re.findall(r"--[a-z][a-z-]*", output_of(from_deb / program, "--help")))
    assert flags and flags <= set(re.findall(r"--[a-z][a-z-]*", page))
