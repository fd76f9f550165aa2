"""Which stored folders nothing needs any more."""

from collections.abc import Collection

from sqlalchemy import select

from store.database import Database
from store.jobs import UNFINISHED
from store.storage import upload_key
from store.tables import holds, jobs, versions


def unneeded(database: Database, keys: Collection[str], are_copies: bool = False) -> list[str]:
    """The keys of ended jobs and of abandoned uploads that no version needs. A version keeps its upload.

    Copies are only a cache, so of those, whatever no version or unfinished job reads is unneeded.
    """
    job_of = {key: key.partition("/")[0] for key in keys}
    ids = set(job_of.values())
    states, made = select(jobs.c.id, jobs.c.state), select(versions.c.job, versions.c.folder)
    if len(ids) < 1000:
        states, made = states.where(jobs.c.id.in_(ids)), made.where(versions.c.job.in_(ids))
    with database.snapshot() as connection:
        state_of = {row.id: row.state for row in connection.execute(states)}
        published = connection.execute(made).all()
        held = connection.execute(select(holds.c.job, holds.c.lapsed)).all()
    needed = {folder for _, folder in published}
    if are_copies:
        return [key for key, job in job_of.items() if key not in needed and state_of.get(job) not in UNFINISHED]
    if any(job is None and not lapsed for job, lapsed in held):
        return []
    needed |= {upload_key(job) for job, _ in published}
    over = {job for job, state in state_of.items() if state not in UNFINISHED}
    over |= {job for job, lapsed in held if lapsed and job not in state_of}
    return [key for key, job in job_of.items() if job in over and key not in needed]
