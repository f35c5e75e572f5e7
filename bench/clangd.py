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


def session(command: str, source: Path) -> tuple[float, float, float]:
    """Returns the milliseconds to first diagnostics, those of the median edit, and the peak megabytes."""
    # Away from the project's .clang-tidy, so that both servers run their default checks.
    shown = Path("/") / source.name
    text = source.read_text()
    times = []
    with Server(command, flags=["-std=c++20", f"-I{EXAMPLES}", f"-I{source.parent}"]) as server:
        for edit in range(EDITS + 1):
            start = time.perf_counter()
            (server.edit if edit else server.open)(shown, f"{text}\nint edit{edit};\n")
            errors = [each for each in server.diagnostics(shown) if each["severity"] == 1]
            times.append(1000 * (time.perf_counter() - start))
            if errors:
                sys.exit(f"{command} could not parse {source}: {errors}")
        return times[0], statistics.median(times[1:]), server.peak_memory() / 1024


def main(build: str, rounds: str = "7") -> None:
    servers = [f"clangd-{os.environ.get('LLVM_VERSION', '19')}", f"{build}/bin/forkjoin-clangd"]
    print(f"{'stock, and our ratio':24}{'open ms':>16}{'edit ms':>16}{'peak MB':>16}")
    for source in FILES:
        # The two alternate, and the best session counts: other work only ever adds time.
        sides = zip(*[[session(server, source) for server in servers] for _ in range(int(rounds))])
        stock, ours = ([min(figures) for figures in zip(*side)] for side in sides)
        print(f"{source.name:24}" + "".join(f"{base:10.0f}{mine / base:6.2f}" for base, mine in zip(stock, ours)))


if __name__ == "__main__":
    main(*sys.argv[1:])
