"""Checks that odd paths and messages come out of every format as the same text."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

NAMES = ["a b.c", "accént.c", "quo\"te'.c", "new\n::error::line.c", "::warning x=1,y::z.c", "100%0A`[a](b)`@c.c"]
PROBLEM = "<b>@team</b> ::error:: {0} [a](1) 50%0A"

inputs = Path(__file__).parent
for name in NAMES:
    Path(name).write_text((inputs / "race.c").read_text().replace("total", "été"))
Path("broken.c").write_text(f"#error {PROBLEM}\n")
subprocess.run([sys.executable, inputs / "database.py"], check=True)


def report(style):
    run = subprocess.run(["forkjoin-tidy", f"--format={style}"], capture_output=True, text=True)
    assert run.returncode == 2, run
    assert not re.search(r"^\s*::", run.stderr, re.MULTILINE), run.stderr
    return run.stdout


def require_names(found):
    assert sorted(found) == sorted(NAMES), found


def on_one_line(text):
    return text.replace("\\n", "\n")


text = report("text")
assert not re.search(r"^\s*::", text, re.MULTILINE), text
require_names([on_one_line(name) for name in re.findall(r"^(?:\./)?(.*):5:\d+: error: 'été'", text, re.MULTILINE)])
assert f"note: {PROBLEM}\n" in text, text

commands = [re.fullmatch(r"::error file=([^:,]*),[^:]*::(.*)", line) for line in report("github").splitlines()]
require_names([unquote(command[1]) for command in commands[:-1]])
assert unquote(commands[-1][2]).endswith(PROBLEM), commands[-1]

issues = json.loads(report("gitlab"))
require_names([issue["location"]["path"] for issue in issues[:-1]])
assert issues[-1]["description"].endswith(PROBLEM), issues[-1]
assert len({issue["fingerprint"] for issue in issues}) == len(issues)

[run] = json.loads(report("sarif"))["runs"]
uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]]
assert all(re.fullmatch(r"[\w%.]+", uri, re.ASCII) for uri in uris), uris
require_names([unquote(uri) for uri in uris])
[notification] = run["invocations"][0]["toolExecutionNotifications"]
assert r"{{0}} \[a\](1)" in notification["message"]["text"], notification

markdown = report("markdown")
span = r"(?<!`)(`+)(?!`) ?(.*?) ?(?<!`)\1(?!`)"
require_names([on_one_line(code)[:-2] for _, code in re.findall(span, markdown) if code.endswith(":5")])
assert not re.search(r"[<@\[{`]", re.sub(span, "", markdown)), markdown
