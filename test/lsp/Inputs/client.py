"""Runs a script of commands against `xref lsp` and prints each result compactly.

Usage: client.py SCRIPT [SERVER_ARGUMENT...]

A script has one command per line. Paths are percent-encoded and relative to the current
directory. A POSITION is LINE:CHARACTER as in LSP: 0-based, in UTF-16 code units.

  open PATH [TEXT_PATH [ENCODING]]     didOpen, with the contents of TEXT_PATH (default: PATH)
  change PATH [TEXT_PATH [ENCODING]]   didChange that replaces the whole document
  replace PATH START-END JSON_STRING   didChange that replaces the range between two positions
  close PATH                           didClose
  run SHELL_COMMAND                    runs a shell command
  workspace/symbol QUERY               sends that request
  callHierarchy/METHOD, typeHierarchy/METHOD
                                       sends that request for the last prepared item
  METHOD PATH [POSITION [exclude-declarations]]
                                       sends the request textDocument/METHOD
"""

import json
import os
import pathlib
import subprocess
import sys
import urllib.parse

# Unlike os.getcwd(), $PWD keeps symbolic links, as an editor's workspace root does.
WORKSPACE_ROOT = pathlib.Path(os.environ["PWD"])

CLIENT_CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    }
}


def encode_message(message):
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def parse_position(text):
    line, character = text.split(":")
    return {"line": int(line), "character": int(character)}


def parse_range(text):
    start, end = text.split("-")
    return {"start": parse_position(start), "end": parse_position(end)}


def make_document_identifier(path):
    return {"uri": (WORKSPACE_ROOT / urllib.parse.unquote(path)).as_uri()}


def read_document_text(path, text_path=None, encoding="utf-8-sig"):
    return pathlib.Path(urllib.parse.unquote(text_path or path)).read_bytes().decode(encoding)


def format_position(position):
    return f"{position['line']}:{position['character']}"


def format_value(value):
    """Formats JSON without its keys, its empty arrays and its opaque "data" members."""
    if isinstance(value, list):
        return "[" + ", ".join(map(format_value, value)) + "]"
    if isinstance(value, dict) and "start" in value:
        return format_position(value["start"]) + "-" + format_position(value["end"])
    if isinstance(value, dict):
        return " ".join(
            format_value(member) for key, member in value.items() if key != "data" and member != []
        )
    return str(value).replace(WORKSPACE_ROOT.as_uri() + "/", "")


class Client:
    def __init__(self, server_arguments):
        # The server runs in "/", so it must find the index through the workspace root.
        self.server = subprocess.Popen(
            ["xref", "lsp", *server_arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd="/",
        )
        self.hierarchy_item = None

    def send_message(self, message):
        self.server.stdin.write(encode_message(message))
        self.server.stdin.flush()

    def read_response(self):
        """Returns the next response, and handles the notifications that precede it."""
        while True:
            content_length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(content_length))
            if "id" in message:
                return message
            self.handle_notification(message["method"], message["params"])

    def handle_notification(self, method, params):
        if method == "window/showMessage":
            print("message:", params["message"])

    def send_request(self, method, params):
        """Returns the result, or a string that describes the error response."""
        self.send_message({"id": 1, "method": method, "params": params})
        response = self.read_response()
        if "result" in response:
            return response["result"]
        return "error: " + format_value(response["error"])

    def send_notification(self, method, **params):
        self.send_message({"method": method, "params": params})

    def send_change(self, path, change):
        self.send_notification(
            "textDocument/didChange",
            textDocument=make_document_identifier(path),
            contentChanges=[change],
        )

    def run_command(self, command, *arguments):
        if command == "run":
            subprocess.run(" ".join(arguments), shell=True, check=True)
        elif command == "open":
            document = make_document_identifier(arguments[0])
            document["text"] = read_document_text(*arguments)
            self.send_notification("textDocument/didOpen", textDocument=document)
        elif command == "change":
            self.send_change(arguments[0], {"text": read_document_text(*arguments)})
        elif command == "replace":
            text = json.loads(" ".join(arguments[2:]))
            self.send_change(arguments[0], {"range": parse_range(arguments[1]), "text": text})
        elif command == "close":
            document = make_document_identifier(arguments[0])
            self.send_notification("textDocument/didClose", textDocument=document)
        else:
            self.run_query(command, arguments)

    def run_query(self, command, arguments):
        result = self.send_request(*self.make_request(command, arguments))
        if command.startswith("prepare") and result:
            self.hierarchy_item = result[0]
        print(f"{command}:")
        for element in result if isinstance(result, list) else [result]:
            print(" ", format_value(element))

    def make_request(self, command, arguments):
        """Returns the method and the parameters for a query command."""
        if "Hierarchy/" in command:
            return command, {"item": self.hierarchy_item}
        if command == "workspace/symbol":
            return command, {"query": arguments[0]}
        params = {"textDocument": make_document_identifier(arguments[0])}
        if len(arguments) > 1:
            params["position"] = parse_position(arguments[1])
            params["context"] = {"includeDeclaration": "exclude-declarations" not in arguments[2:]}
        return "textDocument/" + command, params


def main():
    script_path, *server_arguments = sys.argv[1:]
    client = Client(server_arguments)
    client.send_request(
        "initialize", {"rootUri": WORKSPACE_ROOT.as_uri(), "capabilities": CLIENT_CAPABILITIES}
    )
    client.send_notification("initialized")
    for line in pathlib.Path(script_path).read_text().splitlines():
        if line:
            client.run_command(*line.split())
    client.send_request("shutdown", None)
    client.send_notification("exit")
    sys.exit(client.server.wait())


if __name__ == "__main__":
    main()
