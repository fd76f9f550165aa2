import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from nearword.counts.weighting import weighted
from tests.matrices import cooccurrences
from tests.texts import train, zipf

PLAYS = {
    "battle": (21, [1, 0, 7, 13]),
    "good": (37, [114, 80, 62, 89]),
    "fool": (36, [36, 58, 1, 4]),
    "wit": (34, [20, 15, 2, 3]),
}


def test_the_textbooks_tfidf():
    # The first four documents have the textbook's counts, and the others bring each word to its frequency.
    documents = [["play"] for _ in range(37)]
    for word, (frequency, counts) in PLAYS.items():
        for document, count in zip(documents, counts + [1] * (frequency - np.count_nonzero(counts)), strict=False):
            document += [word] * count
    chosen, vectors = train("tfidf", "\n".join(map(" ".join, documents)))
    rows = vectors.words.toarray()[[chosen.text.words.index(word) for word in PLAYS], :4]
    assert [[float(f"{value:.2g}") for value in row] for row in rows] == [
        [0.074, 0, 0.22, 0.28],
        [0, 0, 0, 0],
        [0.019, 0.021, 0.0036, 0.0083],
        [0.049, 0.044, 0.018, 0.022],
    ]
    idf = weighted(np.full(4, 9), np.array([1, 2, 4, 12]) / 37, "tfidf")
    assert [float(f"{value:.3g}") for value in idf] == [1.57, 1.27, 0.966, 0.489]


def test_term_document_counts_are_scikit_learns():
    text = zipf(5000)
    chosen, vectors = train("counts", text)
    expected = CountVectorizer(vocabulary=chosen.text.words).fit_transform(text.splitlines())
    np.testing.assert_array_equal(vectors.words.toarray(), expected.T.toarray())


@pytest.mark.parametrize(
    ("weighting", "weights"), [("none", [1, 1, 1]), ("linear", [1, 2 / 3, 1 / 3]), ("harmonic", [1, 1 / 2, 1 / 3])]
)
def test_word_word_counts_on_each_side(weighting, weights):
    (chosen, both), (_, left), (_, right) = (
        train("counts", zipf(500, 20), window=3, distance_weighting=weighting, window_side=side)
        for side in ("both", "left", "right")
    )
    np.testing.assert_allclose(both.words.toarray(), cooccurrences(chosen.text, weights), rtol=1e-5)
    np.testing.assert_allclose(left.words.toarray(), right.words.toarray().T, rtol=1e-5)
    assert train("counts", "oak elm", window_side="right")[1].words.toarray().tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize("side", ["both", "left"])
def test_ppmi_is_the_textbooks_formula(side):
    counts = train("counts", zipf(900, 20), window_side=side)[1].words.toarray()
    ratios = counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))
    np.testing.assert_allclose(
        train("ppmi", zipf(900, 20), window_side=side)[1].words.toarray(), np.log2(np.maximum(ratios, 1)), atol=1e-5
    )


@pytest.mark.parametrize("stop_words", [2, ["the", "a"]])
def test_stop_words_are_a_list_or_the_most_frequent(stop_words):
    assert train("counts", "the oak the a a elm", stop_words=stop_words)[0].text.words == ["oak", "elm"]
