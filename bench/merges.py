"""Measures full and incremental merges, and how a merge scales with its input."""

import filecmp
import os
import shutil
import statistics
import sys
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from .compiles import get_build_cpu_seconds
from .files import recreate_directory
from .process import Usage, get_median_usage, run_command, run_interleaved
from .report import SIZE, TIME, Row, compare_timings, compare_values, format_size, get_verdict
from .workload import Workload

EDIT_ROUND_COUNT = 5
SCALING_ROUND_COUNT = 9
SCALING_FACTOR = 10
MAX_MERGE_BYTES = 1e9
CALLEE_DEFINITION = "int A_callee(int value) { return value; }"
# The last line of the source after each kind of edit, in the order of the edits. The
# added name sorts early, so it changes the index of nearly every symbol.
LAST_LINE_BY_EDIT = {
    "lines shifted": "",
    "function added": "int A_added(int A_value) { return A_value; }",
    "call added": "int A_added(int A_value) { return A_callee(A_value); }",
    "function removed": "",
}


@dataclass
class IncrementalTimings:
    compile_runs: list[Usage]
    merge_runs_by_edit: dict[str, list[Usage]]
    no_op_merge_runs: list[Usage]


def time_full_merges(workload: Workload) -> list[Usage]:
    index = workload.directory / "full.idx"
    return [workload.run_full_merge(index, workload.build.build_directory) for _ in range(3)]


def time_incremental_merges(workload: Workload) -> IncrementalTimings:
    """Edits a copy of the median-sized source, so that the build is not modified."""
    build = workload.build
    units_by_size = sorted(workload.units, key=lambda unit: unit.source.stat().st_size)
    original_unit = units_by_size[len(units_by_size) // 2]
    edit_directory = recreate_directory(workload.directory / "edited")
    edited_unit = replace(original_unit, source=edit_directory / original_unit.source.name)
    flags = [workload.plugin_flag, "-w", f"-iquote{original_unit.source.parent}"]

    def run_merge(index: Path) -> Usage:
        command: list[Path | str] = [workload.settings.xref, "merge", build.build_directory]
        command += [edit_directory, "--root", build.source_directory, "-o", index]
        # The edited shard is outside the build directory, so its relative paths resolve
        # only from the compiler's working directory.
        return run_command(command, edited_unit.directory)

    def edit_and_compile(blank_line_count: int, last_line: str) -> Usage:
        suffix = f"\n{CALLEE_DEFINITION}\n{last_line}\n".encode()
        text = b"\n" * blank_line_count + original_unit.source.read_bytes() + suffix
        edited_unit.source.write_bytes(text)
        return edited_unit.compile_to(edit_directory / "unit.o", flags)

    incremental_index = edit_directory / "incremental.idx"
    edit_and_compile(0, "")
    run_merge(incremental_index)
    timings = IncrementalTimings([], {edit: [] for edit in LAST_LINE_BY_EDIT}, [])
    for round_index in range(EDIT_ROUND_COUNT):
        for edit, last_line in LAST_LINE_BY_EDIT.items():
            timings.compile_runs.append(edit_and_compile(round_index + 1, last_line))
            timings.merge_runs_by_edit[edit].append(run_merge(incremental_index))
    timings.no_op_merge_runs = [run_merge(incremental_index) for _ in range(2 * EDIT_ROUND_COUNT)]

    full_index = edit_directory / "full.idx"
    run_merge(full_index)
    if not filecmp.cmp(incremental_index, full_index, shallow=False):
        sys.exit(f"bench: {incremental_index} differs from {full_index}")
    return timings


def measure_scaling(workload: Workload) -> Iterator[Row]:
    """Compares full merges of two synthetic projects whose sizes differ by SCALING_FACTOR."""

    def generate_project(unit_count: int) -> Path:
        directory = recreate_directory(workload.directory / f"synthetic-{unit_count}")
        run_command([workload.settings.xref_build / "bin/synthesize", str(unit_count)], directory)
        return directory

    def run_merge(directory: Path) -> Usage:
        (directory / "xref.idx").unlink(missing_ok=True)
        return run_command([workload.settings.xref, "merge", "--strict"], directory)

    def average_merges(directory: Path, run_count: int) -> Usage:
        runs = [astuple(run_merge(directory)) for _ in range(run_count)]
        return Usage(*map(statistics.fmean, zip(*runs)))

    small_unit_count = len(workload.units)
    large_unit_count = SCALING_FACTOR * small_unit_count
    small_project = generate_project(small_unit_count)
    large_project = generate_project(large_unit_count)
    os.sync()
    # The small merge is repeated so that both steps take equally long, and are
    # equally exposed to noise.
    small_runs, large_runs = run_interleaved(
        SCALING_ROUND_COUNT,
        partial(average_merges, small_project, SCALING_FACTOR),
        partial(run_merge, large_project),
    )
    shutil.rmtree(small_project)
    shutil.rmtree(large_project)
    for label, metric, get_value in [
        ("CPU time", TIME, attrgetter("cpu_seconds")),
        ("peak memory", SIZE, attrgetter("peak_bytes")),
    ]:
        ratios = [
            get_value(large_run) / get_value(small_run)
            for small_run, large_run in zip(small_runs, large_runs)
        ]
        low, median, high = statistics.quantiles(ratios, method="inclusive")
        small_value = get_value(get_median_usage(small_runs))
        yield Row(
            f"{large_unit_count:,} synthetic units, {label}",
            metric.format_value(get_value(get_median_usage(large_runs))),
            f"{small_unit_count:,} units: {metric.format_value(small_value)}",
            f"{median:.2f} times {metric.higher_adjective} ({low:.2f}–{high:.2f})",
            metric.format_target(SCALING_FACTOR),
            get_verdict(low, high, SCALING_FACTOR),
        )


def measure_merges(workload: Workload) -> Iterator[Row]:
    def get_target(max_ratio: float) -> float | None:
        return max_ratio if workload.project.is_largest else None

    full_runs = time_full_merges(workload)
    full_usage = get_median_usage(full_runs)
    yield compare_values(
        "Full merge, CPU time",
        TIME,
        full_usage.cpu_seconds,
        "build" if workload.build.cpu_seconds else "build (estimated)",
        get_build_cpu_seconds(workload),
        get_target(0.01),
    )
    peak_bytes = full_usage.peak_bytes
    memory_row = Row("Full merge, peak memory", format_size(peak_bytes))
    if workload.project.is_largest:
        memory_row = replace(
            memory_row,
            target=f"at most {format_size(MAX_MERGE_BYTES)}",
            verdict=get_verdict(peak_bytes, peak_bytes, MAX_MERGE_BYTES),
        )
    yield memory_row

    timings = time_incremental_merges(workload)
    label = "Incremental merge, no change"
    yield compare_timings(
        label, timings.no_op_merge_runs, "full merge", full_runs, get_target(0.02)
    )
    for edit, runs in timings.merge_runs_by_edit.items():
        label = f"Incremental merge, one source: {edit}"
        yield compare_timings(label, runs, "full merge", full_runs, get_target(0.05))
    all_runs = [run for runs in timings.merge_runs_by_edit.values() for run in runs]
    label = "Incremental merge, one source: any edit"
    yield compare_timings(label, all_runs, "compiling it", timings.compile_runs, get_target(1))
    if workload.project.is_largest:
        yield from measure_scaling(workload)
