"""The job queue: submitting, looking and cancelling. `attempts.py` takes the jobs from it."""

import hashlib
import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select

from store import registry
from store.access import acting, check_owner
from store.database import Database
from store.errors import ConflictError, LostJobError, NotFoundError, QueueFullError
from store.holds import hand_over
from store.jobs import UNFINISHED, Attempt, Job, Json, end_jobs, first_job, held_by
from store.settings import StoreSettings
from store.tables import inputs, jobs

_QUEUED_KINDS = select(jobs.c.kind).where(jobs.c.state == "queued").distinct()


class Tally(NamedTuple):
    kind: str
    state: str
    jobs: int
    oldest_seconds: float


def _pinned(connection: Connection, request: Json, reads: Json) -> tuple[Json, set[int]]:
    used: set[int] = set()

    def pin(kind: str, reference: str | list[str]) -> Any:
        if isinstance(reference, list):
            return [pin(kind, each) for each in reference]
        version = registry.resolve(connection, kind, reference)
        used.add(version.number)
        return version.reference

    return request | {field: pin(kind, request[field]) for field, kind in reads.items() if field in request}, used


class Queue:
    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self._database, self._settings = database, settings

    def _check_room(self, connection: Connection) -> None:
        most = self._settings.max_queued_jobs
        if connection.execute(select(func.count()).where(jobs.c.state == "queued")).scalar_one() >= most:
            raise QueueFullError(
                f"The queue is full: the limit is {most:,} (NEARWORD_MAX_QUEUED_JOBS). Try again later."
            )

    def check_room(self, idempotency_key: str | None) -> None:
        """Refuse what `submit` would, before its upload is read."""
        with self._database.read() as connection:
            if not (idempotency_key and first_job(connection, jobs.c.idempotency_key == idempotency_key)):
                self._check_room(connection)

    def submit(
        self,
        job_id: str,
        kind: str,
        request: Json,
        reads: Json | None = None,
        idempotency_key: str | None = None,
        parent: Attempt | None = None,
    ) -> Job:
        """Queue a job, or return the one that was queued under the same key.

        `reads` gives the kind of version that each such field of the request names, one or a list of them.
        Those are pinned to `name@version` now, and cannot be deleted until the job has ended.
        """
        digest = hashlib.sha256(json.dumps([kind, request], sort_keys=True).encode()).hexdigest()
        with self._database.write() as connection:
            if idempotency_key and (earlier := first_job(connection, jobs.c.idempotency_key == idempotency_key)):
                if earlier.digest != digest:
                    raise ConflictError(f"That Idempotency-Key belongs to another request, which is job {earlier.id}.")
                return earlier
            if parent and not first_job(connection, held_by(parent)):
                raise LostJobError
            if not parent:  # whose own acceptance covers its children
                self._check_room(connection)
            hand_over(connection, job_id)
            request, used = _pinned(connection, request, reads or {})
            fresh = {"state": "queued", "progress": {}, "attempts": 0, "crashes": 0, "created_at": self._database.now}
            fresh |= {"digest": digest, "parent": parent and parent.job, "owner": acting.get().key}
            added = insert(jobs).values(id=job_id, kind=kind, request=request, idempotency_key=idempotency_key, **fresh)
            job = Job(**connection.execute(added.returning(jobs)).one()._mapping)
            for number in used:
                connection.execute(insert(inputs).values(job=job_id, target=number))
            return job

    def get(self, job_id: str) -> Job:
        with self._database.read() as connection:
            if job := first_job(connection, jobs.c.id == job_id):
                return job
        raise NotFoundError(f"There is no job {job_id!r}.")

    def newest(self, state: str | None, before: int | None, limit: int) -> list[Job]:
        query = select(jobs).order_by(jobs.c.number.desc()).limit(limit)
        query = query if state is None else query.where(jobs.c.state == state)
        query = query if before is None else query.where(jobs.c.number < before)
        with self._database.read() as connection:
            return [Job(**row._mapping) for row in connection.execute(query)]

    def children(self, job_id: str) -> list[Job]:
        """Oldest first."""
        with self._database.read() as connection:
            rows = connection.execute(select(jobs).where(jobs.c.parent == job_id).order_by(jobs.c.number))
            return [Job(**row._mapping) for row in rows]

    def cancel(self, job_id: str) -> Job:
        """A job that has already ended stays as it is."""
        check_owner(self.get(job_id).owner, f"Job {job_id}")
        with self._database.write() as connection:
            end_jobs(connection, (jobs.c.id == job_id) & jobs.c.state.in_(UNFINISHED), "cancelled", self._database.now)
        return self.get(job_id)

    def waiting_kinds(self) -> set[str]:
        with self._database.read() as connection:
            return set(connection.scalars(_QUEUED_KINDS))

    def tally(self) -> tuple[list[Tally], list[Json]]:
        """The jobs by kind and state, and the progress of those that run."""
        age = self._database.now - func.min(jobs.c.created_at)
        groups = select(jobs.c.kind, jobs.c.state, func.count(), age).group_by(jobs.c.kind, jobs.c.state)
        with self._database.read() as connection:
            running = connection.scalars(select(jobs.c.progress).where(jobs.c.state == "running")).all()
            return [Tally(*row) for row in connection.execute(groups)], list(running)
