"""Saves a page's code blocks, in order, under the given names. Usage: code_blocks.py PAGE FILE..."""

import re
import sys
import textwrap
from pathlib import Path

BLOCK = re.compile(r"^ *```\w+\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def main(page, *files):
    blocks = BLOCK.findall(Path(page).read_text(encoding="utf-8"))
    for file, block in zip(files, blocks[: len(files)], strict=True):
        Path(file).write_text(textwrap.dedent(block), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
