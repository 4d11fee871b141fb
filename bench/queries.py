"""Compares the latency of queries with GNU Global, ripgrep and clangd."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import baselines
from .lsp import LanguageServer, make_position_params
from .process import Usage, get_median_usage, run_interleaved
from .rare_words import measure_rare_words
from .report import SIZE, Row, compare_timings, compare_values
from .workload import Workload

ROUND_COUNT = 31
SESSION_COUNT = 3
REFERENCES_METHOD = "textDocument/references"


def start_xref_lsp(workload: Workload) -> LanguageServer:
    command = [str(workload.settings.xref), "lsp", "--index", str(workload.index)]
    return LanguageServer(command, workload.build.source_directory)


def format_hit_count(output_path: Path) -> str:
    return f"{len(output_path.read_bytes().splitlines()):,} hits"


def measure_command_line(workload: Workload) -> Iterator[Row]:
    baselines.index_with_global(workload)
    targets = workload.targets
    xref_output = workload.directory / "xref-output.txt"
    global_output = workload.directory / "global-output.txt"
    for label, symbol, max_ratio in [
        ("few hits", targets.rare_function, 1.5),
        ("many hits", targets.common_function, 0.5 if workload.project.is_large else None),
    ]:
        xref_runs, global_runs = run_interleaved(
            ROUND_COUNT,
            partial(workload.run_query, "refs", symbol, output_path=xref_output),
            partial(baselines.run_global, workload, symbol, global_output),
        )
        row = compare_timings(f"`xref refs`, {label}", xref_runs, "Global", global_runs, max_ratio)
        yield row.append_notes(format_hit_count(xref_output), format_hit_count(global_output))

    xref_runs, ripgrep_runs = run_interleaved(
        ROUND_COUNT,
        partial(workload.run_query, "search", targets.rare_function, output_path=xref_output),
        partial(baselines.run_ripgrep, workload, targets.rare_function),
    )
    max_ratio = 0.1 if workload.project.is_largest else None
    label = "`xref search`, one rare word"
    yield compare_timings(label, xref_runs, "ripgrep", ripgrep_runs, max_ratio)
    yield from measure_rare_words(workload, "`xref search`", partial(workload.run_query, "search"))


def measure_language_server(workload: Workload) -> Iterator[Row]:
    """Requests the references of the first function in the median-sized source clangd indexed."""
    baselines.index_with_clangd(workload)
    sources = [unit.source for unit in baselines.get_baseline_units(workload)]
    sources.sort(key=lambda path: path.stat().st_size)
    source = sources[len(sources) // 2]
    hit = workload.query_hits("outline", source, "--kind=function,method", "--role=definition")[0]
    params = make_position_params(source, hit["line"], hit["column"])
    xref_warm_runs: list[Usage] = []
    clangd_warm_runs: list[Usage] = []

    def run_session(is_clangd: bool) -> Usage:
        """Returns the time from startup to the first response, and the peak memory."""
        server = baselines.start_clangd(workload) if is_clangd else start_xref_lsp(workload)
        server.open_document(source)
        references = server.send_request(REFERENCES_METHOD, params)
        assert references, f"no references for {params}"
        startup_seconds = server.last_receive_time - server.start_time
        if is_clangd:
            server.wait_until_idle()
        warm_runs = clangd_warm_runs if is_clangd else xref_warm_runs
        warm_runs.extend(server.time_request(REFERENCES_METHOD, params) for _ in range(ROUND_COUNT))
        return Usage(startup_seconds, peak_bytes=server.shut_down().peak_bytes)

    xref_runs, clangd_runs = run_interleaved(
        SESSION_COUNT, partial(run_session, False), partial(run_session, True)
    )
    label = "`xref lsp`, startup to first references"
    yield compare_timings(label, xref_runs, "clangd", clangd_runs, 1 / 50)
    label = "`xref lsp`, repeated references request"
    yield compare_timings(label, xref_warm_runs, "clangd", clangd_warm_runs, 0.5)
    xref_bytes = get_median_usage(xref_runs).peak_bytes
    clangd_bytes = get_median_usage(clangd_runs).peak_bytes
    yield compare_values("`xref lsp`, peak memory", SIZE, xref_bytes, "clangd", clangd_bytes, 0.1)


def measure_queries(workload: Workload) -> Iterator[Row]:
    # Reading the property merges the index, which must not happen during a timed run.
    assert workload.index.exists()
    yield from measure_command_line(workload)
    yield from measure_language_server(workload)
