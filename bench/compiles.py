"""Measures the plugin's compile overhead and disk usage, with and without a store."""

import json
import random
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from .files import get_directory_size, hash_files, recreate_directory
from .process import Usage, get_median_usage, run_interleaved
from .report import (
    SIZE,
    Row,
    compare_values,
    format_duration,
    format_percentage,
    format_size,
    get_verdict,
)
from .store import (
    copy_store,
    get_populated_store,
    get_store_flags,
    get_store_shards,
    get_store_units,
    get_timed_units,
)
from .units import Unit
from .workload import Workload

MAX_MEMORY_OVERHEAD = 0.03
BOOTSTRAP_SAMPLE_COUNT = 1000


@dataclass(frozen=True)
class UnitTimings:
    """The compiles of one unit, with one plugin configuration and without the plugin."""

    plugin_runs: list[Usage]
    plain_runs: list[Usage]
    # The plugin's CPU time according to -ftime-trace.
    traced_seconds: float


@dataclass(frozen=True)
class CompileTimings:
    without_store: list[UnitTimings]
    with_store: list[UnitTimings]


def read_traced_seconds(trace_path: Path) -> float:
    """Sums the plugin's top-level trace events, its loading time and its callbacks."""
    events = json.loads(trace_path.read_text())["traceEvents"]
    prepare_event = next(event for event in events if event["name"] == "Total xref prepare")
    unit_event = next(event for event in events if event["name"] == "xref unit")
    detail_microseconds = map(int, re.findall(r"(\d+) us", unit_event["args"]["detail"]))
    return float(prepare_event["dur"] + unit_event["dur"] + sum(detail_microseconds)) / 1e6


def time_shard_write(shard: Path) -> float:
    """Repeats the write of `shard`, which the plugin performs after the trace has ended."""
    contents = shard.read_bytes()
    temporary_path = shard.with_name("temporary")
    start_time = time.thread_time()
    temporary_path.write_bytes(contents)
    temporary_path.rename(shard.with_name("renamed"))
    return time.thread_time() - start_time


def compile_without_plugin(workload: Workload, unit: Unit) -> Usage:
    return unit.compile_to(recreate_directory(workload.directory / "objects") / "unit.o")


def compile_with_plugin(workload: Workload, unit: Unit, has_store: bool, *flags: str) -> Usage:
    output = recreate_directory(workload.directory / "objects") / "unit.o"
    if has_store:
        return unit.compile_to(output, [*get_store_flags(workload, copy_store(workload)), *flags])
    return unit.compile_to(output, [workload.plugin_flag, *flags])


def time_compiles(workload: Workload, unit: Unit) -> list[list[tuple[Any, ...]]]:
    """Returns the runs without the plugin, with the plugin, and with a store."""
    runs_by_configuration = run_interleaved(
        workload.settings.round_count,
        partial(compile_without_plugin, workload, unit),
        partial(compile_with_plugin, workload, unit, False),
        partial(compile_with_plugin, workload, unit, True),
    )
    return [[astuple(run) for run in runs] for runs in runs_by_configuration]


def trace_compiles(workload: Workload, unit: Unit) -> list[float]:
    """Returns the plugin's CPU seconds without and with a store."""
    clock_library = workload.settings.xref_build / "bench/libcpu_clock.so"
    traced_unit = replace(unit, command=("env", f"LD_PRELOAD={clock_library}", *unit.command))
    trace_flags = "-ftime-trace", "-ftime-trace-granularity=100"
    output_directory = workload.directory / "objects"
    seconds = []
    for has_store in False, True:
        compile_with_plugin(workload, traced_unit, has_store, *trace_flags)
        seconds.append(
            read_traced_seconds(output_directory / "unit.json")
            + time_shard_write(output_directory / "unit.o.xref")
        )
    return seconds


def get_compile_timings(workload: Workload) -> CompileTimings:
    settings = workload.settings
    shared_key = hash_files(settings.plugin), settings.round_count, len(get_store_units(workload))
    timings = CompileTimings([], [])
    for unit_index, unit in enumerate(get_timed_units(workload)):
        cache_key = shared_key, unit
        runs_by_configuration = workload.cache.get_or_compute(
            f"compiles-{unit_index}-runs", cache_key, partial(time_compiles, workload, unit)
        )
        plugin_seconds, store_seconds = workload.cache.get_or_compute(
            f"compiles-{unit_index}-trace", cache_key, partial(trace_compiles, workload, unit)
        )
        plain_runs, plugin_runs, store_runs = (
            [Usage(*fields) for fields in runs] for runs in runs_by_configuration
        )
        timings.without_store.append(UnitTimings(plugin_runs, plain_runs, plugin_seconds))
        timings.with_store.append(UnitTimings(store_runs, plain_runs, store_seconds))
    return timings


def sum_plain_cpu_seconds(sample: Sequence[UnitTimings]) -> float:
    return sum(get_median_usage(timings.plain_runs).cpu_seconds for timings in sample)


