"""Builds and indexes one benchmark input on demand, and runs xref on it."""

import json
import random
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from .cache import ResultCache
from .files import hash_files, recreate_directory
from .process import Usage, run_command
from .projects import PROJECTS
from .units import Unit, read_compilation_database


@dataclass(frozen=True)
class Settings:
    xref_build: Path
    work_directory: Path
    compile_unit_count: int
    round_count: int
    store_unit_count: int
    baseline_unit_count: int
    load_seconds: int
    excluded_commands: list[str]

    @property
    def xref(self) -> Path:
        return self.xref_build / "bin/xref"

    @property
    def plugin(self) -> Path:
        """The loader. It contains a hash of the plugins, so it changes whenever they do."""
        return self.xref_build / "lib/xref/xref.so"


@dataclass(frozen=True)
class Build:
    source_directory: Path
    build_directory: Path
    # None if an --existing build does not specify it.
    cpu_seconds: float | None


class Workload:
    def __init__(self, name: str, settings: Settings, existing_build: Build | None) -> None:
        self.name = name
        self.project = PROJECTS[name]
        self.targets = self.project.query_targets
        self.settings = settings
        self.existing_build = existing_build
        self.directory = settings.work_directory / name
        self.directory.mkdir(parents=True, exist_ok=True)
        self.cache = ResultCache(self.directory)
        self.plugin_flag = f"-fplugin={settings.plugin}"

    @cached_property
    def build(self) -> Build:
        if self.existing_build:
            return self.existing_build
        source_directory = self.directory / "source"
        build_directory = self.directory / "build"
        self.cache.get_or_compute(
            "source",
            None,
            lambda: self.project.unpack_sources(recreate_directory(source_directory)),
        )
        cpu_seconds = self.cache.get_or_compute(
            "build",
            hash_files(self.settings.plugin),
            lambda: self.project.build_sources(
                source_directory, recreate_directory(build_directory), self.plugin_flag
            ),
        )
        return Build(source_directory, build_directory, cpu_seconds)

    @cached_property
    def units(self) -> list[Unit]:
        """The translation units, shuffled with a fixed seed so that any slice is a sample."""
        units = read_compilation_database(self.build.build_directory)
        return random.Random(1).sample(units, len(units))

    @cached_property
    def index(self) -> Path:
        index = self.directory / "xref.idx"
        self.run_full_merge(index, self.build.build_directory)
        return index

    @cached_property
    def indexed_sources(self) -> Path:
        """A directory with a copy of each file in the index, for the text-based tools."""
        directory = self.directory / "texts"

        def copy_sources() -> None:
            recreate_directory(directory)
            dump_path = self.directory / "dump.txt"
            self.run_query("dump", output_path=dump_path)
            with dump_path.open() as lines:
                paths = [line.split()[1] for line in lines if line.startswith("file ")]
            dump_path.unlink()
            for path in paths:
                destination = directory / path.replace("../", "").lstrip("/")
                destination.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.build.source_directory / path, destination)

        self.cache.get_or_compute("texts", self.build, copy_sources)
        return directory

    def format_sample_size(self, sample: list[Unit]) -> str:
        unit_count = len(self.units)
        if len(sample) == unit_count:
            return f"all {unit_count:,} units"
        return f"{len(sample):,} of {unit_count:,} units"

    def run_merge(self, index: Path, *arguments: Path | str) -> Usage:
        options = ["--root", str(self.build.source_directory), "-o", str(index)]
        return run_command([self.settings.xref, "merge", *arguments, *options], self.directory)

    def run_full_merge(self, index: Path, *arguments: Path | str) -> Usage:
        index.unlink(missing_ok=True)
        return self.run_merge(index, *arguments)

    def run_query(self, *arguments: Path | str, output_path: Path | None = None) -> Usage:
        """Runs xref in the source directory. An empty result aborts the benchmark."""
        environment = {"XREF_INDEX": str(self.index)}
        command = [self.settings.xref, *arguments]
        return run_command(command, self.build.source_directory, output_path, environment)

    def query_hits(self, *arguments: Path | str) -> list[Any]:
        """Runs a query with --json and returns the parsed hits."""
        output_path = self.directory / "hits.txt"
        self.run_query(*arguments, "--json", output_path=output_path)
        return [json.loads(line) for line in output_path.read_bytes().splitlines()]
