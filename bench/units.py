"""Reads and writes compilation databases."""

import json
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import Usage, run_command

# Options that write into the build directory, or load the plugin of the original build.
REMOVED_OPTION_PREFIXES = ("-fplugin", "-Wp,-MMD", "-MD", "-MMD", "-MP")
REMOVED_OPTIONS_WITH_VALUE = ("-o", "-MF", "-MT", "-gen-cdb-fragment-path")


@dataclass(frozen=True)
class Unit:
    """A translation unit."""

    directory: Path
    source: Path
    output: Path
    # The compiler and its flags, without the source or any output.
    command: tuple[str, ...]

    @property
    def shard(self) -> Path:
        return Path(f"{self.output}.xref")

    def compile_to(self, output: Path, flags: Sequence[str] = ()) -> Usage:
        return run_command([*self.command, *flags, self.source, "-o", output], self.directory)


def parse_compile_command(entry: dict[str, str], arguments: list[str]) -> Unit:
    directory = Path(entry["directory"])
    source = (directory / entry["file"]).resolve()
    command = tuple(
        argument
        for previous_argument, argument in zip(["", *arguments], arguments)
        if not argument.startswith(REMOVED_OPTION_PREFIXES)
        and argument not in REMOVED_OPTIONS_WITH_VALUE
        and previous_argument not in REMOVED_OPTIONS_WITH_VALUE
        and not (argument.endswith(source.name) and (directory / argument).resolve() == source)
    )
    output_name = arguments[arguments.index("-o") + 1] if "-o" in arguments else source.stem
    output = directory / output_name
    return Unit(directory, source, output if output.suffix else output.with_suffix(".o"), command)


def read_compilation_database(build_directory: Path) -> list[Unit]:
    """Returns the units that have a shard, one for each source, sorted by source."""
    units_by_source = {}
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        unit = parse_compile_command(entry, entry.get("arguments") or shlex.split(entry["command"]))
        if unit.shard.exists() and unit.source.exists():
            units_by_source[unit.source] = unit
    return [units_by_source[source] for source in sorted(units_by_source)]


def write_compilation_database(units: Iterable[Unit], directory: Path) -> None:
    """Writes compile_commands.json to `directory`, which is also where its objects go."""
    entries = [
        {
            "directory": str(unit.directory),
            "file": str(unit.source),
            "arguments": [*unit.command, str(unit.source), "-o", f"{directory}/{unit_index}.o"],
        }
        for unit_index, unit in enumerate(units)
    ]
    (directory / "compile_commands.json").write_text(json.dumps(entries, indent=1))
