import pytest

from store.errors import ConflictError, QueueFullError


def test_a_key_finds_the_first_job_and_fits_no_other_request(store):
    assert [store.queue.submit(name, "train", {"dim": 2}, None, "key").id for name in "ab"] == ["a", "a"]
    with pytest.raises(ConflictError):
        store.queue.submit("c", "train", {"dim": 3}, None, "key")


def test_a_full_queue_refuses_all_but_repeats_and_children(store):
    store.settings.max_queued_jobs = 1
    store.queue.submit("parent", "sweep", {})
    parent = store.attempts.claim(["sweep"]).attempt
    assert [store.queue.submit(name, "train", {}, None, "key").id for name in "ab"] == ["a", "a"]
    with pytest.raises(QueueFullError, match="NEARWORD_MAX_QUEUED_JOBS"):
        store.queue.submit("c", "train", {})
    assert store.queue.submit("child", "train", {}, parent=parent).parent == "parent"


def test_both_databases_take_the_same_odd_values(store):
    assert store.queue.submit("a", "train", {"word": "\0\ud800", "x": float("nan")}).request == {
        "word": "\0\ud800",
        "x": None,
    }
    assert len(store.queue.newest(None, 10**18 - 1, 5)) == 1
