"""Clients of the front ends that return results in one form.

A location is a tuple (path, line, column), in which both numbers start at 1.
"""

import contextlib
import html
import json
import re
import subprocess
import urllib.parse

import client
from web_client import fetch_url, start_server, strip_tags

ROW_OR_TITLE_PATTERN = re.compile(
    r'<h2>(?P<title>[^<]*)|<div class="row"><a class="s" href="[./]*xref/(?P<path>[^#]*)'
    r'#(?P<line>\d+)"><span class="l">[ \d]*</span> (?P<code>.*?)</a>'
)
SOURCE_LINE_PATTERN = re.compile(r'<div id="(\d+)".*?<code>(.*?)</code>')
SYMBOL_LINK_PATTERN = re.compile(r'<a class="[^"]*" href="([^"]*)" data-symbol="(\d+)"')


def run_command(*arguments):
    """Returns the JSON objects and the standard error of `xref ARGUMENTS --json`."""
    process = subprocess.run(
        ["xref", *arguments, "--json"], capture_output=True, text=True, check=False
    )
    assert process.returncode in {0, 1}, (arguments, process.stderr)
    return [json.loads(line) for line in process.stdout.splitlines()], process.stderr


def get_location(hit):
    return hit["path"], hit["line"], hit["column"]


def get_column(line_markup, offset):
    return len(strip_tags(line_markup[:offset])) + 1


class WebClient:
    def __init__(self, port):
        self.port = port

    def fetch_response(self, route, **parameters):
        # fetch_url encodes the other reserved characters.
        query = "&".join(f"{name}={value}" for name, value in parameters.items())
        response, body = fetch_url(self.port, f"/{route}?{query}")
        assert response.status in {200, 302}, (route, parameters, body)
        return response, body.decode()

    def fetch_page(self, route, **parameters):
        return self.fetch_response(route, **parameters)[1]

    def query_api(self, endpoint, **parameters):
        return json.loads(self.fetch_page("api/" + endpoint, **parameters))

    def fetch_rows(self, route, **parameters):
        """Returns (lowercase section title, location) for each highlighted name in a result."""
        rows = []
        title = None
        for row in ROW_OR_TITLE_PATTERN.finditer(self.fetch_page(route, **parameters)):
            if row["title"] is not None:
                title = row["title"].strip().lower()
                continue
            for name in re.finditer("<b>|<mark>", row["code"]):
                column = get_column(row["code"], name.start())
                rows.append((title, (row["path"], int(row["line"]), column)))
        return rows

    def fetch_definition_lines(self, route):
        """Returns the (path, line) pairs that a definitions page lists or redirects to."""
        response, _ = self.fetch_response(route)
        if response.status == 200:
            return [location[:2] for _, location in self.fetch_rows(route)]
        path, line = response.getheader("Location").split("xref/")[1].split("#")
        return [(path, int(line))]

    def fetch_symbol_links(self, path):
        """Maps the location of each linked name in a source page to (symbol id, URL)."""
        page = self.fetch_page("xref/" + path)
        symbol_ids = html.unescape(re.search(r'data-symbols="([^"]*)"', page)[1]).splitlines()
        return {
            (path, int(line), get_column(code, link.start())): (symbol_ids[int(link[2])], link[1])
            for line, code in SOURCE_LINE_PATTERN.findall(page)
            for link in SYMBOL_LINK_PATTERN.finditer(code)
        }


class LanguageClient(client.Client):
    def __init__(self):
        super().__init__([])
        self.notifications = []
        root_uri = client.WORKSPACE_ROOT.as_uri()
        self.send_request("initialize", {"rootUri": root_uri, "capabilities": {}})
        self.send_notification("initialized")

    def handle_notification(self, method, params):
        self.notifications.append((method, params["message"]))

    def request_at_location(self, method, location):
        path, line, column = location
        params = {
            "textDocument": client.make_document_identifier(path),
            "position": {"line": line - 1, "character": column - 1},
        }
        return self.send_request("textDocument/" + method, params)

    def request_locations(self, method, location):
        results = self.request_at_location(method, location)
        return [convert_range(result["uri"], result["range"]) for result in results]

    def request_hierarchy(self, prepare_method, method, location):
        """Returns pairs of a prepared item and an element of the result of `method` for it."""
        items = self.request_at_location(prepare_method, location) or []
        return [
            (item, element)
            for item in items
            for element in self.send_request(method, {"item": item})
        ]


def convert_range(uri, lsp_range):
    path = urllib.parse.unquote(uri.removeprefix(client.WORKSPACE_ROOT.as_uri() + "/"))
    return path, lsp_range["start"]["line"] + 1, lsp_range["start"]["character"] + 1


@contextlib.contextmanager
def start_servers():
    """Yields a WebClient and a LanguageClient for the index in the current directory."""
    with start_server() as port:
        language_client = LanguageClient()
        try:
            yield WebClient(port), language_client
        finally:
            language_client.send_notification("exit")
            language_client.server.wait()
