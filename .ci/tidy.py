#!/usr/bin/env python3
"""Runs clang-tidy over C++ files, from the project's folder. Usage: tidy.py CLANG_TIDY BUILD_DIR FILE...

A file that is part of a unity build is read there, so that its headers are parsed once for the whole library.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def sources_of(unit: Path) -> set[Path]:
    included = re.findall(r'^#include "(/.*\.cpp)"', unit.read_text(), re.MULTILINE)
    return {unit.resolve(), *(Path(name).resolve() for name in included)}


def plan(build: Path, files: set[Path]) -> list[list[str]]:
    """Returns the arguments of each run, the largest first."""
    entries = json.loads((build / "compile_commands.json").read_text())
    units = {entry["file"]: sources_of(Path(entry["file"])) for entry in entries if Path(entry["file"]).exists()}
    runs = []
    for unit, sources in sorted(units.items(), key=lambda item: -len(item[1])):
        if sources & files:
            runs.append([unit, "-p", str(build)])
            files = files - sources
    return runs + [[str(file), "--", "-std=c++20", "-Iruntime/include"] for file in sorted(files)]


def main(tidy: str, build: str, *files: str) -> int:
    def passes(arguments: list[str]) -> bool:
        run = subprocess.run([tidy, "--quiet", "--config-file=.clang-tidy", *arguments], capture_output=True, text=True)
        if run.returncode != 0:
            print(run.stdout, run.stderr, flush=True)
        return run.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, plan(Path(build), {Path(file).resolve() for file in files})))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
