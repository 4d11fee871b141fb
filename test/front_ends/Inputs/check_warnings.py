"""Checks that each front end shows exactly the warnings whose kinds are the arguments."""

import html
import re
import sys

from front_ends import run_command, start_servers

MESSAGES = {
    "modified-files": "shapes.h has changed since the merge; rebuild and run 'xref merge'",
    "incomplete-index": "the index is incomplete or stale (1 problem); see 'xref status'",
}
LSP_METHODS = {"modified-files": "window/logMessage", "incomplete-index": "window/showMessage"}

# The result of each lists shapes.h. An element has the query, its /api parameter and its argument.
QUERIES = [
    ("def", "target", "A"),
    ("refs", "target", "A"),
    ("show", "target", "A"),
    ("overrides", "target", "A::run"),
    ("callers", "target", "shapes.h:3:24"),
    ("callees", "target", "shapes.h:3:24"),
    ("bases", "target", "C"),
    ("derived", "target", "A"),
    ("outline", "file", "shapes.h"),
    ("includes", "file", "shapes.h"),
    ("includers", "file", "traits.h"),
    ("search", "q", "Mixin"),
]


def fetch_notices(web, route, **parameters):
    page = web.fetch_page(route, **parameters)
    return list(map(html.unescape, re.findall(r'<p class="notice">Warning: (.*?)</p>', page)))


def main():
    kinds = sys.argv[1:]
    messages = [MESSAGES[kind] for kind in kinds]
    stderr_text = "".join(f"xref: {message}\n" for message in messages)
    api_warnings = [{"kind": kind, "message": MESSAGES[kind]} for kind in kinds]
    with start_servers() as (web, lsp):
        for query, name, argument in QUERIES:
            assert run_command(query, argument)[1] == stderr_text, query
            assert web.query_api(query, **{name: argument})["warnings"] == api_warnings, query

        symbol_id, _ = web.fetch_symbol_links("shapes.h")["shapes.h", 3, 8]
        for view in ["symbol", "derived"]:
            assert fetch_notices(web, f"{view}/{symbol_id}") == messages, view
        for query in ["Mixin", "refs:Mixin"]:
            assert fetch_notices(web, "", q=query) == messages, query
        assert fetch_notices(web, "more/shapes.h", refs="Mixin") == messages

        [status], _ = run_command("status")
        page_problems = re.findall(r"<li>([^<]*)</li>", web.fetch_page("status"))
        assert list(map(html.unescape, page_problems)) == status["problems"], page_problems
        assert len(page_problems) == len(kinds), page_problems

        assert lsp.request_locations("definition", ("main.cc", 3, 11)) == [("shapes.h", 3, 8)]
        notifications = [(LSP_METHODS[kind], "xref: " + MESSAGES[kind]) for kind in kinds]
        assert lsp.notifications == notifications, lsp.notifications

        # getSize is called in a static_assert at file scope.
        lsp.request_hierarchy(
            "prepareCallHierarchy", "callHierarchy/incomingCalls", ("traits.h", 4, 15)
        )
        assert any("omits calls at file scope" in text for _, text in lsp.notifications)


if __name__ == "__main__":
    main()
