"""A matrix of vectors, and the three ways to score one against another."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from nearword.arrays import Array, Floats, Longs

Metric = Literal["cosine", "euclidean", "dot"]
type Merits = Callable[[slice | Longs], Floats]  # from rows to a matrix of queries by rows
_TINY = np.float32(1e-30)  # in place of a zero length, which makes a zero vector's cosines 0


def lengths(vectors: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))


def units(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(lengths(vectors), _TINY)[..., None])


def pair_scores(a: Floats, b: Floats, metric: Metric) -> Array:
    """The score of each vector of `a` with its counterpart in `b`; the two broadcast."""
    if metric == "euclidean":
        return lengths(a - b)
    if metric == "dot":
        return np.asarray(np.vecdot(a, b))
    if a.ndim == b.ndim == 1:  # array operations would be most of a query's time
        return np.asarray(max(-1, min(1, float(a.dot(b)) / max(float(a.dot(a)) * float(b.dot(b)), 1e-60) ** 0.5)))
    return np.asarray(np.vecdot(units(a), units(b)).clip(-1, 1))


def all_scores(a: Floats, b: Floats, metric: Metric) -> Array:
    """The score of each row of `a` with each row of `b`."""
    if metric == "euclidean":  # in double precision, since near vectors leave a small difference of large terms
        a, b = a.astype(float), b.astype(float)
        return np.asarray(np.sqrt(np.maximum(np.vecdot(a, a)[:, None] + np.vecdot(b, b) - 2 * a @ b.T, 0)), np.float32)
    return a @ b.T if metric == "dot" else (units(a) @ units(b).T).clip(-1, 1)


class Space:
    batch = 256  # queries to score at a time

    def __init__(self, vectors: Floats, norms: Floats) -> None:
        self.vectors, self.norms = vectors, norms

    def products(self, queries: Floats) -> Merits:
        """The dot products with some rows, as a new array."""
        return lambda rows: queries @ self.vectors[rows].T

    def merits(self, queries: Floats, metric: Metric) -> Merits:
        """For each query and row, a number that ranks as the metric does, largest first."""
        products = self.products(queries)

        def of(rows: slice | Longs) -> Floats:
            block = products(rows)
            if metric == "cosine":
                block /= np.maximum(self.norms[rows], _TINY)
            elif metric == "euclidean":
                block -= self.norms[rows] ** 2 / 2
            return block

        return of

    def scores(self, query: Floats, rows: Longs, metric: Metric) -> Array:
        """The scores of these rows. For the cosine, the query is a unit vector."""
        if metric != "cosine":
            return pair_scores(self.vectors[rows], query, metric)
        cosines = np.vecdot(self.vectors[rows], query) / np.maximum(self.norms[rows], _TINY)
        return np.asarray(np.minimum(np.maximum(cosines, -1), 1))

    def mix(self, weights: Any) -> Floats:
        """A weighted sum of the rows, for each line of `weights`, which may be sparse."""
        return np.asarray(weights @ self.vectors)
