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
    dataset: str
    report: dict[str, Any]


def keep_scores(connection: Connection, model: int, scores: Iterable[Score]) -> None:
    for score in scores:
        same = (evaluations.c.dataset == score.dataset) & (evaluations.c.settings == score.settings)
        connection.execute(delete(evaluations).where(evaluations.c.model == model, same))
        connection.execute(insert(evaluations).values(model=model, **score._asdict()))


class Evaluations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_model(self, model: int, dataset: str | None, before: int | None, limit: int) -> list[Listed]:
        """Newest first."""
        own = evaluations.c
        query = select(own.number, own.dataset, own.report).where(own.model == model)
        query = query if dataset is None else query.where(own.dataset == dataset)
        query = query if before is None else query.where(own.number < before)
        with self._database.read() as connection:
            return [Listed(*row) for row in connection.execute(query.order_by(own.number.desc()).limit(limit))]

    def outcomes(
        self, dataset: str, settings: str, models: Collection[int] | None, limit: int | None = None
    ) -> dict[str, bytes]:
        """By `name@version`, oldest model first: of these models, or of those that were scored last."""
        own = evaluations.c
        query = select(own.model, versions.c.name, versions.c.version, own.outcomes).join(versions)
        query = query.where(own.dataset == dataset, own.settings == settings)
        query = query if models is None else query.where(own.model.in_(models))
        with self._database.read() as connection:
            rows = sorted(connection.execute(query.order_by(own.number.desc()).limit(limit)))
        return {f"{name}@{version}": outcomes for _, name, version, outcomes in rows}
