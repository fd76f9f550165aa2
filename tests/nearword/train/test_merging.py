import numpy as np
import pytest

from nearword.kernels.rows import aligned_rows
from nearword.train.merging import Change, Curvature, Damping, find_curvature, merge
from nearword.train.replicas import Matrix
from nearword.workspace import Workspace


def padded(values):
    rows = aligned_rows(*np.shape(values))
    rows[:, : len(values[0])] = values
    return rows


def change(rows, steps):
    return Change(np.array(rows, np.int32), padded(steps))


def damping(values, shares, kept=1.0):
    return Damping(Curvature(padded(np.eye(len(values) - 1, 3)), np.float32(values)), np.float32(shares), kept)


def test_steps_add_up_where_the_loss_is_flat_and_are_averaged_where_it_is_steep():
    matrix, both = aligned_rows(5, 3), [[0, 3, 3]] * 3
    changes = [change([0, 1, 2, 4], [*both, [1, 2, 3]]), change([0, 1, 2], both)]
    merge(matrix, changes, damping([9, 2, 0], [0, 1, 1e9, 1, 1e9]), Workspace())
    np.testing.assert_allclose(matrix[:, :3], [[0, 6, 6], [0, 4, 6], [0, 3, 6], [0, 0, 0], [1, 2, 3]], atol=1e-5)


@pytest.mark.parametrize(("steps", "kept", "merged"), [([2, 2], 1, 2), ([3, -1], 1, 2), ([3, -1], 0.5, 1)])
def test_along_the_steepest_direction_steps_that_agree_are_averaged(steps, kept, merged):
    matrix = aligned_rows(1, 3)
    merge(matrix, [change([0], [[step, 0, 0]]) for step in steps], damping([0, 0], [1], kept), Workspace())
    np.testing.assert_allclose(matrix[0, :3], [merged, 0, 0], atol=1e-6)


def test_combining_first_and_more_threads_change_no_byte():
    random = np.random.default_rng(0)
    start, rule = random.normal(size=(9000, 3)), damping([9, 5, 2], random.random(9000), 0.5)
    changes = [change(np.sort(random.choice(9000, n, False)), random.normal(size=(n, 3))) for n in (8000, 1, 5000)]
    direct, combined = Matrix(padded(start)), Matrix(padded(start))
    direct.absorb(changes, rule, Workspace())
    with Workspace(3) as workspace:
        combined.absorb([combined.combine(changes, rule, workspace)], rule, workspace)
    assert direct.values.tobytes() == combined.values.tobytes() != padded(start).tobytes()


def test_curvature_has_lapacks_axes():
    samples = np.float32(np.random.default_rng(0).normal(size=(500, 64)) * 0.8 ** np.arange(64))
    directions, values = find_curvature(samples, 3)
    expected, axes = np.linalg.eigh(3 * samples.T @ samples / 500)
    np.testing.assert_allclose(values[:16], expected[::-1][:16], rtol=0.01)
    assert abs(directions[0] @ axes[:, -1]) > 0.999
