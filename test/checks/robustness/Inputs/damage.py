"""Writes copies of a source file, each without one token. Usage: damage.py FILE FOLDER"""

import re
import sys
from pathlib import Path

# Every third token keeps the test quick.
STRIDE = 3

source, folder = map(Path, sys.argv[1:])
text = source.read_text()
folder.mkdir(exist_ok=True)
for token in list(re.finditer(r"\w+|\S", text))[::STRIDE]:
    (folder / f"{token.start():05}.cpp").write_text(text[: token.start()] + text[token.end() :])
