import numpy as np
import pytest

from nearword.train import memory
from tests.matrices import cooccurrences
from tests.texts import selected, zipf


def test_the_cells_of_a_random_text_are_foreseen():
    text = selected(zipf(20_000, 800, 500))
    assert memory.cells(text.counts, 4) == pytest.approx(np.count_nonzero(cooccurrences(text, [1, 1])), rel=0.1)
