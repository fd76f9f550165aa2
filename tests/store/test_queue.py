from concurrent.futures import ThreadPoolExecutor

import pytest

from store.errors import ConflictError, LostJobError, NotFoundError, QueueFullError
from store.registry import Draft
from tests.servers import until

DRAFT = Draft("model", "m", "a/1", {})


def test_each_job_is_claimed_once_and_in_order(store):
    for n in range(30):
        store.queue.submit(f"j{n}", "train", {})
    assert store.queue.claim(["ingest"]) is None
    assert store.queue.claim(["train"]).id == "j0"
    with ThreadPoolExecutor(6) as pool:
        claimed = list(pool.map(lambda _: store.queue.claim(["train"]), range(40)))
    assert sorted(job.id for job in claimed if job) == sorted(f"j{n}" for n in range(1, 30))


def expire(store, job_id):
    until(lambda: store.queue.recover() or store.queue.get(job_id).state != "running")


def test_a_worker_that_wakes_after_its_lease_publishes_nothing(store):
    store.queue.submit("a", "train", {})
    first = store.queue.claim(["train"])
    expire(store, "a")
    second = store.queue.claim(["train"])
    with pytest.raises(LostJobError):
        store.queue.succeed(first.attempt, DRAFT, {})
    store.queue.succeed(second.attempt, DRAFT, {})
    assert store.queue.get("a").result["model"] == "m@1"


def test_a_cancelled_job_publishes_nothing(store):
    store.queue.submit("a", "train", {})
    job = store.queue.claim(["train"])
    assert store.queue.cancel("a").state == "cancelled"
    with pytest.raises(LostJobError):
        store.queue.succeed(job.attempt, DRAFT, {})
    with pytest.raises(NotFoundError):
        store.registry.resolve("model", "m")


def test_crashes_are_capped_but_an_orderly_stop_is_not_counted(store):
    store.queue.submit("a", "train", {})
    for crash in (None, None, None, "it broke", "it ran out of memory"):
        store.queue.hand_back(store.queue.claim(["train"]).attempt, crash)
    assert store.queue.get("a").error["detail"].endswith("2 attempts. In the last, it ran out of memory.")


def test_a_key_finds_the_first_job_and_fits_no_other_request(store):
    assert [store.queue.submit(name, "train", {"dim": 2}, None, "key").id for name in "ab"] == ["a", "a"]
    with pytest.raises(ConflictError):
        store.queue.submit("c", "train", {"dim": 3}, None, "key")


def test_a_full_queue_refuses_all_but_repeats_and_children(store):
    store.settings.max_queued_jobs = 1
    store.queue.submit("parent", "sweep", {})
    parent = store.queue.claim(["sweep"]).attempt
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
