"""Defines the benchmark inputs: their builds, query targets and performance targets."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .process import run_command

REPOSITORY_ROOT = Path(__file__).resolve().parent.parent
JOBS_OPTION = f"-j{os.cpu_count()}"


@dataclass(frozen=True)
class QueryTargets:
    # Has a few references, in few files.
    rare_function: str
    # Has thousands of references, or as close to that as the input allows.
    common_function: str
    most_referenced_symbol: str
    type_name: str
    long_file: str
    header: str


@dataclass(frozen=True)
class Project:
    # Writes the sources to an empty directory.
    unpack_sources: Callable[[Path], None]
    # Takes the source directory, an empty build directory and the -fplugin flag.
    # Returns the build's CPU time in seconds.
    build_sources: Callable[[Path, Path, str], float]
    query_targets: QueryTargets
    # The targets for the fraction that the plugin adds to a compile's CPU time,
    # without and with a store.
    max_overhead: float
    max_store_overhead: float | None = None
    is_cxx: bool = True
    # Enables the targets for index size and for queries with many hits.
    is_large: bool = False
    # Enables the targets for merges, text search and the web server.
    is_largest: bool = False


def copy_googletest(source_directory: Path) -> None:
    shutil.copytree("/usr/src/googletest", source_directory, dirs_exist_ok=True)


def clone_xref(source_directory: Path) -> None:
    run_command(["git", "clone", REPOSITORY_ROOT, source_directory], REPOSITORY_ROOT)


def extract_tarball(name: str, source_directory: Path) -> None:
    run_command(["tar", "xf", f"/usr/src/{name}.tar.xz", "--strip-components=1"], source_directory)


def unpack_gdb(source_directory: Path) -> None:
    """Also patches an out-of-range enum cast in a constant expression, which Clang 22 rejects."""
    extract_tarball("gdb", source_directory)
    header = source_directory / "gdbsupport/enum-flags.h"
    is_signed = "std::is_signed<typename std::underlying_type<T>::type>::value"
    header.write_text(header.read_text().replace("T (-1) < T (0)", is_signed))


def build_with_cmake(
    options: list[str], source_directory: Path, build_directory: Path, flags: str
) -> float:
    command = ["cmake", str(source_directory), "-GNinja", f"-DCMAKE_CXX_FLAGS={flags}"]
    command += ["-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_CXX_COMPILER=clang++-22"]
    command += ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    run_command([*command, *options], build_directory)
    return run_command(["ninja", JOBS_OPTION], build_directory).cpu_seconds


def build_xref(source_directory: Path, build_directory: Path, plugin_flag: str) -> float:
    libgcc = subprocess.check_output(["g++", "-print-libgcc-file-name"], text=True).strip()
    flags = [
        plugin_flag,
        # Clang defaults to the system's libstdc++, which lacks the C++23 library.
        f"--gcc-install-dir={Path(libgcc).parent}",
        # Indexes LLVM's headers as project headers, as in LLVM's own build.
        "-w --no-system-header-prefix=llvm/ --no-system-header-prefix=clang/",
    ]
    options = ["-DXREF_CLANG_VERSIONS=22", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]
    return build_with_cmake(options, source_directory, build_directory, " ".join(flags))


def build_linux(
    configuration: str, source_directory: Path, build_directory: Path, plugin_flag: str
) -> float:
    # defconfig enables -Werror, and Clang 22 has warnings that Linux 6.1 predates.
    flags = f"KCFLAGS=-Wno-error {plugin_flag}"
    make_command = ["make", JOBS_OPTION, f"O={build_directory}", "LLVM=-22", flags]
    run_command([*make_command, configuration], source_directory)
    cpu_seconds = run_command([*make_command, "vmlinux"], source_directory).cpu_seconds
    generator = source_directory / "scripts/clang-tools/gen_compile_commands.py"
    run_command(["python3", generator], build_directory)
    return cpu_seconds


def build_gdb(source_directory: Path, build_directory: Path, plugin_flag: str) -> float:
    fragment_directory = build_directory / "commands"
    # -w does not disable warnings that are errors by default.
    flags = "-O0 -g -w -Wno-incompatible-pointer-types"
    flags += f" {plugin_flag} -gen-cdb-fragment-path {fragment_directory}"
    variables = ["CC=clang-22", "CXX=clang++-22", f"CFLAGS={flags}", f"CXXFLAGS={flags}"]
    options = ["--disable-nls", "--disable-werror", "--without-python", "--without-guile"]
    run_command([source_directory / "configure", *options, *variables], build_directory)
    usage = run_command(["make", JOBS_OPTION, "all-gdb", "MAKEINFO=true"], build_directory)

    fragments = sorted(fragment_directory.iterdir())
    entries = [json.loads(fragment.read_text().rstrip(",\n")) for fragment in fragments]
    # Excludes the test programs that configure has deleted.
    entries = [entry for entry in entries if Path(entry["directory"], entry["file"]).exists()]
    (build_directory / "compile_commands.json").write_text(json.dumps(entries, indent=1))
    return usage.cpu_seconds


LINUX = Project(
    partial(extract_tarball, "linux-source-6.1"),
    partial(build_linux, "defconfig"),
    QueryTargets(
        rare_function="copy_process",
        common_function="kfree",
        most_referenced_symbol="NULL",
        type_name="inode",
        long_file="kernel/sched/core.c",
        header="include/linux/slab.h",
    ),
    max_overhead=0.04,
    max_store_overhead=0.01,
    is_cxx=False,
    is_large=True,
    is_largest=True,
)

PROJECTS = {
    "googletest": Project(
        copy_googletest,
        partial(build_with_cmake, ["-Dgtest_build_tests=ON", "-Dgmock_build_tests=ON"]),
        QueryTargets(
            rare_function="ShouldUseColor",
            common_function="GetInstance",
            most_referenced_symbol="testing",
            type_name="testing::TestEventListener",
            long_file="googletest/src/gtest.cc",
            header="googletest/include/gtest/gtest.h",
        ),
        max_overhead=0.005,
    ),
    "xref": Project(
        clone_xref,
        build_xref,
        QueryTargets(
            rare_function="hashPair",
            common_function="makeError",
            most_referenced_symbol="llvm",
            type_name="xref::cli::Command",
            long_file="merger/Driver.cpp",
            header="format/index/IndexReader.h",
        ),
        max_overhead=0.02,
        max_store_overhead=0.005,
    ),
    "linux-tiny": replace(
        LINUX, build_sources=partial(build_linux, "tinyconfig"), is_large=False, is_largest=False
    ),
    "linux": LINUX,
    "gdb": Project(
        unpack_gdb,
        build_gdb,
        QueryTargets(
            rare_function="captured_main",
            common_function="gdb_printf",
            most_referenced_symbol="NULL",
            type_name="target_ops",
            long_file="gdb/infrun.c",
            header="gdb/frame.h",
        ),
        max_overhead=0.005,
        is_large=True,
    ),
}
