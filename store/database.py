"""Connections and transactions, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Double, create_engine, event, literal_column, make_url, select

_WRITE_LOCK = 0x4E656172  # any number that other users of the PostgreSQL database do not lock


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")


class Database:
    def __init__(self, url: str | URL) -> None:
        url = make_url(url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self.engine = create_engine(url, connect_args={"timeout": 30}, max_overflow=-1)
            event.listen(self.engine, "connect", _prepare_sqlite)
            clock = "((julianday('now') - 2440587.5) * 86400.0)"
        else:
            self.engine = create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
            clock = "CAST(extract(epoch FROM clock_timestamp()) AS double precision)"
        # Leases run on the database's clock, so that workers need not agree on the time.
        self.now = literal_column(clock, Double)

    def time(self) -> float:
        with self.read() as connection:
            return float(connection.execute(select(self.now)).scalar_one())

    def read(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction. Writers take turns, so what one has read stays true until it commits."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
            )
            yield connection
