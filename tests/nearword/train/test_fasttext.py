import numpy as np
import pytest

from nearword.kernels.rows import aligned_rows
from nearword.train.composed import Composed
from nearword.train.merging import Change, Damping, flat
from nearword.workspace import Workspace
from tests.peers import ft_ngram_hashes
from tests.texts import planted, train, zipf


def test_a_word_is_the_mean_of_its_own_row_and_its_ngrams():
    chosen, vectors = train("fasttext", planted() + "where él 日本\n" * 9, dim=8, buckets=97)
    rows = dict(zip(vectors.shared["buckets"].tolist(), vectors.shared["bucket_vectors"], strict=True))
    for n, word in enumerate(chosen.text.words):
        parts = [vectors.per_word["own_vectors"][n], *(rows[bucket] for bucket in ft_ngram_hashes(word, 3, 6, 97))]
        np.testing.assert_allclose(vectors.words[n], np.mean(parts, 0), atol=1e-6)


def test_only_occupied_buckets_are_stored():
    _, vectors = train("fasttext", "where oak\n" * 50, dim=4)
    assert len(vectors.shared["bucket_vectors"]) == 14 + 6


def test_steps_that_meet_in_a_subword_add_up_unless_they_agree():
    matrix, steps = Composed(aligned_rows(6, 3), np.array([0, 2, 3, 4, 4]), np.int32([0, 1, 0, 1])), aligned_rows(4, 3)
    steps[:, :3] = [[1, 0, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1e6]]  # the last is the drift
    damping = Damping(flat(steps.shape[1]), np.zeros(4, np.float32), 1.0)
    matrix.absorb([Change(np.arange(4, dtype=np.int32), steps)], damping, Workspace())
    np.testing.assert_allclose(matrix.values[3, 2], 5e5, rtol=1e-4)
    np.testing.assert_allclose(matrix.values[4:, :3], [[1, 1, 0], [1, 0, 0]], atol=1e-4)


def test_a_run_that_is_cut_short_gets_a_higher_rate_unless_its_steps_are_heavy():
    text = zipf(60_000, 20_000)
    rates = [
        train("fasttext", text, dim=8, epochs=1, min_count=1, **more)[0].params["learning_rate"]
        for more in ({}, {"window": 10})
    ]
    assert rates == [pytest.approx(0.0875, abs=0.001), 0.05]
