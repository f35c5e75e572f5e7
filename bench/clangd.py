#!/usr/bin/env python3
"""Compares forkjoin-clangd with stock clangd. Usage: clangd.py BUILD_DIR [ROUNDS]"""

import os
import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "test" / "support"))

from lsp import Server

EXAMPLES = Path("/usr/share/doc/libtbb-dev/examples")
FILES = [
    EXAMPLES / "parallel_reduce/convex_hull/convex_hull_sample.cpp",
    EXAMPLES / "test_all/fibonacci/fibonacci.cpp",
    ROOT / "test/clangd/templates.cpp",  # The worst case: little else but generic lambdas.
]
EDITS = 10
Pair = tuple[float, float]


def milliseconds(server: Server, source: Path, edit: int) -> float:
    # Away from the project's .clang-tidy, so that both servers run their default checks.
    shown = Path("/") / source.name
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


def main(build: str, rounds: str = "7") -> None:
    commands = [f"clangd-{os.environ.get('LLVM_VERSION', '19')}", f"{build}/bin/forkjoin-clangd"]
    print(f"{'stock, and our ratio':24}{'open ms':>16}{'edit ms':>16}{'peak MB':>16}")
    for source in FILES:
        opens: list[Pair] = []
        edits: list[Pair] = []
        peaks: list[Pair] = []
        flags = ["-std=c++20", f"-I{EXAMPLES}", f"-I{source.parent}"]
        for _ in range(int(rounds)):
            # The two take turns at each step, so that a busy machine slows both alike.
            with Server(commands[0], flags=flags) as stock, Server(commands[1], flags=flags) as ours:
                for edit in range(EDITS + 1):
                    pair = milliseconds(stock, source, edit), milliseconds(ours, source, edit)
                    (edits if edit else opens).append(pair)
                peaks.append((stock.peak_memory() / 1024, ours.peak_memory() / 1024))
        print(f"{source.name:24}{summary(opens)}{summary(edits)}{summary(peaks)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
