import numpy as np
import pytest

from nearword.errors import LimitError
from nearword.projection.cloud import Cloud
from nearword.projection.clusters import cluster
from tests.texts import model_of


def test_too_many_long_vectors_are_refused(tmp_path):
    model = model_of(tmp_path, ["a", "b"], np.eye(2, 4096))
    with pytest.raises(LimitError, match="at most 2,500 words"):
        Cloud(model, [str(n) for n in range(2501)])


def test_zero_vectors_and_twins_have_places_and_groups(tmp_path):
    cloud = Cloud(model_of(tmp_path, list("abcd"), [[0, 0], [1, 0], [2, 0], [0, 0]]), list("abcd"))
    scores = cloud.components(2).scores
    np.testing.assert_allclose(np.abs(scores), [[0.5, 0]] * 4)
    assert (cluster(scores, 10, 1), cloud.counts()) == ([0, 1, 1, 0], [None] * 4)
