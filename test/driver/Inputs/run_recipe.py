"""Stands in for a CI runner: runs a recipe's scripts in this folder, and prints what it would publish."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml


def passes(script, **variables):
    return subprocess.run(["bash", "-e", "-c", script], env={**os.environ, **variables}).returncode == 0


def publish(title, path):
    print(f"== {title}\n{Path(path).read_text()}", flush=True)


def run_gitlab(job):
    passed = passes("\n".join(job["script"]), CI_MERGE_REQUEST_DIFF_BASE_SHA=os.environ.get("BASE", "HEAD^"))
    publish("codequality", job["artifacts"]["reports"]["codequality"])
    return passed


def run_action(folder, arguments):
    """With a command given, the last step is the only one that runs."""
    gate = yaml.safe_load((folder / "action.yml").read_text())["runs"]["steps"][-1]
    inputs = {"${{ inputs.arguments }}": arguments, "${{ inputs.command }}": "forkjoin-tidy"}
    with tempfile.TemporaryDirectory() as temporary:
        output, summary = Path(temporary, "output"), Path(temporary, "summary")
        passed = passes(
            gate["run"],
            **{name: inputs[value] for name, value in gate["env"].items()},
            GITHUB_ACTION_PATH=folder,
            GITHUB_OUTPUT=output,
            GITHUB_STEP_SUMMARY=summary,
            RUNNER_TEMP=temporary,
        )
        if summary.exists():
            publish("summary", summary)
            publish("sarif", output.read_text().strip().removeprefix("sarif="))
    return passed


def run_step(step, folder, shard):
    if "run" in step:
        return passes(step["run"])
    if "forkjoin-tidy" in step["uses"]:
        return run_action(folder, step["with"]["arguments"].replace("${{ matrix.shard }}", str(shard)))
    return True


path = Path(sys.argv[1])
recipe = yaml.safe_load(path.read_text())
if "jobs" not in recipe:
    sys.exit(not run_gitlab(recipe["forkjoin-tidy"]))
for job in recipe["jobs"].values():
    for shard in job.get("strategy", {}).get("matrix", {}).get("shard", [None]):
        if not all(run_step(step, path.parent, shard) for step in job["steps"]):
            sys.exit(1)
