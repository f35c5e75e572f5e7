"""Edits a project at random, and holds each cached run to a cold one. Usage: random_edits.py SEED STEPS"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

HEADER = """\
struct Shape { virtual void draw(int); };
struct Round : Shape { void draw(int) override; };
struct Table { void (*step)(int); };
extern int counts[100], total, other;
void first(int), second(int), third(int), stored(int), spare(int);
Shape *shape();
"""
DEEDS = [
    "",
    "counts[i] = i;",
    "counts[0] = i;",
    "total += i;",
    "other += total;",
    '_Pragma("omp critical") total += i;',
    '_Pragma("omp atomic") counts[i % 7] += i;',
    "counts[counts[i]] += i;",
    "first(i);",
    "second(i + 1);",
    "third(i);",
    "shape()->draw(i);",
    # Too heavy to follow, so that it has a summary.
    "int sum = 0;" + "sum += counts[i] * sum + i;" * 150 + "other = sum;",
]
TASKS = ["first(i);", "second(i);", "shape()->draw(i);", "table.step(i);", "near(i);", "[&] { third(i); }();"]
LOOP = 'void {}(Table &table) {{\n_Pragma("omp parallel for") for (int i = 0; i < 100; ++i)\n{}\n}}'


def functions(head):
    return [f"{head}(int i) {{\n{deed}\n}}" for deed in DEEDS]


# What each file may hold. A file that may be None comes and goes.
CHOICES = {
    "common.h": [f"{HEADER}inline {each}" for each in functions("void near")],
    "first.cpp": functions("void first"),
    "second.cpp": functions("void second"),
    "third.cpp": [None, *functions("void third")],
    "base.cpp": functions("void Shape::draw"),
    "override.cpp": [None, None, *functions("void Round::draw")],
    "another.cpp": [None] * 9 + [f"struct Flat : Shape {{ {each} }} flat;" for each in functions("void draw")],
    "stored.cpp": functions("void stored"),
    "spare.cpp": functions("void spare"),
    "table.cpp": [None, "Table one{stored};", "Table one{spare};", "void set(Table &to) { to.step = spare; }"],
    "rival.cpp": [None] * 20 + functions("void second"),
    **{f"{name}.cpp": [LOOP.format(name, task) for task in TASKS] for name in ("a_loop", "m_loop", "z_loop")},
    "calls.cpp": [LOOP.format("calls", "{ shape()->draw(i); table.step(i); }")],
    ".clang-tidy": [
        "{}",
        "Checks: -forkjoin-shared-accumulator",
        "CheckOptions: {forkjoin-shared-accumulator.StrictMode: true}",
    ],
}


def edit(name, choose):
    text, path = choose.choice(CHOICES[name]), Path(name)
    if text is None:
        path.unlink(missing_ok=True)
    else:
        include = '#include "common.h"\n' if path.suffix == ".cpp" else ""
        path.write_text(include + "\n" * choose.randrange(2) + text + "\n")
    sources = sorted(Path().glob("*.cpp"))
    entries = [{"directory": str(Path.cwd()), "file": str(each), "command": f"c++ -fopenmp -c {each}"} for each in sources]
    Path("compile_commands.json").write_text(json.dumps(entries))


def damage(choose):
    path = choose.choice(sorted(Path(".cache/forkjoin-tidy").glob("[!.]*")))
    kept = path.read_bytes()
    cut = choose.randrange(len(kept) + 1)
    path.write_bytes(kept[:cut] + choose.choice([b"", b"?" + kept[cut + 1 :]]))


def run(*flags):
    command = ["forkjoin-tidy", "--statistics", "--require-coverage", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "does not compile" in done.stdout or "files analysed" not in done.stdout:
        sys.exit(done.stdout + done.stderr)
    return (done.returncode, done.stdout), done.stderr


def main(seed, steps):
    choose = random.Random(seed)
    for name in CHOICES:
        edit(name, choose)
    outputs, reused = set(), 0
    for step in range(steps):
        cached, statistics = run(f"-j{choose.randrange(1, 4)}")
        cold, _ = run("--no-cache", "--full-parse")
        if cached != cold:
            sys.exit(f"step {step}, cached:\n{cached[1]}\ncold:\n{cold[1]}")
        outputs.add(cold)
        reused += bool(re.search(r"[1-9]\d* functions cached, [1-9]", statistics))
        edit(choose.choice(list(CHOICES)), choose)
        if step % 5 == 4:
            damage(choose)
    if len(outputs) < steps / 4 or reused < steps / 8:
        sys.exit(f"too little was tried: {len(outputs)} reports, and {reused} runs that traced a part")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
