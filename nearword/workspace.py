"""The threads and scratch space that a computation may use. Neither changes its result."""

import math
import os
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from nearword import machine
from nearword.arrays import Array

T = TypeVar("T")
R = TypeVar("R")


class Workspace:
    def __init__(self, threads: int = 1, scratch: Path | None = None, spill_bytes: int | None = None) -> None:
        self.threads = threads
        self._scratch = scratch
        self._spill_bytes = machine.memory() // 16 if spill_bytes is None else spill_bytes
        self._pool = ThreadPoolExecutor(threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> list[R]:
        items = list(items)
        run = self._pool.map if self.threads > 1 and len(items) > 1 else map
        return list(run(function, items))

    def array(self, length: int, dtype: DTypeLike) -> Array:
        """An uninitialised array. A large one lives in a nameless file, which the system can page out."""
        size = length * np.dtype(dtype).itemsize
        if size <= self._spill_bytes:
            return np.empty(length, dtype)
        with tempfile.TemporaryFile(dir=self._scratch) as file:
            if hasattr(os, "posix_fallocate"):  # a full disk is then an error here, not a SIGBUS later
                os.posix_fallocate(file.fileno(), 0, size)
            return np.asarray(np.memmap(file, dtype, "w+", shape=length))


def slices(length: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` items."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def shares(length: int, parts: int) -> list[slice]:
    """At most `parts` consecutive slices of equal length."""
    return slices(length, max(1, math.ceil(length / parts)))


def even_shares(starts: Array, parts: int) -> list[slice]:
    """At most `parts` consecutive slices of equal work, where item i's work starts at `starts[i]`."""
    inner = np.searchsorted(starts, np.linspace(0, starts[-1], parts + 1)[1:-1])
    cuts = sorted({0, *inner.tolist(), len(starts) - 1})
    return [slice(*pair) for pair in pairwise(cuts)]
