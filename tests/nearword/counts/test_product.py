import numpy as np
import pytest

from nearword.counts.product import multiply, rough
from nearword.kernels.rows import aligned_rows
from nearword.workspace import Workspace
from tests.matrices import sparse_rows


@pytest.mark.parametrize("dim", [1, 16, 37, 128])
def test_products_are_numpys_and_rough_ones_within_a_rounding(dim):
    random = np.random.default_rng(dim)
    matrix, dense = random.random((30, 45)) * (random.random((30, 45)) < 0.2), aligned_rows(45, dim)
    dense[:, :dim] = random.standard_normal((45, dim)) * 10.0 ** random.integers(-20, 20, dim)
    blocks, workspace, size = [sparse_rows(matrix[:7]), sparse_rows(matrix[7:])], Workspace(), matrix @ np.abs(dense)
    assert (np.abs(multiply(blocks, dense, workspace) - matrix @ dense) <= 1e-6 * size).all()
    assert (np.abs(multiply(blocks, rough(dense, workspace), workspace) - matrix @ dense) <= 2**-8 * size).all()
