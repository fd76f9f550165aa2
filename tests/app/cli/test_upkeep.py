import shutil

import pytest

from nearword import folder
from nearword_client import Client
from store.backup import restore
from store.errors import StoreError
from tests.servers import command, damage, running
from tests.texts import GROUPS, planted

VECTORS = b"oak 1 0\nelm 1 1"


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup of a serving default store in which a job was running, with a key and the answers to expect."""
    data, backup = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("backup") / "monday"
    key = command(data, "keys", "create").stdout.strip()
    with running(data, "--processes", "1") as server, Client(server.url, key, trust_env=False) as client:
        client.upload(planted().encode(), "text"), client.put_word_set("trees", GROUPS[0])
        models = [client.train("cbow", "text", "m", dim=8, seed=seed) for seed in (1, 2, 3)]
        client.set_alias("m", "live", 1), client.delete_model("m@3")
        job = client.start_training("skipgram", "text", "endless", epochs=10_000, dim=300)
        assert server.command("backup", backup).returncode == 0
        client.cancel(job)
        assert "new folder" in server.command("backup", backup).stderr
    return backup, key, models[0].info, job


def test_a_backup_restores_into_a_serving_store_and_later_repairs_it(backed_up, tmp_path, fresh):
    backup, key, info, job = backed_up
    before = {path: path.is_file() and path.read_bytes() for path in backup.rglob("*")}
    with running(tmp_path, "--processes", "1", **fresh()) as server, Client(server.url, key, trust_env=False) as client:
        assert "Restored 3 versions" in server.command("restore", backup).stderr
        assert client.cancel(job).state == "cancelled"  # it had been queued again, and is still this key's
        assert client.model("m@live").info == info.model_copy(update={"aliases": ["live"]})
        assert client.model("m").most_similar("red", topn=1, allow_set="trees")[0][0] in GROUPS[0]
        assert client.import_model(VECTORS, "m").info.version == 4

        client.delete_model("m@2")
        with server.store() as store:
            damage(store, "corpus", "text", "text.txt")
        assert server.command("check").stdout == "corpus\ttext@1\ttext.txt does not match its checksum\n"
        assert "text@1 is damaged" in server.command("backup", tmp_path / "refused/backup").stderr
        assert not any((tmp_path / "refused").iterdir())
        assert "Restored 2 versions" in server.command("restore", backup).stderr
        assert [each.version for each in client.model_versions("m")] == [4, 2, 1]
        assert client.job(job.id).state == "cancelled"

        assert server.command("prune", "--keep", 1).stdout == "model\tm@2\n"
        assert server.command("backup", tmp_path / "tuesday").returncode == 0
    assert "Restored 3 versions" in command(tmp_path / "other", "restore", tmp_path / "tuesday").stderr
    assert {path: path.is_file() and path.read_bytes() for path in backup.rglob("*")} == before


def test_an_unrelated_store_and_a_damaged_backup_are_refused(backed_up, store, tmp_path):
    next(shutil.copytree(backed_up[0], tmp_path / "bad").rglob("vectors.npy")).write_text("dust")
    with pytest.raises(StoreError, match="is damaged: vectors"):
        restore(store, tmp_path / "bad", folder.damage)
    store.queue.submit("own", "train", {})
    with pytest.raises(StoreError, match="Restore into an empty one"):
        restore(store, backed_up[0], folder.damage)
    assert store.registry.all() == []
