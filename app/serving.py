"""The processes of `nearword serve`: this one, which restarts the others; the API's; and a worker."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from ipaddress import ip_address
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn

from app.server import create_app
from app.settings import Settings
from nearword import machine
from nearword.limits import Limits
from store.logs import event, start_logging
from store.starting import StartError, explained, opened

_MOST_PROCESSES = 16  # by default
_GRACE_SECONDS = 5
_FORK = multiprocessing.get_context("fork")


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


def _is_loopback(host: str) -> bool:
    try:
        addresses = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except OSError, UnicodeError:
        raise StartError(f"Cannot listen on {host!r}, which is not a known name. Choose another --host.") from None
    return all(ip_address(address[0]).is_loopback for *_, address in addresses)


def _check_store(host: str) -> None:
    with opened() as store:
        store.check()
        if store.keys.actors() is None and not _is_loopback(host):
            raise StartError(
                f"Other machines could reach {host}, and there is no API key. Make one, with the same --data-dir"
                " or settings: nearword keys create --scope admin"
            )


def _prepare(host: str) -> tuple[Settings, Limits]:
    with explained():
        settings, limits = Settings(), Limits()
    start_logging(settings)
    # In a process of its own: once the S3 client has been used, it hangs in any process that is forked.
    with ProcessPoolExecutor(1, _FORK) as pool:
        pool.submit(_check_store, host).result()
    return settings, limits


def _answer_requests(config: Any, number: int, listener: socket.socket, lifeline: tuple[int, int]) -> None:
    config.app.state.meters.become(number)
    server = uvicorn.Server(config)
    os.close(lifeline[1])

    def stop_with_parent() -> None:
        os.read(lifeline[0], 1)
        server.should_exit = True
        time.sleep(_GRACE_SECONDS)
        os._exit(1)  # a thread is stuck, and no parent may be left to kill this process

    threading.Thread(target=stop_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # a large answer or a lexicon is many small objects, and no cycles
    sys.setswitchinterval(0.0005)  # a long batch in a thread then delays the event loop only briefly
    server.run([listener])


def _become(lifeline: int, *arguments: str) -> None:
    os.dup2(lifeline, 0)
    os.execv(sys.executable, [sys.executable, "-P", "-m", *arguments])


def run_service(host: str, port: int, processes: int | None, with_worker: bool, with_demo: bool) -> None:
    settings, limits = _prepare(host)
    listeners = _listen(host, port, processes or min(machine.cores(), _MOST_PROCESSES))
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    settings.allowed_hosts.append(shown.lower())
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listeners[0].getsockname()[1]}"
    app = create_app(settings, limits, len(listeners))
    config = uvicorn.Config(
        app, log_config=None, access_log=False, proxy_headers=False, server_header=False, ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS - 2,
    )  # fmt: skip
    config.load()
    gc.freeze()  # forked processes share what is imported, and no collection walks it again

    lifeline = os.pipe()  # children read its end of file when this process is gone, however it went
    tasks: list[Callable[[], None]] = [
        partial(_answer_requests, config, *numbered, lifeline) for numbered in enumerate(listeners)
    ]
    if with_worker:
        tasks.append(partial(_become, lifeline[0], "workers", "--attached"))
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())

    def start(task: Callable[[], None]) -> BaseProcess:
        process = _FORK.Process(target=task)
        process.start()
        return process

    children = [start(task) for task in tasks]
    print(f"Nearword is serving at {url}, and its routes can be tried at /docs", flush=True)
    demo = start(partial(_become, lifeline[0], "app.demo", url)) if with_demo else None
    while not stop.wait(0.25):
        for n, child in enumerate(children):
            if not child.is_alive():
                event("a process ended, and is started again", logging.WARNING, status=child.exitcode)
                children[n] = start(tasks[n])
    os.close(lifeline[1])
    if demo:
        demo.terminate()
    for child in children:
        child.join(_GRACE_SECONDS)
        child.kill()
