"""Where folders are kept: on this machine's disk, or in a bucket (`bucket.py`).

A key is `job/part`. A folder is written once, under a key that no other attempt uses, and counts as
stored only when a database row names it.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Protocol

from store.errors import OutageError


def upload_key(job_id: str) -> str:
    return f"{job_id}/upload"


class Storage(Protocol):
    def put(self, folder: Path, key: str) -> None:
        """Take over a flat folder. It is durable when this returns."""

    def fetch(self, key: str) -> Path:
        """The folder on this machine, to be read only."""

    def original(self, key: str) -> AbstractContextManager[Path]:
        """The folder as it is stored, never a cached copy."""

    def delete(self, key: str) -> None: ...

    def keys(self, job: str | None = None) -> list[str]:
        """Those of one job, or of all."""

    def check(self) -> None:
        """Raise `OutageError` unless the storage answers."""

    def cached(self) -> dict[str, float]:
        """The keys of which this machine has a copy, and when each was last fetched."""

    def uncache(self, key: str) -> None: ...


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class FolderStorage:
    def __init__(self, root: Path) -> None:
        self._root = root
        root.mkdir(mode=0o700, parents=True, exist_ok=True)

    def put(self, folder: Path, key: str) -> None:
        target = self._root / key
        shutil.rmtree(target, ignore_errors=True)  # what an interrupted restore left
        target.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.move(folder, target)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(sync, [*target.iterdir(), target, target.parent, self._root]))

    def fetch(self, key: str) -> Path:
        return self._root / key

    def original(self, key: str) -> AbstractContextManager[Path]:
        return nullcontext(self._root / key)

    def delete(self, key: str) -> None:
        shutil.rmtree(self._root / key, ignore_errors=True)
        with suppress(OSError):  # the job has other folders
            (self._root / key).parent.rmdir()

    def keys(self, job: str | None = None) -> list[str]:
        """A job's folder that a crash left empty counts as holding an upload."""
        found = []
        for folder in [self._root / job] if job else self._root.iterdir():
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                found += [f"{folder.name}/{path.name}" for path in folder.iterdir()] or [upload_key(folder.name)]
        return found

    def check(self) -> None:
        if not os.access(self._root, os.R_OK | os.W_OK | os.X_OK):
            raise OutageError("The storage folder is missing or cannot be written.")

    def cached(self) -> dict[str, float]:
        return {}

    def uncache(self, key: str) -> None:
        """Folders are read in place."""
