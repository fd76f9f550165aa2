import numpy as np
import pytest

from nearword.errors import InputError
from nearword.spilling import Budget
from nearword.train import memory
from tests.matrices import cooccurrences
from tests.texts import selected, train, zipf


def test_the_cells_of_a_random_text_are_foreseen():
    text = selected(zipf(20_000, 800, 500))
    assert memory.cells(text.counts, 4) == pytest.approx(np.count_nonzero(cooccurrences(text, [1, 1])), rel=0.1)


@pytest.mark.parametrize("algorithm", ["glove", "ppmi-svd"])
def test_counts_that_spill_give_the_same_bytes(algorithm, monkeypatch):
    words = np.random.default_rng(0).integers(0, 12_000, 500_000)
    text, given = " ".join(map(str, words)), {"dim": 4, "window": 5} | ({"epochs": 1} if algorithm == "glove" else {})
    free, vectors = train(algorithm, text, **given)
    files, make = [], Budget._file
    monkeypatch.setattr(Budget, "_file", lambda self, size: files.append(size) or make(self, size))
    limited, spilled = train(algorithm, text, 2, memory_limit=20_000_000, **given)
    assert sum(files) > 20_000_000
    assert limited.memory().bytes == 20_000_000 < free.memory().bytes
    assert (spilled.words.tobytes(), limited.params) == (vectors.words.tobytes(), free.params)


def test_a_limit_below_the_model_is_refused_with_what_to_lower():
    with pytest.raises(InputError, match=r"memory_limit is 1,000,000 bytes, and about [\d,]+ .* Lower dim"):
        train("skipgram", zipf(20_000, 800), dim=1000, memory_limit=10**6)
