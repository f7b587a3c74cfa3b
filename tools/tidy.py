#!/usr/bin/python3
"""Usage: tools/tidy.py [FILE...]

Runs clang-tidy on each C++ file on its own: by default, on all of them.

Parsing the same headers again is half of that work, so a few are precompiled. A file is only given one that it includes
anyway, so a missing include still fails.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/separate"
# Version 22 skips the system's headers, which makes it five times as fast as 19.
VERSION = 22
# The costliest come first.
COMMON_HEADERS = [ROOT / name for name in (
    "tests/server/simulation.hpp",
    "server/games/sessions.hpp",
    "server/games/repository.hpp",
    "server/platform/router/router.hpp",
    "protocol/messages.hpp",
    "engine/bot.hpp",
    "engine/rules.hpp",
)]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def configure() -> None:
    """Writes the compile commands and the generated headers, and builds nothing else."""
    output_of("cmake", "--preset", "separate", "--log-level=WARNING")
    generated = output_of("ninja", "-C", BUILD, "-t", "targets", "rule", "CUSTOM_COMMAND").splitlines()
    output_of("ninja", "-C", BUILD, *(name for name in generated if name.endswith(".hpp")))


def includes_of_sources() -> dict[Path, set[Path]]:
    scan = output_of(f"clang-scan-deps-{VERSION}", "-format=experimental-full",
                     "-compilation-database", BUILD / "compile_commands.json")
    commands = [unit["commands"][0] for unit in json.loads(scan)["translation-units"]]
    includes = {Path(command["input-file"]): set(map(Path, command["file-deps"])) for command in commands}
    return {source: headers for source, headers in includes.items() if not source.is_relative_to(BUILD)}


def precompile(header: Path) -> Path:
    compiled = BUILD / f"{header.name}.pch"
    output_of(f"clang++-{VERSION}", "-w", "-std=c++20", "-DFMT_SHARED", "-fpch-instantiate-templates", "-I", ROOT,
              "-x", "c++-header", header, "-o", compiled)
    return compiled


def is_clean(source: Path, precompiled: Path | None) -> bool:
    # The compiler's own warnings are left to the builds. A precompiled header suits only its own optimisation level.
    flags = ["-w", "-O0", "-include-pch", str(precompiled)] if precompiled else ["-w"]
    extra = [f"-extra-arg={flag}" for flag in flags]
    run = subprocess.run([f"clang-tidy-{VERSION}", "-p", BUILD, "-quiet", *extra, source],
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode != 0:
        print(run.stdout, end="", flush=True)
    return run.returncode == 0


def main() -> int:
    configure()
    includes = includes_of_sources()
    sources = [Path(name).resolve() for name in sys.argv[1:]] or list(includes)
    if unknown := [source for source in sources if source not in includes]:
        sys.exit(f"tidy.py: no target compiles {unknown[0]}")
    common = {source: next(filter(includes[source].__contains__, COMMON_HEADERS), None) for source in sources}
    headers = [header for header in COMMON_HEADERS if header in common.values()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        precompiled: dict[Path | None, Path] = dict(zip(headers, pool.map(precompile, headers)))
        clean = sum(pool.map(lambda source: is_clean(source, precompiled.get(common[source])), sources))
    print(f"{clean} of {len(sources)} files are clean.")
    return 0 if clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
