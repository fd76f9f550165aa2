"""A job's row."""

import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from store.tables import inputs, jobs

Json = dict[str, Any]
UNFINISHED = ("queued", "running")
NO_ROOM = {"phase": "waiting for room"}  # the progress of a job that did not fit beside others


class Attempt(NamedTuple):
    job: str
    number: int


@dataclass(frozen=True)
class Job:
    number: int
    id: str
    kind: str
    state: str
    request: Json
    parent: str | None
    idempotency_key: str | None
    digest: str
    resolved: Json | None
    progress: Json
    result: Json | None
    error: Json | None
    attempts: int
    crashes: int
    lease_until: float | None
    created_at: float
    started_at: float | None
    finished_at: float | None
    owner: str | None
    worker: str | None
    cores: int | None
    memory: int | None
    checkpoint: str | None

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.id, self.attempts)

    @property
    def ended(self) -> bool:
        return self.state not in UNFINISHED


def new_job_id() -> str:
    return secrets.token_hex(12)


def held_by(attempt: Attempt) -> ColumnElement[bool]:
    return (jobs.c.id == attempt.job) & (jobs.c.attempts == attempt.number) & (jobs.c.state == "running")


def first_job(connection: Connection, *conditions: ColumnElement[bool]) -> Job | None:
    row = connection.execute(select(jobs).where(*conditions).order_by(jobs.c.number).limit(1)).first()
    return None if row is None else Job(**row._mapping)


def end_jobs(connection: Connection, which: ColumnElement[bool], state: str, now: Any, **values: Any) -> None:
    """Their inputs are let go, and their unfinished children cancelled."""
    ending = update(jobs).where(which).values(state=state, finished_at=now, **values)
    if ended := connection.scalars(ending.returning(jobs.c.id)).all():
        connection.execute(delete(inputs).where(inputs.c.job.in_(ended)))
        end_jobs(connection, jobs.c.parent.in_(ended) & jobs.c.state.in_(UNFINISHED), "cancelled", now)
