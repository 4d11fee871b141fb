"""Prints the names of the timed events in a Chrome trace, in the order in which they ended."""

import json
import sys
from pathlib import Path

for event in json.loads(Path(sys.argv[1]).read_text())["traceEvents"]:
    if event["ph"] == "X" and not event["name"].startswith("Total "):
        print(event["name"])
