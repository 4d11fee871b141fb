"""Caches the results of slow steps on disk, so that an interrupted run can resume."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Value = TypeVar("Value")


class ResultCache:
    """Stores each entry as NAME.json, an object with the members "key" and "value"."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def read_entry(self, name: str) -> Any:
        """Returns None if there is no entry called `name`."""
        path = self.directory / f"{name}.json"
        return json.loads(path.read_text()) if path.exists() else None

    def remove_entries(self, name_prefix: str) -> None:
        for path in self.directory.glob(f"{name_prefix}*.json"):
            path.unlink()

    def get_or_compute(self, name: str, key: object, compute_value: Callable[[], Value]) -> Value:
        """Calls `compute_value` unless the entry's key equals repr(key).

        The value must be serializable as JSON.
        """
        entry = self.read_entry(name)
        if entry is None or entry["key"] != repr(key):
            print(f"bench: {self.directory.name}: {name}", file=sys.stderr, flush=True)
            path = self.directory / f"{name}.json"
            path.unlink(missing_ok=True)
            entry = {"key": repr(key), "value": compute_value()}
            path.write_text(json.dumps(entry))
        value: Value = entry["value"]
        return value
