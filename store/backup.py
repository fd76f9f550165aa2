"""Backups. One is laid out as a data folder with SQLite, whatever database and storage it came from."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from store.errors import ConflictError, NotFoundError, StoreError
from store.jobs import UNFINISHED
from store.registry import Version
from store.rows import Rows, add_rows, check_related, read_rows
from store.settings import StoreSettings
from store.storage import sync, upload_key
from store.store import ARTIFACTS, DATABASE, Store
from store.tables import jobs, versions

Damage = Callable[[Path], str | None]  # what is wrong with a version's folder, if anything


def _embedded(folder: Path) -> Store:
    return Store(StoreSettings(data_dir=folder, database_url=None, storage_url=None))


def _folders(rows: Rows, stored: set[str]) -> dict[str, Version | None]:
    """The keys of the versions, and of those uploads that a version keeps or a job has yet to read."""
    made = [Version(**row) for row in rows[versions]]
    ids = [*(each.job for each in made if each.job), *(job["id"] for job in rows[jobs] if job["state"] in UNFINISHED)]
    return dict.fromkeys(stored.intersection(map(upload_key, ids))) | {each.folder: each for each in made}


def _copy(source: Path, target: Store, key: str, version: Version | None, damage: Damage) -> None:
    with target.scratch.folder() as folder:
        for path in source.glob("*"):
            shutil.copyfile(path, folder / path.name)
        if version and (cause := damage(folder)):
            fix = "Delete that version, or restore it from another backup."
            raise StoreError(f"The {version.kind} {version.reference} is damaged: {cause}. {fix}")
        target.storage.put(folder, key)
    target.storage.uncache(key)


def back_up(store: Store, folder: Path, damage: Damage) -> int:
    """The folder appears whole or not at all. Returns the number of versions."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise ConflictError("Something is at that path already. Name a new folder for the backup.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".partial", f"{folder.name}.", folder.parent) as partial:
        with store.holds.holding(None), closing(_embedded(whole := Path(partial, "backup"))) as target:
            rows = read_rows(store.database)
            for key, version in _folders(rows, set(store.storage.keys())).items():
                with store.storage.original(key) as source:
                    _copy(source, target, key, version, damage)
            add_rows(target.database, rows)
        sync(whole)
        whole.rename(folder)
    sync(folder.parent)
    return len(rows[versions])


def _read_backup(store: Store, folder: Path) -> Rows:
    if not (folder / DATABASE).is_file():
        raise NotFoundError(f"That is not a backup: it has no {DATABASE}.")
    with store.scratch.folder() as scratch:  # an older release's is migrated, and the backup must stay as it is
        (copy := scratch / "data").mkdir()
        for path in folder.glob(f"{DATABASE}*"):
            shutil.copyfile(path, copy / path.name)
        with closing(_embedded(copy)) as source:
            return read_rows(source.database)


def restore(store: Store, folder: Path, damage: Damage) -> int:
    """Add the backup's rows and folders that are missing, and replace damaged folders. Returns how many versions."""
    rows, restored = _read_backup(store, folder), set()
    with store.database.read() as connection:
        check_related(connection, rows)
    backed_up = {f"{path.parent.name}/{path.name}" for path in (folder / ARTIFACTS).glob("*/*")}
    with store.holds.holding(None):
        published, stored = {each.folder: each.job for each in store.registry.all()}, set(store.storage.keys())
        with store.database.read() as connection:
            known = set(connection.scalars(select(jobs.c.id).where(jobs.c.state.in_(UNFINISHED))))
        in_use = stored.intersection([*published, *map(upload_key, [*known, *filter(None, published.values())])])
        for key, version in _folders(rows, backed_up).items():
            if key not in in_use or (version and _damage_of(store, version, damage)):
                _copy(folder / ARTIFACTS / key, store, key, version, damage)
                restored.add(key)
        add_rows(store.database, rows)
    return sum(row["folder"] in restored for row in rows[versions])


def _damage_of(store: Store, version: Version, damage: Damage) -> str | None:
    with store.storage.original(version.folder) as folder:
        return damage(folder)


def damaged(store: Store, damage: Damage) -> list[tuple[Version, str]]:
    with store.holds.holding(None):
        return [(each, cause) for each in store.registry.all() if (cause := _damage_of(store, each, damage))]
