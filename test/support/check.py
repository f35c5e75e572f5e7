"""Implements %check and %check-fix: [--fix] CHECKS FILE [CLANG_TIDY_ARGS] [-- COMPILER_FLAGS]"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import compare_tools

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["FORKJOIN_BUILD_DIR"])
PLUGIN = BUILD / "lib" / "forkjoin-tidy.so"
DIAGNOSTIC = re.compile(r"^(?:\S.*?:\d+:\d+: )?(?:warning|error|note): .*\n", re.MULTILINE)
DIRECTIVE = re.compile(r"// *[A-Z][A-Z0-9_-]*:.*")


def tidy(checks, source, arguments, flags):
    command = ["clang-tidy", f"-load={PLUGIN}", f"-checks=-*,{checks}", *arguments]
    for option, default in {"config": "{}", "header-filter": ".*"}.items():
        if not any(argument.lstrip("-").startswith(option) for argument in arguments):
            command.append(f"--{option}={default}")
    run = subprocess.run([*command, source, "--", *flags], capture_output=True, text=True, timeout=300)
    # With no plugin or a misspelt name no check is on, which clang-tidy treats as an error.
    if run.returncode != 0 or "-load request ignored" in run.stderr:
        sys.exit(f"clang-tidy failed on {source}:\n{run.stdout}{run.stderr}")
    return run.stdout


def lint(checks, source, arguments, flags):
    """Returns the lines of clang-tidy's diagnostics, without the quoted source."""
    return "".join(DIAGNOSTIC.findall(tidy(checks, source, arguments, flags)))


def file_check(source, text, *options):
    if subprocess.run(["FileCheck", source, *options], input=text, text=True).returncode != 0:
        sys.exit(1)


def check_fix(checks, source, arguments, flags, prefixes):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(source, folder))
        if (source.parent / "Inputs").is_dir():
            shutil.copytree(source.parent / "Inputs", copy.parent / "Inputs")
        lint(checks, copy, [*arguments, "--fix"], flags)
        # A FIXED line would otherwise match itself.
        file_check(source, DIRECTIVE.sub("", copy.read_text()), *(prefixes or ["--check-prefix=FIXED"]))
        if remaining := lint(checks, copy, arguments, flags):
            sys.exit(f"the fixed code still draws:\n{remaining}")


def main(words):
    fix = words[0] == "--fix"
    checks, name, *rest = words[fix:]
    source = Path(name).absolute()
    split = rest.index("--") if "--" in rest else len(rest)
    prefixes = [word for word in rest[:split] if word.lstrip("-").startswith("check-prefix")]
    matches = [word for word in rest[:split] if word.startswith("--match=")]
    arguments = [word for word in rest[:split] if word not in prefixes + matches]
    standard = "-std=gnu17" if source.suffix == ".c" else "-std=c++20"
    flags = [standard, "-fopenmp", f"-I{ROOT / 'runtime' / 'include'}", *rest[split + 1 :]]
    if fix:
        check_fix(checks, source, arguments, flags, prefixes)
        return
    found = lint(checks, source, arguments, flags)
    patterns = matches[0].removeprefix("--match=") if matches else source
    file_check(patterns, found, "--allow-empty", "--implicit-check-not=warning:", *prefixes)
    if os.environ["FORKJOIN_COMPARE_TOOLS"] == "1":
        config = tidy(checks, source, [*arguments, "--dump-config"], flags)
        compare_tools(BUILD / "bin", source, config, flags, found)


if __name__ == "__main__":
    main(sys.argv[1:])