def compute_traced_overhead(sample: Sequence[UnitTimings]) -> float:
    """Returns the overhead according to -ftime-trace, as a fraction of a plain compile."""
    return sum(timings.traced_seconds for timings in sample) / sum_plain_cpu_seconds(sample)


def compute_paired_overhead(sample: Sequence[UnitTimings]) -> float:
    """Returns the overhead according to the difference between runs of the same round."""
    added_seconds = (
        statistics.median(
            plugin_run.cpu_seconds - plain_run.cpu_seconds
            for plugin_run, plain_run in zip(timings.plugin_runs, timings.plain_runs)
        )
        for timings in sample
    )
    return sum(added_seconds) / sum_plain_cpu_seconds(sample)


def get_build_cpu_seconds(workload: Workload) -> float:
    """Extrapolates from the timed units if the whole build was not measured."""
    if workload.build.cpu_seconds:
        return workload.build.cpu_seconds
    sample = get_compile_timings(workload).without_store
    return sum_plain_cpu_seconds(sample) / len(sample) * len(workload.units)


def report_cpu_overhead(
    workload: Workload, label: str, sample: list[UnitTimings], max_overhead: float | None
) -> Iterator[Row]:
    """Yields a row for each method, with a 90% bootstrap confidence interval over the units."""
    rng = random.Random(1)
    plain_seconds = sum_plain_cpu_seconds(sample) / len(sample)
    for method, compute_overhead, run_count in [
        ("by `-ftime-trace`", compute_traced_overhead, 1),
        ("by paired runs", compute_paired_overhead, workload.settings.round_count),
    ]:
        overhead = compute_overhead(sample)
        bootstrap_overheads = [
            compute_overhead(rng.choices(sample, k=len(sample)))
            for _ in range(BOOTSTRAP_SAMPLE_COUNT)
        ]
        low, *_, high = statistics.quantiles(bootstrap_overheads, n=20)
        yield Row(
            f"{label}, {method}",
            f"{'+' if overhead >= 0 else ''}{format_duration(overhead * plain_seconds)}",
            f"no plugin: {format_duration(plain_seconds)} per unit"
            f" ({len(sample)} units × {run_count})",
            f"{format_percentage(overhead)} more"
            f" ({format_percentage(low)} to {format_percentage(high)})",
            f"at most {format_percentage(max_overhead)} more" if max_overhead else "",
            get_verdict(low, high, max_overhead) if max_overhead else "",
        )


def report_memory_overhead(sample: Sequence[UnitTimings]) -> Row:
    plugin_peaks = [get_median_usage(timings.plugin_runs).peak_bytes for timings in sample]
    plain_peaks = [get_median_usage(timings.plain_runs).peak_bytes for timings in sample]
    plugin_bytes, plain_bytes = statistics.mean(plugin_peaks), statistics.mean(plain_peaks)
    overhead = plugin_bytes / plain_bytes - 1
    worst_overhead = max(
        plugin_peak / plain_peak - 1 for plugin_peak, plain_peak in zip(plugin_peaks, plain_peaks)
    )
    return Row(
        "Peak memory of the compiler",
        f"+{format_size(plugin_bytes - plain_bytes)}",
        f"no plugin: {format_size(plain_bytes)} per unit",
        f"{format_percentage(overhead)} more (worst unit {format_percentage(worst_overhead)})",
        f"at most {format_percentage(MAX_MEMORY_OVERHEAD)} more",
        get_verdict(overhead, overhead, MAX_MEMORY_OVERHEAD),
    )


def measure_compiles(workload: Workload) -> Iterator[Row]:
    timings = get_compile_timings(workload)
    project = workload.project
    yield from report_cpu_overhead(
        workload, "CPU time", timings.without_store, project.max_overhead
    )
    yield from report_cpu_overhead(
        workload, "CPU time with `store=`", timings.with_store, project.max_store_overhead
    )
    yield report_memory_overhead(timings.without_store)


def measure_sizes(workload: Workload) -> Iterator[Row]:
    units = workload.units
    shard_bytes = sum(unit.shard.stat().st_size for unit in units)
    object_bytes = sum(unit.output.stat().st_size for unit in units if unit.output.exists())
    max_ratio = 0.1 if workload.project.is_cxx else None
    yield compare_values("Shards", SIZE, shard_bytes, "object files", object_bytes, max_ratio)

    store_units = get_store_units(workload)
    store_bytes = get_directory_size(get_populated_store(workload))
    store_bytes += sum(shard.stat().st_size for shard in get_store_shards(workload))
    index = workload.directory / "stored.idx"
    workload.run_full_merge(index, *(unit.shard for unit in store_units))
    baseline_name = f"index of {workload.format_sample_size(store_units)}"
    yield compare_values(
        "Shards and store", SIZE, store_bytes, baseline_name, index.stat().st_size, 3
    )

    index_bytes = workload.index.stat().st_size
    source_bytes = get_directory_size(workload.indexed_sources)
    max_ratio = 1 if workload.project.is_large else None
    yield compare_values("Index", SIZE, index_bytes, "source files", source_bytes, max_ratio)
