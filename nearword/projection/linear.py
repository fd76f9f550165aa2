"""Principal components, and axes that pairs of words define. Both take unit vectors, as the cosine does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.search.space import units

_NOISE = 1e-6  # rounding leaves less of a single-precision cosine


class Components(NamedTuple):
    scores: Array  # a row for each point; columns past the points' rank are zero
    explained: Array  # each column's share of the variance


def _largest(products: Array, count: int) -> tuple[Array, Array]:
    """The largest eigenvalues of a symmetric matrix, and their vectors as columns."""
    values, vectors = np.linalg.eigh(products)
    values, vectors = values[::-1][:count], vectors[:, ::-1][:, :count]
    return values[values > _NOISE], vectors[:, values > _NOISE]


def _components(scores: Array, variance: float, count: int) -> Components:
    """A component has no sign of its own, so its farthest point is put on the positive side."""
    scores = scores * np.sign(scores[np.abs(scores).argmax(0), np.arange(scores.shape[1])])
    scores = np.pad(scores, [(0, 0), (0, count - scores.shape[1])])
    return Components(scores, (scores**2).sum(0) / max(variance, _NOISE))


def components_from_products(products: Array, count: int) -> Components:
    """Classical scaling: the principal components of points, from their dot products alone."""
    centred = products - products.mean(0, dtype=float)
    centred -= centred.mean(1, keepdims=True)
    values, vectors = _largest(centred, count)
    return _components(vectors * np.sqrt(values), np.trace(centred), count)


def components(vectors: Array, count: int) -> Components:
    centred = vectors - vectors.mean(0, dtype=float)
    if len(centred) < centred.shape[1]:
        return components_from_products(centred @ centred.T, count)
    spread = centred.T @ centred
    return _components(centred @ _largest(spread, count)[1], np.trace(spread), count)


def direction(model: Model, pairs: Sequence[tuple[str, str]]) -> Array:
    """The mean step from the first word of a pair to the second, as a unit vector."""
    total = np.zeros(model.vectors.shape[1], np.float32)
    for start, end in pairs:
        total += units(model.term(end).vector) - units(model.term(start).vector)
    if np.linalg.norm(total) < 10 * _NOISE:
        raise InputError("An axis has no direction, because its pairs cancel out. Give words that differ.")
    return units(total)
