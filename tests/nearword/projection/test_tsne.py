import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness

from nearword.projection.tsne import affinities, gradient, tsne


@pytest.mark.parametrize("scale", [1e-6, 1, 1e3])
def test_each_point_gets_the_perplexity(scale):
    chances = affinities(scale * np.random.default_rng(0).random((50, 31)) ** 3, 10)
    np.testing.assert_allclose(np.exp(stats.entropy(chances, axis=1)), 10, rtol=1e-3)


def test_the_gradient_is_that_of_the_divergence():
    random, size = np.random.default_rng(0), 19
    places, chances = random.standard_normal((2, size)), random.dirichlet(np.ones(3), size)
    near, p = (np.arange(size)[:, None] + [1, 2, 18]) % size, np.zeros((size, size))
    np.put_along_axis(p, near, chances, 1)

    def divergence(places):
        q = 1 / (1 + pdist(places.T) ** 2)
        return stats.entropy(squareform(p + p.T), q)

    steps = 1e-5 * np.eye(2 * size).reshape(-1, 2, size)
    expected = [(divergence(places + step) - divergence(places - step)) / 2e-5 for step in steps]
    np.testing.assert_allclose(gradient(places, near, chances.astype(np.float32)).ravel(), expected, atol=1e-5)


def test_digits_keep_their_neighbours_as_well_as_with_scikit_learn():
    points = PCA(30, random_state=0).fit_transform(load_digits().data[:400]).astype(np.float32)
    peer = TSNE(perplexity=20, max_iter=600, random_state=0).fit_transform(points)
    assert trustworthiness(points, tsne(points, 20, 1)) > trustworthiness(points, peer) - 0.005


def test_equal_points_get_finite_places():
    points = np.repeat(np.array([[1, 0], [-1, 0]], np.float32), [30, 1], 0)
    assert np.isfinite(tsne(points, 100, 1)).all()
