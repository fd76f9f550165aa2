import numpy as np
import pytest

from nearword.counts.svd import truncated_svd
from nearword.workspace import Workspace
from tests.matrices import sparse_rows


def factorise(matrix, dim):
    steps = truncated_svd(
        [sparse_rows(matrix[:7]), sparse_rows(matrix[7:])], [sparse_rows(matrix.T)], dim, 4, 1, Workspace()
    )
    with pytest.raises(StopIteration) as stop:
        while True:
            next(steps)
    return stop.value.value


def test_singular_values_are_lapacks():
    random = np.random.default_rng(0)
    matrix = random.standard_normal((90, 60)) * 0.8 ** np.arange(60) @ random.standard_normal((60, 70))
    np.testing.assert_allclose(factorise(matrix, 8).singular, np.linalg.svd(matrix).S[:8], rtol=1e-3)


def test_a_rank_below_dim_gives_the_matrix_back():
    random = np.random.default_rng(0)
    matrix = random.random((20, 3)) @ random.random((3, 12))
    left, singular, right = factorise(matrix, 10)
    np.testing.assert_allclose(left * singular @ right.T, matrix, atol=1e-4)
    assert not singular[3:].any()
