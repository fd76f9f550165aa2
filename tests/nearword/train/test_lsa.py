import numpy as np
import pytest

from nearword.errors import InputError
from tests.texts import planted, purity, train, zipf


@pytest.mark.parametrize("weighting", ["raw", "log", "tfidf"])
def test_words_and_documents_are_those_of_numpy(weighting):
    text = zipf(400, 20, 10)
    counts = train("counts", text)[1].words.toarray()
    logs = np.log10(counts + 1)
    matrix = {"raw": counts, "log": logs, "tfidf": logs * -np.log10((counts > 0).mean(1, keepdims=True))}[weighting]
    left, singular, right = np.linalg.svd(matrix)
    vectors = train("lsa", text, dim=5, weighting=weighting)[1]
    for found, expected in (
        (vectors.words, left[:, :5] * singular[:5]),
        (vectors.shared["document_vectors"], right[:5].T * singular[:5]),
    ):
        np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3 * singular[0])


def test_defaults_find_planted_groups():
    chosen, vectors = train("lsa", planted())
    assert purity(chosen.text.words, vectors.words) == 1


def test_one_document_is_refused():
    with pytest.raises(InputError, match="every document"):
        train("lsa", "oak elm ash")
