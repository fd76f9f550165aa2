import numpy as np

from nearword.kernels.rows import aligned_rows
from nearword.train.replicas import Change, localise, merge
from nearword.workspace import Workspace


def change(rows, steps):
    aligned = aligned_rows(len(rows), 3)
    aligned[:, :3] = steps
    return Change(np.array(rows, np.int32), aligned)


def test_unrelated_changes_add_up_and_those_that_agree_are_averaged():
    matrix, drift = aligned_rows(5, 3), [0, 0, 1e6]
    first = change([0, 1, 2, 4], [[1, 0, 0], [2, 0, 0], [3, 0, 0], drift])
    second = change([0, 1], [[0, 1, 0], [2, 0, 0]])
    with Workspace(2) as workspace:
        merge(matrix, [first, second], workspace)
    np.testing.assert_allclose(matrix[:4, :3], [[1, 1, 0], [2, 0, 0], [3, 0, 0], [0, 0, 0]], atol=1e-4)
    np.testing.assert_allclose(matrix[4, 2], 5e5, rtol=1e-4)


def test_localise_numbers_the_rows_in_use():
    uses = np.array([7, 2, 7, 9], np.int32)
    assert localise(uses, 10).tolist() == [2, 7, 9]
    assert uses.tolist() == [1, 0, 1, 2]
