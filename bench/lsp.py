"""A minimal Language Server Protocol client that times requests."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from .process import Command, Usage, read_memory_usage, wait_for_process


def make_position_params(path: Path, line: int, column: int) -> dict[str, Any]:
    """Returns the parameters of a request at a 1-based `line` and `column`."""
    return {
        "textDocument": {"uri": path.as_uri()},
        "position": {"line": line - 1, "character": column - 1},
        "context": {"includeDeclaration": True},
    }


class LanguageServer:
    def __init__(self, command: Command, root: Path) -> None:
        self.start_time = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            cwd=root,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdin and self.process.stdout
        self.stdin, self.stdout = self.process.stdin, self.process.stdout
        self.last_request_id = 0
        self.last_receive_time = 0.0
        self.is_idle = False
        capabilities = {"window": {"workDoneProgress": True}, "offsetEncoding": ["utf-8"]}
        self.send_request("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities})
        self.send_message(method="initialized", params={})

    def send_message(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stdin.flush()

    def receive_message(self) -> Any:
        """Also tracks progress notifications, and replies to the server's requests."""
        content_length = 0
        while header := self.stdout.readline().strip():
            if header.lower().startswith(b"content-length:"):
                content_length = int(header.split(b":")[1])
        if not content_length:
            sys.exit(f"bench: {self.process.args!r} closed its output unexpectedly")
        body = self.stdout.read(content_length)
        self.last_receive_time = time.perf_counter()
        message = json.loads(body)
        if message.get("method") == "$/progress":
            self.is_idle = message["params"]["value"]["kind"] == "end"
        if "method" in message and "id" in message:
            self.send_message(id=message["id"], result=None)
        return message

    def send_request(self, method: str, params: Any) -> Any:
        """Waits for the response and returns its result."""
        self.last_request_id += 1
        self.send_message(id=self.last_request_id, method=method, params=params)
        message = self.receive_message()
        while "method" in message or message["id"] != self.last_request_id:
            message = self.receive_message()
        if "error" in message:
            sys.exit(f"bench: {method} failed in {self.process.args!r}: {message['error']}")
        return message["result"]

    def time_request(self, method: str, params: Any) -> Usage:
        """Measures the time until the response is received, excluding its parsing."""
        start_time = time.perf_counter()
        self.send_request(method, params)
        return Usage(self.last_receive_time - start_time)

    def open_document(self, path: Path) -> None:
        text = path.read_text(errors="replace") if path.exists() else ""
        document = {"uri": path.as_uri(), "languageId": "cpp", "version": 1, "text": text}
        self.send_message(method="textDocument/didOpen", params={"textDocument": document})

    def close_document(self, path: Path) -> None:
        document = {"uri": path.as_uri()}
        self.send_message(method="textDocument/didClose", params={"textDocument": document})

    def wait_until_idle(self) -> None:
        while not self.is_idle:
            self.receive_message()

    def shut_down(self) -> Usage:
        """Returns the usage of the server's whole lifetime."""
        peak_bytes = read_memory_usage(self.process.pid, "VmHWM")
        self.send_request("shutdown", None)
        self.send_message(method="exit")
        self.stdin.close()
        self.process.returncode, usage = wait_for_process(self.process.pid, self.start_time)
        return Usage(usage.wall_seconds, usage.cpu_seconds, peak_bytes)
