"""The database and the storage together."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from sqlalchemy import URL, select

from store.database import Database
from store.errors import NotFoundError
from store.evaluations import Evaluations
from store.queue import Queue
from store.registry import Registry
from store.schema import migrate
from store.scratch import Scratch
from store.settings import StoreSettings
from store.storage import BucketStorage, FolderStorage, Storage
from store.tables import versions
from store.word_sets import WordSets


def upload_key(job_id: str) -> str:
    return f"{job_id}/upload"


class Store:
    def __init__(self, settings: StoreSettings) -> None:
        """Open the store, creating or migrating it where needed."""
        self.settings, folder = settings, settings.data_dir.expanduser().absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        url = settings.database_url and settings.database_url.get_secret_value()
        self.database = Database(url or URL.create("sqlite", database=str(folder / "nearword.db")))
        migrate(self.database)
        self.registry, self.queue = Registry(self.database), Queue(self.database, settings)
        self.word_sets, self.evaluations = WordSets(self.database), Evaluations(self.database)
        self.scratch = Scratch(folder / "nearword-scratch")
        place = urlsplit(settings.storage_url or (folder / "artifacts").as_uri())
        self.storage: Storage
        if place.scheme in ("", "file"):
            self.storage = FolderStorage(Path(unquote(place.path)))
        else:
            self.storage = BucketStorage(place.geturl(), folder / "cache", self.scratch)

    def close(self) -> None:
        self.database.engine.dispose()

    def tidy(self, job_id: str) -> None:
        """Delete an ended job's folders that no version needs. An upload is kept while its version is."""
        try:
            if not self.queue.get(job_id).ended:
                return
        except NotFoundError:  # not ours to judge: an upload about to be queued, or another database's
            return
        with self.database.read() as connection:
            needed = set(connection.scalars(select(versions.c.folder).where(versions.c.job == job_id)))
        for key in self.storage.keys(job_id):
            if key not in needed and not (needed and key == upload_key(job_id)):
                self.storage.delete(key)

    def sweep(self) -> None:
        """Remove whatever killed processes left behind."""
        self.scratch.sweep()
        for job_id in self.storage.jobs():
            self.tidy(job_id)

    def delete(self, kind: str, reference: str) -> None:
        for version in self.registry.delete(kind, reference):
            if version.job:
                self.tidy(version.job)
