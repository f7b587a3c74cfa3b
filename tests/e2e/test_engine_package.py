"""engine/ as a library for others: built alone, installed, and used as docs/engine.md shows."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def cmake(*arguments):
    subprocess.run(["cmake", *arguments], check=True)


def test_the_documented_program_builds_against_an_installed_copy(tmp_path):
    source, prefix, program = tmp_path / "source", tmp_path / "prefix", tmp_path / "program"
    shutil.copytree(ROOT / "engine", source / "engine")
    cmake("-S", source / "engine", "-B", source / "build", "-G", "Ninja")
    cmake("--build", source / "build")
    cmake("--install", source / "build", "--prefix", prefix)
    shutil.rmtree(source)

    blocks = dict(re.findall(r"```(cpp|cmake)\n(.*?)```", (ROOT / "docs/engine.md").read_text(), re.DOTALL))
    assert len(blocks["cpp"].splitlines()) <= 10
    program.mkdir()
    (program / "main.cpp").write_text(blocks["cpp"])
    (program / "CMakeLists.txt").write_text(blocks["cmake"])
    cmake("-S", program, "-B", program / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    cmake("--build", program / "build")
    assert subprocess.check_output([program / "build/hint"], text=True) in {"g8\n", "k8\n"}
