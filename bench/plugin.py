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


def main(build: str, rounds: str = "7") -> None:
    stock = [f"-checks={TRIVIAL}"]
    ours = [f"-load={Path(build).absolute()}/lib/forkjoin-tidy.so", f"-checks={TRIVIAL},forkjoin-*"]
    print(f"{'':24}{'stock s':>9}{'ratio':>7}{'stock MB':>10}{'ratio':>7}")
    totals = [0.0, 0.0]
    for name in FILES:
        # The two alternate, and the fastest run counts: other work only ever adds time.
        runs = list(zip(*[(measure(stock, EXAMPLES / name), measure(ours, EXAMPLES / name)) for _ in range(int(rounds))]))
        seconds = [min(run[0] for run in side) for side in runs]
        memory = [statistics.median(run[1] for run in side) / 1024 for side in runs]
        totals = [total + more for total, more in zip(totals, seconds)]
        print(f"{Path(name).name:24}{seconds[0]:9.2f}{seconds[1] / seconds[0]:7.3f}{memory[0]:10.0f}{memory[1] / memory[0]:7.3f}")
    print(f"{'all':24}{totals[0]:9.2f}{totals[1] / totals[0]:7.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
