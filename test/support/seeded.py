"""What the tests on generated programs share: the seed, the length of the run, and the race checks."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SEED = int(os.environ.get("FORKJOIN_TEST_SEED", "1"))
SCALE = int(os.environ.get("FORKJOIN_TEST_SCALE", "1"))
if SCALE < 1:
    sys.exit("FORKJOIN_TEST_SCALE must be a positive number")
CHECKS = "--checks=-*,forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture"
FINDING = re.compile(r"^(\S.*?):(\d+):\d+: (?:warning|error): (.*) \[(forkjoin-[a-z-]+)\]$", re.MULTILINE)


class Finding(NamedTuple):
    file: str
    line: int
    message: str
    check: str


def lint(files: list[Path]) -> list[Finding]:
    """Fails unless every file compiles and every task is followed in full."""
    tool = Path(os.environ["FORKJOIN_BUILD_DIR"]) / "bin" / "forkjoin-tidy"
    options = ["--no-cache", "-j1", "--fail-on=never", "--require-coverage", CHECKS]
    flags = ["-fopenmp", "-w", f"-I{os.environ['FORKJOIN_ROOT']}/runtime/include"]
    command = [str(tool), *options, *map(str, files), "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if run.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{run.stdout[-2000:]}{run.stderr}")
    return [Finding(Path(file).name, int(line), text, check) for file, line, text, check in FINDING.findall(run.stdout)]
