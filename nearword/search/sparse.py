"""A space of sparse rows. Its transpose is an inverted index, so a query reads only the rows that it overlaps."""

from collections.abc import Mapping
from typing import Any, Self, cast

import numpy as np
from scipy import sparse

from nearword.arrays import Array, Floats, Longs
from nearword.search.space import Merits, Metric, Space

_BATCH_CELLS = 1 << 22
PARTS = ("values", "indices", "starts")


class _DenseRows:
    """Stands in for the matrix where a few of its rows are wanted as plain vectors."""

    def __init__(self, matrix: Any) -> None:
        self._matrix, self.shape, self.size = matrix, matrix.shape, matrix.shape[0] * matrix.shape[1]

    def __getitem__(self, rows: Any) -> Floats:
        if not isinstance(rows, int | np.integer):
            return cast(Floats, self._matrix[rows].toarray())
        row, cells = np.zeros(self.shape[1], np.float32), slice(*self._matrix.indptr[rows : rows + 2])
        row[self._matrix.indices[cells]] = self._matrix.data[cells]
        return row


def row_lengths(matrix: Any) -> Floats:
    filled, squares = np.diff(matrix.indptr) > 0, np.zeros(matrix.shape[0])
    squares[filled] = np.add.reduceat(np.square(matrix.data), matrix.indptr[:-1][filled], dtype=float)
    return np.sqrt(squares).astype(np.float32)


def sparse_arrays(matrix: Any) -> dict[str, Array]:
    """What is stored of a matrix: its rows and its columns, each compressed, and the columns' lengths."""
    columns = matrix.T.tocsr()
    rows = matrix if matrix.has_sorted_indices else columns.T.tocsr()
    kind = np.int32 if matrix.nnz < 2**31 else np.int64
    arrays = {"column_norms": row_lengths(columns)}
    for side, each in (("row", rows), ("column", columns)):
        parts = (
            each.data.astype(np.float32, copy=False),
            each.indices.astype(kind, copy=False),
            each.indptr.astype(kind),
        )
        arrays |= {f"{side}_{name}": part for name, part in zip(PARTS, parts, strict=True)}
    return arrays


def stored_matrix(arrays: Mapping[str, Array], side: str) -> Any:
    shape = [len(arrays[f"{each}_starts"]) - 1 for each in (side, "column" if side == "row" else "row")]
    return sparse.csr_array(cast(Any, tuple(arrays[f"{side}_{name}"] for name in PARTS)), (shape[0], shape[1]))


def _from_products(products: Array, a: Array, b: Array, metric: Metric) -> Array:
    """Scores from dot products and the two sides' lengths."""
    if metric == "cosine":
        return np.asarray((products / np.maximum(a * b, 1e-30)).clip(-1, 1))
    if metric == "dot":
        return products
    squares = a.astype(float) ** 2 + b.astype(float) ** 2
    left = squares - 2 * products
    return np.asarray(np.sqrt(np.where(left > 4e-7 * squares, left, 0)))  # less is the rounding of the lengths


class SparseSpace(Space):
    def __init__(self, matrix: Any, transposed: Any, norms: Floats) -> None:
        super().__init__(cast(Floats, _DenseRows(matrix)), norms)
        self.matrix, self.transposed = matrix, transposed
        self.batch = max(1, min(256, _BATCH_CELLS // max(matrix.shape)))

    @classmethod
    def open(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(stored_matrix(arrays, "row"), stored_matrix(arrays, "column"), arrays["norms"])

    def _products(self, query: Floats) -> Any:
        used = np.flatnonzero(query != 0)  # several times faster on flags
        return query[used] @ (self.transposed if len(used) == len(query) else self.transposed[used])

    def products(self, queries: Floats) -> Merits:
        every = np.array([self._products(query) for query in queries])
        return lambda rows: every[:, rows].copy()

    def scores(self, query: Floats, rows: Longs, metric: Metric) -> Array:
        wide = query.astype(float)
        return _from_products(self.matrix[rows] @ wide, self.norms[rows], np.sqrt(wide @ wide), metric)

    def mix(self, weights: Any) -> Floats:
        sums = weights @ self.matrix
        return cast(Floats, sums if isinstance(sums, np.ndarray) else sums.toarray())

    def pair_scores(self, a: Longs, b: Longs, metric: Metric) -> Array:
        products = self.matrix[a].astype(float).multiply(self.matrix[b]).sum(1)
        return _from_products(products, self.norms[a], self.norms[b], metric)

    def all_scores(self, a: Longs, b: Longs, metric: Metric) -> Array:
        products = (self.matrix[a].astype(float) @ self.matrix[b].T).toarray()
        return _from_products(products, self.norms[a, None], self.norms[b], metric)
