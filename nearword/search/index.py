"""The FAISS index of a large model. It proposes candidates, which the exact cosine then ranks.

It is an inverted file of unit vectors with 4-bit product codes. On unit vectors distance ranks as the
cosine does, and the codes' error in it is smaller for near neighbours than their error in a dot product.
"""

from pathlib import Path
from typing import Any, NamedTuple, Self

import faiss
import numpy as np

from nearword.arrays import Floats, Longs
from nearword.search.space import Space

FILE = "index.faiss"


class Effort(NamedTuple):
    """What it takes to find a word's `depth` nearest, as measured when the index was built."""

    depth: int
    probes: int
    candidates: int


def padded(vectors: Floats) -> Floats:
    """A code stands for two numbers, so an odd dimension gets a zero."""
    return np.pad(vectors, ((0, 0), (0, 1))) if vectors.shape[1] % 2 else vectors


class Index:
    def __init__(self, lists: Any, efforts: list[Effort]) -> None:
        self._lists, self.efforts = lists, efforts

    @classmethod
    def open(cls, folder: Path, info: dict[str, Any]) -> Self | None:
        if info["kind"] == "exact":
            return None
        lists = faiss.read_index(str(folder / FILE), faiss.IO_FLAG_MMAP_IFC)
        return cls(lists, [Effort(*effort) for effort in info["efforts"]])

    def everywhere(self) -> Effort:
        """For a query that is no word's vector: the measured probes say nothing about it."""
        return self.efforts[-1]._replace(probes=self._lists.nlist)

    def candidates(self, queries: Floats, effort: Effort) -> Longs:
        """Rows near each unit query by their codes, nearest first, and then -1 where the probes ran out."""
        faiss.omp_set_num_threads(1)  # per calling thread
        # FAISS's scan by query is faster for one or two, and its scan by list for more. Both find the same rows,
        # so it does no harm if another thread sets this meanwhile.
        self._lists.implem = 11 if len(queries) <= 2 else 13
        probing = faiss.SearchParametersIVF()
        probing.nprobe = effort.probes
        rows: Longs = self._lists.search(padded(queries), effort.candidates, params=probing)[1]
        return rows

    def search(self, space: Space, queries: Floats, effort: Effort) -> Longs:
        """The `depth` nearest rows of each unit query and one more, which may be its own. Best first."""
        rows = self.candidates(queries, effort)
        products = np.empty(rows.shape, np.float32)  # a row of -1 gets minus infinity
        pointers = map(faiss.swig_ptr, (products, queries, space.vectors, rows))
        faiss.fvec_inner_products_by_idx(*pointers, queries.shape[1], *rows.shape)
        order = np.argsort(products / -space.norms[rows])[:, : effort.depth + 1]
        return rows[np.arange(len(rows))[:, None], order]
