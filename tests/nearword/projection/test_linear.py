import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from nearword.projection.linear import components, components_from_products


@given(st.integers(3, 30), st.integers(2, 30), st.integers(0, 1000))
def test_both_ways_give_the_components_of_scikit_learn(count, dim, seed):
    vectors = np.random.default_rng(seed).normal(1, 1, (count, dim))
    peer = PCA(2, svd_solver="full")
    expected = peer.fit_transform(vectors)
    ours, from_products = components(vectors, 2), components_from_products(vectors @ vectors.T, 2)
    np.testing.assert_allclose(ours.scores * np.sign((ours.scores * expected).sum(0)), expected, atol=1e-7)
    np.testing.assert_allclose(ours.explained, peer.explained_variance_ratio_)
    np.testing.assert_allclose(from_products.scores, ours.scores, atol=1e-7)


@pytest.mark.parametrize("vectors", [[[1, 2]], [[1, 2]] * 5, [[0, 0, 1], [0, 1, 0]], [[1], [-1], [1]], np.eye(3)])
def test_points_that_fit_in_a_plane_keep_their_distances(vectors):
    scores, explained = components(np.float32(vectors), 2)
    np.testing.assert_allclose(pdist(scores), pdist(vectors), atol=1e-6)
    assert scores.shape == (len(vectors), 2)
    assert explained.sum() == pytest.approx(float(pdist(vectors).any()))
