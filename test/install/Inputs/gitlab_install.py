"""Runs the GitLab job's installation from a given release, and prints which forkjoin-tidy the job would run."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

job = yaml.safe_load(Path(sys.argv[1]).read_text())["forkjoin-tidy"]
assert "FORKJOIN_TIDY_RELEASE" in job["variables"]
script = "\n".join([*job["before_script"], "forkjoin-tidy --version", "command -v forkjoin-tidy"])
variables = {**os.environ, "FORKJOIN_TIDY_RELEASE": sys.argv[2], "TMPDIR": str(Path.cwd())}
sys.exit(subprocess.run(["sh", "-e", "-c", script], env=variables).returncode)
