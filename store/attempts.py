"""The workers' side of the queue: they hold jobs on a lease.

Each claim is a new attempt. Every write of a worker names its attempt and does nothing unless that
attempt still holds the job, so a worker that was paused past its lease can publish nothing.
"""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import Connection, func, select, update

from store import registry
from store.database import Database
from store.errors import LostJobError
from store.jobs import NO_ROOM, Attempt, Job, Json, end_jobs, first_job, held_by
from store.registry import Draft
from store.settings import StoreSettings
from store.tables import jobs
from store.workers import Needs, has_room, next_fitting


class Attempts:
    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self._database, self._settings = database, settings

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
            if (job := first_job(connection, held_by(attempt))) is None:
                raise LostJobError
            fits = job.worker is None or has_room(connection, job.worker, needs, but=job.id)
            waiting = {} if fits else {"state": "queued", "progress": NO_ROOM}
            recording = update(jobs).where(held_by(attempt)).values(**needs._asdict(), **waiting, resolved=resolved)
            connection.execute(recording)
        if not fits:
            raise LostJobError

    def holds(self, attempt: Attempt) -> bool:
        with self._database.read() as connection:
            return connection.scalar(select(jobs.c.number).where(held_by(attempt))) is not None

    def record(self, attempt: Attempt, **values: Any) -> None:
        with self._database.write() as connection:
            if not connection.execute(update(jobs).where(held_by(attempt)).values(**values)).rowcount:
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
            if not first_job(connection, held_by(attempt)):
                raise LostJobError
            end_jobs(
                connection,
                held_by(attempt),
                "succeeded",
                self._database.now,
                result=record(connection),
                progress=progress,
            )

    def fail(self, attempt: Attempt, error: Json) -> None:
        with self._database.write() as connection:
            end_jobs(connection, held_by(attempt), "failed", self._database.now, error=error)

    def _hand_back(self, connection: Connection, job: Job, crash: str | None) -> None:
        crashes = job.crashes + (crash is not None)
        if crashes < self._settings.max_attempts:
            connection.execute(
                update(jobs).where(held_by(job.attempt)).values(state="queued", crashes=crashes, progress={})
            )
        else:
            detail = f"The job was given up after {crashes} attempts. In the last, {crash}."
            error = {"title": "Internal Server Error", "status": 500, "detail": detail}
            end_jobs(connection, held_by(job.attempt), "failed", self._database.now, crashes=crashes, error=error)

    def hand_back(self, attempt: Attempt, crash: str | None = None) -> None:
        """Queue the job again. Crashes are counted, and `crash` says what happened."""
        with self._database.write() as connection:
            if job := first_job(connection, held_by(attempt)):
                self._hand_back(connection, job, crash)

    def recover(self) -> None:
        """Queue again the jobs whose lease has run out."""
        expired = (jobs.c.state == "running") & (jobs.c.lease_until < self._database.now)
        with self._database.read() as connection:
            if first_job(connection, expired) is None:
                return
        with self._database.write() as connection:
            while job := first_job(connection, expired):
                self._hand_back(connection, job, "its worker stopped answering")
