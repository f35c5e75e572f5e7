"""Validates a SARIF file, and prints it as a viewer would read it. Usage: read_sarif.py SCHEMA REPORT"""

import json
import re
import sys
from pathlib import Path

import jsonschema

schema, log = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
validator = jsonschema.validators.validator_for(schema)(schema, format_checker=jsonschema.FormatChecker())
validator.validate(log)
assert not validator.is_valid({**log, "runs": [{}]})


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"] + (f":{physical['region']['startLine']}" if "region" in physical else "")


[run] = log["runs"]
for rule in run["tool"]["driver"]["rules"]:
    assert not re.search(r"\]\((?!https://)[^ )]*(\.md|#)", rule["help"]["markdown"]), f"a dead link in {rule['id']}"
for result in run["results"]:
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] and rule["help"]["markdown"] and result["partialFingerprints"]
    print(result["level"], rule["id"], place(result["locations"][0]))
    print("  flow:", *(place(step["location"]) for step in result["codeFlows"][0]["threadFlows"][0]["locations"]))
    for change in (change for fix in result.get("fixes", []) for change in fix["artifactChanges"]):
        for edit in change["replacements"]:
            region = edit["deletedRegion"]
            line = Path(change["artifactLocation"]["uri"]).read_text().splitlines()[region["startLine"] - 1]
            before, after = line[: region["startColumn"] - 1], line[region["endColumn"] - 1 :]
            print("  fixed:", before + edit["insertedContent"]["text"] + after)
[invocation] = run["invocations"]
notifications = invocation["toolExecutionNotifications"]
assert invocation["executionSuccessful"] == all(each["level"] != "error" for each in notifications)
for each in notifications:
    assert each["descriptor"]["id"] in (kind["id"] for kind in run["tool"]["driver"]["notifications"])
    print(each["level"], each["descriptor"]["id"], place(each["locations"][0]))
    for stop in each["locations"][1:]:
        print("  left at", place(stop), stop["message"]["text"])
