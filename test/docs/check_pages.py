"""Lints the examples on the checks' pages, and prints each fault. Usage: check_pages.py FOLDER"""

import re
import sys
import tempfile
from pathlib import Path

from check import ROOT, lint, tidy

SECTIONS = ["Wrong", "Right", "What it reports", "What it leaves alone", "Options", "What it cannot see"]
STRICT_ONLY = {"forkjoin-common-pool", "forkjoin-unbounded-wait"}
EXAMPLE = re.compile(r"^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = ["-std=c++20", "-fopenmp", f"-I{ROOT / 'runtime' / 'include'}"]


def checks_drawn_by(example, check):
    options = f"{check}.StrictMode: true" if check in STRICT_ONLY else ""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "example.cpp"
        source.write_text(example, encoding="utf-8")
        found = lint("forkjoin-*", source, [f"--config={{CheckOptions: {{{options}}}}}"], FLAGS)
    return sorted(set(re.findall(r"\[(forkjoin-[\w-]+)\]$", found, re.MULTILINE)))


def faults_of(text, check):
    head, *rest = re.split(r"^## (.*)\n", text, flags=re.MULTILINE)
    sections = dict(zip(rest[::2], rest[1::2]))
    if not head.startswith(f"# {check}\n"):
        yield f"the title must be '# {check}'"
    yield from (f"no section '{name}'" for name in SECTIONS if name not in sections)
    for name, expected in {"Wrong": [check], "Right": []}.items():
        examples = EXAMPLE.findall(sections.get(name, ""))
        if len(examples) != 1:
            yield f"{name} must hold one example"
            continue
        try:
            if (drawn := checks_drawn_by(examples[0], check)) != expected:
                yield f"{name} draws {drawn}, not {expected}"
        except SystemExit as failure:
            yield f"{name} does not compile: {failure}"


def main(folder):
    checks = set(re.findall(r"forkjoin-[\w-]+", tidy("forkjoin-*", "example.cpp", ["--list-checks"], [])))
    pages = {"forkjoin-" + page.stem: page for page in Path(folder).glob("*.md")}
    failed = False
    for check in sorted(checks | pages.keys()):
        if check not in pages:
            faults = ["this check has no page"]
        elif check not in checks:
            faults = ["this page has no check"]
        else:
            faults = faults_of(pages[check].read_text(encoding="utf-8"), check)
        for fault in faults:
            print(f"{check.removeprefix('forkjoin-')}.md: {fault}")
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
