"""A small Language Server Protocol client, for the tests and the benchmark of forkjoin-clangd."""

import json
import os
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

Json = Any
CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
    "offsetEncoding": ["utf-8"],  # So that columns are bytes, as clang-tidy's are.
}


class Server:
    """Runs a server for the length of a `with` block. One that dies or hangs raises an error."""

    def __init__(self, *command: str | Path, flags: list[str] | None = None, limit: float = 300) -> None:
        self._home = tempfile.TemporaryDirectory()
        self._log = Path(self._home.name) / "log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*command, "--background-index=false"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "XDG_CONFIG_HOME": self._home.name},
            )
        # Indexing the standard library takes seconds, and has no bearing on diagnostics.
        config = Path(self._home.name) / "clangd" / "config.yaml"
        config.parent.mkdir()
        config.write_text("Index: {StandardLibrary: false}\n")
        self._watchdog = threading.Timer(limit, self._process.kill)
        self._watchdog.start()
        self._flags = flags or []
        self._last_id = 0
        self._versions: dict[str, int] = {}
        self._published: dict[tuple[str, int | None], Json] = {}

    def __enter__(self) -> "Server":
        try:
            self.request("initialize", {"capabilities": CAPABILITIES})
        except BaseException:
            self._stop()
            raise
        self.notify("initialized", {})
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self.request("shutdown", None)
                self.notify("exit", None)
                if self._process.wait() != 0:
                    raise self._death()
        finally:
            self._stop()

    def _stop(self) -> None:
        self._watchdog.cancel()
        self._process.kill()
        self._process.communicate()
        self._home.cleanup()

    def _death(self) -> RuntimeError:
        status = self._process.wait()
        return RuntimeError(f"the server ended with {status}:\n{self._log.read_text(errors='replace')[-6000:]}")

    def _send(self, message: Json) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> Json:
        assert self._process.stdout
        header = self._process.stdout.readline()
        if not header:
            raise self._death()
        self._process.stdout.readline()
        message = json.loads(self._process.stdout.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            params = message["params"]
            self._published[params["uri"], params.get("version")] = params["diagnostics"]
        return message

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: Json) -> Json:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        while True:
            message = self._receive()
            if message.get("id") == self._last_id and "method" not in message:
                if "error" in message:
                    raise RuntimeError(f"{method}: {message['error']}")
                return message["result"]

    def ask(self, method: str, path: Path, **params: Json) -> Json:
        return self.request("textDocument/" + method, {"textDocument": {"uri": path.as_uri()}, **params})

    def open(self, path: Path, text: str | None = None) -> None:
        command = {"workingDirectory": str(path.parent), "compilationCommand": ["clang", *self._flags, str(path)]}
        self.notify("workspace/didChangeConfiguration", {"settings": {"compilationDatabaseChanges": {str(path): command}}})
        self._versions[path.as_uri()] = 1
        text = path.read_bytes().decode() if text is None else text
        document = {"uri": path.as_uri(), "languageId": "cpp", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def edit(self, path: Path, text: str) -> None:
        """Replaces the text in the editor. The file itself is not written."""
        self._versions[path.as_uri()] += 1
        document = {"uri": path.as_uri(), "version": self._versions[path.as_uri()]}
        change = {"textDocument": document, "contentChanges": [{"text": text}], "wantDiagnostics": True}
        self.notify("textDocument/didChange", change)

    def diagnostics(self, path: Path) -> Json:
        """Waits for the diagnostics of the latest text."""
        key = path.as_uri(), self._versions[path.as_uri()]
        while key not in self._published:
            self._receive()
        return self._published[key]

    def peak_memory(self) -> int:
        """The most kilobytes that the server has had resident."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0])
