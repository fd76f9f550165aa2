import pytest

from store.errors import ConflictError, NotFoundError
from store.jobs import new_job_id
from store.registry import Draft


def publish(store, name="m"):
    store.queue.submit(new_job_id(), "train", {})
    store.attempts.succeed(store.attempts.claim(["train"]).attempt, Draft("model", name, "x", {}), {})
    return store.registry.resolve("model", name)


def test_numbers_are_never_used_twice(store):
    assert [publish(store).version for _ in range(2)] == [1, 2]
    store.delete("model", "m@2")
    assert store.registry.resolve("model", "m").version == 1
    store.delete("model", "m")
    assert publish(store).version == 3


def test_an_alias_moves_only_from_where_it_is_expected(store):
    publish(store), publish(store), publish(store)
    store.registry.set_alias("model", "m", "live", 1)
    with pytest.raises(ConflictError, match="is at version 1"):
        store.registry.set_alias("model", "m", "live", 3, expected=2)
    store.registry.set_alias("model", "m", "live", 2, expected=1)
    assert store.registry.resolve("model", "m@live").version == 2
    with pytest.raises(NotFoundError, match="no alias 'other'"):
        store.registry.resolve("model", "m@other")


def test_what_an_alias_or_a_job_uses_is_not_deleted(store):
    first, second = publish(store), publish(store)
    store.registry.set_alias("model", "m", "live", first.version)
    with pytest.raises(ConflictError, match="alias 'live'"):
        store.delete("model", "m")
    store.queue.submit("reader", "other", {"model": second.name}, {"model": "model"})
    with pytest.raises(ConflictError, match="Job reader"):
        store.delete("model", "m@2")
    store.queue.cancel("reader")
    store.delete("model", "m@2")
    assert store.registry.resolve("model", "m") == first
