import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from store.errors import StoreError
from store.schema import HEAD
from store.settings import StoreSettings
from store.store import Store
from store.tables import metadata
from tests.servers import environment


def test_the_migrations_make_the_tables(store):
    with store.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == HEAD


def test_a_newer_database_is_refused_untouched(store):
    with store.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    store.close()

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in store.settings.folder.rglob("*")}

    before = contents()
    with pytest.raises(StoreError, match="newer Nearword"):
        Store(store.settings)
    assert contents() == before


def test_processes_that_start_together_migrate_once(tmp_path, fresh):
    script = "from store.starting import *; import alembic.command; print(flush=True); input(); Store(StoreSettings())"
    settings = fresh()
    places = [environment(data_dir=tmp_path / str(n if settings else 0), **settings) for n in range(4)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    processes = [subprocess.Popen([sys.executable, "-c", script], env=place, **pipes) for place in places]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    assert [process.communicate() and process.returncode for process in processes] == [0] * 4


@pytest.mark.parametrize("is_shared", [False, True])
def test_the_data_is_private_and_a_folder_with_other_things_keeps_its_permissions(tmp_path, is_shared):
    tmp_path.chmod(0o755)
    if is_shared:
        (tmp_path / "notes").touch(0o600)
    store = Store(StoreSettings(data_dir=tmp_path))
    store.word_sets.put("trees", ["oak"])
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}
    assert tmp_path.stat().st_mode & 0o777 == (0o755 if is_shared else 0o700)
