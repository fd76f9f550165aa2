"""All of a database's rows as plain values, to be added to another database of either kind."""

from typing import Any

from sqlalchemy import Connection, Table, func, select, update
from sqlalchemy.dialects import postgresql, sqlite

from store.database import Database
from store.errors import ConflictError
from store.jobs import UNFINISHED
from store.tables import holds, inputs, jobs, metadata, names, versions, word_sets, workers

type Rows = dict[Table, list[dict[str, Any]]]
_TABLES = [table for table in metadata.sorted_tables if table not in (workers, holds)]  # those are of live processes
_IDENTITIES = {jobs: "id", versions: "folder", word_sets: "name"}


def read_rows(database: Database) -> Rows:
    """As of one moment. A job that is running is given as queued, to start again."""
    with database.snapshot() as connection:
        rows = {table: [row._asdict() for row in connection.execute(select(table))] for table in _TABLES}
    for job in rows[jobs]:
        if job["state"] in UNFINISHED:
            job.update(state="queued", progress={}, checkpoint=None, worker=None)
    return rows


def check_related(connection: Connection, rows: Rows) -> None:
    """Rows keep their numbers, so the database must be empty or have the same past."""
    for table, identity in _IDENTITIES.items():
        present = {row[0]: row[1] for row in connection.execute(select(table.c.number, table.c[identity]))}
        if any(present.get(row["number"], row[identity]) != row[identity] for row in rows[table]):
            raise ConflictError("This store has data that does not come from the backup. Restore into an empty one.")


def add_rows(database: Database, rows: Rows) -> None:
    """Add those that are missing, in one transaction. Those that are there stay as they are."""
    insert = sqlite.insert if database.is_sqlite else postgresql.insert
    with database.write(is_long=True) as connection:
        check_related(connection, rows)
        known = set(connection.scalars(select(jobs.c.id)))
        for table, found in (rows | {inputs: [row for row in rows[inputs] if row["job"] not in known]}).items():
            if not found:
                continue
            connection.execute(insert(table).on_conflict_do_nothing(), found)
            if "number" in table.c and not database.is_sqlite:  # which counts on from its largest by itself
                sequence = func.pg_get_serial_sequence(table.name, "number")
                last = max(row["number"] for row in found)
                connection.execute(select(func.setval(sequence, func.greatest(last, func.nextval(sequence)))))
        for row in rows[names]:
            behind = update(names).filter_by(kind=row["kind"], name=row["name"])
            connection.execute(behind.where(names.c.last_version < row["last_version"]).values(row))
