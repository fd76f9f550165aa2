"""Claims the jobs that fit this machine, keeps their leases, and clears up after them."""

import queue
import secrets
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from nearword import machine
from store.errors import OutageError
from store.logs import event, log
from store.store import Store
from store.workers import Worker
from workers.kinds import LANES
from workers.slot import Slot

_TICK = 0.03
_SPARE_SECONDS = 300  # for which a lane keeps more than one idle child
_MEMORY_SHARE = 0.9  # for training. The rest is for the interpreters, the other lanes and the API
_CORES_PER_LIGHT_JOB = 4


class Lane:
    """Children for some kinds of job.

    The jobs in the lane of `train` share the worker's cores and memory by their needs. The others read uploads or
    wait for jobs of their own, so they take no share and are only limited in number.
    """

    def __init__(self, store: Store, worker: Worker, kinds: Sequence[str], tidy: Callable[[str], None]) -> None:
        self._store, self._worker, self._kinds, self._is_heavy = store, worker, kinds, "train" in kinds
        self._most = worker.cores if self._is_heavy else max(1, worker.cores // _CORES_PER_LIGHT_JOB)
        self._new_slot = partial(Slot, store, kinds, tidy)
        self.slots = [self._new_slot()]

    def watch(self) -> None:
        for slot in self.slots:
            slot.tick()
        if len(self.slots) > 1 and (last := self.slots[-1]).is_free and time.monotonic() > last.freed + _SPARE_SECONDS:
            self.slots.pop().kill()

    def fill(self, waiting: set[str]) -> None:
        free = next((slot for slot in self.slots if slot.is_free), None)
        is_broken = any(slot.attempt is None for slot in self.slots)  # unless it is free, its child has died
        if waiting.isdisjoint(self._kinds) or not (free or (len(self.slots) < self._most and not is_broken)):
            return
        if job := self._store.attempts.claim(self._kinds, self._worker.id, if_it_fits=self._is_heavy):
            if free is None:
                self.slots.append(free := self._new_slot())
            free.start(job)


def _clear_up(store: Store, ended: queue.Queue[str]) -> None:
    """In a thread, because storage can be too slow to hold up leases for."""
    next_sweep = 0.0
    while True:
        try:
            if time.monotonic() > next_sweep:
                next_sweep = time.monotonic() + store.settings.sweep_seconds
                store.sweep()
            with suppress(queue.Empty):
                store.tidy(ended.get(timeout=1))
            store.scratch.sweep()
        except Exception:
            log.warning("clearing up failed, and will be tried again", exc_info=True)
            time.sleep(1)


def _run(store: Store, worker: Worker, lanes: list[Lane], stop: threading.Event) -> None:
    lease = store.settings.lease_seconds
    next_beat = next_recovery = 0.0
    last_pass = time.monotonic()
    while not stop.wait(_TICK):
        try:
            for lane in lanes:
                lane.watch()
            if time.monotonic() > next_beat:
                store.workers.beat(worker)
                next_beat = time.monotonic() + lease / 4
            waiting = store.queue.waiting_kinds()
            for lane in lanes:
                lane.fill(waiting)
            if (now := time.monotonic()) > last_pass + lease / 2:
                next_recovery = now + lease / 2  # what held up this worker may have kept the others from renewing
            last_pass = now
            if now > next_recovery:
                next_recovery = now + 0.25
                store.attempts.recover()
        except Exception:  # such as a database that is restarting, or a full disk
            log.warning("the worker will try again", exc_info=True)
            stop.wait(min(1, lease / 8))


def supervise(store: Store, stop: threading.Event) -> None:
    worker = Worker(secrets.token_hex(6), socket.gethostname(), machine.cores(), int(machine.memory() * _MEMORY_SHARE))
    ended: queue.Queue[str] = queue.Queue()
    lanes = [Lane(store, worker, kinds, ended.put) for kinds in LANES]
    threading.Thread(target=_clear_up, args=(store, ended), daemon=True).start()
    event("worker started", worker_id=worker.id, cores=worker.cores, memory=worker.memory)
    try:
        _run(store, worker, lanes, stop)
    finally:
        slots = [slot for lane in lanes for slot in lane.slots]
        for slot in slots:
            slot.kill()
        store.scratch.sweep()
        with suppress(OutageError, OSError):  # the leases then run out
            for slot in slots:
                slot.release()
            store.workers.beat(worker, is_last=True)
