"""Configures lit: the test format, the environment, substitutions and features."""

import os
import shutil

import lit.formats

config = globals()["config"]

config.name = "xref"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.xref_source, "test")
config.test_exec_root = os.path.join(config.xref_build, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.xref_build, "bin"),
        os.path.join(config.xref_build, "test", "bin"),
        config.llvm_tools,
        os.environ["PATH"],
    ]
)
config.environment["LC_ALL"] = "C.UTF-8"
# Property tests are repeatable. Set XREF_TEST_SEED to try other inputs.
config.environment["RC_PARAMS"] = "seed=" + os.environ.get("XREF_TEST_SEED", "1")

plugin_path = os.path.join(config.xref_build, "lib", "xref", "xref.so")
config.substitutions += [
    # Extracts the files embedded in the test into an empty directory and changes to it.
    ("%setup", "rm -rf %t && split-file %s %t && cd %t"),
    # Like FileCheck, but also fails on output that no CHECK line matches.
    ("%check", "FileCheck %s --implicit-check-not='{{[^ ]}}'"),
    ("%cxx", f"clang++-22 -fplugin={plugin_path}"),
    ("%cc", f"clang-22 -fplugin={plugin_path}"),
    # `%exits STATUS COMMAND...` asserts the command's exit status.
    ("%exits", os.path.join(config.test_source_root, "Inputs", "exits")),
    ("%plugin", plugin_path),
    ("%build", config.xref_build),
    ("%root", config.xref_source),
    ("%cases", os.path.join(config.test_source_root, "cases")),
]
config.recursiveExpansionLimit = 4

# Optional tools, for REQUIRES lines.
for tool in ["actionlint", "bazel"]:
    if shutil.which(tool, path=config.environment["PATH"]):
        config.available_features.add(tool)

if config.xref_sanitize:
    # A test that cannot run under ASan, such as one that uses `ulimit -v`, declares
    # `UNSUPPORTED: sanitizers`.
    config.available_features.add("sanitizers")
    # By default a report exits with status 1, which many tests expect. Both `not` and
    # %exits reject SIGABRT.
    # LLVM's libraries are not instrumented, so its inline allocators must not poison memory.
    config.environment["ASAN_OPTIONS"] = "abort_on_error=1:allow_user_poisoning=0"
    config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"
    # LeakSanitizer uses ptrace, so it fails in a process that is already traced.
    config.substitutions.append(
        (r"\bstrace (?!-E LSAN)", "strace -E LSAN_OPTIONS=detect_leaks=0 ")
    )
