"""The processes of `nearword serve`: this one, which restarts the others; the API's; and a worker."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from multiprocessing.process import BaseProcess

import uvicorn
from pydantic import ValidationError
from sqlalchemy.exc import ArgumentError, DBAPIError

from app.server import create_app
from app.settings import Settings
from nearword import machine
from nearword.limits import Limits
from store.errors import StoreError
from store.store import Store

_MOST_PROCESSES = 16  # by default
_GRACE_SECONDS = 5


class StartError(Exception):
    pass


def _listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each process. On Linux the kernel deals connections out evenly among them."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        first = socket.create_server((host, port), family=family, backlog=2048)  # fails if the port is taken
        if sys.platform != "linux" or count == 1:
            return [first] * count
        with first:
            address = first.getsockname()
        return [socket.create_server(address, family=family, backlog=2048, reuse_port=True) for _ in range(count)]
    except OSError as error:
        raise StartError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --host or --port."
        ) from None


def _prepare() -> tuple[Settings, Limits]:
    try:
        settings, limits = Settings(), Limits()
        with closing(Store(settings)) as store:
            store.scratch.sweep()
    except ValidationError as error:
        raise StartError(
            " ".join(f"NEARWORD_{e['loc'][0]}".upper() + f": {e['msg']}." for e in error.errors())
        ) from None
    except DBAPIError as error:
        raise StartError(f"Cannot open the database: {error.orig}") from None
    except (StoreError, ArgumentError, OSError) as error:
        raise StartError(f"Cannot open the data: {error}") from None
    return settings, limits


def _answer_requests(config: uvicorn.Config, listener: socket.socket, lifeline: tuple[int, int]) -> None:
    server = uvicorn.Server(config)
    os.close(lifeline[1])

    def stop_with_parent() -> None:
        os.read(lifeline[0], 1)
        server.should_exit = True

    threading.Thread(target=stop_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # a large answer or a lexicon is many small objects, and no cycles
    sys.setswitchinterval(0.0005)  # a long batch in a thread then delays the event loop only briefly
    server.run([listener])


def _become(lifeline: int, *arguments: str) -> None:
    os.dup2(lifeline, 0)
    os.execv(sys.executable, [sys.executable, "-P", "-m", *arguments])


def run_service(host: str, port: int, processes: int | None, with_worker: bool, with_demo: bool) -> None:
    settings, limits = _prepare()
    listeners = _listen(host, port, processes or min(machine.cores(), _MOST_PROCESSES))
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    settings.allowed_hosts.append(shown.lower())
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listeners[0].getsockname()[1]}"
    app = create_app(settings, limits)
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, server_header=False, ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS - 2,
    )  # fmt: skip
    config.load()
    gc.freeze()  # forked processes share what is imported, and no collection walks it again

    lifeline = os.pipe()  # children read its end of file when this process is gone, however it went
    tasks: list[Callable[[], None]] = [partial(_answer_requests, config, listener, lifeline) for listener in listeners]
    if with_worker:
        tasks.append(partial(_become, lifeline[0], "workers", "--attached"))
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())

    def start(task: Callable[[], None]) -> BaseProcess:
        process = multiprocessing.get_context("fork").Process(target=task)
        process.start()
        return process

    children = [start(task) for task in tasks]
    print(f"Nearword is serving at {url}, with its data in {settings.data_dir}", flush=True)
    demo = start(partial(_become, lifeline[0], "app.demo", url)) if with_demo else None
    while not stop.wait(0.25):
        children = [child if child.is_alive() else start(task) for child, task in zip(children, tasks, strict=True)]
    os.close(lifeline[1])
    if demo:
        demo.terminate()
    for child in children:
        child.join(_GRACE_SECONDS)
        child.kill()
