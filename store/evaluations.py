"""Scores of model versions on datasets. They go when their model does."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select

from store.database import Database
from store.tables import evaluations, versions


class Score(NamedTuple):
    dataset: str  # name@version
    settings: str  # equal for scores that can be compared
    report: dict[str, Any]
    outcomes: bytes


class Listed(NamedTuple):
    number: int
    model: str  # name@version
    dataset: str
    settings: str
    report: dict[str, Any]


def keep_scores(connection: Connection, model: int, scores: Iterable[Score]) -> None:
    for score in scores:
        same = (evaluations.c.dataset == score.dataset) & (evaluations.c.settings == score.settings)
        connection.execute(delete(evaluations).where(evaluations.c.model == model, same))
        connection.execute(insert(evaluations).values(model=model, **score._asdict()))


class Evaluations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def newest(
        self, models: Collection[int] | None, dataset: str | None, before: int | None = None, limit: int | None = None
    ) -> list[Listed]:
        own = evaluations.c
        query = select(own.number, versions.c.name, versions.c.version, own.dataset, own.settings, own.report)
        query = query.join(versions).order_by(own.number.desc()).limit(limit)
        query = query if models is None else query.where(own.model.in_(models))
        query = query if dataset is None else query.where(own.dataset == dataset)
        with self._database.read() as connection:
            rows = connection.execute(query if before is None else query.where(own.number < before))
            return [Listed(number, f"{name}@{version}", *rest) for number, name, version, *rest in rows]

    def outcomes(self, numbers: Collection[int]) -> dict[int, bytes]:
        query = select(evaluations.c.number, evaluations.c.outcomes).where(evaluations.c.number.in_(numbers))
        with self._database.read() as connection:
            return {row.number: row.outcomes for row in connection.execute(query)}
