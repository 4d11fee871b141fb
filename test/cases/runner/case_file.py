"""Parses a .case file. README.md describes the format."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

MARKER_PATTERN = re.compile(rb"/\*\[([^\]]+)\]\*/")
# Maps a marker attribute to the role that xref must report.
REQUIRED_ROLES = {
    "def": "definition",
    "decl": "declaration",
    "read": "read",
    "write": "write",
    "call": "call",
    "address": "address",
}
MARKER_ATTRIBUTES = {*REQUIRED_ROLES, "maybe", "line"}


class CaseError(Exception):
    """The case is malformed, or the program under test failed on it."""


class Position(NamedTuple):
    """A 1-based line and byte column."""

    path: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


# The positions that a query returned, with the roles at each.
QueryResults = dict[Position, set[str]]


class Marker(NamedTuple):
    label: str
    position: Position
    attributes: frozenset[str]

    @property
    def is_required(self) -> bool:
        return "maybe" not in self.attributes

    def matches_position(self, position: Position) -> bool:
        if "line" in self.attributes:
            return (position.path, position.line) == (self.position.path, self.position.line)
        return position == self.position


class CompileCommand(NamedTuple):
    source_path: str
    compiler: str
    arguments: list[str]


class Case(NamedTuple):
    unit_arguments: list[list[str]]
    lines_by_path: dict[str, list[bytes]]  # Without markers.
    markers: list[Marker]

    def get_compile_commands(self, c_compiler: str) -> list[CompileCommand]:
        cxx_compiler = "clang++".join(c_compiler.rsplit("clang", 1))
        commands = []
        for arguments in self.unit_arguments:
            source_path = next(path for path in arguments if path.endswith((".c", ".cc")))
            compiler = c_compiler if source_path.endswith(".c") else cxx_compiler
            commands.append(CompileCommand(source_path, compiler, ["-c", *arguments]))
        return commands


def parse_markers(path: str, lines: list[bytes]) -> list[Marker]:
    """Return the markers in lines, at the columns that they have once markers are removed."""
    markers = []
    for line_number, line in enumerate(lines, 1):
        for match in MARKER_PATTERN.finditer(line):
            label, *attributes = match[1].decode().split()
            if not MARKER_ATTRIBUTES.issuperset(attributes):
                raise CaseError(f"{path}:{line_number}: unknown attribute in {match[0].decode()}")
            column = len(MARKER_PATTERN.sub(b"", line[:match.start()])) + 1
            position = Position(path, line_number, column)
            markers.append(Marker(label, position, frozenset(attributes)))
    return markers


def extract_case(case_path: Path, root: Path) -> Case:
    """Parse the file at case_path, and write its source files under root."""
    header, *sections = re.split(rb"(?m)^//--- (\S+)\n", case_path.read_bytes())
    compile_lines = re.findall(r"(?m)^# compile: (.+)", header.decode())
    byte_order_mark = b"\xef\xbb\xbf" if b"\n# encoding: bom\n" in header else b""
    line_ending = b"\r\n" if b"\n# encoding: crlf\n" in header else b"\n"

    case = Case([shlex.split(line) for line in compile_lines], {}, [])
    for path, text in zip(map(bytes.decode, sections[::2]), sections[1::2]):
        lines = (byte_order_mark + text.replace(b"\n", line_ending)).splitlines(keepends=True)
        case.markers.extend(parse_markers(path, lines))
        case.lines_by_path[path] = [MARKER_PATTERN.sub(b"", line) for line in lines]
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(b"".join(case.lines_by_path[path]))
    if not case.unit_arguments or not case.markers:
        raise CaseError(f"{case_path}: expected at least one '# compile:' line and one marker")
    return case
