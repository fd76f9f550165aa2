import numpy as np
import pytest
from scipy.spatial.distance import cdist

from nearword.search.neighbors import Question, Search
from tests.matrices import unit
from tests.texts import model_of

WORDS = np.random.default_rng(5).choice(45_000, 150, replace=False).tolist()


def ask(model, rows, k, metric="cosine", allowed=None):
    questions = [Question([model.vectors[row]], [1], [row]) for row in rows]
    return Search(model.space, model.index, k, metric, allowed).nearest(questions)


def truth(model, rows, k, metric="cosine", allowed=None):
    queries, vectors = model.vectors[rows].astype(float), model.vectors.astype(float)
    if metric == "euclidean":
        merits = -cdist(queries, vectors)
    else:
        merits = unit(queries) @ unit(vectors).T if metric == "cosine" else queries @ vectors.T
    merits[np.arange(len(rows)), rows] = -np.inf
    if allowed is not None:
        merits[:, ~allowed] = -np.inf
    return np.argsort(-merits)[:, :k], merits


@pytest.mark.parametrize("metric", ["euclidean", "dot"])
def test_other_metrics_are_exact(large, metric):
    best, merits = truth(large, WORDS[:9], 7, metric)
    for found, rows, merit in zip(ask(large, WORDS[:9], 7, metric), best, merits, strict=True):
        assert found.rows == rows.tolist()
        np.testing.assert_allclose(found.scores, np.abs(merit[rows]), rtol=1e-5)


@pytest.mark.parametrize(("k", "share"), [(1, 1), (10, 1), (100, 1), (1000, 1), (10, 0.5), (10, 0.05), (10, 0.001)])
def test_recall_holds_for_any_k_and_under_filters_and_scores_are_exact(large, k, share):
    assert large.index is not None
    allowed = None if share == 1 else np.random.default_rng(1).random(45_000) < share
    best, merits = truth(large, WORDS, k, allowed=allowed)
    results = ask(large, WORDS, k, allowed=allowed)
    assert {len(found.rows) for found in results} == {k}
    assert np.mean([np.isin(rows, found.rows).mean() for found, rows in zip(results, best, strict=True)]) >= 0.99
    for found, merit in zip(results, merits, strict=True):
        np.testing.assert_allclose(found.scores, merit[found.rows], atol=1e-5)


def test_k_above_the_vocabulary_gives_every_other_word_and_zeros_score_zero(tmp_path):
    model = model_of(tmp_path, ["oak", "elm", "nil", "ash"], [[1, 0], [-1, 0], [0, 0], [2, 0]])
    assert ask(model, [0], 10) == [([3, 2, 1], [1, 0, -1])]
