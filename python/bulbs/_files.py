"""Writes a task's files, and replaces none unasked."""

from collections.abc import Iterable
from pathlib import Path

from ._errors import Error


def require_free(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.exists() or path.is_symlink():
            raise Error(f"{path} exists; force=True replaces it")


def write_all(files: dict[Path, bytes], force: bool) -> None:
    if not force:
        require_free(files)
    for path, contents in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
