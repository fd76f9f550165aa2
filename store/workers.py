"""The workers, their heartbeats, and which job fits on which."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from store.database import Database
from store.tables import jobs, workers

_REMEMBERED_SECONDS = 300  # for so long a job waits for the return of the only worker that is large enough
_LARGEST = select(func.max(workers.c.memory))


class Worker(NamedTuple):
    id: str
    host: str
    cores: int
    memory: int


class Needs(NamedTuple):
    cores: int
    memory: int


def has_room(connection: Connection, worker: str, needs: Needs, but: str | None = None) -> bool:
    """Whether a job fits beside the worker's others. One whose needs are unknown leaves no room."""
    size = connection.execute(select(workers.c.cores, workers.c.memory).where(workers.c.id == worker)).first()
    others = select(jobs.c.cores, jobs.c.memory).where(jobs.c.state == "running", jobs.c.worker == worker)
    taken = connection.execute(others.where(jobs.c.id != but)).all()
    if size is None or any(each.cores is None for each in taken):
        return False
    cores = min(needs.cores, size.cores) + sum(min(each.cores, size.cores) for each in taken)
    return bool(cores <= size.cores and needs.memory + sum(each.memory for each in taken) <= size.memory)


def next_fitting(connection: Connection, worker: str, kinds: Collection[str]) -> int | None:
    """The number of the oldest job that the worker could ever run, if it has room for it now.

    No smaller job overtakes it, so a large one never starves. A job that has outgrown every worker is taken
    too, to be refused.
    """
    own, largest = select(workers.c.memory).where(workers.c.id == worker).scalar_subquery(), _LARGEST.scalar_subquery()
    waiting = select(jobs.c.number, jobs.c.cores, jobs.c.memory, (jobs.c.memory > largest).label("is_hopeless"))
    waiting = waiting.where(jobs.c.state == "queued", jobs.c.kind.in_(kinds)).order_by(jobs.c.number)
    possible = jobs.c.memory.is_(None) | (jobs.c.memory <= own) | (jobs.c.memory > largest)
    if (job := connection.execute(waiting.where(possible).limit(1)).first()) is None:
        return None
    needs = Needs(1, 0) if job.cores is None or job.is_hopeless else Needs(job.cores, job.memory)
    return int(job.number) if has_room(connection, worker, needs) else None


class Workers:
    def __init__(self, database: Database, lease_seconds: float) -> None:
        self._database, self._seconds = database, lease_seconds

    def beat(self, worker: Worker, is_last: bool = False) -> None:
        now = self._database.now
        times = {"heartbeat_at": now, "lease_until": now + (0 if is_last else self._seconds)}
        with self._database.write() as connection:
            if not connection.execute(update(workers).where(workers.c.id == worker.id).values(**times)).rowcount:
                connection.execute(insert(workers).values(**worker._asdict(), **times, started_at=now))
            connection.execute(delete(workers).where(workers.c.lease_until < now - _REMEMBERED_SECONDS))

    def most_memory(self) -> int:
        with self._database.read() as connection:
            return connection.scalar(_LARGEST) or 0

    def all(self) -> list[dict[str, Any]]:
        """Newest first, each with whether it is `alive` and the ids of its `jobs`."""
        listed = select(workers, (workers.c.lease_until > self._database.now).label("alive"))
        with self._database.read() as connection:
            rows = connection.execute(listed.order_by(workers.c.started_at.desc())).all()
            running = connection.execute(select(jobs.c.worker, jobs.c.id).where(jobs.c.state == "running")).all()
        return [row._asdict() | {"jobs": [job for worker, job in running if worker == row.id]} for row in rows]
