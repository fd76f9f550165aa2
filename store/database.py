"""Connections and transactions, on SQLite or PostgreSQL."""

import errno
import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Double, Engine, create_engine, event, literal_column, make_url, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import OperationalError

from store.access import check_writer
from store.errors import OutageError, StoreError

_WRITE_LOCK = 0x4E656172  # any number that other users of the PostgreSQL database do not lock
_PATIENCE_SECONDS = 30


def _to_json(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:  # JSON has no NaN, and PostgreSQL holds to that
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))


_COMMON: dict[str, Any] = {"hide_parameters": True, "json_serializer": _to_json}


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")


def _postgresql(url: URL) -> Engine:
    # A machine that vanishes sends no reset, so only these timeouts notice it.
    timeouts = {"connect_timeout": "5", "tcp_user_timeout": f"{_PATIENCE_SECONDS}000", "keepalives_idle": "10"}
    url = url.set(drivername="postgresql+psycopg", query=timeouts | dict(url.query))
    try:
        return create_engine(url, pool_pre_ping=True, pool_size=4, max_overflow=0, pool_timeout=None, **_COMMON)
    except ImportError:
        raise StoreError('PostgreSQL needs its driver. Install it: pip install ".[postgres]"') from None


def _translate(context: ExceptionContext) -> Exception | None:
    cause = context.original_exception
    if getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(cause, "sqlstate", "") == "53100":
        return OSError(errno.ENOSPC, "The database's disk is full")
    is_outage = context.is_disconnect or isinstance(context.sqlalchemy_exception, OperationalError)
    return OutageError("The database does not answer. Try again.") if is_outage and not context.is_pre_ping else None


class Database:
    def __init__(self, url: str | URL, lease_seconds: float = 10) -> None:
        url = make_url(url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self.engine = create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS}, max_overflow=-1, **_COMMON)
            event.listen(self.engine, "connect", _prepare_sqlite)
            self._begin, clock = "BEGIN IMMEDIATE", "((julianday('now') - 2440587.5) * 86400.0)"
        else:
            self.engine = _postgresql(url)
            # The timeout takes the lock from a writer that froze, before the others lose their leases over it.
            timeout = f"set_config('idle_in_transaction_session_timeout', '{max(lease_seconds / 2, 2):.0f}s', true)"
            self._begin = f"SELECT {timeout}, pg_advisory_xact_lock({_WRITE_LOCK})"
            clock = "CAST(extract(epoch FROM clock_timestamp()) AS double precision)"
        event.listen(self.engine, "handle_error", _translate, retval=True)
        # Leases run on the database's clock, so that workers need not agree on the time.
        self.now = literal_column(clock, Double)

    def time(self) -> float:
        with self.read() as connection:
            return float(connection.execute(select(self.now)).scalar_one())

    def read(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see one moment, and hold up no writer."""
        with self.read() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, is_long: bool = False) -> Iterator[Connection]:
        """A transaction. Writers take turns, so what one has read stays true until it commits.

        A long one may compute between its statements for as long as it likes.
        """
        check_writer()
        with self.engine.begin() as connection:
            connection.exec_driver_sql(self._begin)
            if is_long and not self.is_sqlite:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection
