"""Runs programs and measures their time and memory."""

import contextlib
import os
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

MAX_REPETITIONS = 15
REPETITION_BUDGET_SECONDS = 1


@dataclass(frozen=True)
class Usage:
    """The resources that a process and its children used. 0 means not measured."""

    wall_seconds: float
    cpu_seconds: float = 0
    peak_bytes: float = 0


def wait_for_process(pid: int, start_time: float) -> tuple[int, Usage]:
    """Returns the exit status and the usage. `start_time` is from time.perf_counter()."""
    _, wait_status, rusage = os.wait4(pid, 0)
    wall_seconds = time.perf_counter() - start_time
    usage = Usage(wall_seconds, rusage.ru_utime + rusage.ru_stime, rusage.ru_maxrss * 1024)
    return os.waitstatus_to_exitcode(wait_status), usage


def run_command(
    command: Command,
    directory: Path,
    output_path: Path | None = None,
    environment: Mapping[str, str] | None = None,
    expected_statuses: Sequence[int] = (0,),
) -> Usage:
    """Runs `command` in `directory`, and aborts the benchmark on an unexpected exit status."""
    arguments = [str(argument) for argument in command]
    variables = {**os.environ, "PWD": str(directory), **(environment or {})}
    with (
        open(output_path or os.devnull, "wb") as stdout,
        tempfile.TemporaryFile() as stderr,
        contextlib.chdir(directory),
    ):
        redirections = [
            (os.POSIX_SPAWN_DUP2, stdout.fileno(), 1),
            (os.POSIX_SPAWN_DUP2, stderr.fileno(), 2),
        ]
        start_time = time.perf_counter()
        pid = os.posix_spawnp(arguments[0], arguments, variables, file_actions=redirections)
        status, usage = wait_for_process(pid, start_time)
        if status not in expected_statuses:
            stderr.seek(0)
            message = stderr.read()[-2000:].decode(errors="replace")
            sys.exit(
                f"bench: in {directory}, {shlex.join(arguments)} exited with status {status}\n"
                f"{message}"
            )
    return usage


def run_interleaved(round_count: int, *steps: Callable[[], Usage]) -> list[list[Usage]]:
    """Runs each step `round_count` times, and returns a list of runs for each step.

    The order rotates in each round, so that drift in the machine's speed favors no step.
    """
    runs_by_step: list[list[Usage]] = [[] for _ in steps]
    for round_index in range(round_count):
        for offset in range(len(steps)):
            step_index = (round_index + offset) % len(steps)
            runs_by_step[step_index].append(steps[step_index]())
    return runs_by_step


def run_repeatedly(run_step: Callable[[], Usage]) -> list[Usage]:
    """Calls `run_step` until MAX_REPETITIONS or REPETITION_BUDGET_SECONDS is reached."""
    runs = [run_step()]
    while (
        len(runs) < MAX_REPETITIONS
        and sum(run.wall_seconds for run in runs) < REPETITION_BUDGET_SECONDS
    ):
        runs.append(run_step())
    return runs


def get_median_usage(runs: Sequence[Usage]) -> Usage:
    return Usage(
        statistics.median(run.wall_seconds for run in runs),
        statistics.median(run.cpu_seconds for run in runs),
        statistics.median(run.peak_bytes for run in runs),
    )


def read_memory_usage(pid: int, field: str) -> int:
    """Returns a `field` of /proc/PID/status, such as VmHWM, in bytes."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024
