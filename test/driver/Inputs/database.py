"""Writes build/compile_commands.json for the sources below the current folder. Arguments are compiler flags."""

import json
import sys
from pathlib import Path

root = Path.cwd()
build = root / "build"
build.mkdir(exist_ok=True)
(build / ".gitignore").write_text("*\n")
sources = [str(path) for path in root.rglob("*") if path.suffix in (".c", ".cpp") and build not in path.parents]
flags = ["-fopenmp", f"-I{root}/include", *sys.argv[1:]]
entries = [{"directory": str(build), "file": file, "arguments": ["cc", *flags, "-c", file]} for file in sources]
(build / "compile_commands.json").write_text(json.dumps(entries, ensure_ascii=False), errors="surrogateescape")
