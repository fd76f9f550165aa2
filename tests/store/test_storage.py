import os

from store.bucket import BucketStorage


def keep(store, key, **files):
    with store.scratch.folder() as folder:
        for name, data in files.items():
            (folder / name.replace("_", ".")).write_bytes(data)
        store.storage.put(folder, key)


def test_a_folder_is_kept_until_it_is_deleted(store):
    files = {"empty": b"", "large": os.urandom(17 << 20)}  # more than one part
    keep(store, "job/1", **files)
    keep(store, "job/10", a=b"oak")
    assert {path.name: path.read_bytes() for path in store.storage.fetch("job/1").iterdir()} == files
    store.storage.delete("job/1")
    assert (store.storage.keys(), store.storage.keys("job"), store.storage.keys("jo")) == (["job/10"], ["job/10"], [])
    assert not store.storage.fetch("job/1").exists()


def test_a_copy_that_has_long_gone_unused_is_dropped_and_fetched_again(store, tmp_path):
    store.storage = BucketStorage("memory:///", tmp_path / "cache", store.scratch)
    store.queue.submit("job", "train", {})
    keep(store, "job/1", manifest_json=b"oak")
    store.sweep_here()
    assert list(store.storage.cached()) == ["job/1"]
    os.utime(store.storage.fetch("job/1"), (0, 0))
    store.sweep_here()
    assert store.storage.cached() == {}
    assert (store.storage.fetch("job/1") / "manifest.json").read_text() == "oak"


def test_a_sweep_takes_only_scratch_that_nobody_holds(store):
    with store.scratch.folder() as held:
        (held.parent / "left").mkdir()
        store.scratch.sweep()
        assert list(held.parent.iterdir()) == [held]
