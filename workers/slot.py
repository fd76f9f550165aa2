"""A child process that runs one job after another, as its supervisor sees it."""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from store.errors import LostJobError
from store.jobs import NO_ROOM, Attempt, Job
from store.logs import event
from store.store import Store

_CHECK_SECONDS = 0.25  # between looks at whether a running job has been cancelled
_REPLY_SECONDS = 60


def _cause(status: int) -> str:
    if status == -signal.SIGKILL:
        return "its process was killed, which usually means out of memory"
    return f"its process ended with {signal.Signals(-status).name if status < 0 else f'status {status}'}"


class Slot:
    """The child is started early, so no job waits for imports."""

    def __init__(self, store: Store, kinds: Sequence[str], tidy: Callable[[str], None]) -> None:
        self._store, self._kinds, self._tidy = store, kinds, tidy
        self.attempt: Attempt | None = None
        self._is_done = False
        self._renewed = self._checked = 0.0
        self.freed = time.monotonic()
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

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        self._orders.close()
        self._replies.close()

    def release(self, crash: str | None = None) -> None:
        """Let go of the job. One that has not ended goes back to the queue."""
        if attempt := self.attempt:
            if self._store.attempts.holds(attempt):
                self._store.attempts.hand_back(attempt, crash)
            self.attempt, self._is_done, self.freed = None, False, time.monotonic()
            self._tidy(attempt.job)
            state = self._store.queue.get(attempt.job).state
            event("attempt ended", job_id=attempt.job, attempt=attempt.number, state=state)

    def _watch(self, attempt: Attempt) -> None:
        attempts, lease = self._store.attempts, self._store.settings.lease_seconds
        # Remembered, because the release may fail and be tried again.
        if select.select([self._replies], [], [], 0)[0] and os.read(self._replies.fileno(), 1):
            self._is_done = True
        if self._is_done:
            return self.release("its result could not be stored")
        if time.monotonic() - self._checked < min(_CHECK_SECONDS, lease / 8):
            return None
        self._checked = time.monotonic()
        if not attempts.holds(attempt):
            job = self._store.queue.get(attempt.job)
            by_itself = job.state in ("succeeded", "failed") or job.progress == NO_ROOM
            if by_itself and job.attempt == attempt and time.monotonic() < self._renewed + _REPLY_SECONDS:
                return None  # its reply is on the way
            self.kill()
            self._spawn()
            self.release()
        elif time.monotonic() - self._renewed > lease / 4:
            with suppress(LostJobError):
                attempts.renew(attempt)
            self._renewed = time.monotonic()

    def tick(self) -> None:
        if (status := self._child.poll()) is not None:
            self.release(_cause(status))
            if time.monotonic() - self._spawned > 1:  # a child that cannot start must not spin
                self.kill()
                self._spawn()
        elif self.attempt:
            self._watch(self.attempt)

    @property
    def is_free(self) -> bool:
        return self.attempt is None and self._child.returncode is None

    def start(self, job: Job) -> None:
        self.attempt, self._renewed = job.attempt, time.monotonic()
        event("attempt started", job_id=job.id, attempt=job.attempts, kind=job.kind)
        with suppress(BrokenPipeError):  # the next tick finds the child dead
            self._orders.write(f"{job.id} {job.attempts}\n".encode())
