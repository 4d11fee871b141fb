"""File system helpers."""

import hashlib
import shutil
from pathlib import Path


def hash_files(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def recreate_directory(directory: Path) -> Path:
    """Replaces `directory` with an empty one, and returns it."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(parents=True)
    return directory


def get_directory_size(directory: Path) -> int:
    return sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())
