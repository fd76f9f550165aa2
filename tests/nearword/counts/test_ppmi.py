import numpy as np

from nearword.counts.ppmi import ppmi, ppmi_factors
from tests.matrices import dense, sparse_rows

# Rows: apricot, pineapple, digital, information. Columns: computer, data, pinch, result, sugar.
COUNTS = np.array([[0, 0, 1, 0, 1], [0, 0, 1, 0, 1], [2, 1, 0, 1, 0], [1, 6, 0, 4, 0]])


def test_the_textbook_table():
    values = dense(ppmi(sparse_rows(COUNTS), *ppmi_factors(COUNTS.sum(1), COUNTS.sum(0), 1, 1)), 5)
    cells = [values[0, 2], values[2, 0], values[2, 1], values[3, 1], values[3, 3]]
    np.testing.assert_allclose(cells, [2.25, 1.66, 0, 0.57, 0.47], atol=0.005)
