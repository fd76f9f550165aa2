import shutil

import pytest

from store.storage import BucketStorage


@pytest.mark.parametrize("in_bucket", [False, True])
def test_a_folder_is_kept_until_it_is_deleted(store, tmp_path, in_bucket):
    storage = BucketStorage("memory:///", tmp_path / "cache", store.scratch) if in_bucket else store.storage
    with store.scratch.folder() as folder:
        (folder / "a").write_text("oak")
        storage.put(folder, "job/1")
    shutil.rmtree(tmp_path / "cache/job", ignore_errors=True)
    assert (storage.fetch("job/1") / "a").read_text() == "oak"
    assert (storage.jobs(), storage.keys("job")) == (["job"], ["job/1"])
    storage.delete("job/1")
    assert storage.jobs() == []


def test_a_sweep_takes_only_scratch_that_nobody_holds(store):
    with store.scratch.folder() as held:
        (held.parent / "left").mkdir()
        store.scratch.sweep()
        assert list(held.parent.iterdir()) == [held]
