"""Queries a case through a language server on standard input and output."""

import json
import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, cast
from urllib.parse import unquote

from . import TIMEOUT_SECONDS
from .case_file import Case, CaseError, Position, QueryResults

# Maps an LSP offset encoding to a Python codec and the bytes per code unit.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
ERROR_SEVERITY = 1


class LspClient:
    def __init__(self, server_command: list[str], case: Case, root: Path) -> None:
        self.server = Popen(server_command, cwd=root, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        self.case = case
        self.root = root
        self.is_ccls = False
        self.has_progress_ended = False
        self.codec, self.code_unit_size = ENCODINGS["utf-16"]
        self.last_request_id = 0
        self.results_by_id: dict[int, Any] = {}
        # Has an entry for each file that the server has parsed.
        self.errors_by_path: dict[str, list[str]] = {}
        self.message_queue: queue.Queue[Any] = queue.Queue()
        threading.Thread(target=self.read_messages, daemon=True).start()

    def stop_server(self) -> None:
        self.server.kill()
        self.server.wait()

    def build_index(self, compiler: str) -> None:
        """Index the case and open its sources. A header is opened by the first query in it."""
        commands = self.case.get_compile_commands(compiler)
        database = [
            {
                "directory": str(self.root),
                "file": str(self.root / command.source_path),
                "arguments": [command.compiler, *command.arguments],
            }
            for command in commands
        ]
        (self.root / "compile_commands.json").write_text(json.dumps(database))
        result = self.send_request(
            "initialize",
            processId=os.getpid(),
            rootUri=self.root.as_uri(),
            capabilities={"window": {"workDoneProgress": True}},
        )
        self.is_ccls = result.get("serverInfo", {}).get("name") == "ccls"
        self.codec, self.code_unit_size = ENCODINGS[result.get("offsetEncoding", "utf-16")]
        self.send_message(method="initialized", params={})
        # clangd starts indexing only once a file is open.
        if self.is_ccls:
            self.wait_until(self.is_indexing_complete, "indexing")
        for command in commands:
            self.open_document(command.source_path)
            if errors := self.errors_by_path[command.source_path]:
                print(
                    f"note: {self.root.name}: "
                    f"the server cannot parse {command.source_path}: {errors[0]}"
                )

    def find_references(self, position: Position) -> QueryResults:
        return self.run_query("textDocument/references", position)

    def find_definitions(self, position: Position) -> QueryResults:
        return self.run_query("textDocument/definition", position)

    def run_query(self, method: str, position: Position) -> QueryResults:
        """Return the results that are in the case's own files. The protocol has no roles."""
        line = self.case.lines_by_path[position.path][position.line - 1]
        prefix = line[:position.column - 1].decode()
        character = len(prefix.encode(self.codec)) // self.code_unit_size
        result = self.send_request(
            method,
            textDocument={"uri": self.open_document(position.path)},
            position={"line": position.line - 1, "character": character},
            context={"includeDeclaration": True},
        )
        locations = [result] if isinstance(result, dict) else result or []
        results: QueryResults = {}
        for location in locations:
            path = self.get_relative_path(location["uri"])
            if path in self.case.lines_by_path:
                results[self.decode_position(path, location["range"]["start"])] = set()
        return results

    def decode_position(self, path: str, lsp_position: dict[str, int]) -> Position:
        line_index = lsp_position["line"]
        lines = self.case.lines_by_path[path]
        line = lines[line_index].decode() if line_index < len(lines) else ""
        prefix_size = lsp_position["character"] * self.code_unit_size
        prefix = line.encode(self.codec)[:prefix_size].decode(self.codec, "ignore")
        return Position(path, line_index + 1, len(prefix.encode()) + 1)

    def get_relative_path(self, uri: str) -> str:
        return os.path.relpath(unquote(uri.removeprefix("file://")) or "/", self.root)

    def open_document(self, path: str) -> str:
        """Open path unless the server has parsed it, and return its URI."""
        uri = (self.root / path).as_uri()
        if path not in self.errors_by_path:
            document = {
                "uri": uri,
                "languageId": "c" if path.endswith(".c") else "cpp",
                "version": 1,
                "text": b"".join(self.case.lines_by_path[path]).decode(),
            }
            self.send_message(method="textDocument/didOpen", params={"textDocument": document})
            self.wait_until(lambda: path in self.errors_by_path, f"parsing of {path}")
            self.wait_until(self.is_indexing_complete, "indexing")
        return uri

    def is_indexing_complete(self) -> bool:
        if not self.is_ccls:
            return self.has_progress_ended
        # ccls reports no progress for short jobs, and updates its database slightly after it
        # counts a job as completed.
        pipeline = self.send_request("$ccls/info")["pipeline"]
        time.sleep(0.1)
        return bool(0 < pipeline["enqueued"] == pipeline["completed"])

    def send_request(self, method: str, **params: Any) -> Any:
        self.last_request_id += 1
        request_id = self.last_request_id
        self.send_message(id=request_id, method=method, params=params)
        self.wait_until(lambda: request_id in self.results_by_id, method)
        return self.results_by_id.pop(request_id)

    def send_message(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        stream = cast(IO[bytes], self.server.stdin)
        stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        stream.flush()

    def read_messages(self) -> None:
        stream = cast(IO[bytes], self.server.stdout)
        content_length = 0
        for line in stream:
            if line.lower().startswith(b"content-length:"):
                content_length = int(line.split(b":")[1])
            elif not line.strip():
                body = stream.read(content_length).decode(errors="replace")
                self.message_queue.put(json.loads(body))

    def wait_until(self, condition: Callable[[], bool], operation: str) -> None:
        """Handle messages until condition holds. The error message names operation."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            if time.monotonic() > deadline or self.server.poll() is not None:
                raise CaseError(f"the server exited or timed out during {operation}")
            with suppress(queue.Empty):
                self.handle_message(self.message_queue.get(timeout=0.05))

    def handle_message(self, message: Any) -> None:
        method, params = message.get("method"), message.get("params")
        if method is None:
            self.results_by_id[message["id"]] = message.get("result")
        elif "id" in message:
            self.send_message(id=message["id"], result=None)
        elif method == "$/progress":
            self.has_progress_ended = params["value"]["kind"] == "end"
        elif method == "textDocument/publishDiagnostics":
            self.errors_by_path[self.get_relative_path(params["uri"])] = [
                diagnostic["message"]
                for diagnostic in params["diagnostics"]
                if diagnostic.get("severity") == ERROR_SEVERITY
            ]
