import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from store.errors import StoreError
from store.schema import HEAD
from store.store import Store
from store.tables import metadata


def test_the_migrations_make_the_tables(store):
    with store.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == HEAD


def test_a_newer_database_is_refused(store):
    with store.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Nearword"):
        Store(store.settings)
