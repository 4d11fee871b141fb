"""Runs the tools that xref is compared with. Their indexes are cached across xref versions."""

import json
from collections.abc import Iterator
from pathlib import Path

from .compiles import compute_traced_overhead, get_build_cpu_seconds, get_compile_timings
from .files import get_directory_size, recreate_directory
from .lsp import LanguageServer
from .merges import time_full_merges
from .process import Usage, get_median_usage, run_command
from .report import SIZE, TIME, Row, compare_values
from .units import Unit, write_compilation_database
from .workload import Workload


def get_baseline_units(workload: Workload) -> list[Unit]:
    """Returns the units that clangd and ccls index."""
    return workload.units[: workload.settings.baseline_unit_count]


def start_clangd(workload: Workload) -> LanguageServer:
    options = ["--background-index", "--background-index-priority=normal", "--limit-references=0"]
    options += ["--clang-tidy=false", f"--compile-commands-dir={workload.directory}/clangd"]
    # clangd writes its preambles and its index of the standard library to these directories.
    variables = [f"{name}={workload.directory}" for name in ("XDG_CACHE_HOME", "TMPDIR")]
    command = ["env", *variables, "clangd-22", *options]
    return LanguageServer(command, workload.build.source_directory)


def index_with_clangd(workload: Workload) -> float:
    """Returns the CPU time in seconds."""

    def build_index() -> float:
        directory = recreate_directory(workload.directory / "clangd")
        write_compilation_database(get_baseline_units(workload), directory)
        server = start_clangd(workload)
        # clangd starts background indexing when the first document is opened.
        server.open_document(directory / "empty.c")
        server.wait_until_idle()
        return server.shut_down().cpu_seconds

    return workload.cache.get_or_compute("clangd", get_baseline_units(workload), build_index)


def index_with_ccls(workload: Workload) -> float:
    """Returns the CPU time in seconds."""

    def build_index() -> float:
        directory = recreate_directory(workload.directory / "ccls")
        write_compilation_database(get_baseline_units(workload), directory)
        options = json.dumps({"cache": {"directory": f"{directory}/.cache"}})
        command = ["ccls", f"--index={directory}", f"--init={options}"]
        return run_command(command, directory).cpu_seconds

    return workload.cache.get_or_compute("ccls", get_baseline_units(workload), build_index)


def get_global_environment(workload: Workload) -> dict[str, str]:
    """Returns the environment variables for GNU Global."""
    environment = {
        "GTAGSROOT": str(workload.indexed_sources),
        "GTAGSDBPATH": f"{workload.directory}/global",
    }
    if workload.project.is_cxx:
        environment["GTAGSFORCECPP"] = "1"
    return environment


def index_with_global(workload: Workload) -> float:
    """Returns the CPU time in seconds."""

    def build_index() -> float:
        database_directory = recreate_directory(workload.directory / "global")
        return run_command(
            ["gtags", database_directory],
            workload.indexed_sources,
            environment=get_global_environment(workload),
        ).cpu_seconds

    return workload.cache.get_or_compute("global", workload.build, build_index)


def run_global(workload: Workload, symbol: str, output_path: Path) -> Usage:
    command = ["global", "-rx", symbol]
    environment = get_global_environment(workload)
    return run_command(command, workload.indexed_sources, output_path, environment)


def run_ripgrep(workload: Workload, pattern: str) -> Usage:
    command = ["rg", "-n", "--no-ignore", pattern, "."]
    return run_command(command, workload.indexed_sources, workload.directory / "rg.txt")


def measure_indexing(workload: Workload) -> Iterator[Row]:
    """xref's cost is the plugin's overhead for the whole build, plus a full merge."""
    overhead = compute_traced_overhead(get_compile_timings(workload).without_store)
    xref_seconds = overhead * get_build_cpu_seconds(workload)
    xref_seconds += get_median_usage(time_full_merges(workload)).cpu_seconds

    sample = get_baseline_units(workload)
    for tool, build_index in ("clangd", index_with_clangd), ("ccls", index_with_ccls):
        yield compare_values(
            f"CPU time vs. {tool}",
            TIME,
            xref_seconds,
            f"{tool}, measured on {workload.format_sample_size(sample)}",
            build_index(workload) / len(sample) * len(workload.units),
            1 / 25 if tool == "clangd" and workload.project.is_cxx else None,
        )
    global_seconds = index_with_global(workload)
    yield compare_values("CPU time vs. Global", TIME, xref_seconds, "Global", global_seconds)
    index_bytes = workload.index.stat().st_size
    global_bytes = get_directory_size(workload.directory / "global")
    yield compare_values("Index size vs. Global", SIZE, index_bytes, "Global", global_bytes)
