"""Holds the command and the language server to what the plugin found in a lit input."""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp import Server

FINDING = re.compile(r"^(\S.*?):(\d+):\d+: (?:warning|error): (.*) \[(forkjoin-[a-z-]+)[^]]*\]$", re.MULTILINE)


def findings_in(text):
    return {(Path(file).name, int(line), message, check) for file, line, message, check in FINDING.findall(text)}


def require_same(tool, expected, found):
    if expected != found:
        lines = [[" ".join(map(str, each)) for each in sorted(side)] for side in (expected, found)]
        sys.exit("\n".join(difflib.unified_diff(*lines, "the plugin", tool, lineterm="")))


def as_clangd_words_it(finding):
    file, line, message, check = finding
    return file, line, message[0].upper() + message[1:], check


def from_command(command, source, flags):
    run = subprocess.run([command, "--no-cache", "--fail-on=never", source, "--", *flags], capture_output=True, text=True)
    if not findings_in(run.stdout) and run.returncode != 0:
        sys.exit(f"forkjoin-tidy failed:\n{run.stdout}{run.stderr}")
    return findings_in(run.stdout)


def from_server(command, source, flags):
    with Server(command, flags=flags) as server:
        server.open(source)
        shown = server.diagnostics(source)
    if errors := [each for each in shown if each["severity"] == 1 and each.get("source") == "clang"]:
        sys.exit(f"forkjoin-clangd sees errors that the compiler does not: {errors}")
    return {
        (source.name, each["range"]["start"]["line"] + 1, each["message"].removesuffix(" (fix available)"), each["code"])
        for each in shown
        if str(each.get("code")).startswith("forkjoin-")
    }


def compare_tools(programs, source, config, flags, plugin_output):
    """Both tools read a .clang-tidy, so they see the source in a folder that has `config` as one."""
    expected = findings_in(plugin_output)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for neighbour in source.parent.iterdir():
            if neighbour.name not in (source.name, ".clang-tidy", ".clangd"):
                (folder / neighbour.name).symlink_to(neighbour)
        (folder / ".clang-tidy").write_text(config)
        copy = folder / source.name
        copy.write_bytes(source.read_bytes())
        flags = [*flags, f"-iquote{source.parent}"]
        require_same("forkjoin-tidy", expected, from_command(programs / "forkjoin-tidy", copy, flags))
        shown = from_server(programs / "forkjoin-clangd", copy, flags)

    # The editor shows a finding in a header at one of its notes, or else when that header is opened.
    in_file = {as_clangd_words_it(each) for each in expected if each[0] == source.name}
    in_headers = {as_clangd_words_it(each)[2:] for each in expected if each[0] != source.name}
    require_same("forkjoin-clangd", in_file, {each for each in shown if each in in_file or each[2:] not in in_headers})
