import numpy as np
from gensim.models.fasttext import ft_ngram_hashes

from tests.texts import planted, train


def test_a_word_is_the_mean_of_its_own_row_and_its_ngrams():
    chosen, vectors = train("fasttext", planted() + "where él 日本\n" * 9, dim=8, buckets=97)
    rows = dict(zip(vectors.shared["buckets"].tolist(), vectors.shared["bucket_vectors"], strict=True))
    for n, word in enumerate(chosen.text.words):
        parts = [vectors.per_word["own_vectors"][n], *(rows[bucket] for bucket in ft_ngram_hashes(word, 3, 6, 97))]
        np.testing.assert_allclose(vectors.words[n], np.mean(parts, 0), atol=1e-6)


def test_only_occupied_buckets_are_stored():
    _, vectors = train("fasttext", "where oak\n" * 50, dim=4)
    assert len(vectors.shared["bucket_vectors"]) == 14 + 6
