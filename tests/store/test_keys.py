from contextvars import copy_context

import pytest

from store.access import Actor, acting
from store.errors import ForbiddenError, NotFoundError


def test_revoking_the_last_key_does_not_open_the_server(store):
    assert store.keys.actors() is None
    key, secret = store.keys.create("only", "read")
    assert list(store.keys.actors().values()) == [(key.id, "read")]
    with pytest.raises(NotFoundError):
        store.keys.revoke("other")
    store.keys.revoke(secret)
    assert store.keys.actors() == {}


def test_a_reader_cannot_write_by_any_route(store):
    reading = copy_context()
    reading.run(acting.set, Actor("a", "read"))
    with pytest.raises(ForbiddenError):
        reading.run(store.word_sets.put, "trees", ["oak"])
