#!/usr/bin/env python3
"""Usage: compare_chunks.py PLUGIN DIRECTORY...

Compiles the C units of each directory with and without a store, and fails unless
the chunks and the index are equal. Prints how many distinct chunks h.h has, and
which units skip it when the store is warm. A unit's first line may be
`// flags: ...`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

PLUGIN_PATH = sys.argv[1]
# A header's second variant is cached only when it occurs again, so in the third
# round every unit is offered the cache entries of every other unit.
ROUND_COUNT = 3


def run_command(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_unit(source, output_directory, *extra_flags):
    """Returns the chunk hash of each file, and the set of skipped headers."""
    flags = source.read_text().partition("\n")[0].partition("// flags:")[2].split()
    Path(output_directory).mkdir(exist_ok=True)
    output_stem = f"{output_directory}/{source.stem}"
    run_command(os.environ.get("CC", "clang-22"), f"-fplugin={PLUGIN_PATH}", "-w", "-c", source,
                *flags, *extra_flags, "-ftime-trace", "-ftime-trace-granularity=0",
                "-o", f"{output_stem}.o")
    rows = map(str.split, run_command("xref", "dump", f"{output_stem}.o.xref").splitlines())
    chunk_hashes = {row[1]: row[2] for row in rows if row[0] == "chunk"}
    events = json.loads(Path(f"{output_stem}.json").read_text())["traceEvents"]
    skipped_headers = {event["args"]["detail"] for event in events if event["name"] == "xref skip"}
    return chunk_hashes, skipped_headers


def dump_index(directory):
    run_command("xref", "merge", directory, "--strict", "-o", f"{directory}/xref.idx")
    return run_command("xref", "dump", f"{directory}/xref.idx")


def compare_chunks(case_name):
    sources = sorted(Path().glob("*.c"))
    expected_hashes = {source: compile_unit(source, "without-store")[0] for source in sources}
    for _ in range(ROUND_COUNT):
        skipping_units = []
        for source in sources:
            chunk_hashes, skipped_headers = compile_unit(
                source, "with-store", "-fplugin-arg-xref-store=store")
            if chunk_hashes != expected_hashes[source]:
                sys.exit(f"{case_name}/{source}: expected {expected_hashes[source]}, "
                         f"got {chunk_hashes}")
            if "h.h" in skipped_headers:
                skipping_units.append(source.stem)
    if dump_index("with-store") != dump_index("without-store"):
        sys.exit(f"{case_name}: the indexes with and without a store differ")
    chunk_count = len({hashes["h.h"] for hashes in expected_hashes.values() if "h.h" in hashes})
    print(f"{case_name}: {chunk_count} chunks, skipped by {' '.join(skipping_units) or 'none'}")


for case_directory in [Path(argument).resolve() for argument in sys.argv[2:]]:
    os.chdir(case_directory)
    compare_chunks(case_directory.name)
