"""Named lists of words that filter queries, and are replaced whole."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select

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


class WordSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, name: str, words: Sequence[str]) -> WordSet:
        distinct = list(dict.fromkeys(words))
        with self._database.write() as connection:
            connection.execute(delete(word_sets).where(word_sets.c.name == name))
            added = insert(word_sets).values(name=name, size=len(distinct), words=distinct).returning(*_BRIEF)
            return WordSet(*connection.execute(added).one())

    def get(self, name: str, with_words: bool = False) -> WordSet:
        query = select(word_sets) if with_words else select(*_BRIEF)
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
            if not connection.execute(delete(word_sets).where(word_sets.c.name == name)).rowcount:
                raise _missing(name)
