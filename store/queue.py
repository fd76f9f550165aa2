"""The job queue: a table whose rows workers hold on a lease.

Each claim is a new attempt. Every write of a worker names its attempt and does nothing unless that
attempt still holds the job, so a worker that was paused past its lease can publish nothing.
"""

import hashlib
import json
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from store import registry
from store.access import acting, check_owner
from store.database import Database
from store.errors import ConflictError, LostJobError, NotFoundError, QueueFullError
from store.holds import hand_over
from store.registry import Draft
from store.settings import StoreSettings
from store.tables import inputs, jobs
from store.workers import Needs, has_room, next_fitting

Json = dict[str, Any]
UNFINISHED = ("queued", "running")
NO_ROOM = {"phase": "waiting for room"}  # the progress of a job that did not fit beside others
_QUEUED_KINDS = select(jobs.c.kind).where(jobs.c.state == "queued").distinct()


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


class Tally(NamedTuple):
    kind: str
    state: str
    jobs: int
    oldest_seconds: float


def new_job_id() -> str:
    return secrets.token_hex(12)


def _held(attempt: Attempt) -> ColumnElement[bool]:
    return (jobs.c.id == attempt.job) & (jobs.c.attempts == attempt.number) & (jobs.c.state == "running")


def _first(connection: Connection, *conditions: ColumnElement[bool]) -> Job | None:
    row = connection.execute(select(jobs).where(*conditions).order_by(jobs.c.number).limit(1)).first()
    return None if row is None else Job(**row._mapping)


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
            if not (idempotency_key and _first(connection, jobs.c.idempotency_key == idempotency_key)):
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
            if idempotency_key and (earlier := _first(connection, jobs.c.idempotency_key == idempotency_key)):
                if earlier.digest != digest:
                    raise ConflictError(f"That Idempotency-Key belongs to another request, which is job {earlier.id}.")
                return earlier
            if parent and not _first(connection, _held(parent)):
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
            if job := _first(connection, jobs.c.id == job_id):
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

    def _end(self, connection: Connection, which: ColumnElement[bool], state: str, **values: Any) -> bool:
        ending = update(jobs).where(which).values(state=state, finished_at=self._database.now, **values)
        if ended := connection.scalars(ending.returning(jobs.c.id)).all():
            connection.execute(delete(inputs).where(inputs.c.job.in_(ended)))
            self._end(connection, jobs.c.parent.in_(ended) & jobs.c.state.in_(UNFINISHED), "cancelled")
        return bool(ended)

    def cancel(self, job_id: str) -> Job:
        """A job that has already ended stays as it is."""
        check_owner(self.get(job_id).owner, f"Job {job_id}")
        with self._database.write() as connection:
            self._end(connection, (jobs.c.id == job_id) & jobs.c.state.in_(UNFINISHED), "cancelled")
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

    def claim(self, kinds: Collection[str], worker: str | None = None, if_it_fits: bool = False) -> Job | None:
        """Take the oldest queued job of these kinds. Unless it must fit, it counts as needing nothing."""
        oldest = select(func.min(jobs.c.number)).where(jobs.c.state == "queued", jobs.c.kind.in_(kinds))

        def choose(connection: Connection) -> int | None:
            return next_fitting(connection, worker, kinds) if worker and if_it_fits else connection.scalar(oldest)

        with self._database.read() as connection:  # a worker that has nothing to take takes no write lock
            if choose(connection) is None:
                return None
        now, needs = self._database.now, {} if if_it_fits else Needs(0, 0)._asdict()
        claiming = update(jobs).values(state="running", attempts=jobs.c.attempts + 1, progress={"phase": "starting"})
        claiming = claiming.values(lease_until=now + self._settings.lease_seconds, worker=worker, **needs)
        claiming = claiming.values(started_at=func.coalesce(jobs.c.started_at, now)).returning(jobs)
        with self._database.write() as connection:
            row = connection.execute(claiming.where(jobs.c.number == choose(connection))).first()
        return None if row is None else Job(**row._mapping)

    def reserve(self, attempt: Attempt, needs: Needs, resolved: Json) -> None:
        """Record the job's choices and needs. If its worker has no room for those, it goes back to the queue."""
        with self._database.write() as connection:
            if (job := _first(connection, _held(attempt))) is None:
                raise LostJobError
            fits = job.worker is None or has_room(connection, job.worker, needs, but=job.id)
            waiting = {} if fits else {"state": "queued", "progress": NO_ROOM}
            recording = update(jobs).where(_held(attempt)).values(**needs._asdict(), **waiting, resolved=resolved)
            connection.execute(recording)
        if not fits:
            raise LostJobError

    def holds(self, attempt: Attempt) -> bool:
        with self._database.read() as connection:
            return connection.scalar(select(jobs.c.number).where(_held(attempt))) is not None

    def record(self, attempt: Attempt, **values: Any) -> None:
        with self._database.write() as connection:
            if not connection.execute(update(jobs).where(_held(attempt)).values(**values)).rowcount:
                raise LostJobError

    def renew(self, attempt: Attempt) -> None:
        self.record(attempt, lease_until=self._database.now + self._settings.lease_seconds)

    def succeed(self, attempt: Attempt, draft: Draft, progress: Json) -> None:
        """Publish the version and end the job, in one transaction."""
        now = self._database.now
        self.conclude(attempt, lambda writing: registry.publish(writing, draft, attempt.job, now).as_result(), progress)

    def conclude(self, attempt: Attempt, record: Callable[[Connection], Json], progress: Json) -> None:
        """End the job in the transaction in which `record` stores what it made and gives its result."""
        with self._database.write() as connection:
            if not _first(connection, _held(attempt)):
                raise LostJobError
            self._end(connection, _held(attempt), "succeeded", result=record(connection), progress=progress)

    def fail(self, attempt: Attempt, error: Json) -> None:
        with self._database.write() as connection:
            self._end(connection, _held(attempt), "failed", error=error)

    def _hand_back(self, connection: Connection, job: Job, crash: str | None) -> None:
        crashes = job.crashes + (crash is not None)
        if crashes < self._settings.max_attempts:
            connection.execute(
                update(jobs).where(_held(job.attempt)).values(state="queued", crashes=crashes, progress={})
            )
        else:
            detail = f"The job was given up after {crashes} attempts. In the last, {crash}."
            error = {"title": "Internal Server Error", "status": 500, "detail": detail}
            self._end(connection, _held(job.attempt), "failed", crashes=crashes, error=error)

    def hand_back(self, attempt: Attempt, crash: str | None = None) -> None:
        """Queue the job again. Crashes are counted, and `crash` says what happened."""
        with self._database.write() as connection:
            if job := _first(connection, _held(attempt)):
                self._hand_back(connection, job, crash)

    def recover(self) -> None:
        """Queue again the jobs whose lease has run out."""
        expired = (jobs.c.state == "running") & (jobs.c.lease_until < self._database.now)
        with self._database.read() as connection:
            if _first(connection, expired) is None:
                return
        with self._database.write() as connection:
            while job := _first(connection, expired):
                self._hand_back(connection, job, "its worker stopped answering")
