"""Usage: flip_bytes.py INDEX QUERY...

Corrupts one byte in each page of INDEX in turn. The query must then either report the corruption
or print the same result as before, and each outcome must occur.
"""

import subprocess
import sys
from pathlib import Path

# Slightly more than a page, so that the offset within the page varies too.
STRIDE_BYTES = 4099


def run_query(index_path):
    return subprocess.run(["xref", *sys.argv[2:], "--index", index_path], capture_output=True)


original_bytes = Path(sys.argv[1]).read_bytes()
expected_output = run_query(sys.argv[1]).stdout
exit_statuses = set()
for offset in range(100, len(original_bytes), STRIDE_BYTES):
    corrupt_bytes = bytearray(original_bytes)
    corrupt_bytes[offset] ^= 16
    Path("bad.idx").write_bytes(corrupt_bytes)
    result = run_query("bad.idx")
    exit_statuses.add(result.returncode)
    if result.returncode == 0:
        assert result.stdout == expected_output, offset
    else:
        assert not result.stdout and b"bad.idx is damaged" in result.stderr, (offset, result)
assert exit_statuses == {0, 2}, exit_statuses
