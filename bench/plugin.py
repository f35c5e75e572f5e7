#!/usr/bin/env python3
"""What the plugin adds to clang-tidy running one trivial check. Usage: plugin.py BUILD_DIR [ROUNDS]"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path("/usr/share/doc/libtbb-dev/examples")
FILES = [
    "parallel_reduce/convex_hull/convex_hull_sample.cpp",
    "parallel_for/polygon_overlay/polyover.cpp",
    "graph/binpack/binpack.cpp",
    "task_group/sudoku/sudoku.cpp",
    "test_all/fibonacci/fibonacci.cpp",
]
TRIVIAL = "-*,readability-delete-null-pointer"


def measure(options: list[str], source: Path) -> tuple[float, int]:
    """Returns the CPU seconds and the peak kilobytes of one run."""
    tidy = f"clang-tidy-{os.environ.get('LLVM_VERSION', '19')}"
    command = [tidy, "--config={}", *options, str(source), "--", "-std=c++20", f"-I{EXAMPLES}"]
    with tempfile.TemporaryFile("w+") as log:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=log, stderr=log).pid, 0)
        log.seek(0)
        text = log.read()
    if status != 0 or "-load request ignored" in text:
        sys.exit(text)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def show(name: str, rows: list[tuple[float, float, float, float]]) -> None:
    print("{:24}{:9.2f}{:7.3f}{:10.0f}{:7.3f}".format(name, *map(statistics.median, zip(*rows))), flush=True)


def main(build: str, rounds: str = "7") -> None:
    stock = [f"-checks={TRIVIAL}"]
    ours = [f"-load={Path(build).absolute()}/lib/forkjoin-tidy.so", f"-checks={TRIVIAL},forkjoin-*"]
    print(f"{'':24}{'stock s':>9}{'ratio':>7}{'stock MB':>10}{'ratio':>7}")
    everything = []
    for name in FILES:
        # The two take turns, so that a busy machine slows both alike.
        pairs = [(measure(stock, EXAMPLES / name), measure(ours, EXAMPLES / name)) for _ in range(int(rounds))]
        rows = [(base[0], mine[0] / base[0], base[1] / 1024, mine[1] / base[1]) for base, mine in pairs]
        everything += rows
        show(Path(name).name, rows)
    show("all", everything)


if __name__ == "__main__":
    main(*sys.argv[1:])
