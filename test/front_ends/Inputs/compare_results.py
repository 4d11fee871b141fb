"""Compares each front end's results with the command line's, for the current directory's index."""

import collections
import concurrent.futures
import pathlib
import re

from front_ends import convert_range, get_location, run_command, start_servers

SYMBOL_QUERIES = ["def", "refs", "show", "overrides", "callers", "callees", "bases", "derived"]
FILE_QUERIES = ["outline", "includes", "includers"]
SEARCH_QUERIES = ["helper", "run", "refs:run", "defs:depth", "full:Total"]
IMPLEMENTATION_SECTIONS = {"derived classes", "overridden by", "specializations"}
FILTERS = [
    {"role": "definition"},
    {"role": "call"},
    {"path": "shapes.h"},
    {"kind": "method"},
    {"limit": "2"},
    {"role": "reference", "limit": "1"},
]

# Each kind of comparison must have at least this many results that are not empty.
MIN_COMPARISON_COUNTS = {
    "api def": 75,
    "api refs": 75,
    "api show": 75,
    "api overrides": 8,
    "api callers": 15,
    "api callees": 10,
    "api bases": 5,
    "api derived": 8,
    "api outline": 6,
    "api includes": 3,
    "api includers": 2,
    "api search": 5,
    "api filter": 20,
    "page def": 75,
    "page show": 75,
    "page callers": 15,
    "page callees": 10,
    "page bases": 5,
    "page derived": 8,
    "page outline": 6,
    "page search": 5,
    "page filter": 3,
    "lsp definition": 75,
    "lsp references": 75,
    "lsp highlight": 75,
    "lsp hover": 75,
    "lsp implementation": 15,
    "lsp callers": 15,
    "lsp callees": 10,
    "lsp bases": 5,
    "lsp derived": 8,
    "lsp outline": 6,
    "lsp includes": 3,
    "lsp workspace": 3,
}

comparison_counts = collections.Counter()


def compare_values(label, subject, actual, expected):
    assert actual == expected, f"{label} of {subject}:\n  {actual}\nexpected:\n  {expected}"
    comparison_counts[label] += bool(expected)


def get_locations(hits):
    """Returns the distinct locations of `hits`, sorted."""
    return sorted(set(map(get_location, hits)))


def get_section_rows(hits):
    return [(hit["section"], get_location(hit)) for hit in hits]


def select_direct_hits(hits):
    return [hit for hit in hits if hit["depth"] == 1]


def format_target(location):
    return "{}:{}:{}".format(*location)


def run_symbol_queries(location):
    return {query: run_command(query, format_target(location))[0] for query in SYMBOL_QUERIES}


def compare_symbol_pages(web, location, link, expected):
    symbol_id, url = link
    route = "def/" + symbol_id
    if len({(hit["symbol"], hit["kind"]) for hit in expected["def"]}) > 1:
        path, line, column = location
        preceding_lines = pathlib.Path(path).read_text().splitlines(keepends=True)[: line - 1]
        route = f"definitions/{path}/{len(''.join(preceding_lines)) + column - 1}"
    definition_lines = [get_location(hit)[:2] for hit in expected["def"]]
    compare_values("page def", location, web.fetch_definition_lines(route), definition_lines)
    if "definitions/" in url:
        # The name refers to several symbols, and a page describes one.
        return

    rows = web.fetch_rows("symbol/" + symbol_id)
    compare_values("page show", location, rows, get_section_rows(expected["show"]))
    for query in ["callers", "callees", "bases", "derived"]:
        locations = sorted({row for _, row in web.fetch_rows(f"{query}/{symbol_id}")})
        direct_locations = get_locations(select_direct_hits(expected[query]))
        compare_values("page " + query, location, locations, direct_locations)


def format_hover_section(hit):
    deprecation = hit["deprecated"] and f"deprecated: {hit['deprecated']}"
    paragraphs = [f"{hit['kind']} {hit['symbol']}", hit["signature"], deprecation, hit["doc"]]
    return "\n\n".join(filter(None, paragraphs))


