"""Populates a chunk store, and checks that using it does not change the index."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .files import hash_files, recreate_directory
from .report import TARGET_MET, TARGET_MISSED, Row
from .units import Unit
from .workload import Workload

# These shards are written beside the objects. A merge of the build directory
# ignores them, because their names do not end in .xref.
STORE_SHARD_SUFFIX = "stored"
SELF_CONTAINED_SHARD_SUFFIX = "whole"


def get_timed_units(workload: Workload) -> list[Unit]:
    return workload.units[: min(workload.settings.compile_unit_count, len(workload.units) // 2)]


def get_store_units(workload: Workload) -> list[Unit]:
    """Excludes the timed units, so that no timed compile finds its own chunks in the store."""
    return workload.units[len(get_timed_units(workload)):][: workload.settings.store_unit_count]


def get_store_flags(workload: Workload, store: Path) -> list[str]:
    return [workload.plugin_flag, f"-fplugin-arg-xref-store={store}"]


def get_shard_paths(units: Sequence[Unit], suffix: str) -> list[Path]:
    return [Path(f"{unit.output}.{suffix}") for unit in units]


def generate_shards(units: Sequence[Unit], flags: list[str], suffix: str) -> list[Path]:
    def parse_unit(unit: Unit, shard: Path) -> None:
        parse_flags = [f"-fplugin-arg-xref-out={shard}", "-fsyntax-only", "-w"]
        subprocess.check_call(
            [*unit.command, *flags, *parse_flags, unit.source], cwd=unit.directory
        )

    shards = get_shard_paths(units, suffix)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(parse_unit, units, shards))
    return shards


def get_populated_store(workload: Workload) -> Path:
    store = workload.directory / "store"
    units = get_store_units(workload)

    def populate_store() -> None:
        flags = get_store_flags(workload, recreate_directory(store))
        generate_shards(units, flags, STORE_SHARD_SUFFIX)

    cache_key = hash_files(workload.settings.plugin), len(units)
    workload.cache.get_or_compute("populate-store", cache_key, populate_store)
    return store


def get_store_shards(workload: Workload) -> list[Path]:
    """Returns the shards that refer to the populated store."""
    get_populated_store(workload)
    return get_shard_paths(get_store_units(workload), STORE_SHARD_SUFFIX)


def copy_store(workload: Workload) -> Path:
    def link_or_copy(source: str, destination: str) -> None:
        # Chunks are immutable. Only the header cache is modified in place.
        if source.endswith(".chunk"):
            os.link(source, destination)
        else:
            shutil.copy(source, destination)

    store_copy = recreate_directory(workload.directory / "store-copy")
    shutil.copytree(
        get_populated_store(workload), store_copy, copy_function=link_or_copy, dirs_exist_ok=True
    )
    return store_copy


def compare_dumps(
    workload: Workload,
    label: str,
    self_contained_shards: Sequence[Path],
    store_shards: Sequence[Path],
) -> Row:
    def dump_shards(name: str, shards: Sequence[Path]) -> Path:
        index = workload.directory / f"{name}.idx"
        dump_path = workload.directory / f"{name}.txt"
        workload.run_full_merge(index, "--strict", *shards)
        workload.run_query("dump", index, output_path=dump_path)
        return dump_path

    expected_dump = dump_shards("whole", self_contained_shards)
    store_dump = dump_shards("stored", store_shards)
    is_identical = hash_files(expected_dump) == hash_files(store_dump)
    line_count = store_dump.read_bytes().count(b"\n")
    return Row(
        label,
        f"{line_count:,} lines",
        f"no store: {len(store_shards):,} of {len(workload.units):,} units",
        "identical" if is_identical else "different",
        "identical",
        TARGET_MET if is_identical else TARGET_MISSED,
    )


def compare_dumps_after_edit(workload: Workload) -> Row:
    """Prepends a declaration to a widely included header, which shifts all of its offsets."""
    units = get_timed_units(workload)
    store_flags = get_store_flags(workload, copy_store(workload))
    header = workload.build.source_directory / workload.targets.header
    original_text = header.read_bytes()
    try:
        header.write_bytes(b"struct added_by_the_benchmark;\n" + original_text)
        return compare_dumps(
            workload,
            "After a header is edited",
            generate_shards(units, [workload.plugin_flag], SELF_CONTAINED_SHARD_SUFFIX),
            generate_shards(units, store_flags, STORE_SHARD_SUFFIX),
        )
    finally:
        header.write_bytes(original_text)


def check_store(workload: Workload) -> Iterator[Row]:
    timed_units = get_timed_units(workload)
    store_flags = get_store_flags(workload, copy_store(workload))
    store_shards = generate_shards(timed_units, store_flags, STORE_SHARD_SUFFIX)
    store_shards += get_store_shards(workload)
    self_contained_shards = [unit.shard for unit in timed_units + get_store_units(workload)]
    yield compare_dumps(workload, "Unmodified sources", self_contained_shards, store_shards)
    # An --existing build must not be modified.
    if not workload.existing_build:
        yield compare_dumps_after_edit(workload)
