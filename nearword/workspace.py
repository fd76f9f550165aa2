"""The threads, memory and scratch space that a computation may use. None of them changes its result."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from nearword.arrays import Array
from nearword.spilling import Budget


class Workspace:
    """One machine. A workspace of many overrides `cores`, `shard` and `rounds`."""

    def __init__(self, threads: int = 1, scratch: Path | None = None) -> None:
        self.threads, self.budget = threads, Budget(scratch)
        self._pool = ThreadPoolExecutor(threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map[T, R](self, function: Callable[[T], R], items: Iterable[T]) -> list[R]:
        def call(item: T) -> R:
            result = function(item)
            self.budget.page_out()
            return result

        items = list(items)
        run = self._pool.map if self.threads > 1 and len(items) > 1 else map
        return list(run(call, items))

    def parts(self, rows: int) -> int:
        """How many pieces to cut work on so many rows into: enough to balance, and none too small to hand over."""
        return min(4 * self.threads - 3, 1 + rows // 4096)

    def array(self, length: int, dtype: DTypeLike) -> Array:
        """An uninitialised array, in a file if the memory is used up."""
        return self.budget.array(length, dtype)

    def cores(self) -> int:
        """Of all machines."""
        return self.threads

    def shard[S, T, R](
        self, function: Callable[[S, T], Any], shared: S, items: Iterable[T], keep: Callable[[Any], R]
    ) -> list[R]:
        """`keep(function(shared, item))` for each item. The function may run on another machine; `keep` runs here."""
        return self.map(lambda item: keep(function(shared, item)), items)

    @contextmanager
    def rounds(self, learner: Any) -> Iterator[Callable[[Any], Any]]:
        """A function that trains one round of a `nearword.train.rounds.Learner`."""
        yield partial(learner.train_round, workspace=self)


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
