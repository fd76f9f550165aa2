"""Leases on stored folders that no row names: an upload before its job is queued, and whatever a backup copies.

A folder that this database has never heard of is never deleted, because it may be another database's. So an
upload is announced here first. If its process dies, the hold lapses, and that marks the folder as left over.
"""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, delete, insert, select, update

from store.database import Database
from store.errors import OutageError
from store.tables import holds

_REMEMBERED_SECONDS = 7 * 86400  # a paused process may wake up and go on writing


def hand_over(connection: Connection, job_id: str) -> None:
    """From now on the job's row speaks for its folders."""
    if connection.scalar(delete(holds).where(holds.c.job == job_id).returning(holds.c.lapsed)):
        raise OutageError("The server stalled while it stored the upload. Send it again.")


class Holds:
    def __init__(self, database: Database, lease_seconds: float) -> None:
        self._database, self._seconds = database, lease_seconds

    def _set(self, hold: str, **values: object) -> None:
        with suppress(OutageError, OSError), self._database.write() as connection:  # it then lapses by itself
            connection.execute(update(holds).where(holds.c.id == hold).values(**values))

    @contextmanager
    def holding(self, job_id: str | None) -> Iterator[None]:
        """Keep the folders of a job that is about to be queued, or with None, all folders."""
        hold, until, done = secrets.token_hex(12), self._database.now + self._seconds, threading.Event()
        with self._database.write() as connection:
            connection.execute(insert(holds).values(id=hold, job=job_id, lease_until=until, lapsed=False))

        def renew() -> None:
            while not done.wait(self._seconds / 4):
                self._set(hold, lease_until=until)

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            done.set()
            self._set(hold, lapsed=True)

    def expire(self) -> None:
        """A write, so that a hold lapses either before its job is queued or not at all."""
        now = self._database.now
        expired = ~holds.c.lapsed & (holds.c.lease_until < now)
        forgotten = holds.c.lease_until < now - _REMEMBERED_SECONDS
        with self._database.read() as connection:
            if connection.scalar(select(holds.c.id).where(expired | forgotten).limit(1)) is None:
                return
        with self._database.write() as connection:
            connection.execute(delete(holds).where(holds.c.lapsed, forgotten))
            connection.execute(update(holds).where(expired).values(lapsed=True))
