"""Bringing a database up to this release's schema."""

from importlib.resources import files

from sqlalchemy import inspect

from store.database import Database
from store.errors import StoreError

HEAD = "0001"


def _revision(database: Database) -> str | None:
    with database.read() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def migrate(database: Database) -> None:
    """Safe for processes that start together: one migrates, and the others find it done."""
    revision = _revision(database)
    if revision == HEAD:
        return
    if revision and revision > HEAD:
        raise StoreError(
            f"The database is from a newer Nearword (schema {revision}; this has {HEAD}). Upgrade Nearword."
        )
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    if database.is_sqlite:
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    with database.write(is_long=True) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
        command.upgrade(config, "head")
