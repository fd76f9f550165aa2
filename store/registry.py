"""Named, immutable versions of corpora and models, and the aliases that point at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, exists, insert, select, update

from store.access import acting, check_owner
from store.database import Database
from store.errors import ConflictError, NotFoundError
from store.evaluations import Score, keep_scores
from store.tables import aliases, inputs, jobs, names, versions


@dataclass(frozen=True)
class Version:
    number: int  # orders all versions of all names
    kind: str
    name: str
    version: int
    folder: str
    info: dict[str, Any]
    job: str | None
    created_at: float

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.version}"

    def describe(self) -> dict[str, Any]:
        return self.info | {"name": self.name, "version": self.version, "job": self.job, "created_at": self.created_at}

    def as_result(self) -> dict[str, Any]:
        """What the job that made it answers."""
        return self.describe() | {self.kind: self.reference}


class Draft(NamedTuple):
    """A stored folder that is to become a version."""

    kind: str
    name: str
    folder: str
    info: dict[str, Any]
    scores: Sequence[Score] = ()  # of a model


def _read(connection: Connection, query: Select[Any]) -> list[Version]:
    return [Version(**row._mapping) for row in connection.execute(query)]


def _named(kind: str, name: str) -> Select[Any]:
    return select(versions).where(versions.c.kind == kind, versions.c.name == name).order_by(versions.c.number.desc())


def resolve(connection: Connection, kind: str, reference: str) -> Version:
    """The version that `name`, `name@3` or `name@alias` means."""
    name, _, tag = reference.partition("@")
    query = _named(kind, name).limit(1)
    if tag.isdigit():
        query = query.where(versions.c.version == int(tag))
    elif tag:
        query = query.join(aliases, aliases.c.target == versions.c.number).where(aliases.c.alias == tag)
    if found := _read(connection, query):
        return found[0]
    if tag and (newest := _read(connection, _named(kind, name).limit(1))):
        missing = f"version {tag}" if tag.isdigit() else f"alias {tag!r}"
        raise NotFoundError(f"The {kind} {name!r} has no {missing}. Its newest version is {newest[0].version}.")
    raise NotFoundError(f"There is no {kind} named {name!r}.")


def publish(connection: Connection, draft: Draft, job: str | None, now: Any) -> Version:
    counter = update(names).where(names.c.kind == draft.kind, names.c.name == draft.name)
    version = connection.scalar(counter.values(last_version=names.c.last_version + 1).returning(names.c.last_version))
    if version is None:
        connection.execute(insert(names).values(kind=draft.kind, name=draft.name, last_version=1))
    fields = {"kind": draft.kind, "name": draft.name, "folder": draft.folder, "info": draft.info}
    added = insert(versions).values(**fields, version=version or 1, job=job, created_at=now)
    published = Version(**connection.execute(added.returning(versions)).one()._mapping)
    keep_scores(connection, published.number, draft.scores)
    return published


def point_alias(connection: Connection, alias: str, target: Version) -> None:
    key = {"kind": target.kind, "name": target.name, "alias": alias}
    if not connection.execute(update(aliases).filter_by(**key).values(target=target.number)).rowcount:
        connection.execute(insert(aliases).values(**key, target=target.number, owner=acting.get().key))


class Registry:
    def __init__(self, database: Database) -> None:
        self._database = database

    def resolve(self, kind: str, reference: str) -> Version:
        with self._database.read() as connection:
            return resolve(connection, kind, reference)

    def _page(self, query: Select[Any], before: int | None, limit: int) -> list[Version]:
        with self._database.read() as connection:
            return _read(
                connection, (query if before is None else query.where(versions.c.number < before)).limit(limit)
            )

    def newest(self, kind: str, before: int | None, limit: int) -> list[Version]:
        """The newest version of each name, latest first."""
        later = versions.alias()
        newer = exists().where(
            later.c.kind == kind, later.c.name == versions.c.name, later.c.number > versions.c.number
        )
        query = select(versions).where(versions.c.kind == kind, ~newer).order_by(versions.c.number.desc())
        return self._page(query, before, limit)

    def all(self) -> list[Version]:
        with self._database.read() as connection:
            return _read(connection, select(versions).order_by(versions.c.number))

    def history(self, kind: str, name: str, before: int | None, limit: int) -> list[Version]:
        self.resolve(kind, name)
        return self._page(_named(kind, name), before, limit)

    def delete(self, kind: str, reference: str) -> list[Version]:
        """Delete one version, or all of a bare name. Nothing is deleted if an alias or a job uses any."""
        with self._database.write() as connection:
            one = resolve(connection, kind, reference)
            doomed = [one] if "@" in reference else _read(connection, _named(kind, one.name))
            for version in doomed:
                check_owner(connection.scalar(select(jobs.c.owner).where(jobs.c.id == version.job)), version.reference)
                if alias := connection.scalar(select(aliases.c.alias).where(aliases.c.target == version.number)):
                    raise ConflictError(f"The alias {alias!r} points at {version.reference}. Move or delete it first.")
                if job := connection.scalar(select(inputs.c.job).where(inputs.c.target == version.number)):
                    raise ConflictError(f"Job {job} is using {version.reference}. Wait for it, or cancel it.")
                connection.execute(delete(versions).where(versions.c.number == version.number))
        return doomed

    def aliases(self, kind: str, of: Sequence[str]) -> list[tuple[str, str, int]]:
        """The name, alias and version of each alias of these names."""
        query = select(aliases.c.name, aliases.c.alias, versions.c.version).join(versions).where(aliases.c.kind == kind)
        query = query.where(aliases.c.name.in_(of)) if len(of) < 1000 else query
        with self._database.read() as connection:
            return [(name, alias, version) for name, alias, version in connection.execute(query.order_by("alias"))]

    def set_alias(self, kind: str, name: str, alias: str, version: int, expected: int | None = None) -> None:
        key = (aliases.c.kind == kind) & (aliases.c.name == name) & (aliases.c.alias == alias)
        with self._database.write() as connection:
            target = resolve(connection, kind, f"{name}@{version}")
            current = connection.scalar(select(versions.c.version).join(aliases).where(key))
            if expected is not None and current != expected:
                actual = "does not exist" if current is None else f"is at version {current}"
                raise ConflictError(f"The alias {alias!r} {actual}, and version {expected} was expected.")
            point_alias(connection, alias, target)

    def delete_alias(self, kind: str, name: str, alias: str) -> None:
        with self._database.write() as connection:
            target = resolve(connection, kind, f"{name}@{alias}")
            deleting = delete(aliases).where(aliases.c.target == target.number, aliases.c.alias == alias)
            check_owner(connection.scalar(deleting.returning(aliases.c.owner)), f"The alias {alias!r}")
