#!/usr/bin/env python3
"""The command beside run-clang-tidy with the plugin, on any project: cold, unchanged, and after one edit.

No file of the project is written. With no database, it makes a project whose cost is in the analysis.
"""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from driver import JOBS, Run, measure, path_in, words_of, write_database

FINDING = re.compile(r"^(\S.*?):(\d+):\d+: (?:warning|error): .* \[(forkjoin-[a-z-]+)", re.MULTILINE)


def deep_project(folder: Path, loops: int = 1000, depth: int = 12, width: int = 8) -> Path:
    """Five loops to a file, which all call into layers of helpers."""
    folder.mkdir()
    names = [[f"layer{level}_{column}" for column in range(width)] for level in range(depth)]
    (folder / "layers.h").write_text("".join(f"double {name}(double *, int);\n" for row in names for name in row))
    texts = {}
    for level, row in enumerate(names):
        below = names[level + 1] * 2 if level + 1 < depth else []
        texts[f"layer{level}.cpp"] = "".join(
            f"double {name}(double *cells, int at) {{\n  double sum = cells[at];\n"
            f"  for (int k = 0; k < at; ++k)\n    sum = sum > {column} ? sum / 2 : sum + k;\n"
            + "".join(f"  sum += {callee}(cells, at);\n" for callee in below[column : column + 3])
            + "  return cells[at] = sum;\n}\n"
            for column, name in enumerate(row)
        )
    for first in range(0, loops, 5):
        texts[f"loops{first}.cpp"] = "".join(
            f"void loop{number}(double *cells, int size) {{\n#pragma omp parallel for\n"
            f"  for (int i = 0; i < size; ++i)\n    {names[0][number % width]}(cells, i);\n}}\n"
            for number in range(first, first + 5)
        )
    for name, text in texts.items():
        (folder / name).write_text('#include "layers.h"\n' + text)
    write_database(folder, [folder / name for name in texts], "-fopenmp")
    return folder / "compile_commands.json"


def with_editable_copy(database: Path, chosen: Path | None, folder: Path) -> Path:
    """Writes the database to `folder`, with a copy there in the place of one source."""
    entries = json.loads(database.read_text())
    sources = [path_in(entry, entry["file"]) for entry in entries]
    original = (chosen or max(sources, key=lambda path: len(re.findall(rb"(?i)parallel|thread", path.read_bytes())))).resolve()
    if original not in sources:
        sys.exit(f"{database} has no command for {original}")
    copy = Path(shutil.copyfile(original, folder / original.name))
    for entry, source in zip(entries, sources):
        if source == original:
            words = [str(copy) if path_in(entry, word) == source else word for word in words_of(entry)]
            entry.pop("command", None)
            entry.update(file=str(copy), arguments=[*words, f"-iquote{source.parent}"])
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return copy


def findings(run: Run) -> set[tuple[str, str, str]]:
    return {(Path(file).name, line, check) for file, line, check in FINDING.findall(run.output)}


def compare(build: Path, home: Path, folder: Path, edited: Path, skipped: list[str]) -> None:
    ours = [f"{build}/bin/forkjoin-tidy", f"-p={folder}", "--fail-on=never"]
    peer = [f"run-clang-tidy-{os.environ.get('LLVM_VERSION', '19')}", f"-p={folder}", JOBS, "-quiet", "-header-filter=.*"]
    peer += ["-checks=-*,forkjoin-*", "-extra-arg=-Wno-everything", f"-load={build}/lib/forkjoin-tidy.so"]
    runs = {}
    if "peer" not in skipped:
        runs["run-clang-tidy"] = measure(home, *peer)
    if "full-parse" not in skipped:
        runs["cold, --full-parse"] = measure(home, *ours, JOBS, "--no-cache", "--full-parse")
    cold = runs["cold"] = measure(home, *ours, JOBS)
    runs["nothing changed"] = measure(home, *ours, JOBS)
    for jobs in () if "analysis" in skipped else ("-j1", JOBS):
        for kept in (folder / ".cache/forkjoin-tidy").glob("r*"):
            kept.unlink()
        runs[f"analysis alone, {jobs}"] = measure(home, *ours, jobs)
    if any(run.output != cold.output for name, run in runs.items() if name != "run-clang-tidy"):
        sys.exit("a shortcut, the cache or -j has changed the report")
    # Every function in the file moves, so all that reach it are traced again.
    edited.write_bytes(b"/**/" + edited.read_bytes())
    runs[f"{edited.name} edited"] = after = measure(home, *ours, JOBS)
    if findings(after) != findings(cold):
        sys.exit("the edit has changed the findings")

    print(f"{home}, {JOBS}: {cold.output.splitlines()[-1]}")
    print(f"{'':28}{'seconds':>9}{'CPU s':>9}{'peak MB':>9}{'of cold':>9}")
    for name, run in runs.items():
        print(f"{name:28}{run.seconds:9.2f}{run.cpu:9.2f}{run.megabytes:9.0f}{run.seconds / cold.seconds:9.1%}")
    if plugin := runs.get("run-clang-tidy"):
        theirs = findings(plugin)
        print(f"Cold is {plugin.seconds / cold.seconds:.2f} times as fast as run-clang-tidy.")
        print(f"The command has {len(theirs & findings(cold))} of the plugin's {len(theirs)} findings.")
    if one := runs.get("analysis alone, -j1"):
        print(f"Analysis is {one.seconds / runs[f'analysis alone, {JOBS}'].seconds:.2f} times as fast with {JOBS}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder of forkjoin-tidy")
    parser.add_argument("database", type=Path, nargs="?", help="the project's compile_commands.json")
    parser.add_argument("--edit", type=Path, help="by default, the source that most often says 'parallel' or 'thread'")
    parser.add_argument("--skip", action="append", default=[], choices=["peer", "full-parse", "analysis"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        database = given.database.resolve() if given.database else deep_project(folder / "deep")
        (folder / "build").mkdir()
        edited = with_editable_copy(database, given.edit, folder / "build")
        compare(given.build.resolve(), database.parent, folder / "build", edited, given.skip)


if __name__ == "__main__":
    main()
