"""Claims jobs for its children, keeps their leases, and ends a child whose job is no longer its own."""

import logging
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

from store.errors import LostJobError
from store.queue import Attempt
from store.store import Store
from workers.kinds import LANES

_TICK = 0.03
_CHECK_SECONDS = 0.25  # between looks at whether a running job has been cancelled
_SWEEP_SECONDS = 600

log = logging.getLogger("nearword.worker")


def _cause(status: int) -> str:
    if status == -signal.SIGKILL:
        return "its process was killed, which usually means out of memory"
    return f"its process ended with {signal.Signals(-status).name if status < 0 else f'status {status}'}"


class Lane:
    """A child that runs one job after another. It is started early, so no job waits for imports."""

    def __init__(self, store: Store, kinds: Sequence[str]) -> None:
        self._store, self._kinds = store, kinds
        self._attempt: Attempt | None = None
        self._renewed = self._checked = 0.0
        self._spawn()

    def _spawn(self) -> None:
        # In its own session, so that Ctrl-C reaches only the supervisor, which hands the job back.
        command = [sys.executable, "-P", "-m", "workers.child", *self._kinds]
        self._child = subprocess.Popen(
            command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert self._child.stdin and self._child.stdout
        os.setpriority(os.PRIO_PROCESS, self._child.pid, min(os.nice(0) + 10, 19))  # queries come first
        self._orders, self._replies = self._child.stdin, self._child.stdout
        self._spawned = time.monotonic()

    def _end_child(self) -> None:
        self._child.kill()
        self._child.wait()
        self._orders.close()
        self._replies.close()

    def _release(self, crash: str | None = None) -> None:
        """Let go of the job. One that has not ended goes back to the queue."""
        if attempt := self._attempt:
            self._store.queue.hand_back(attempt, crash)
            self._attempt = None
            self._store.scratch.sweep()
            self._store.tidy(attempt.job)
            log.info("job %s: %s", attempt.job, self._store.queue.get(attempt.job).state)

    def _watch(self, attempt: Attempt) -> None:
        queue = self._store.queue
        if select.select([self._replies], [], [], 0)[0]:
            if os.read(self._replies.fileno(), 1):
                self._release("its result could not be stored")
            return
        if time.monotonic() - self._checked < min(_CHECK_SECONDS, self._store.settings.lease_seconds / 8):
            return
        self._checked = time.monotonic()
        if not queue.holds(attempt):
            job = queue.get(attempt.job)
            if (
                job.attempt == attempt
                and job.state in ("succeeded", "failed")
                and time.monotonic() < self._renewed + 60
            ):
                return  # by the child's own hand, and its reply is on the way
            self._end_child()
            self._spawn()
            self._release()
        elif time.monotonic() - self._renewed > self._store.settings.lease_seconds / 4:
            with suppress(LostJobError):
                queue.renew(attempt)
            self._renewed = time.monotonic()

    def tick(self) -> None:
        if (status := self._child.poll()) is not None:
            self._release(_cause(status))
            if time.monotonic() - self._spawned > 1:  # a child that cannot start must not spin
                self._end_child()
                self._spawn()
            return
        if self._attempt:
            self._watch(self._attempt)
        if not self._attempt and (job := self._store.queue.claim(self._kinds)):
            self._attempt, self._renewed = job.attempt, time.monotonic()
            log.info("job %s (%s) starts attempt %d", job.id, job.kind, job.attempts)
            self._orders.write(f"{job.id} {job.attempts}\n".encode())

    def close(self) -> None:
        self._end_child()
        self._release()


def supervise(store: Store, stop: threading.Event) -> None:
    with ExitStack() as stack:
        lanes = [stack.enter_context(closing(Lane(store, kinds))) for kinds in LANES]
        next_recovery = next_sweep = 0.0
        while not stop.wait(_TICK):
            try:
                for lane in lanes:
                    lane.tick()
                if (now := time.monotonic()) > next_recovery:
                    next_recovery = now + 0.25
                    store.queue.recover()
                if now > next_sweep:
                    next_sweep = now + _SWEEP_SECONDS
                    threading.Thread(target=store.sweep, daemon=True).start()  # too slow to hold up leases
            except Exception:  # such as a database that is restarting, or a full disk
                log.exception("the worker will try again")
                stop.wait(1)
