"""Folders in a bucket, with copies on this machine for mapping. Credentials come from the AWS_* variables."""

import errno
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError
from obstore.store import ObjectStore, from_url

from store.errors import OutageError, StoreError
from store.scratch import Scratch

if TYPE_CHECKING:
    from obstore.store import ClientConfig

_PART_BYTES = 1 << 24
_MOST_PARTS = 9000  # S3 takes 10,000


@contextmanager
def _answering() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        raise OutageError("The storage does not answer, or refuses the server. Try again.") from error


class BucketStorage:
    def __init__(self, url: str, cache: Path, scratch: Scratch) -> None:
        def connect(retries: int, timeout: str) -> ObjectStore:
            options: ClientConfig = {"timeout": timeout, "allow_http": True}  # only if AWS_ENDPOINT says http://
            return from_url(url, retry_config={"max_retries": retries}, client_options=options)

        try:
            self._bucket, self._probe = connect(5, "120s"), connect(0, "5s")
        except BaseError, ValueError:
            raise StoreError("NEARWORD_STORAGE_URL must be a path, or like s3://bucket/folder.") from None
        self._cache, self._scratch = cache, scratch
        cache.mkdir(mode=0o700, exist_ok=True)

    def _copy(self, key: str) -> Path:
        return self._cache / key.replace("/", "+")

    def _keep(self, folder: Path, key: str) -> None:
        try:
            folder.rename(self._copy(key))
        except OSError as error:
            if error.errno != errno.ENOTEMPTY:  # else another process was faster
                raise

    def _send(self, key: str, path: Path) -> None:
        part = max(_PART_BYTES, path.stat().st_size // _MOST_PARTS)
        self._bucket.put(f"{key}/{path.name}", path, chunk_size=part, max_concurrency=4)

    def put(self, folder: Path, key: str) -> None:
        with _answering(), ThreadPoolExecutor(4) as pool:
            list(pool.map(partial(self._send, key), folder.iterdir()))
        if (folder / "manifest.json").exists():  # only a copy with checksums can be trusted after a power cut
            self._keep(folder, key)

    def _objects(self, prefix: str | None) -> dict[str, int]:
        with _answering():
            return {item["path"]: item["size"] for item in self._bucket.list(prefix).collect()}

    def _receive(self, folder: Path, name: str, size: int) -> None:
        with (folder / name.rpartition("/")[2]).open("wb") as file:
            for start in range(0, size, _PART_BYTES):  # a request for each part, so that no timeout limits the size
                file.write(self._bucket.get_range(name, start=start, end=min(start + _PART_BYTES, size)))
            file.flush()
            os.fsync(file.fileno())

    @contextmanager
    def original(self, key: str) -> Iterator[Path]:
        objects = self._objects(key)
        with self._scratch.folder() as folder:
            with _answering(), suppress(FileNotFoundError), ThreadPoolExecutor(4) as pool:  # deleted meanwhile
                list(pool.map(partial(self._receive, folder), objects, objects.values()))
            yield folder

    def fetch(self, key: str) -> Path:
        if not self._copy(key).exists():
            with self.original(key) as folder:
                if any(folder.iterdir()):  # else it is missing, as a local folder would be
                    self._keep(folder, key)
        with suppress(FileNotFoundError):
            os.utime(self._copy(key))
        return self._copy(key)

    def delete(self, key: str) -> None:
        self.uncache(key)
        if objects := self._objects(key):
            with _answering():
                self._bucket.delete(list(objects))

    def keys(self, job: str | None = None) -> list[str]:
        return sorted({name.rpartition("/")[0] for name in self._objects(job) if name.count("/") == 2})

    def check(self) -> None:
        with _answering():
            self._probe.list_with_delimiter("health")

    def cached(self) -> dict[str, float]:
        found = {}
        for path in self._cache.iterdir():
            with suppress(FileNotFoundError):
                found[path.name.replace("+", "/")] = path.stat().st_mtime
        return found

    def uncache(self, key: str) -> None:
        # In one step, so that no reader finds half of it. The scratch folder is then removed.
        if self._copy(key).exists():
            with self._scratch.folder() as folder, suppress(FileNotFoundError):
                self._copy(key).rename(folder / "old")
