#!/usr/bin/env python3
"""The speed of the forkjoin-tidy command. Usage: driver.py BUILD_DIR [project] [scale]

project: oneTBB's examples, beside run-clang-tidy with the plugin; cold, unchanged, and after one edit.
scale:   generated projects of 1,000 and 10,000 files that call each other.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EXAMPLES = Path("/usr/share/doc/libtbb-dev/examples")
# These need another operating system, X11, MKL or a header that the package lacks.
UNBUILDABLE = {"d2dvideo", "gdivideo", "macvideo", "xvideo", "cholesky", "init"}
EDITED = "parallel_reduce/primes/primes.cpp"
JOBS = f"-j{len(os.sched_getaffinity(0))}"
ROUNDS = int(os.environ.get("ROUNDS", "3"))


@dataclass(order=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    output: str


def measure(folder: Path, *command: str | Path) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors).pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        text, complaints = output.read(), errors.read()
    if status != 0 or "-load request ignored" in complaints:
        sys.exit(f"{command[0]} failed:\n{text[-2000:]}{complaints[-2000:]}")
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, text)


def write_database(folder: Path, sources: list[Path], *flags: str) -> None:
    entries = [
        {"directory": str(folder), "file": str(source), "arguments": ["c++", *flags, "-c", str(source)]}
        for source in sources
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def path_in(entry: dict[str, Any], word: str) -> Path:
    """What a word of a database's entry names, if it is a path."""
    return Path(entry["directory"], word).resolve()


def words_of(entry: dict[str, Any]) -> list[str]:
    return entry.get("arguments") or shlex.split(entry["command"])


def project(build: Path, folder: Path) -> None:
    shutil.copytree(EXAMPLES, folder)
    sources = sorted(path for path in folder.rglob("*.cpp") if path.stem not in UNBUILDABLE)
    write_database(folder, sources, "-std=gnu++17", "-fopenmp", "-D_CONSOLE", f"-I{folder}")
    version = os.environ.get("LLVM_VERSION", "19")
    peer = [f"run-clang-tidy-{version}", "-p=.", JOBS, "-quiet", "-header-filter=.*", "-checks=-*,forkjoin-*"]
    peer += ["-extra-arg=-Wno-everything", f"-load={build}/lib/forkjoin-tidy.so"]
    ours = [f"{build}/bin/forkjoin-tidy", JOBS, "--fail-on=never"]

    def one_round() -> dict[str, Run]:
        shutil.rmtree(folder / ".cache", ignore_errors=True)
        runs = {
            "run-clang-tidy": measure(folder, *peer),
            "cold, --full-parse": measure(folder, *ours, "--no-cache", "--full-parse"),
            "cold": measure(folder, *ours),
            "nothing changed": measure(folder, *ours),
        }
        with (folder / EDITED).open("a") as edited:
            edited.write("// edited\n")
        runs["one file changed"] = measure(folder, *ours)
        if len({run.output for name, run in runs.items() if name != "run-clang-tidy"}) != 1:
            sys.exit("the findings differ from those of a full parse")
        runs["that file alone"] = measure(folder, *ours, "--no-cache", EDITED)
        return runs

    # The fastest run counts: other work only ever adds time.
    rounds = [one_round() for _ in range(ROUNDS)]
    best = {name: min(runs[name] for runs in rounds) for name in rounds[0]}
    print(f"oneTBB's examples, {JOBS}: {best['cold'].output.splitlines()[-1]}")
    print(f"{'':22}{'seconds':>9}{'CPU s':>9}{'speed-up':>10}{'of cold':>9}")
    for name, run in best.items():
        speed_up = best["run-clang-tidy"].seconds / run.seconds
        print(f"{name:22}{run.seconds:9.2f}{run.cpu:9.2f}{speed_up:10.2f}{run.seconds / best['cold'].seconds:9.1%}")


def generated_file(number: int) -> str:
    """Twenty functions, and a parallel loop that reaches a chain of files; one chain in fifty has a race."""
    text = f"int total{number};\nint step{number // 2}_0(int);\n"
    for part in range(19, -1, -1):
        rest = f"step{number}_{part + 1}(sum)" if part % 4 != 3 else "sum"
        if part == 3 and number > 0:
            rest = f"step{number // 2}_0(sum)"
        race = f"total{number} += sum;" if part == 0 and number % 50 == 49 else ""
        text += f"""int step{number}_{part}(int x) {{
  int sum = 0;
  for (int i = 0; i < x; ++i)
    sum += i % 3 ? i * {part} : x;
  {race}
  return {rest};
}}
"""
    return f"""{text}void run{number}(int *out, int n) {{
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = step{number}_0(i) + step{number}_4(i) + step{number}_8(i) + step{number}_12(i) + step{number}_16(i);
}}
"""


def scale(build: Path, folder: Path) -> None:
    print(f"Generated files, {JOBS}\n{'files':>6}{'cold s':>9}{'CPU s':>9}{'cached s':>10}{'peak MB':>9}")
    times = []
    for count in (1000, 10000):
        root = folder / str(count)
        root.mkdir(parents=True)
        sources = [root / f"file{number}.cpp" for number in range(count)]
        for number, source in enumerate(sources):
            source.write_text(generated_file(number))
        write_database(root, sources, "-fopenmp")
        cold, *again = (measure(root, build / "bin/forkjoin-tidy", JOBS, "--fail-on=never") for _ in range(1 + ROUNDS))
        cached = min(again)
        peak = max(cold.megabytes, cached.megabytes)
        print(f"{count:6}{cold.seconds:9.2f}{cold.cpu:9.2f}{cached.seconds:10.2f}{peak:9.0f}  {cold.output.splitlines()[-1]}")
        times.append((cold.seconds, cold.cpu, cached.seconds))
    ratios = [large / small for small, large in zip(*times)]
    print(f"{'ratio':>6}{ratios[0]:9.2f}{ratios[1]:9.2f}{ratios[2]:10.2f}")


def main(build: str, *names: str) -> None:
    parts = {"project": project, "scale": scale}
    with tempfile.TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](Path(build).absolute(), Path(folder) / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
