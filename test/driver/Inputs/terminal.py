"""Runs a command on a terminal, and prints what it shows with the escapes made visible."""

import contextlib
import os
import subprocess
import sys

screen, device = os.openpty()
shown = b""
with subprocess.Popen(sys.argv[1:], stdout=device, stderr=device), contextlib.suppress(OSError):
    os.close(device)
    while text := os.read(screen, 4096):
        shown += text
print(shown.decode().replace("\x1b", "<ESC>").replace("\r", "\n"))
