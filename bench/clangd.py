#!/usr/bin/env python3
"""Compares forkjoin-clangd with stock clangd, on three examples or on files of a project."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "test" / "support"))

from driver import EXAMPLES, path_in, words_of
from lsp import Server

FILES = [
    EXAMPLES / "parallel_reduce/convex_hull/convex_hull_sample.cpp",
    EXAMPLES / "test_all/fibonacci/fibonacci.cpp",
    ROOT / "test/clangd/templates.cpp",  # The worst case: little else but generic lambdas.
]
EDITS = 10
Pair = tuple[float, float]


def milliseconds(server: Server, source: Path, shown: Path, edit: int) -> float:
    text = f"{source.read_text()}\nint edit{edit};\n"
    start = time.perf_counter()
    if edit:
        server.edit(shown, text)
    else:
        server.open(shown, text)
    errors = [each for each in server.diagnostics(shown) if each["severity"] == 1]
    elapsed = time.perf_counter() - start
    if errors:
        sys.exit(f"could not parse {source}: {errors}")
    # The server indexes the headers after it answers; that must not slow the other one.
    time.sleep(0 if edit else 0.7)
    return 1000 * elapsed


def summary(pairs: list[Pair]) -> str:
    ratio = statistics.median(ours / stock for stock, ours in pairs)
    return f"{statistics.median(stock for stock, _ in pairs):10.0f}{ratio:6.2f}"


def compare(build: Path, rounds: int, source: Path, shown: Path, flags: list[str], *options: str) -> None:
    commands = [f"clangd-{os.environ.get('LLVM_VERSION', '19')}", f"{build}/bin/forkjoin-clangd"]
    opens: list[Pair] = []
    edits: list[Pair] = []
    peaks: list[Pair] = []
    for _ in range(rounds):
        # The two take turns at each step, so that a busy machine slows both alike.
        with Server(commands[0], *options, flags=flags) as stock, Server(commands[1], *options, flags=flags) as ours:
            for edit in range(EDITS + 1):
                pair = milliseconds(stock, source, shown, edit), milliseconds(ours, source, shown, edit)
                (edits if edit else opens).append(pair)
            peaks.append((stock.peak_memory() / 1024, ours.peak_memory() / 1024))
    print(f"{source.name:24}{summary(opens)}{summary(edits)}{summary(peaks)}", flush=True)


def flags_of(source: Path, database: Path) -> list[str]:
    for entry in json.loads(database.read_text()):
        if path_in(entry, entry["file"]) == source:
            others = [word for word in words_of(entry)[1:] if path_in(entry, word) != source]
            return [f"-working-directory={entry['directory']}", *others]
    sys.exit(f"{database} has no command for {source}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder of forkjoin-tidy")
    parser.add_argument("database", type=Path, nargs="?", help="a compile_commands.json; the command's cache is written beside it")
    parser.add_argument("sources", type=Path, nargs="*", help="the files of that project to edit")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    if given.database and not given.sources:
        parser.error("name the sources to edit")
    print(f"{'stock, and our ratio':24}{'open ms':>16}{'edit ms':>16}{'peak MB':>16}")
    if not given.database:
        for source in FILES:
            # Away from this project's .clang-tidy, so that both servers run their default checks.
            shown = Path("/") / source.name
            compare(given.build, given.rounds, source, shown, ["-std=c++20", f"-I{EXAMPLES}", f"-I{source.parent}"])
        return
    folder = given.database.resolve().parent
    fill_cache = [f"{given.build}/bin/forkjoin-tidy", f"-p={folder}", "--fail-on=never"]
    subprocess.run(fill_cache, check=True, stdout=subprocess.DEVNULL)
    for source in (each.resolve() for each in given.sources):
        flags = flags_of(source, given.database)
        compare(given.build, given.rounds, source, source, flags, f"--compile-commands-dir={folder}")


if __name__ == "__main__":
    main()
