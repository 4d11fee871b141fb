"""Compiles a case with the plugin and queries it with the xref program."""

import json
import os
import shlex
import subprocess
from pathlib import Path

from . import TIMEOUT_SECONDS
from .case_file import Case, CaseError, Position, QueryResults


class XrefClient:
    def __init__(self, program: str, case: Case, root: Path) -> None:
        self.program = program
        self.case = case
        self.root = root

    def build_index(self, compiler: str) -> None:
        flags = shlex.split(self.run_command(self.program, "flags", "--compiler", compiler).stdout)
        for command in self.case.get_compile_commands(compiler):
            self.run_command(command.compiler, *flags, *command.arguments)
        self.run_command(self.program, "merge", ".")

    def find_references(self, position: Position) -> QueryResults:
        return self.run_query("refs", position)

    def find_definitions(self, position: Position) -> QueryResults:
        return self.run_query("def", position)

    def run_command(
        self, *command: str, expected_statuses: tuple[int, ...] = (0,)
    ) -> subprocess.CompletedProcess[str]:
        process = subprocess.run(
            command, cwd=self.root, capture_output=True, timeout=TIMEOUT_SECONDS, encoding="utf-8"
        )
        if process.returncode not in expected_statuses:
            raise CaseError(
                f"{shlex.join(command)}: exit status {process.returncode}\n{process.stderr}"
            )
        return process

    def run_query(self, subcommand: str, position: Position) -> QueryResults:
        """Return the results that are in the case's own files."""
        process = self.run_command(
            self.program, subcommand, str(position), "--json", expected_statuses=(0, 1)
        )
        results: QueryResults = {}
        for hit in map(json.loads, process.stdout.splitlines()):
            hit_position = Position(os.path.normpath(hit["path"]), hit["line"], hit["column"])
            results.setdefault(hit_position, set()).update(hit["roles"])
        if bool(results) != (process.returncode == 0):
            raise CaseError(
                f"xref {subcommand} {position}: "
                f"exit status {process.returncode} with {len(results)} results"
            )
        return {
            hit_position: roles
            for hit_position, roles in results.items()
            if hit_position.path in self.case.lines_by_path
        }
