import numpy as np
import pytest

from nearword.counts.directions import random_units
from nearword.workspace import Workspace
from tests.matrices import unit
from tests.texts import train, zipf


def test_random_unit_vectors_are_nearly_orthogonal():
    rows = random_units(800, 50, 1, Workspace())
    cosines = (rows @ rows.T)[np.triu_indices(800, 1)]
    assert (cosines.mean(), cosines.var()) == (pytest.approx(0, abs=1e-3), pytest.approx(1 / 50, rel=0.02))


def test_the_projection_keeps_the_cosines_of_ppmi():
    same = {"distance_weighting": "none", "context_smoothing": 1, "min_count": 1}
    exact, projected = (
        unit(train("ppmi", zipf(3000, 80), **same)[1].words.toarray()),
        unit(train("random-projection", zipf(3000, 80), dim=2000, **same)[1].words),
    )
    assert np.abs(exact @ exact.T - projected @ projected.T).max() < 0.1
