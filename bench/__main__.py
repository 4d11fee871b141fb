"""Benchmarks xref against clangd, ccls, GNU Global and ripgrep, and prints Markdown tables.

Results are cached, so an interrupted run resumes where it stopped. A stage is measured
again if xref or an option has changed, or with --again. The other tools' indexes are reused.
"""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

from . import agreement, baselines, commands, compiles, merges, queries, store, web
from .files import hash_files
from .projects import PROJECTS, REPOSITORY_ROOT
from .report import Row, format_table
from .workload import Build, Settings, Workload


@dataclass(frozen=True)
class Stage:
    heading: str
    measure_rows: Callable[[Workload], Iterator[Row]]


STAGES = {
    "compiles": Stage("Compile overhead", compiles.measure_compiles),
    "sizes": Stage("Disk usage", compiles.measure_sizes),
    "store": Stage("`xref dump` with and without a store", store.check_store),
    "indexing": Stage("Indexing cost in addition to a plain build", baselines.measure_indexing),
    "merges": Stage("Merge time and memory", merges.measure_merges),
    "queries": Stage("Query latency", queries.measure_queries),
    "server": Stage("Web server latency and load test", web.measure_server),
    "commands": Stage("Run time of each subcommand", commands.measure_commands),
    "requests": Stage("Latency of each language server request", commands.measure_requests),
    "pages": Stage("Latency of each web page and API endpoint", web.measure_pages),
    "agreement": Stage("References compared with clangd's", agreement.measure_agreement),
}


def parse_existing_build(argument: str) -> tuple[str, Build]:
    """Parses INPUT=SOURCE,BUILD[,CPU_SECONDS]."""
    project_name, _, fields = argument.partition("=")
    source_directory, build_directory, *optional_fields = fields.split(",")
    if project_name not in PROJECTS:
        raise argparse.ArgumentTypeError(
            f"unknown input '{project_name}'; choose from {', '.join(PROJECTS)}"
        )
    cpu_seconds = float(optional_fields[0]) if optional_fields else None
    build = Build(Path(source_directory).resolve(), Path(build_directory).resolve(), cpu_seconds)
    return project_name, build


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__)
    parser.add_argument(
        "--inputs",
        nargs="+",
        choices=PROJECTS,
        default=list(PROJECTS),
        help="projects to index (default: all)",
    )
    parser.add_argument(
        "--stages",
        nargs="+",
        choices=STAGES,
        default=list(STAGES),
        help="tables to produce (default: all)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=REPOSITORY_ROOT / "build-bench",
        metavar="DIR",
        help="directory for builds and cached results (default: build-bench)",
    )
    parser.add_argument(
        "--leave-out",
        nargs="+",
        default=[],
        metavar="TEXT",
        help="skip the subcommands whose label contains TEXT",
    )
    parser.add_argument("--again", action="store_true", help="measure even if xref is unchanged")
    parser.add_argument(
        "--report", action="store_true", help="print the cached results without measuring"
    )
    parser.add_argument(
        "--existing",
        type=parse_existing_build,
        action="append",
        default=[],
        metavar="INPUT=SOURCE,BUILD[,CPU_SECONDS]",
        help="use an existing build that has shards and a compile_commands.json;"
        " files are added to it, but none is modified",
    )
    for option, default, help_text in [
        ("--compile-units", 24, "translation units whose compiles are timed (default: 24)"),
        ("--rounds", 5, "compiles of each unit in each configuration (default: 5)"),
        ("--store-units", sys.maxsize, "other units that populate the store (default: all)"),
        ("--peer-units", sys.maxsize, "units that clangd and ccls index (default: all)"),
        ("--load-seconds", 60, "duration of the web server's load test (default: 60)"),
    ]:
        parser.add_argument(option, type=int, default=default, metavar="N", help=help_text)
    return parser.parse_args()


def run_stage(workload: Workload, stage_name: str) -> None:
    """Measures the stage and caches its rows, unless the cached rows are up to date."""
    settings = workload.settings
    cache_key = hash_files(settings.xref, settings.plugin), settings, workload.existing_build
    workload.cache.get_or_compute(
        stage_name,
        cache_key,
        lambda: [astuple(row) for row in STAGES[stage_name].measure_rows(workload)],
    )


def main() -> None:
    options = parse_arguments()
    settings = Settings(
        xref_build=Path(os.environ["XREF_BUILD"]).resolve(),
        work_directory=options.work.resolve(),
        compile_unit_count=options.compile_units,
        round_count=options.rounds,
        store_unit_count=options.store_units,
        baseline_unit_count=options.peer_units,
        load_seconds=options.load_seconds,
        excluded_commands=options.leave_out,
    )
    existing_builds = dict(options.existing)
    workloads = [Workload(name, settings, existing_builds.get(name)) for name in options.inputs]
    for stage_name in options.stages:
        rows_by_input = {}
        for workload in workloads:
            if not options.report:
                if options.again:
                    workload.cache.remove_entries(stage_name)
                run_stage(workload, stage_name)
            if (entry := workload.cache.read_entry(stage_name)) and entry["value"]:
                rows_by_input[workload.name] = [Row(*fields) for fields in entry["value"]]
        if rows_by_input:
            heading = STAGES[stage_name].heading
            print(f"### {heading}\n\n{format_table(rows_by_input)}\n", flush=True)


if __name__ == "__main__":
    main()
