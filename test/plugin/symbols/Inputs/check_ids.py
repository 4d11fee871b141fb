"""Compiles one-line sources and checks the symbol ids that `xref dump` prints for them."""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def compute_id(compiler: list[str], file_name: str, source: str, symbol_name: str) -> str:
    """Index source as file_name, and return the id at the last occurrence of symbol_name."""
    with TemporaryDirectory(dir=".") as directory:
        Path(directory, "a.h").touch()
        Path(directory, file_name).write_text(source + "\n")
        standard = "-std=c++20" if file_name.endswith(".cc") else "-std=gnu17"
        subprocess.run([*compiler, standard, "-w", "-c", file_name], cwd=directory, check=True)
        subprocess.run(
            ["xref", "merge", "--strict", "."], cwd=directory, check=True, capture_output=True
        )
        dump = subprocess.check_output(["xref", "dump", "xref.idx"], cwd=directory, text=True)
    # A specialization's name also has a relation to its template, which is skipped.
    pattern = rf"(?m)^  \d+:\d+ {re.escape(symbol_name)}#([0-9a-f]{{16}})\S* (?!specialization)"
    ids = re.findall(pattern, dump)
    if not ids:
        sys.exit(f"no occurrence of {symbol_name} in {file_name}: {source}")
    return str(ids[-1])


def check_vectors(compiler: list[str], document: str) -> list[bool]:
    """Check each row of the table in the section "Test vectors"."""
    section = document.split("\n## Test vectors\n")[1].split("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")][2:]
    results = []
    for row in rows:
        file_name, source, symbol_name, expected_id = re.findall(r"`([^`]+)`", row)
        actual_id = compute_id(compiler, file_name, source, symbol_name)
        results.append(actual_id == expected_id)
        if not results[-1]:
            print(f"FAIL {row}: got {actual_id}")
    return results


def check_pairs(compiler: list[str], table: str) -> list[bool]:
    """Check each row of the form `same|different NAME | FILE: SOURCE | FILE: SOURCE`."""
    results = []
    for row in table.splitlines():
        if not row or row.startswith("#"):
            continue
        heading, *inputs = row.split(" | ")
        expectation, symbol_name = heading.strip().split(maxsplit=1)
        ids = []
        for file_and_source in inputs:
            file_name, source = file_and_source.split(": ", 1)
            ids.append(compute_id(compiler, file_name, source, symbol_name))
        first_id, second_id = ids
        results.append((first_id == second_id) == {"same": True, "different": False}[expectation])
        if not results[-1]:
            print(f"FAIL {row}: got {first_id} and {second_id}")
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["vectors", "pairs"])
    parser.add_argument("path", type=Path, help="the file that contains the table")
    parser.add_argument("compiler", nargs=argparse.REMAINDER, help="Clang and the plugin's flags")
    options = parser.parse_args()
    check_table = check_vectors if options.mode == "vectors" else check_pairs
    results = check_table(options.compiler, options.path.read_text())
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
