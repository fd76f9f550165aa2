import numpy as np
from scipy import stats

from nearword.kernels.random import fill_uniform


def test_rows_are_uniform_and_do_not_depend_on_how_many_follow():
    many, few = np.zeros((2000, 8), np.float32), np.zeros((3, 8), np.float32)
    for rows in (many, few):
        fill_uniform(rows, 5, 0.25, 7)
    assert stats.kstest(many[:, :5].ravel(), stats.uniform(-0.25, 0.5).cdf).pvalue > 0.01
    assert np.abs(np.corrcoef(many[:, :5].T) - np.eye(5)).max() < 0.1
    assert not many[:, 5:].any()
    assert (many[:3] == few).all()
