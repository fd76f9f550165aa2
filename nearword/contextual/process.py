"""Runs encoders in a process of their own, since PyTorch is large and brings its own threads."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nearword.errors import UnavailableError
from nearword.folder import verify


def check_installed() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise UnavailableError(
            'Contextual models need PyTorch and transformers. Install them: pip install ".[contextual]"'
        )


class EncoderFolder:
    bytes = 0  # the other process holds the weights

    def __init__(self, folder: Path) -> None:
        verify(folder)
        self.folder = folder


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _call(function: str, *arguments: Any) -> Any:
    return getattr(import_module("nearword.contextual.encoder"), function)(*arguments)


class EncoderProcess:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, function: str, *arguments: object) -> Future[Any]:
        """Call a function of `encoder.py` there."""
        check_installed()
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent)
        return self._pool.submit(_call, function, *arguments)

    async def ask(self, encoder: EncoderFolder, method: str, *arguments: object) -> Any:
        try:
            return await asyncio.wrap_future(self.submit("ask", encoder.folder, method, *arguments))
        except BrokenProcessPool:
            self._pool = None
            raise UnavailableError("The encoder's process ended, perhaps for lack of memory. Try again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
