"""Truncated SVD of a sparse matrix by randomised subspace iteration.

Halko, Martinsson and Tropp 2011, "Finding Structure with Randomness", algorithm 4.4. BLAS runs on one
thread, on blocks of a fixed size, so the bytes do not depend on the number of threads.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from nearword.arrays import Array, Floats
from nearword.counts.directions import random_units
from nearword.counts.product import multiply, rough
from nearword.counts.sparse import SparseRows, row_ranges
from nearword.kernels.rows import aligned_rows
from nearword.workspace import Workspace, slices

_BLOCK = 4096
_NOISE = 1e-6  # of the largest squared singular value: float32 resolves nothing smaller


class Factors(NamedTuple):
    """matrix = left diag(singular) right^T, nearly. Directions beyond the matrix's rank are zero."""

    left: Floats
    singular: Array
    right: Floats

    def powers(self, exponent: float) -> Floats:
        """Of the singular values. Those that are zero stay so."""
        return np.power(self.singular, exponent, np.zeros(len(self.singular)), where=self.singular > 0).astype(
            np.float32
        )


def _times(tall: Floats, small: Array, workspace: Workspace) -> Floats:
    out, factor = aligned_rows(len(tall), small.shape[1]), small.astype(np.float32)
    workspace.map(
        lambda part: np.matmul(tall[part], factor, out=out[part, : small.shape[1]]), slices(len(tall), _BLOCK)
    )
    return out


def _axes(tall: Floats, workspace: Workspace) -> tuple[Array, Array, Array]:
    """The singular values of a tall matrix, their reciprocals, and its right singular vectors."""
    grams = workspace.map(lambda part: tall[part].T @ tall[part], slices(len(tall), _BLOCK))
    squares, axes = np.linalg.eigh(np.sum(grams, 0, np.float64))
    singular = np.sqrt(np.where(squares > _NOISE * squares[-1], squares, 0))[::-1]
    return singular, np.divide(1, singular, np.zeros_like(singular), where=singular > 0), axes[:, ::-1]


def _orthonormal(tall: Floats, workspace: Workspace) -> Floats:
    _, reciprocal, axes = _axes(tall, workspace)
    return _times(tall, axes * reciprocal, workspace)


def truncated_svd(
    matrix: Sequence[SparseRows],
    transposed: Sequence[SparseRows],
    dim: int,
    passes: int,
    seed: int,
    workspace: Workspace,
) -> Generator[float, None, Factors]:
    """Yields the fraction done after each pass."""
    basis = random_units(row_ranges(transposed)[-1].stop, (dim + 16 + 15) // 16 * 16, seed, workspace)
    with threadpool_limits(1):
        for done in range(passes):  # a pass only steers the basis, so rounding errors do no harm
            image = _orthonormal(multiply(matrix, rough(basis, workspace), workspace), workspace)
            basis = _orthonormal(multiply(transposed, rough(image, workspace), workspace), workspace)
            yield (done + 1) / (passes + 1)
        image = multiply(matrix, basis, workspace)
        singular, reciprocal, axes = _axes(image, workspace)
        left = _times(image, (axes * reciprocal)[:, :dim], workspace)
        right = _times(basis, axes[:, :dim], workspace)
    return Factors(left[:, :dim], singular[:dim], right[:, :dim])
