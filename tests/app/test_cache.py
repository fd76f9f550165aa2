import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from app.cache import Cache
from tests.store.test_registry import publish


def test_the_least_recently_used_leave_when_the_budget_is_passed(store):
    cache = Cache(store, "model", lambda _: SimpleNamespace(bytes=40), 100)

    async def use():
        for name in ("a", "b", "a@1", "c"):
            await cache.get(name)

    for name in "abc":
        publish(store, name)
    asyncio.run(use())
    assert list(cache.open) == ["a@1", "c@1"]


def test_a_model_that_is_loading_holds_up_no_other(store):
    loaded, loads = threading.Event(), []

    def read(_):
        loads.append(1)
        assert len(loads) == 1 or loaded.wait(60)
        return SimpleNamespace(bytes=1)

    async def use(cache):
        await cache.get("open")
        waiting = asyncio.gather(cache.get("slow"), cache.get("slow@1"))
        await asyncio.sleep(0.2)
        await cache.get("open")
        loaded.set()
        await waiting

    publish(store, "open"), publish(store, "slow")
    asyncio.run(use(Cache(store, "model", read, 100)))
    assert len(loads) == 2


def test_moving_an_alias_under_load_fails_no_request(client, http):
    client.set_alias("loaded", "live", client.import_model(b"oak 1 0\nelm 1 1", "loaded").info.version)
    stop = threading.Event()

    def ask():
        answers = set()
        while not stop.is_set():
            answers.add(http.get("/v1/models/loaded@live/neighbors?word=oak").raise_for_status().json()["model"])
        return answers

    with ThreadPoolExecutor(4) as pool:
        askers = [pool.submit(ask) for _ in range(4)]
        for version in range(2, 7):
            client.import_model(b"oak 1 0\nelm 1 1", "loaded")
            client.set_alias("loaded", "live", version, expected=version - 1)
            client.delete_model(f"loaded@{version - 1}")
        stop.set()
    assert len(set().union(*(asker.result() for asker in askers))) > 2
