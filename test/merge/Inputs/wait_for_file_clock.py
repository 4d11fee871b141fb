"""Waits until the kernel's file clock is past the ctime of every file below the current directory.

A merge does not cache the status of a more recent file, because that file could change again
without its ctime changing.
"""

import sys
import time
from pathlib import Path

CLOCK_REALTIME_COARSE = 5
NANOS_PER_SECOND = 10**9
TIMEOUT_SECONDS = 60

latest_ctime = max(path.stat().st_ctime_ns for path in Path().rglob("*"))
if latest_ctime % NANOS_PER_SECOND == 0:
    # As FileStatus::isOlderThan does, allow for a file system that rounds down to two seconds.
    latest_ctime += 2 * NANOS_PER_SECOND
deadline = time.monotonic() + TIMEOUT_SECONDS
while time.clock_gettime_ns(CLOCK_REALTIME_COARSE) <= latest_ctime:
    if time.monotonic() > deadline:
        sys.exit(f"the clock did not pass ctime {latest_ctime} in {TIMEOUT_SECONDS} seconds")
    time.sleep(0.001)
