import pytest

from store.errors import LostJobError
from store.workers import Needs, Worker


def start(store, worker, needs):
    """The id of the job that the worker takes and finds room for."""
    if job := store.attempts.claim(["train"], worker, if_it_fits=True):
        store.attempts.reserve(job.attempt, needs, {})
        return job.id


@pytest.fixture
def queued(store):
    store.workers.beat(Worker("small", "", 4, 100))
    for name in "abcd":
        store.queue.submit(name, "train", {})
    return store


@pytest.mark.parametrize("needs", [Needs(3, 10), Needs(1, 70)])
def test_jobs_share_a_worker_until_cores_or_memory_run_out_and_none_overtakes(queued, needs):
    assert [start(queued, "small", Needs(1, 20)) for _ in range(2)] == ["a", "b"]
    with pytest.raises(LostJobError):
        start(queued, "small", needs)
    assert (queued.queue.get("c").state, queued.queue.get("c").crashes) == ("queued", 0)
    assert start(queued, "small", needs) is None
    queued.queue.cancel("a")
    assert start(queued, "small", needs) == "c"


def test_a_job_of_unknown_needs_runs_alone_and_a_waiting_parent_takes_no_room(queued):
    queued.queue.submit("parent", "sweep", {})
    assert queued.attempts.claim(["sweep"], "small").id == "parent"
    first = queued.attempts.claim(["train"], "small", if_it_fits=True)
    assert queued.attempts.claim(["train"], "small", if_it_fits=True) is None
    queued.attempts.reserve(first.attempt, Needs(64, 100), {})  # more threads than cores


def test_a_large_job_is_left_to_a_large_worker(queued):
    queued.workers.beat(Worker("large", "", 4, 1000))
    with pytest.raises(LostJobError):
        start(queued, "small", Needs(1, 500))
    assert [start(queued, "small", Needs(1, 10)), start(queued, "large", Needs(1, 500))] == ["b", "a"]
