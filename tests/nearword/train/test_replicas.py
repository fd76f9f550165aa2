import numpy as np

from nearword.train.replicas import localise


def test_localise_numbers_the_rows_in_use():
    uses = np.array([7, 2, 7, 9], np.int32)
    assert localise(uses, 10).tolist() == [2, 7, 9]
    assert uses.tolist() == [1, 0, 1, 2]