def compare_lsp_navigation(lsp, location, expected):
    implementations = [hit for hit in expected["show"] if hit["section"] in IMPLEMENTATION_SECTIONS]
    for method, hits in [
        ("definition", expected["def"]),
        ("references", expected["refs"]),
        ("implementation", implementations),
    ]:
        locations = lsp.request_locations(method, location)
        compare_values("lsp " + method, location, locations, get_locations(hits))

    path = location[0]
    highlights = lsp.request_at_location("documentHighlight", location)
    compare_values(
        "lsp highlight",
        location,
        [convert_range(path, highlight["range"]) for highlight in highlights],
        get_locations(hit for hit in expected["refs"] if hit["path"] == path),
    )

    hover = lsp.request_at_location("hover", location)
    descriptions = {format_hover_section(hit) for hit in expected["show"] if "signature" in hit}
    hover_sections = set(hover["contents"]["value"].split("\n\n---\n\n")) if hover else set()
    compare_values("lsp hover", location, hover_sections, descriptions)


def compare_lsp_hierarchies(lsp, location, expected):
    for query, method in [("callers", "incomingCalls"), ("callees", "outgoingCalls")]:
        calls = lsp.request_hierarchy("prepareCallHierarchy", "callHierarchy/" + method, location)
        sites = {
            convert_range(call.get("from", item)["uri"], site)
            for item, call in calls
            for site in call["fromRanges"]
        }
        # A call hierarchy has only functions, so it omits the calls at file scope and in macros.
        is_macro = any(hit["kind"] == "macro" for hit in expected["def"])
        hits = [hit for hit in expected[query] if hit["container"] and not is_macro]
        compare_values("lsp " + query, location, sorted(sites), get_locations(hits))

    for query, method in [("bases", "supertypes"), ("derived", "subtypes")]:
        types = lsp.request_hierarchy("prepareTypeHierarchy", "typeHierarchy/" + method, location)
        locations = [convert_range(item["uri"], item["selectionRange"]) for _, item in types]
        direct_locations = get_locations(select_direct_hits(expected[query]))
        compare_values("lsp " + query, location, locations, direct_locations)


def find_identifier_locations(path):
    return [
        (path, line_number, identifier.start() + 1)
        for line_number, line in enumerate(pathlib.Path(path).read_text().splitlines(), 1)
        if not line.startswith(("#include", "//"))
        for identifier in re.finditer(r"\b[A-Za-z_]\w*", line)
    ]


def compare_symbol_queries(web, lsp, path):
    links = web.fetch_symbol_links(path)
    for location in set(find_identifier_locations(path)) - set(links):
        # A keyword or a macro parameter is not a symbol in any front end.
        assert not web.query_api("refs", target=format_target(location))["hits"], location
        assert not lsp.request_locations("references", location), location

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        for location, expected in zip(links, pool.map(run_symbol_queries, links), strict=True):
            for query, hits in expected.items():
                result = web.query_api(query, target=format_target(location))
                compare_values("api " + query, location, result["hits"], hits)
            compare_symbol_pages(web, location, links[location], expected)
            compare_lsp_navigation(lsp, location, expected)
            compare_lsp_hierarchies(lsp, location, expected)


def compare_file_queries(web, lsp, path):
    expected = {query: run_command(query, path)[0] for query in FILE_QUERIES}
    for query, hits in expected.items():
        compare_values("api " + query, path, web.query_api(query, file=path)["hits"], hits)

    entries = re.findall(
        r'<a class="depth(\d)" href="#(\d+)"[^>]* title="([^"<&]*)', web.fetch_page("xref/" + path)
    )
    outline = [
        (str(hit["depth"]), str(hit["line"]), hit["symbol"].split("<")[0])
        for hit in expected["outline"]
    ]
    compare_values("page outline", path, entries, outline)

    symbols = lsp.request_at_location("documentSymbol", (path, 1, 1))
    compare_values(
        "lsp outline",
        path,
        [symbol["name"] for symbol in symbols],
        [hit["symbol"].split("::")[-1] for hit in expected["outline"]],
    )
    for hit in expected["includes"]:
        includers = get_locations(run_command("includers", hit["symbol"])[0])
        references = lsp.request_locations("references", get_location(hit))
        compare_values("lsp includes", path, references, includers)
        assert lsp.request_locations("definition", get_location(hit)) == [(hit["symbol"], 1, 1)]


