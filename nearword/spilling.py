"""Large arrays that move to nameless files once a budget of memory is used up.

They are mapped, so code reads them as any other array, and the system can take their pages back at any time.
"""

import mmap
import os
import tempfile
import threading
import weakref
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike

from nearword import machine
from nearword.arrays import Array

_SMALL = 1 << 16  # bytes that are not worth a file


class Budget:
    def __init__(self, scratch: Path | None) -> None:
        self.is_given, self.limit = False, machine.memory() // 2
        self._scratch, self._lock = scratch, threading.RLock()
        self._room, self.held = self.limit // 8, 0
        self._maps: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()

    def limit_to(self, limit: int) -> None:
        self.is_given, self.limit, self._room = True, limit, limit // 8

    def reserve(self, size: int) -> None:
        """Say how much memory is needed apart from these arrays. Until then they get an eighth of the limit."""
        self._room = self.limit - size

    def _count(self, size: int) -> None:
        with self._lock:
            self.held += size

    def _admits(self, size: int) -> bool:
        return size < _SMALL or self.held + size <= self._room

    def _hold(self, array: Array) -> Array:
        self._count(array.nbytes)
        weakref.finalize(array, self._count, -array.nbytes)
        return array

    def _file(self, size: int) -> mmap.mmap:
        with tempfile.TemporaryFile(dir=self._scratch) as file:
            file.truncate(size)
            if hasattr(os, "posix_fallocate"):  # a full disk is then an error here, not a SIGBUS later
                os.posix_fallocate(file.fileno(), 0, size)
            self._maps.add(mapped := mmap.mmap(file.fileno(), size))
        return mapped

    def array(self, length: int, dtype: DTypeLike) -> Array:
        size = length * np.dtype(dtype).itemsize
        with self._lock:
            return self._hold(np.empty(length, dtype)) if self._admits(size) else np.frombuffer(self._file(size), dtype)

    def keep(self, *arrays: Array) -> list[Array]:
        """The arrays, or their copies in one file. They have one dimension, and items of one size."""
        starts = np.cumsum([0, *(array.nbytes for array in arrays)]).tolist()
        with self._lock:
            if self._admits(starts[-1]):
                return [self._hold(array) for array in arrays]
            mapped = self._file(starts[-1])
        copies = [np.frombuffer(mapped, each.dtype, len(each), at) for each, at in zip(arrays, starts, strict=False)]
        for copy, array in zip(copies, arrays, strict=True):
            copy[:] = array
        return copies

    def page_out(self) -> None:
        """Under a given limit, hand the files' pages to the system now, so that they do not count as ours."""
        if self.is_given:
            with self._lock:
                maps = list(self._maps)
            for mapped in maps:
                mapped.madvise(mmap.MADV_DONTNEED)
