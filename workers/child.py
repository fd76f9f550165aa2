"""`python -m workers.child KIND...`: runs the attempts named on standard input, and replies after each."""

import errno
import gc
import importlib
import logging
import os
import queue
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, NoReturn

from nearword.errors import DamagedError, InputError, UnavailableError
from store.errors import LostJobError
from store.queue import Attempt
from store.settings import StoreSettings
from store.store import Store
from workers.run import Kind, Run

log = logging.getLogger("nearword.worker")


def _problem(error: Exception) -> dict[str, Any]:
    match error:
        case InputError():
            status, detail = 422, str(error)
        case UnavailableError():
            status, detail = 501, str(error)
        case MemoryError():
            status, detail = 422, "The job needs more memory than the worker has. Lower dim, or raise min_count."
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            status, detail = 507, "The server's disk is full. Free some space, and send the job again."
        case DamagedError():
            status, detail = 500, f"The job's input is damaged: {error}."
        case _:
            log.error("a job failed", exc_info=error)
            status, detail = (
                500,
                f"The job failed with an unexpected {type(error).__name__}. The worker's log has more.",
            )
    return {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}


def carry_out(store: Store, attempt: Attempt) -> None:
    job = store.queue.get(attempt.job)
    try:
        with store.scratch.folder() as scratch:
            _kind(job.kind).run(Run(store, job, attempt, scratch))
    except LostJobError:
        pass
    except Exception as error:
        store.queue.fail(attempt, _problem(error))


def _kind(name: str) -> Kind:
    return importlib.import_module(f"workers.kinds.{name}")


def _listen(orders: "queue.Queue[Attempt]") -> NoReturn:
    for line in sys.stdin:
        job, number = line.split()
        orders.put(Attempt(job, int(number)))
    os._exit(0)  # the supervisor is gone, and with it the lease


def main() -> None:
    replies = os.dup(1)
    os.dup2(2, 1)  # whatever a library prints is not a reply
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    orders: queue.Queue[Attempt] = queue.Queue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    gc.set_threshold(500_000)  # readers make millions of small objects, and no cycles
    store = Store(StoreSettings())

    def rehearsals() -> Iterator[bool]:
        for name in sys.argv[1:]:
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
