from concurrent.futures import ThreadPoolExecutor

import pytest

from store.errors import LostJobError, NotFoundError
from store.registry import Draft
from tests.servers import until

DRAFT = Draft("model", "m", "a/1", {})


def test_each_job_is_claimed_once_and_in_order(store):
    for n in range(30):
        store.queue.submit(f"j{n}", "train", {})
    assert store.attempts.claim(["ingest"]) is None
    assert store.attempts.claim(["train"]).id == "j0"
    with ThreadPoolExecutor(6) as pool:
        claimed = list(pool.map(lambda _: store.attempts.claim(["train"]), range(40)))
    assert sorted(job.id for job in claimed if job) == sorted(f"j{n}" for n in range(1, 30))


def expire(store, job_id):
    until(lambda: store.attempts.recover() or store.queue.get(job_id).state != "running")


def test_a_worker_that_wakes_after_its_lease_publishes_nothing(store):
    store.queue.submit("a", "train", {})
    first = store.attempts.claim(["train"])
    expire(store, "a")
    second = store.attempts.claim(["train"])
    with pytest.raises(LostJobError):
        store.attempts.succeed(first.attempt, DRAFT, {})
    store.attempts.succeed(second.attempt, DRAFT, {})
    assert store.queue.get("a").result["model"] == "m@1"


def test_a_cancelled_job_publishes_nothing(store):
    store.queue.submit("a", "train", {})
    job = store.attempts.claim(["train"])
    assert store.queue.cancel("a").state == "cancelled"
    with pytest.raises(LostJobError):
        store.attempts.succeed(job.attempt, DRAFT, {})
    with pytest.raises(NotFoundError):
        store.registry.resolve("model", "m")


def test_crashes_are_capped_but_an_orderly_stop_is_not_counted(store):
    store.queue.submit("a", "train", {})
    for crash in (None, None, None, "it broke", "it ran out of memory"):
        store.attempts.hand_back(store.attempts.claim(["train"]).attempt, crash)
    assert store.queue.get("a").error["detail"].endswith("2 attempts. In the last, it ran out of memory.")
