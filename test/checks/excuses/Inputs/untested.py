"""untested.py TABLE FOLDER fails unless each excuse of the table has a test of its name in the folder."""

import re
import sys
from pathlib import Path

table, folder = map(Path, sys.argv[1:])
names = re.findall(r'\{"([^"]+)",', table.read_text())
enumerators = re.findall(r"^  [A-Z]\w*,$", table.with_suffix(".h").read_text(), re.MULTILINE)
if not names or len(names) != len(enumerators):
    sys.exit(f"read {len(names)} names for {len(enumerators)} excuses")
tested = {test.stem for test in folder.glob("*.c*") if "%both-ways %s" in test.read_text()}
if untested := sorted(set(names) - tested):
    sys.exit("no test for " + ", ".join(untested))
