"""Exact search: BLAS scores a block of rows, and FAISS's heaps keep the best."""

import faiss
import numpy as np

from nearword.arrays import Floats, Longs
from nearword.search.space import Merits
from nearword.workspace import slices

_BLOCK_CELLS = 1 << 19  # scores held at a time: they stay in cache until the heaps have seen them


def _listed(merits: Merits, rows: Longs) -> Floats:
    first, span = rows[0], rows[-1] + 1 - rows[0]
    if span > 2 * len(rows):
        return merits(rows)
    block = merits(slice(first, first + span))  # cheaper than copying most of these rows
    return block if span == len(rows) else block.take(rows - first, 1)


def scan(merits: Merits, queries: int, among: int | Longs, k: int, terms: int = 0) -> Longs:
    """Each query's k rows of highest merit, best first, among the first so many rows or the listed (ascending).

    `terms` is the number of scores behind a row's merits, where that is more than one a query.
    """
    size = among if isinstance(among, int) else len(among)
    if not size:
        return np.empty((queries, 0), np.int64)
    faiss.omp_set_num_threads(1)  # per calling thread
    best = faiss.ResultHeap(queries, min(k, size), keep_max=True)
    for part in slices(
        size, max(256, min(_BLOCK_CELLS // max(queries, terms), 65536 if isinstance(among, int) else 1024))
    ):
        block = merits(part) if isinstance(among, int) else _listed(merits, among[part])
        block = np.ascontiguousarray(block, np.float32)
        best.heaps.addn(block.shape[1], faiss.swig_ptr(block), part.start)
    best.finalize()
    found: Longs = best.I
    return found if isinstance(among, int) else among[found]