def compare_searches(web, lsp):
    for query in SEARCH_QUERIES:
        hits, _ = run_command("search", query)
        compare_values("api search", query, web.query_api("search", q=query)["hits"], hits)
        locations = sorted({location for _, location in web.fetch_rows("", q=query)})
        compare_values("page search", query, locations, get_locations(hits))

    for name in ["helper", "Mixin", "context"]:
        symbols = lsp.send_request("workspace/symbol", {"query": name})
        locations = [convert_range(*symbol["location"].values()) for symbol in symbols]
        hits, _ = run_command("def", name)
        compare_values("lsp workspace", name, sorted(locations), get_locations(hits))


def compare_filters(web):
    symbol_id, _ = web.fetch_symbol_links("shapes.cc")["shapes.cc", 3, 8]
    for parameters in FILTERS:
        options = [f"--{name}={value}" for name, value in parameters.items()]
        for query, name, argument in [
            ("refs", "target", "run"),
            ("show", "target", "A::run"),
            ("overrides", "target", "B::run"),
            ("callers", "target", "run"),
            ("derived", "target", "A"),
            ("outline", "file", "shapes.h"),
            ("includers", "file", "shapes.h"),
            ("search", "q", "run"),
        ]:
            hits, _ = run_command(query, argument, *options)
            result = web.query_api(query, **{name: argument}, **parameters)
            compare_values("api filter", (query, options), result["hits"], hits)
        if parameters.keys() <= {"role", "path"}:
            rows = web.fetch_rows("symbol/" + symbol_id, **parameters)
            hits, _ = run_command("show", "A::run", *options)
            compare_values("page filter", options, rows, get_section_rows(hits))

    all_hits, _ = run_command("show", "run")
    for start in range(0, len(all_hits), 4):
        result = web.query_api("show", target="run", start=start, limit=4)
        compare_values("api filter", start, result["hits"], all_hits[start:][:4])
        assert result["more"] == (start + 4 < len(all_hits)), start


def check_literal_results():
    """Checks the command line's results, which the other front ends have been compared with."""
    hits, _ = run_command("show", "shapes.h:3:8")
    assert [hit["symbol"] for hit in hits if hit["section"] == "derived classes"] == ["B", "C", "D"]
    assert hits[0]["doc"] == "The root class.", hits[0]

    hits, _ = run_command("show", "A::run")
    overrides = [hit["symbol"] for hit in hits if hit["section"] == "overridden by"]
    assert overrides == ["B::run", "C::run"], overrides

    hits, _ = run_command("show", "traits.h:1:27")
    assert [hit["line"] for hit in hits if hit["section"] == "specializations"] == [2, 3], hits

    hits, _ = run_command("def", "one.c:3:6")
    definitions = [(hit["kind"], *get_location(hit)) for hit in hits]
    assert definitions == [("struct", "one.c", 2, 8), ("variable", "one.c", 3, 6)], definitions

    hits, _ = run_command("refs", "two.c:2:16")
    assert get_locations(hits) == [("two.c", 1, 8), ("two.c", 2, 16)], hits

    hits, _ = run_command("callers", "getSize")
    assert [hit["container"] for hit in hits] == [None, "drive"], hits


def main():
    paths = sorted(path.name for path in pathlib.Path().glob("*.[ch]*") if ".o" not in path.name)
    with start_servers() as (web, lsp):
        for path in paths:
            compare_symbol_queries(web, lsp, path)
            compare_file_queries(web, lsp, path)
        compare_searches(web, lsp)
        compare_filters(web)
    check_literal_results()
    print(dict(comparison_counts))
    for label, min_count in MIN_COMPARISON_COUNTS.items():
        assert comparison_counts[label] >= min_count, (label, comparison_counts[label])


if __name__ == "__main__":
    main()
