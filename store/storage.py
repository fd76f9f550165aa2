"""Where folders are kept: on this machine's disk, or in a bucket with a local cache.

A key is `job/part`. A folder is written once, under a key that no other attempt uses, and counts as
stored only when a database row names it.
"""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from store.scratch import Scratch


class Storage(Protocol):
    def put(self, folder: Path, key: str) -> None:
        """Take over a flat folder. It is durable when this returns."""

    def fetch(self, key: str) -> Path:
        """The folder on this machine, to be read only."""

    def delete(self, key: str) -> None: ...

    def keys(self, job: str) -> list[str]: ...

    def jobs(self) -> list[str]: ...


def _sync(path: Path) -> None:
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
        target.parent.mkdir(exist_ok=True)
        shutil.move(folder, target)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(_sync, [*target.iterdir(), target, target.parent, self._root]))

    def fetch(self, key: str) -> Path:
        return self._root / key

    def delete(self, key: str) -> None:
        shutil.rmtree(self._root / key, ignore_errors=True)
        with suppress(OSError):  # the job has other folders
            (self._root / key).parent.rmdir()

    def keys(self, job: str) -> list[str]:
        return [f"{job}/{path.name}" for path in (self._root / job).glob("*")]

    def jobs(self) -> list[str]:
        return [path.name for path in self._root.iterdir()]


class BucketStorage:
    def __init__(self, url: str, cache: Path, scratch: Scratch) -> None:
        from obstore.store import from_url  # slow to import, and the default storage does without

        self._bucket = from_url(url)
        self._cache, self._scratch = FolderStorage(cache), scratch

    def put(self, folder: Path, key: str) -> None:
        for path in folder.iterdir():
            self._bucket.put(f"{key}/{path.name}", path, chunk_size=max(1 << 24, path.stat().st_size // 9000))
        self._cache.put(folder, key)

    def _objects(self, key: str) -> list[str]:
        return [item["path"] for item in self._bucket.list(key).collect()]

    def fetch(self, key: str) -> Path:
        cached = self._cache.fetch(key)
        if not cached.exists():
            with self._scratch.folder() as folder:
                for name in self._objects(key):
                    with (folder / name.rpartition("/")[2]).open("wb") as file:
                        file.writelines(self._bucket.get(name).stream())
                        os.fsync(file.fileno())
                cached.parent.mkdir(exist_ok=True)
                try:
                    folder.rename(cached)
                except OSError as error:
                    if error.errno != errno.ENOTEMPTY:  # else another process was faster
                        raise
        return cached

    def delete(self, key: str) -> None:
        if objects := self._objects(key):
            self._bucket.delete(objects)
        self._cache.delete(key)

    def _folders(self, prefix: str | None) -> list[str]:
        return list(self._bucket.list_with_delimiter(prefix)["common_prefixes"])

    def keys(self, job: str) -> list[str]:
        return sorted({*self._folders(job), *self._cache.keys(job)})

    def jobs(self) -> list[str]:
        return sorted({*self._folders(None), *self._cache.jobs()})
