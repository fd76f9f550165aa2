"""The database and the storage together."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sqlalchemy import URL

from store.attempts import Attempts
from store.database import Database
from store.errors import OutageError
from store.evaluations import Evaluations
from store.garbage import unneeded
from store.holds import Holds
from store.keys import Keys
from store.queue import Queue
from store.registry import Registry
from store.schema import migrate
from store.scratch import Scratch, locked
from store.settings import StoreSettings
from store.storage import FolderStorage, Storage, upload_key
from store.word_sets import WordSets
from store.workers import Workers

DATABASE, ARTIFACTS = "nearword.db", "artifacts"
_CACHED_SECONDS = 7 * 86400  # a copy of a bucket's folder that goes unused for so long is removed


def _open_database(settings: StoreSettings) -> Database:
    """A folder that holds other things keeps its permissions, and what is put in it is private."""
    folder = settings.folder
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(folder, fcntl.LOCK_EX), ExitStack() as undo:  # SQLite cannot switch to WAL from two processes
        if not any(folder.iterdir()):
            with suppress(PermissionError):  # a volume that belongs to another user
                folder.chmod(0o700)
        url = settings.database_url and settings.database_url.get_secret_value()
        if not url and not (folder / DATABASE).exists():
            (folder / DATABASE).touch(0o600)
        database = Database(url or URL.create("sqlite", database=str(folder / DATABASE)), settings.lease_seconds)
        undo.callback(database.engine.dispose)
        migrate(database)
        undo.pop_all()
    return database


def _open_storage(settings: StoreSettings, scratch: Scratch) -> Storage:
    place = urlsplit(settings.storage_url or (settings.folder / ARTIFACTS).as_uri())
    if place.scheme in ("", "file"):
        return FolderStorage(Path(unquote(place.path)))
    from store.bucket import BucketStorage  # slow to import, and the default storage does without

    return BucketStorage(place.geturl(), settings.folder / "cache", scratch)


class Store:
    def __init__(self, settings: StoreSettings) -> None:
        """Open the store, creating or migrating it where needed."""
        self.settings, self.database = settings, _open_database(settings)
        self.registry, self.queue = Registry(self.database), Queue(self.database, settings)
        self.attempts = Attempts(self.database, settings)
        self.word_sets, self.evaluations = WordSets(self.database), Evaluations(self.database)
        self.keys, self.workers = Keys(self.database), Workers(self.database, settings.lease_seconds)
        self.holds = Holds(self.database, settings.lease_seconds)
        self.scratch = Scratch(settings.folder / "nearword-scratch")
        self.storage = _open_storage(settings, self.scratch)

    def close(self) -> None:
        self.database.engine.dispose()

    def check(self) -> None:
        """Raise `OutageError` unless the database and the storage answer."""
        self.database.time()
        self.storage.check()

    @contextmanager
    def uploaded(self, folder: Path, job_id: str) -> Iterator[None]:
        """Store an upload, which stays only if its job is queued inside this block."""
        with ExitStack() as stack:
            stack.callback(self.tidy, job_id)
            stack.enter_context(self.holds.holding(job_id))
            self.storage.put(folder, upload_key(job_id))
            yield

    def _collect(self, job_id: str | None) -> None:
        for key in unneeded(self.database, self.storage.keys(job_id)):
            self.storage.delete(key)

    def tidy(self, job_id: str) -> None:
        """Delete the job's folders that nothing needs. What an outage prevents, a sweep will do."""
        with suppress(OutageError):
            self._collect(job_id)

    def sweep_here(self) -> None:
        """Remove this machine's scratch space and copies that nothing needs."""
        self.scratch.sweep()
        if cached := self.storage.cached():
            unused = [key for key, fetched in cached.items() if fetched < time.time() - _CACHED_SECONDS]
            for key in {*unused, *unneeded(self.database, cached, are_copies=True)}:
                self.storage.uncache(key)

    def sweep(self) -> None:
        """Remove whatever killed processes left behind."""
        self.sweep_here()
        self.holds.expire()
        self._collect(None)

    def delete(self, kind: str, reference: str) -> None:
        for version in self.registry.delete(kind, reference):
            if version.job:
                self.tidy(version.job)
