"""Compares xref's references with clangd's, for random symbols in the same units."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from . import baselines
from .lsp import LanguageServer, make_position_params
from .process import run_command
from .report import Row
from .workload import Workload

SYMBOL_COUNT = 20
MAX_SYMBOLS_PER_KIND = 3
MAX_ATTEMPTS = 5000
IDENTIFIER_PATTERN = re.compile(rb"[A-Za-z_]\w*")


@cache
def read_lines(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()


@dataclass(frozen=True, order=True)
class Location:
    """`line` and `column` are 1-based."""

    path: Path
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    def get_line_text(self) -> bytes:
        return read_lines(self.path)[self.line - 1]

    def get_identifier(self) -> bytes:
        match = IDENTIFIER_PATTERN.match(self.get_line_text(), self.column - 1)
        return match[0] if match else b""

    def is_in_macro_body(self) -> bool:
        lines = read_lines(self.path)
        line_index = self.line - 1
        while line_index and lines[line_index - 1].endswith(b"\\"):
            line_index -= 1
        return re.match(rb"\s*#\s*define\b", lines[line_index]) is not None


# The JSON hits of `xref refs`, by their locations.
References = dict[Location, Any]


def find_xref_references(workload: Workload, index: Path, location: Location) -> References:
    source_directory = workload.build.source_directory
    output_path = workload.directory / "hits.txt"
    command = [str(workload.settings.xref), "refs", "--json", "--index", str(index), str(location)]
    run_command(command, source_directory, output_path, expected_statuses=(0, 1))
    return {
        Location((source_directory / hit["path"]).resolve(), hit["line"], hit["column"]): hit
        for hit in map(json.loads, output_path.read_bytes().splitlines())
    }


def find_clangd_references(clangd: LanguageServer, location: Location) -> set[Location]:
    clangd.open_document(location.path)
    clangd.wait_until_idle()
    params = make_position_params(location.path, location.line, location.column)
    references = clangd.send_request("textDocument/references", params)
    clangd.close_document(location.path)
    return {
        Location(
            Path(unquote(urlparse(reference["uri"]).path)).resolve(),
            reference["range"]["start"]["line"] + 1,
            reference["range"]["start"]["character"] + 1,
        )
        for reference in references
    }


def sample_symbols(workload: Workload, index: Path) -> dict[Location, References]:
    """Returns the locations of random identifiers, with the references that xref finds."""
    rng = random.Random(1)
    sample: dict[Location, References] = {}
    kind_counts: Counter[str] = Counter()
    for _ in range(MAX_ATTEMPTS):
        source = rng.choice(baselines.get_baseline_units(workload)).source
        line_index = rng.randrange(len(read_lines(source)))
        identifiers = list(IDENTIFIER_PATTERN.finditer(read_lines(source)[line_index]))
        if not identifiers:
            continue
        location = Location(source, line_index + 1, rng.choice(identifiers).start() + 1)
        is_duplicate = any(location in references for references in sample.values())
        if is_duplicate or location.is_in_macro_body():
            continue
        references = find_xref_references(workload, index, location)
        hit = references.get(location)
        # At a macro that pastes tokens, xref finds the pasted name and clangd the macro.
        if not hit or not hit["symbol"].endswith(location.get_identifier().decode()):
            continue
        if kind_counts[hit["kind"]] < MAX_SYMBOLS_PER_KIND:
            kind_counts[hit["kind"]] += 1
            sample[location] = references
        if len(sample) == SYMBOL_COUNT:
            break
    return sample


def classify_xref_only(location: Location, hit: Any) -> str:
    if location.is_in_macro_body():
        return "Only xref: in a macro body"
    if "implicit" in hit["roles"]:
        return "Only xref: implicit reference"
    if hit["kind"] == "namespace":
        return "Only xref: namespace reference"
    file_text = b"\n".join(read_lines(location.path))
    if re.search(rb"\busing [\w:]+::%s;" % location.get_identifier(), file_text):
        return "Only xref: through a using-declaration"
    return "Only xref: other"


def classify_clangd_only(workload: Workload, index: Path, location: Location, name: bytes) -> str:
    project_directories = workload.build.source_directory, workload.build.build_directory
    if not any(map(location.path.is_relative_to, project_directories)):
        return "Only clangd: in a system header"
    if location.get_identifier() != name:
        return "Only clangd: at a macro that expands to the name"
    if hit := find_xref_references(workload, index, location).get(location):
        return f"Only clangd: xref resolves it to a different {hit['kind']}"
    return "Only clangd: other"


def measure_agreement(workload: Workload) -> Iterator[Row]:
    """Also lists each difference in differences.txt, in the workload's directory."""
    units = baselines.get_baseline_units(workload)
    index = workload.directory / "sample.idx"
    workload.run_full_merge(index, *(unit.shard for unit in units))
    baselines.index_with_clangd(workload)
    sample = sample_symbols(workload, index)
    category_counts: Counter[str] = Counter()
    report_lines = []
    clangd = baselines.start_clangd(workload)
    for target, xref_references in sorted(sample.items()):
        clangd_references = find_clangd_references(clangd, target)
        differences = {
            location: classify_xref_only(location, xref_references[location])
            for location in xref_references.keys() - clangd_references
        }
        name = target.get_identifier()
        for location in clangd_references - xref_references.keys():
            differences[location] = classify_clangd_only(workload, index, location, name)
        category_counts["Found by both"] += len(clangd_references & xref_references.keys())
        category_counts.update(differences.values())

        hit = xref_references[target]
        report_lines.append(
            f"{hit['kind']} {hit['symbol']} at {target}:"
            f" xref {len(xref_references)}, clangd {len(clangd_references)}\n"
        )
        for location, category in sorted(differences.items()):
            line_text = location.get_line_text().decode(errors="replace")
            report_lines.append(f"  {category}: {location}: {line_text}\n")
    clangd.shut_down()
    (workload.directory / "differences.txt").write_text("".join(report_lines))

    kinds = {references[target]["kind"] for target, references in sample.items()}
    yield Row("Translation units compared", workload.format_sample_size(units))
    yield Row("Symbols compared", f"{len(sample)}, of {len(kinds)} kinds")
    for category, count in sorted(category_counts.items()):
        yield Row(category, f"{count:,}")
