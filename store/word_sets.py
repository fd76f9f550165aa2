"""Named lists of words that filter queries, and are replaced whole."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from store.access import acting, check_owner
from store.database import Database
from store.errors import NotFoundError
from store.tables import word_sets

_BRIEF = word_sets.c.number, word_sets.c.name, word_sets.c.size


class WordSet(NamedTuple):
    number: int
    name: str
    size: int
    words: Sequence[str] = ()


def _missing(name: str) -> NotFoundError:
    return NotFoundError(f"There is no word set named {name!r}.")


def _remove(connection: Connection, name: str) -> list[str | None]:
    """The owner of the set, if there was one."""
    owners = list(connection.scalars(delete(word_sets).where(word_sets.c.name == name).returning(word_sets.c.owner)))
    for owner in owners:
        check_owner(owner, f"The word set {name!r}")
    return owners


class WordSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, name: str, words: Sequence[str]) -> WordSet:
        distinct = list(dict.fromkeys(words))
        with self._database.write() as connection:
            [owner] = _remove(connection, name) or [acting.get().key]
            added = insert(word_sets).values(name=name, size=len(distinct), words=distinct, owner=owner)
            return WordSet(*connection.execute(added.returning(*_BRIEF)).one())

    def get(self, name: str, with_words: bool = False) -> WordSet:
        query = select(*_BRIEF, word_sets.c.words) if with_words else select(*_BRIEF)
        with self._database.read() as connection:
            if (row := connection.execute(query.where(word_sets.c.name == name)).first()) is None:
                raise _missing(name)
        return WordSet(*row)

    def newest(self, before: int | None, limit: int) -> list[WordSet]:
        query = select(*_BRIEF).order_by(word_sets.c.number.desc()).limit(limit)
        with self._database.read() as connection:
            rows = connection.execute(query if before is None else query.where(word_sets.c.number < before))
            return [WordSet(*row) for row in rows]

    def delete(self, name: str) -> None:
        with self._database.write() as connection:
            if not _remove(connection, name):
                raise _missing(name)
