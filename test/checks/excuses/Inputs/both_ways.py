"""both_ways.py TOOL FILE [FLAGS] tests the excuse that FILE is named after.

--why must name it for each line that ends in `// EXCUSED`. The lines that end in `// RACES`, and no others, must be reported.
"""

import re
import subprocess
import sys
from pathlib import Path

CHECKS = "--checks=-*,forkjoin-shared-accumulator,forkjoin-overlapping-access"


def main(tool: str, name: str, *flags: str) -> None:
    source = Path(name)
    lines = source.read_text().splitlines()

    def marked(mark: str) -> set[int]:
        found = {number for number, line in enumerate(lines, 1) if line.endswith("// " + mark)}
        return found or sys.exit(f"{name} has no line marked {mark}")

    def lint(option: str) -> str:
        command = [tool, "--no-cache", CHECKS, option, name, "--", "-fopenmp", *flags]
        run = subprocess.run(command, capture_output=True, text=True, timeout=300)
        return run.stdout if run.returncode == 0 else sys.exit(run.stdout + run.stderr)

    for number in marked("EXCUSED"):
        why = lint(f"--why={name}:{number}")
        if f"excused as {source.stem}:" not in why or "they race" in why:
            sys.exit(f"line {number} is not excused as {source.stem}:\n{why}")
    report = lint("--fail-on=never")
    reported = {int(number) for number in re.findall(r":(\d+):\d+: (?:error|warning): ", report)}
    if reported != marked("RACES"):
        sys.exit(f"lines {sorted(marked('RACES'))} race, but the report is:\n{report}")


main(*sys.argv[1:])
