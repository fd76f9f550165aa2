"""Open corpora and models, so that a query touches no database and reads no file twice."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from weakref import WeakSet

from starlette.concurrency import run_in_threadpool

from nearword.errors import DamagedError
from store.errors import NotFoundError
from store.registry import Version
from store.store import Store

# How long a process trusts what a name meant. A call that changes a name's meaning answers only after
# this long, so its caller finds the change in every process.
FRESH_SECONDS = 0.1
_MOST_OPEN = 100  # each holds a dozen file descriptors


class Sized(Protocol):
    bytes: int


class Opened[T: Sized](NamedTuple):
    reference: str  # name@version
    value: T


async def settle() -> None:
    await asyncio.sleep(FRESH_SECONDS)


class Recent[V]:
    """The outcome of a blocking call, which is trusted for a while. Used from the event loop only."""

    def __init__(self, call: Callable[[], V], seconds: float = FRESH_SECONDS) -> None:
        self._call, self._seconds, self._expires = call, seconds, 0.0
        self._task: asyncio.Task[V] | None = None

    async def get(self) -> V:
        if self._task is None or time.monotonic() > self._expires:
            self._expires = time.monotonic() + self._seconds
            self._task = asyncio.create_task(asyncio.to_thread(self._call))  # not behind the pool's slow queries
        return self._task.result() if self._task.done() else await asyncio.shield(self._task)


_CACHES: WeakSet[Cache[Any]] = WeakSet()


class Cache[T: Sized]:
    """Used from the event loop only. The least recently used are dropped when their files pass the budget."""

    def __init__(self, store: Store, kind: str, read: Callable[[Path], T], budget: int) -> None:
        self._store, self._kind, self._read, self._budget = store, kind, read, budget
        self._meanings: dict[str, tuple[float, asyncio.Task[Opened[T]]]] = {}
        self._opening: dict[str, asyncio.Future[T]] = {}
        self.open: OrderedDict[str, T] = OrderedDict()
        _CACHES.add(self)
        self.on_change: Callable[[bool], None] = lambda is_load: None

    async def get(self, reference: str) -> Opened[T]:
        now = time.monotonic()
        expires, task = self._meanings.get(reference, (0.0, None))
        if task is None or now > expires:
            task = asyncio.create_task(self._look_up(reference))
            self._meanings = {name: entry for name, entry in self._meanings.items() if entry[0] > now}
            self._meanings[reference] = now + FRESH_SECONDS, task
        return task.result() if task.done() else await asyncio.shield(task)

    def _find(self, reference: str) -> Version:
        version = self._store.registry.resolve(self._kind, reference)
        if version.reference in self.open:  # some of its files are read only when asked for, so its copy must stay
            self._store.storage.fetch(version.folder)
        return version

    async def _look_up(self, reference: str) -> Opened[T]:
        while True:
            version = await run_in_threadpool(self._find, reference)
            try:
                return Opened(version.reference, await self._load(version.reference, version.folder))
            except (DamagedError, FileNotFoundError) as error:
                await run_in_threadpool(self._store.storage.uncache, version.folder)  # the original may be whole
                # Not damage if the version was deleted while it was being opened.
                if await run_in_threadpool(self._store.registry.resolve, self._kind, reference) == version:
                    cause = error if isinstance(error, DamagedError) else "a file is missing"
                    raise DamagedError(f"The {self._kind} {version.reference} is damaged: {cause}.") from None

    async def _load(self, name: str, folder: str) -> T:
        if name not in self.open:
            if name not in self._opening:
                reading = run_in_threadpool(lambda: self._read(self._store.storage.fetch(folder)))
                self._opening[name] = asyncio.ensure_future(reading)
            try:
                self.open[name] = await self._opening[name]
            finally:
                is_first = self._opening.pop(name, None) is not None
            self.open.move_to_end(name)
            while len(self.open) > 1 and (len(self.open) > _MOST_OPEN or self.bytes > self._budget):
                self.open.popitem(last=False)
            self.on_change(is_first)
        self.open.move_to_end(name)
        return self.open[name]

    @property
    def bytes(self) -> int:
        return sum(value.bytes for value in self.open.values())

    async def drop_deleted(self) -> None:
        """Unmap deleted versions, whose files take disk space until then."""
        for name in list(self.open):
            try:
                await run_in_threadpool(self._store.registry.resolve, self._kind, name)
            except NotFoundError:
                self.open.pop(name, None)
                self._meanings.clear()
                self.on_change(False)


async def drop_deleted(store: Store) -> None:
    """From every cache of this store, whoever made it."""
    for cache in list(_CACHES):
        if cache._store is store:
            await cache.drop_deleted()
