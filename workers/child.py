"""`python -m workers.child KIND...`: runs the attempts named on standard input, and replies after each."""

import errno
import gc
import importlib
import os
import queue
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NoReturn

from nearword.errors import DamagedError, InputError, UnavailableError
from store.access import Actor, acting
from store.errors import ConflictError, LostJobError, NotFoundError, OutageError
from store.jobs import Attempt
from store.logs import context, hide_folders, log, start_logging
from store.settings import StoreSettings
from store.store import Store
from workers.run import Kind, Run


def _problem(error: Exception) -> dict[str, Any]:
    match error:
        case InputError():
            status, detail = 422, str(error)
        case NotFoundError():
            status, detail = 404, str(error)
        case ConflictError():
            status, detail = 409, str(error)
        case UnavailableError():
            status, detail = 501, str(error)
        case MemoryError():
            status, detail = 422, "The job needs more memory than the worker has. Lower dim, or raise min_count."
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            status, detail = 507, "The server's disk is full. Free some space, and send the job again."
        case DamagedError():
            status, detail = 500, str(error)
        case _:
            log.error("a job failed", exc_info=error)
            status, detail = (
                500,
                f"The job failed with an unexpected {type(error).__name__}. The worker's log has more.",
            )
    return {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}


def _try(store: Store, attempt: Attempt) -> None:
    job = store.queue.get(attempt.job)
    context.set({"job_id": job.id})
    acting.set(Actor(job.owner, "admin"))  # what the job makes belongs to the key that queued it
    try:
        with store.scratch.folder() as scratch:
            run = Run(store, job, attempt, scratch)
            with run.naming_damage():
                _kind(job.kind).run(run)
    except LostJobError:
        pass
    except OutageError:
        raise
    except Exception as error:
        problem = _problem(error)
        store.attempts.fail(attempt, problem | {"detail": hide_folders(problem["detail"], store.settings)})


def carry_out(store: Store, attempt: Attempt) -> None:
    """An outage is waited out before the job goes back, so that however long it lasts, it costs one attempt."""
    try:
        return _try(store, attempt)
    except OutageError, OSError:
        log.warning("the job will be tried again", exc_info=True)
    while True:
        time.sleep(1)
        with suppress(OutageError, OSError):
            store.check()
            return store.attempts.hand_back(attempt, "the database or the storage failed")


def _kind(name: str) -> Kind:
    return importlib.import_module(f"workers.kinds.{name}")


def _listen(orders: queue.Queue[Attempt]) -> NoReturn:
    for line in sys.stdin:
        job, number = line.split()
        orders.put(Attempt(job, int(number)))
    os._exit(0)  # the supervisor is gone, and with it the lease


def main() -> None:
    replies = os.dup(1)
    os.dup2(2, 1)  # whatever a library prints is not a reply
    start_logging(settings := StoreSettings())
    orders: queue.Queue[Attempt] = queue.Queue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    gc.set_threshold(500_000)  # readers make millions of small objects, and no cycles
    store = Store(settings)

    def rehearsals() -> Iterator[bool]:
        for name in sys.argv[1:] if settings.warm_up else ():
            if rehearse := getattr(_kind(name), "rehearse", None):
                with store.scratch.folder() as scratch:
                    yield from (True for _ in rehearse(scratch))

    remaining = rehearsals()
    while True:
        while orders.empty() and next(remaining, False):
            pass
        carry_out(store, orders.get())
        os.write(replies, b"\n")
        gc.collect()


if __name__ == "__main__":
    main()
