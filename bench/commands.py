"""Times each subcommand and each language server request."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .files import recreate_directory
from .lsp import make_position_params
from .process import Command, Usage, get_median_usage, run_command, run_repeatedly
from .queries import start_xref_lsp
from .report import Row, format_duration
from .store import get_populated_store, get_store_shards
from .units import write_compilation_database
from .workload import Workload

SCANNED_UNIT_COUNT = 2


def prepare_commands(workload: Workload, scratch_directory: Path) -> dict[str, Command]:
    """Returns xref's arguments by row label, and creates the inputs that they name."""
    targets = workload.targets
    function = targets.common_function
    popular_symbol = targets.most_referenced_symbol
    first_shard = workload.units[0].shard
    output_directory = scratch_directory / "out"
    merge_options = ["--root", ".", "-o", f"{output_directory}/joined.idx"]

    base_index = scratch_directory / "base.idx"
    workload.run_merge(base_index, *(unit.shard for unit in workload.units[1:]))

    hit = workload.query_hits("def", targets.rare_function)[0]
    path, line = hit["path"], hit["line"]
    patch = scratch_directory / "change.patch"
    patch.write_text(f"--- a/{path}\n+++ b/{path}\n@@ -{line} +{line} @@\n-old\n+{hit['text']}\n")

    store = get_populated_store(workload)
    return {
        "flags": ["flags", "--compiler", "clang-22"],
        f"scan, {SCANNED_UNIT_COUNT} units": ["scan", output_directory / "compile_commands.json"],
        "merge A.idx B.idx": ["merge", base_index, workload.index, *merge_options],
        "merge --base": ["merge", "--base", base_index, first_shard, *merge_options],
        "gc --dry-run": ["gc", "--dry-run", store, *get_store_shards(workload)],
        "status": ["status"],
        "dump SHARD": ["dump", first_shard],
        "dump INDEX": ["dump"],
        "def": ["def", function],
        "def FILE:LINE:COL": ["def", f"{path}:{line}:{hit['column']}"],
        "def MISSPELLED": ["def", f"{targets.rare_function}x"],
        "refs MOST_REFERENCED": ["refs", popular_symbol],
        "refs MOST_REFERENCED --json": ["refs", popular_symbol, "--json"],
        "refs MOST_REFERENCED --heading": ["refs", popular_symbol, "--heading"],
        "show": ["show", function],
        "callers": ["callers", function],
        "callers --depth 3": ["callers", function, "--depth", "3"],
        "callees --depth 3": ["callees", targets.rare_function, "--depth", "3"],
        "bases": ["bases", targets.type_name],
        "derived": ["derived", targets.type_name],
        "overrides": ["overrides", function],
        "outline": ["outline", targets.long_file],
        "includes": ["includes", targets.long_file],
        "includers": ["includers", targets.header],
        "search WORD": ["search", function],
        "search REGEX": ["search", r"static.*_(init|exit)\("],
        "search refs: path:": ["search", f"refs:{function} path:{targets.long_file}"],
        "unused": ["unused"],
        "impact TARGET": ["impact", function],
        "impact HEADER": ["impact", targets.header],
        "impact --diff": ["impact", "--diff", patch],
        "diff": ["diff", base_index, workload.index],
        "export --format tags": ["export", "--format", "tags", "-o", output_directory / "tags"],
        "export --format scip": ["export", "--format", "scip", "-o", output_directory / "scip"],
        "export --format html": ["export", "--format", "html", "-o", output_directory / "html"],
    }


def measure_commands(workload: Workload) -> Iterator[Row]:
    scratch_directory = recreate_directory(workload.directory / "scratch")
    environment = {"XREF_INDEX": str(workload.index)}

    def run_xref(arguments: Command) -> Usage:
        # An empty output directory prevents incremental updates of a previous run's output.
        output_directory = recreate_directory(scratch_directory / "out")
        write_compilation_database(workload.units[:SCANNED_UNIT_COUNT], output_directory)
        return run_command(
            [workload.settings.xref, *arguments],
            workload.build.source_directory,
            environment=environment,
            expected_statuses=(0, 1),
        )

    for label, arguments in prepare_commands(workload, scratch_directory).items():
        if any(text in label for text in workload.settings.excluded_commands):
            continue
        usage = get_median_usage(run_repeatedly(partial(run_xref, arguments)))
        yield Row(
            f"`{label}`",
            f"{format_duration(usage.wall_seconds)} (CPU {format_duration(usage.cpu_seconds)})",
        )
    shutil.rmtree(scratch_directory)


def measure_requests(workload: Workload) -> Iterator[Row]:
    source_directory = workload.build.source_directory
    targets = workload.targets

    def find_definition(name: str) -> dict[str, Any]:
        hit = workload.query_hits("def", name, "--kind=function,method,class,struct")[0]
        path = (source_directory / hit["path"]).resolve()
        return make_position_params(path, hit["line"], hit["column"])

    function_params = find_definition(targets.common_function)
    type_params = find_definition(targets.type_name)
    file_params = make_position_params(source_directory / targets.long_file, 1, 1)
    server = start_xref_lsp(workload)
    call_item = server.send_request("textDocument/prepareCallHierarchy", function_params)[0]
    type_item = server.send_request("textDocument/prepareTypeHierarchy", type_params)[0]
    params_by_method = {
        "textDocument/definition": function_params,
        "textDocument/declaration": function_params,
        "textDocument/references": function_params,
        "textDocument/documentHighlight": function_params,
        "textDocument/hover": function_params,
        "textDocument/implementation": function_params,
        "textDocument/documentSymbol": file_params,
        "workspace/symbol": {"query": targets.rare_function[:4]},
        "callHierarchy/incomingCalls": {"item": call_item},
        "callHierarchy/outgoingCalls": {"item": call_item},
        "typeHierarchy/subtypes": {"item": type_item},
        "typeHierarchy/supertypes": {"item": type_item},
    }
    for method, params in params_by_method.items():
        usage = get_median_usage(run_repeatedly(partial(server.time_request, method, params)))
        yield Row(f"`{method}`", format_duration(usage.wall_seconds))
    server.shut_down()
