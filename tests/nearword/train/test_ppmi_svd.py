import numpy as np
import pytest

from nearword.errors import InputError
from tests.matrices import cooccurrences
from tests.texts import planted, train, zipf


def test_vectors_are_those_of_numpy():
    chosen, vectors = train("ppmi-svd", zipf(3000, 24), dim=6, window=3, shift=1.1)
    counts = cooccurrences(chosen.text, 1 / np.arange(1, 4))
    contexts = counts.sum(0) ** 0.75
    ratios = counts / counts.sum(1, keepdims=True) / (contexts / contexts.sum()) / 1.1
    left, singular, _ = np.linalg.svd(np.log2(np.maximum(ratios, 1)))
    expected = left[:, :6] * np.sqrt(singular[:6])
    np.testing.assert_allclose(vectors.words @ vectors.words.T, expected @ expected.T, atol=1e-3)


def test_dim_above_the_vocabulary_is_refused():
    with pytest.raises(InputError, match="dim 21 is above the vocabulary of 20"):
        train("ppmi-svd", planted(), dim=21)
